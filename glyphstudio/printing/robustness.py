"""The bench and the paper's figures as charts and tables, for the window and for files alike."""

from collections.abc import Sequence

from glyphstudio.compute.hashing.bench import ANGLES, Bench, Score
from glyphstudio.compute.hashing.figures import PaperFigure
from glyphstudio.compute.hashing.methods import title_of
from glyphstudio.compute.hashing.rates import FALSE_ACCEPTS
from glyphstudio.printing.charts import Lines, Series, chart_bytes
from glyphstudio.progress import Report, tracked
from glyphstudio.text_files import table_text

_ROC_AXES = "False accepts (%)", "False rejects (%)"


def percent(share: float) -> str:
    """With more decimals for a small rate, since those that matter run down to 0.001%."""
    return f"{share:.{3 if 0 < share < 0.001 else 2 if 0 < share < 0.01 else 1}%}"


def roc_chart(bench: Bench, attack: str) -> Lines:
    series = [
        Series(title_of(name), 100 * FALSE_ACCEPTS, 100 * score.rates.false_rejects)
        for name, score in bench.under(attack).items()
    ]
    return Lines(attack, *_ROC_AXES, series, log_x=True)


def angle_chart(bench: Bench, loose: bool) -> Lines:
    mode = 0 if loose else 1
    series = [Series(title_of(name), ANGLES, both[mode]) for name, both in bench.by_angle.items()]
    title = "Loose mode" if loose else "Crop mode"
    return Lines(title, "Angle (degrees)", "Relative distance", series)


def histogram_chart(score: Score) -> Lines:
    names = "Copies", "Unrelated"
    series = [Series(n, score.edges, 100 * h) for n, h in zip(names, score.histograms, strict=True)]
    return Lines(f"{title_of(score.method)}: {score.attack}", "Distance", "Pairs (%)", series)


def figure_charts(figure: PaperFigure) -> list[Lines]:
    """One chart for each angle. A band is one standard deviation over the keys."""
    by_attack: dict[str, list[Series]] = {}
    for curve in figure.curves:
        rejects = 100 * curve.false_rejects
        mean, deviation = rejects.mean(axis=0), rejects.std(axis=0)
        band = (mean - deviation).clip(0), (mean + deviation).clip(max=100)
        series = Series(curve.label, 100 * FALSE_ACCEPTS, mean, band)
        by_attack.setdefault(curve.attack, []).append(series)
    return [Lines(name, *_ROC_AXES, series, log_x=True) for name, series in by_attack.items()]


def bench_files(
    bench: Bench, items: Sequence[str], rows: Sequence[int], report: Report
) -> dict[str, bytes]:
    tables = {
        "error-rates.csv": table_text(
            ["method", "attack", "equal_error_rate", "true_accepts", "threshold"],
            (
                [s.method, s.attack, s.rates.equal_error, s.rates.true_accepts, s.rates.threshold]
                for s in bench.scores
            ),
        ),
        "roc.csv": table_text(
            ["method", "attack", "false_accepts", "false_rejects"],
            (
                [s.method, s.attack, *point]
                for s in bench.scores
                for point in zip(FALSE_ACCEPTS, s.rates.false_rejects, strict=True)
            ),
        ),
        "distance-by-angle.csv": table_text(
            ["method", "angle", "loose", "crop"],
            (
                [method, *point]
                for method, both in bench.by_angle.items()
                for point in zip(ANGLES, *both, strict=True)
            ),
        ),
        "worst-pairs.csv": table_text(
            [
                "method",
                "attack",
                "changed",
                "original",
                "is_copy",
                "distance",
                "changed_row",
                "original_row",
            ],
            (
                [
                    s.method,
                    p.attack,
                    items[p.changed],
                    items[p.original],
                    p.is_copy,
                    p.distance,
                    rows[p.changed],
                    rows[p.original],
                ]
                for s in bench.overall
                for p in s.worst
            ),
        ),
    }
    charts = {
        "roc.png": [roc_chart(bench, bench.attacks[0])],
        "distance-by-angle.png": [angle_chart(bench, loose) for loose in (True, False)],
        "histograms.png": [histogram_chart(score) for score in bench.overall],
    }
    pictures = {name: chart_bytes(grid) for name, grid in tracked(charts.items(), report)}
    return {name: text.encode() for name, text in tables.items()} | pictures


def figure_files(figure: PaperFigure) -> dict[str, bytes]:
    table = table_text(
        ["attack", "blocks", "keys", "equal_error_rate", "deviation"],
        (
            [c.attack, c.label, len(c.equal_errors), c.equal_errors.mean(), c.equal_errors.std()]
            for c in figure.curves
        ),
    )
    name = f"figure-{figure.number}"
    return {f"{name}.csv": table.encode(), f"{name}.png": chart_bytes(figure_charts(figure))}

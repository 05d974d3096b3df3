"""The bench over a whole set, and the paper's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glyphstudio.arrays import Ints
from glyphstudio.compute.hashing.bench import Bench, BenchParams, run_bench
from glyphstudio.compute.hashing.figures import FigureParams, Number, PaperFigure, paper_figure
from glyphstudio.compute.hashing.methods import Hasher, HashSettings
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.params import Params, param
from glyphstudio.printing.charts import chart_bytes
from glyphstudio.printing.robustness import (
    bench_files,
    figure_charts,
    figure_files,
    histogram_chart,
    percent,
    roc_chart,
)
from glyphstudio.progress import (
    Report,
    previewing,
    silent,
    span,
    tracked,
)
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.results import Result, Table, View

_FEW = 64
"""Up to this many pictures, the bench and the figures follow the controls."""


@dataclass(frozen=True, eq=False)
class Robustness(Result):
    """What was measured on a set: the bench, some of the paper's figures, or both."""

    items: tuple[str, ...]
    bench: Bench | None = None
    figures: tuple[PaperFigure, ...] = ()
    notes: tuple[str, ...] = ()
    rows: Ints | None = None
    """As in `GlyphSet`."""

    def describe(self) -> str:
        return self.bench.describe() if self.bench else counted(len(self.figures), "figure")

    def facts(self) -> dict[str, Any]:
        """Each method's rates under one threshold for all the attacks."""
        facts: dict[str, Any] = {"pictures": len(self.items)}
        for score in self.bench.overall if self.bench else ():
            name = score.method.replace("-", "_")
            facts[f"{name}_equal_error_rate"] = score.rates.equal_error
            facts[f"{name}_true_accepts"] = score.rates.true_accepts
        return facts

    def overview(self) -> View:
        if not (bench := self.bench):
            return [chart_bytes(figure_charts(figure), (4, 3)) for figure in self.figures[:1]]
        rates = [
            (each.method, percent(each.rates.equal_error), percent(each.rates.true_accepts))
            for each in bench.overall
        ]
        charts = [roc_chart(bench, bench.attacks[0]), histogram_chart(bench.overall[0])]
        return [Table(("Method", "Equal error rate", "True accepts"), rates), chart_bytes(charts)]

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """Write the tables as CSV and the charts as PNG."""
        rows = range(len(self.items)) if self.rows is None else self.rows.tolist()
        files = (
            bench_files(self.bench, self.items, rows, span(report, 0, 0.5)) if self.bench else {}
        )
        for figure in tracked(self.figures, span(report, 0.5, 1)):
            files |= figure_files(figure)
        return write_files(folder, files)


def bench_set(
    params: BenchParams,
    pictures: PictureSet,
    settings: HashSettings,
    report: Report = silent,
    hashers: Sequence[Hasher] | None = None,
) -> Robustness:
    def measured(bench: Bench) -> Robustness:
        flat = [f"Left out {counted(bench.flat, 'flat picture')}."] if bench.flat else []
        return Robustness(pictures.items, bench, notes=(*pictures.notes, *flat), rows=pictures.rows)

    return measured(run_bench(pictures, settings, params, previewing(report, measured), hashers))


class FigureChoice(FigureParams):
    number: Number = param(8, "Figure", "Which figure of the paper.")


def _draw_figure(
    params: FigureChoice, pictures: PictureSet, settings: HashSettings, report: Report
) -> Robustness:
    figure = paper_figure(params.number, pictures, settings, params, report)
    return Robustness(pictures.items, figures=(figure,))


def _is_quick(params: Params, pictures: PictureSet, settings: HashSettings) -> bool:
    return len(pictures) <= _FEW and settings.first_rank == 1


BENCH = Stage(
    "bench",
    BenchParams,
    Robustness,
    bench_set,
    "Running the bench",
    inputs=(PICTURES, HASH_SETTINGS),
    quick=_is_quick,
)
FIGURE = Stage(
    "paper-figure",
    FigureChoice,
    Robustness,
    _draw_figure,
    "Measuring the figure",
    inputs=(PICTURES, HASH_SETTINGS),
    quick=_is_quick,
)

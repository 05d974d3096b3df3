"""Recognisers measured side by side, and the tables and figures that report it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Ints
from glyphstudio.compute.recognition.evaluation import (
    Evaluation,
    Score,
    evaluate_methods,
    with_controls,
)
from glyphstudio.compute.recognition.methods import TITLES, MethodName, MethodParams
from glyphstudio.compute.recognition.regions import RegionParams
from glyphstudio.compute.recognition.splits import folded, held_out
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, table_text, write_files
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs
from glyphstudio.params import param
from glyphstudio.printing.charts import HeatMap, chart_bytes
from glyphstudio.progress import Report, previewing, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.recognition import (
    CHOICE,
    SAMPLES,
    SETS,
    SampleParams,
    blank_notes,
    describe_samples,
    is_small,
    with_sets,
)

FOLDS = 5
LIGHT_EVALUATION = {"copies": 0, "folds": 2}
MOST_CONFUSED = 60
"""A confusion matrix of more labels than this shows those with the most mistakes."""


class EvaluateParams(MethodParams):
    compare: tuple[MethodName, ...] = param(
        (), "Compare with", "Other methods to measure on the same split."
    )
    folds: int | None = param(
        None,
        "Folds",
        f"For cross-validation, when there is no test set. Default: {FOLDS}, or the split that an "
        ".npz declares. Husnain et al. use 8 and 10.",
        ge=2,
        le=100,
    )


@dataclass(frozen=True, eq=False)
class Evaluated:
    glyphs: GlyphSet
    tested: GlyphSet
    """The same as `glyphs` in cross-validation."""
    evaluation: Evaluation
    glyph_rows: Ints
    tested_rows: Ints
    """Where the glyphs of each set stand in their source."""

    @property
    def scores(self) -> tuple[Score, ...]:
        return self.evaluation.scores

    @property
    def accuracy(self) -> float:
        """Of the first method, without leaked glyphs."""
        return self.scores[0].accuracy

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.glyphs.notes, *self.tested.notes, *self.cautions)))

    @property
    def cautions(self) -> tuple[str, ...]:
        """What bears on the accuracy."""
        return *self.evaluation.split.notes, *blank_notes(self.tested, "which no method can read")

    @property
    def protocol(self) -> str:
        split = self.evaluation.split
        return split.title + (
            ", so far" if self.evaluation.counted.sum() < split.fair.sum() else ""
        )

    def describe(self) -> str:
        tested = counted(int(self.evaluation.counted.sum()), "glyph")
        return f"From {describe_samples(self.glyphs)}: {tested} tested in {self.protocol}"

    def facts(self) -> dict[str, Any]:
        split, first = self.evaluation.split, self.scores[0]
        return {
            **self._figures(first),
            "split": split.title,
            "tested": int(self.evaluation.counted.sum()),
            "leaked": int((~split.fair).sum()),
            "exact_copies": int(split.exact.sum()),
            "near_copies": int((split.twin >= 0).sum() - split.exact.sum()),
            **{f"accuracy_{s.method.replace('-', '_')}": s.accuracy for s in self.scores[1:]},
        }

    def table(self) -> tuple[Sequence[str], list[Sequence[str]]]:
        """The methods side by side, for reading."""
        rows: list[Sequence[str]] = [
            (
                TITLES[score.method],
                f"{score.accuracy:.1%}",
                f"{100 * score.low:.1f} to {100 * score.high:.1f}",
                _chance(self.evaluation.chance_of_gap(score)) if place else "",
                f"{score.train_seconds:.1f} s",
                f"{score.test_seconds:.1f} s",
            )
            for place, score in enumerate(self.scores)
        ]
        return (
            "Method",
            "Accuracy",
            "95% interval",
            "p, against first",
            "Training",
            "Testing",
        ), rows

    def confusion(self, score: Score, most: int = MOST_CONFUSED) -> tuple[list[str], Ints]:
        """Labels, and how often each (a row) was read as each (a column)."""
        cells = self.evaluation.confusion(score)
        mistakes = dict.fromkeys(sorted({label for cell in cells for label in cell}), 0)
        for (true, read), rows in cells.items():
            for label in {true, read} if true != read else ():
                mistakes[label] += len(rows)
        labels = sorted(sorted(mistakes, key=lambda label: -mistakes[label])[:most])
        place = {label: number for number, label in enumerate(labels)}
        counts = np.zeros((len(labels), len(labels)), int)
        for (true, read), rows in cells.items():
            if true in place and read in place:
                counts[place[true], place[read]] = len(rows)
        return labels, counts

    def files(self, report: Report = silent) -> dict[str, bytes]:
        figures = [self._figures(score) for score in self.scores]
        tables = {
            "accuracy.csv": table_text(list(figures[0]), [list(f.values()) for f in figures]),
            "predictions.csv": self._predictions(),
            "leaks.csv": self._leaks(),
        }
        pictures = {}
        for place, score in enumerate(self.scores):
            report(place / len(self.scores))
            name = f"confusion-{score.method}" if place else "confusion"
            labels, counts = self.confusion(score, most=1000)
            rows = ([label, *line] for label, line in zip(labels, counts.tolist(), strict=True))
            tables[f"{name}.csv"] = table_text(["true", *labels], rows)
            labels, counts = self.confusion(score)
            title = f"{TITLES[score.method]}: {score.accuracy:.1%}"
            chart = HeatMap(title, "Read as", "True label", counts, labels, labels)
            pictures[f"{name}.png"] = chart_bytes([chart], inches=(6.4, 5.4))
        return {name: text.encode() for name, text in tables.items()} | pictures

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        return write_files(folder, self.files(report))

    def _figures(self, score: Score) -> dict[str, Any]:
        return {
            "method": score.method,
            "accuracy": score.accuracy,
            "low": score.low,
            "high": score.high,
            "accuracy_with_leaks": float(score.right.mean()),
            "p_against_first": self.evaluation.chance_of_gap(score),
            "train_seconds": score.train_seconds,
            "test_seconds": score.test_seconds,
        }

    def _predictions(self) -> str:
        split, fold = self.evaluation.split, np.zeros(len(self.tested), int)
        for number, (_, testing) in enumerate(split.rounds, 1):
            fold[testing] = number
        columns: dict[str, Any] = {
            "row": self.tested_rows,
            "item": self.tested.items,
            "true": self.evaluation.truth,
            "fold": fold,
            "leaked": (~split.fair).astype(int),
        }
        for score in self.scores:
            columns[score.method] = score.predicted
            columns[f"{score.method} confidence"] = score.confidence.round(4)
        return table_text(list(columns), zip(*columns.values(), strict=True))

    def _leaks(self) -> str:
        split, tested, known = self.evaluation.split, self.tested.items, self.glyphs.items
        kinds = np.where(split.exact, "exact", "near")
        rows = (
            (self.tested_rows[row], tested[row], self.glyph_rows[twin], known[twin], kinds[row])
            for row, twin in enumerate(split.twin)
            if twin >= 0
        )
        return table_text(("row", "item", "twin_row", "twin_item", "kind"), rows)


def _chance(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.2g}"


def evaluate_glyphs(
    params: EvaluateParams,
    glyphs: GlyphSet,
    sets: RegionParams,
    test: GlyphSet | None = None,
    report: Report = silent,
) -> Evaluated:
    """On `test`; or else on the split that the set declares; or else by cross-validation."""
    glyph_rows, tested_rows = np.arange(len(glyphs)), np.arange(len(test or glyphs))
    declared = np.array([name.lower() == "test" for name in glyphs.split or ()])
    if not test and not params.folds and declared.any() and not declared.all():
        glyph_rows, tested_rows = np.flatnonzero(~declared), np.flatnonzero(declared)
        glyphs, test = glyphs.subset(glyph_rows), glyphs.subset(tested_rows)
    if test:
        split = held_out(glyphs, test, span(report, 0, 0.05))
    else:
        split = folded(glyphs, params.folds or FOLDS, params.seed, span(report, 0, 0.05))

    def evaluated(evaluation: Evaluation) -> Evaluated:
        return Evaluated(glyphs, test or glyphs, evaluation, glyph_rows, tested_rows)

    relay = previewing(span(report, 0.05, 1), evaluated)
    methods, settings = with_controls([params.method, *params.compare]), with_sets(params, sets)
    return evaluated(evaluate_methods(glyphs, test or glyphs, split, methods, settings, relay))


class EvaluationParams(EvaluateParams):
    compare: tuple[MethodName, ...] = param(("hog",), "Compare with", "The window opens on two.")
    test: str | None = param(
        None, "Test set", "An .npz or a folder of images to test on, in place of cross-validation."
    )


def _evaluate(
    params: EvaluationParams,
    glyphs: GlyphSet,
    sets: RegionParams,
    choice: SampleParams,
    report: Report,
) -> Evaluated:
    test = load_glyphs(GlyphParams(source=params.test), span(report, 0, 0)) if params.test else None
    return evaluate_glyphs(choice.lightened(params, LIGHT_EVALUATION), glyphs, sets, test, report)


EVALUATION = Stage(
    "evaluation",
    EvaluationParams,
    Evaluated,
    _evaluate,
    "Evaluating",
    inputs=lambda params: (SAMPLES, SETS, CHOICE),
    quick=lambda params, glyphs, *_: is_small(glyphs) and not params.changed(),
)


class ControlParams(EvaluateParams):
    method: MethodName = param("look-alike", "Method", "It is measured beside its controls.")


def _test_regions(
    params: ControlParams,
    glyphs: GlyphSet,
    sets: RegionParams,
    choice: SampleParams,
    report: Report,
) -> Evaluated:
    return evaluate_glyphs(choice.lightened(params, LIGHT_EVALUATION), glyphs, sets, None, report)


CONTROLS = Stage(
    "controls",
    ControlParams,
    Evaluated,
    _test_regions,
    "Testing the regions",
    inputs=lambda params: (SAMPLES, SETS, CHOICE),
    quick=lambda params, glyphs, *_: is_small(glyphs),
)

"""Recognisers measured side by side, and the tables and figures that report it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.recognition.evaluation import (
    Evaluation,
    Measured,
    Score,
    evaluate_methods,
    with_controls,
)
from glyphstudio.compute.recognition.methods import MethodName, MethodParams
from glyphstudio.compute.recognition.regions import RegionParams
from glyphstudio.compute.recognition.splits import folded, held_out
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import StrPath, columns_text, table_text, write_files
from glyphstudio.glyphs.glyphset import GlyphSet, with_carried
from glyphstudio.glyphs.headings import split_kind
from glyphstudio.glyphs.order import natural_key
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import File, param
from glyphstudio.printing.charts import HeatMap, chart_bytes, most_ticks
from glyphstudio.progress import (
    Report,
    previewing,
    silent,
    span,
    tracked,
)
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import make_glyphs
from glyphstudio.project.stages.recognition import (
    SAMPLES,
    SETS,
    Differences,
    blank_notes,
    describe_samples,
    find_differences,
    is_small,
    labelled,
    lightened,
    with_sets,
)
from glyphstudio.results import Result, Table, View

FOLDS = 5
MOST_CONFUSED, MOST_TABULATED = 60, 1000
"""A confusion matrix keeps the labels with most mistakes: so many in the window, and in a CSV."""


class EvaluateParams(MethodParams):
    compare: tuple[MethodName, ...] = param(
        (), "Compare with", "Other methods to measure on the same split."
    )
    folds: int | None = param(
        None,
        "Folds",
        f"For cross-validation, when there is no test set. Default: {FOLDS}, or the split that the "
        "set declares. Husnain et al. use 8 and 10.",
        ge=2,
        le=100,
    )
    folds_by: str | None = param(
        None,
        "Folds by",
        "A column, such as font or page, whose glyphs stay in one fold. Default: the writer.",
    )

    def chosen(self, name: str) -> tuple[Any, ...]:
        return (self.method, *self.compare) if name == "method" else super().chosen(name)


@dataclass(frozen=True, eq=False)
class Evaluated(Result):
    glyphs: GlyphSet
    tested: GlyphSet
    """The same as `glyphs` in cross-validation."""
    evaluation: Evaluation
    glyph_rows: Ints
    tested_rows: Ints
    """Where the glyphs of each set stand in their source."""
    differences: Differences | None = None
    """The regions of the look-alike method, if it was measured."""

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
        blanks = blank_notes(self.tested, "which no method can read") * self.tested.pictured
        return *self.evaluation.split.notes, *blanks

    @property
    def protocol(self) -> str:
        split, done = self.evaluation.split, self.evaluation.counted.sum()
        return f"{split.title}, so far" if done < split.fair.sum() else split.title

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
                score.title,
                f"{score.accuracy:.1%}",
                f"{100 * score.low:.1f} to {100 * score.high:.1f}",
                _chance(self.evaluation.chance_of_gap(score)) if place else "",
                f"{score.train_seconds:.1f} s",
                f"{score.test_seconds:.1f} s",
            )
            for place, score in enumerate(self.scores)
        ]
        header = "Method", "Accuracy", "95% interval", "p, against first", "Training", "Testing"
        return header, rows

    def confusion(self, score: Score, most: int = MOST_CONFUSED) -> tuple[list[str], Ints]:
        """Labels, and how often each (a row) was read as each (a column)."""
        cells = self.evaluation.confusion(score)
        mistakes = dict.fromkeys(sorted({label for cell in cells for label in cell}), 0)
        for (true, read), rows in cells.items():
            for label in {true, read} if true != read else ():
                mistakes[label] += len(rows)
        labels = sorted(
            sorted(mistakes, key=lambda label: -mistakes[label])[:most], key=natural_key
        )
        place = {label: number for number, label in enumerate(labels)}
        counts = np.zeros((len(labels), len(labels)), int)
        for (true, read), rows in cells.items():
            if true in place and read in place:
                counts[place[true], place[read]] = len(rows)
        return labels, counts

    def overview(self) -> View:
        return [Table(*self.table()), self._confusion_png(self.scores[0])]

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        figures = [self._figures(score) for score in self.scores]
        tables = {
            "accuracy.csv": table_text(list(figures[0]), [list(f.values()) for f in figures]),
            "predictions.csv": self._predictions(),
            "leaks.csv": self._leaks(),
        }
        pictures = {}
        for place, score in enumerate(tracked(self.scores, report)):
            name = f"confusion-{score.method}" if place else "confusion"
            labels, counts = self.confusion(score, MOST_TABULATED)
            rows = ([label, *line] for label, line in zip(labels, counts.tolist(), strict=True))
            tables[f"{name}.csv"] = table_text(["true", *labels], rows)
            pictures[f"{name}.png"] = self._confusion_png(score)
        regions = self.differences.files() if self.differences else {}
        texts = {name: text.encode() for name, text in tables.items()}
        return write_files(folder, texts | pictures | regions)

    def _confusion_png(self, score: Score) -> bytes:
        whole = list({*self.evaluation.truth, *score.predicted})
        labels, counts = self.confusion(score, most_ticks(whole))
        title = f"{score.title}: {score.accuracy:.1%}"
        title += f"\nThe {len(labels)} most confused labels" * (most_ticks(whole) < len(whole))
        chart = HeatMap(title, "Read as", "True label", counts, labels, labels)
        return chart_bytes([chart], inches=(6.4, 6.2))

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
        return columns_text(with_carried(columns, self.tested.carried))

    def _leaks(self) -> str:
        """Each leaked glyph and its twin, and then the columns of both."""
        split = self.evaluation.split
        rows = np.flatnonzero(split.twin >= 0)
        twins = split.twin[rows]
        columns = {
            "row": self.tested_rows[rows],
            "item": [self.tested.items[row] for row in rows],
            "twin_row": self.glyph_rows[twins],
            "twin_item": [self.glyphs.items[row] for row in twins],
            "kind": np.where(split.exact[rows], "exact", "near"),
        }
        own = {name: column[rows] for name, column in self.tested.carried.items()}
        theirs = {f"twin_{name}": c[twins] for name, c in self.glyphs.carried.items()}
        return columns_text(with_carried(with_carried(columns, own), theirs))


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
    if test and params.folds_by:
        raise UserError("With a test set there are no folds. Leave out --folds-by or --test.")
    declared = declared_test(glyphs)
    is_declared = not (test or params.folds or params.folds_by) and 0 < declared.sum() < len(glyphs)
    if is_declared:
        glyphs, test = glyphs[~declared], glyphs[declared]
    tested, differences, splitting = test or glyphs, None, span(report, 0, 0.05)
    methods, notes = _methods(params, glyphs, tested)
    if test:
        split = held_out(glyphs, labelled(params, test), splitting)
    else:
        split = folded(glyphs, params.folds or FOLDS, params.seed, splitting, params.folds_by)
    if is_declared:
        own = listed(list(dict.fromkeys(glyphs.split or ())), 4, ", ")
        notes.insert(0, f"The split is the set's own, with {own or 'the rest'} for training.")
    split, settings = replace(split, notes=(*notes, *split.notes)), with_sets(params, sets)
    if "look-alike" in methods:
        differences = find_differences(glyphs, sets, span(report, 0.05, 0.08))

    def evaluated(found: Evaluation) -> Evaluated:
        return Evaluated(glyphs, tested, found, glyphs.source_rows, tested.source_rows, differences)

    relay = previewing(span(report, 0.08, 1), evaluated)
    return evaluated(evaluate_methods(glyphs, tested, split, methods, settings, relay))


def declared_test(glyphs: GlyphSet) -> Bools:
    """(N,): the set's test part, or its validation part if it has no other."""
    kind_of = {name: split_kind(name) for name in set(glyphs.split or ())}
    wanted = "test" if "test" in kind_of.values() else "validation"
    return np.array([kind_of[name] == wanted for name in glyphs.split or ()], bool)


def _methods(
    params: EvaluateParams, glyphs: GlyphSet, tested: GlyphSet
) -> tuple[list[Measured], list[str]]:
    """A set's own features come first, and then the methods that read images. With any notes."""
    widths = {0 if each.features is None else each.features.shape[1] for each in (glyphs, tested)}
    own: list[Measured] = [] if len(widths) > 1 or 0 in widths else ["features"]
    if glyphs.pictured and tested.pictured:
        unlike = ["The two sets do not have the same features, so only images were used."]
        return [*own, *with_controls([params.method, *params.compare])], unlike * (len(widths) > 1)
    if not own:
        raise UserError("Without images, both sets need the same number of features.")
    if params.method != "gradient" or params.by == "group":
        raise UserError("This method reads images, and the set has only features. Use the default.")
    return own, ["Without images, no other method can be compared."] * bool(params.compare)


class EvaluationParams(EvaluateParams):
    compare: tuple[MethodName, ...] = param(
        ("hog",), "Compare with", "Other methods to measure on the same split."
    )
    test: File | None = param(
        None, "Test set", "A source to test on, in place of cross-validation."
    )

    def files_named(self) -> list[str]:
        return []  # `TEST_SET` reads it


TEST_SET: Stage[GlyphParams, GlyphSet] = Stage(
    "test-set",
    GlyphParams,
    GlyphSet,
    make_glyphs,
    "Reading the test set",
    effort=1,
    stored=False,
    derived=lambda recipe: GlyphParams(source=recipe[EVALUATION].test or ""),
)
EVALUATION: Stage[EvaluationParams, Evaluated] = Stage(
    "evaluation",
    EvaluationParams,
    Evaluated,
    evaluate_glyphs,
    "Evaluating",
    lambda recipe: (SAMPLES, SETS, TEST_SET) if recipe[EVALUATION].test else (SAMPLES, SETS),
    effort=40,
    quick=lambda params, glyphs, *_: is_small(glyphs) and not params.changed(),
    derived=lambda recipe: lightened(recipe, EVALUATION, copies=0, folds=2),
)


class ControlParams(EvaluateParams):
    method: MethodName = param("look-alike", "Method", "It is measured beside its controls.")


CONTROLS: Stage[ControlParams, Evaluated] = Stage(
    "controls",
    ControlParams,
    Evaluated,
    evaluate_glyphs,
    "Testing the regions",
    (SAMPLES, SETS),
    quick=lambda params, glyphs, *_: is_small(glyphs),
    derived=lambda recipe: lightened(recipe, CONTROLS, folds=2),
)

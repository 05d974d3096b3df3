"""What an evaluation found, and the tables and figures that report it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Ints
from glyphstudio.compute.recognition.evaluation import (
    Evaluation,
    Score,
)
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.item_tables import with_carried
from glyphstudio.glyphs.order import natural_key
from glyphstudio.printing.heat_map import heat_map_png, most_names
from glyphstudio.progress import (
    Report,
    silent,
    tracked,
)
from glyphstudio.project.stages.look_alikes import Differences
from glyphstudio.project.stages.samples import blank_notes, describe_samples
from glyphstudio.results import Result, Table, View
from glyphstudio.text_files import columns_text, table_text

MOST_CONFUSED, MOST_TABULATED = 60, 1000
"""A confusion matrix keeps the labels with most mistakes: so many in the window, and in a CSV."""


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
        labels, counts = self.confusion(score, most_names(whole))
        title = f"{score.title}: {score.accuracy:.1%}\nShaded by the number of glyphs"
        title += f"\nThe {len(labels)} most confused labels" * (most_names(whole) < len(whole))
        return heat_map_png(counts, labels, labels, title, "True label", "Read as")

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

"""A recogniser, trained or opened, and what it makes of new glyphs."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.recognition.methods import (
    TITLES,
    MethodParams,
    Recogniser,
    TrainParams,
    train_recogniser,
)
from glyphstudio.compute.recognition.novelty import Stray
from glyphstudio.compute.recognition.printed import PrintReader, are_han
from glyphstudio.compute.recognition.regions import RegionParams
from glyphstudio.dictionaries.print_reader import print_reader
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath
from glyphstudio.glyphs.columns import Column
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.item_tables import item_table
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.look_alikes import SETS
from glyphstudio.project.stages.samples import (
    SAMPLES,
    blank_notes,
    describe_samples,
    is_small,
    lightened,
)
from glyphstudio.records import Format, restore
from glyphstudio.results import MOST_TILES, Result, Tiles, View
from glyphstudio.text_files import write_columns

MODEL_FILE = Format("recogniser", (lambda content: content,))
"""Version 2 adds twins and novelty. A model of version 1 has neither, and answers as it did."""
SCARCE = 3
"""Samples to a label. So few are likely a font that was saved as images, or one person's form."""


@dataclass(frozen=True, eq=False)
class Recognised(Result):
    """One row for each glyph, in the order given."""

    items: tuple[str, ...]
    labels: tuple[str, ...]
    """Empty for a blank image, and for one that is none of the model's labels."""
    confidence: Floats
    notes: tuple[str, ...]
    rows: Ints | None = None
    """As in `GlyphSet`."""
    unknown: Bools | None = None
    """The glyphs that are none of the labels. None where each was given its likeliest."""
    carried: dict[str, Column] = field(default_factory=dict)
    """The set's own columns."""
    first_images: Bytes | None = None
    """Those that its picture shows."""

    def is_unknown(self, row: int) -> bool:
        return self.unknown is not None and bool(self.unknown[row])

    def describe(self) -> str:
        facts = self.facts()
        unknown = f'; {facts["unknown"]:,} read as "none of these"' if facts["unknown"] else ""
        return (
            f"Labelled {counted(len(self.labels) - facts['unknown'], 'glyph')}; "
            f"{facts['doubtful']:,} with a confidence below a half{unknown}"
        )

    def facts(self) -> dict[str, Any]:
        unknown = 0 if self.unknown is None else int(self.unknown.sum())
        return {
            "glyphs": len(self.labels),
            "mean_confidence": float(self.confidence.mean()),
            "doubtful": int((self.confidence < 0.5).sum()) - unknown,
            "unknown": unknown,
        }

    def overview(self) -> View:
        read = zip(self.labels[:MOST_TILES], self.confidence, strict=False)
        captions = [
            f"\u200e{label}\u200e ({sure:.0%})" if label else "none" for label, sure in read
        ]
        shown = self.items[:MOST_TILES] if self.first_images is None else self.first_images
        return [Tiles(shown, captions, count=len(self.items))]

    def save(self, path: StrPath, report: Report = silent) -> None:
        columns = {"label": self.labels, "confidence": self.confidence.round(4).tolist()}
        table = item_table(self.items, self.rows, columns, self.carried)
        write_columns(path, table)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder, "labels.csv"))
        return [path]


@dataclass(frozen=True, eq=False)
class Trained(Result):
    """A recogniser, and what it was trained on."""

    recogniser: Recogniser
    samples: str
    seconds: float
    notes: tuple[str, ...]
    from_fonts: bool = False
    """Such samples cannot show how far real hands stray, so new glyphs get a wider limit."""

    @property
    def labels(self) -> tuple[str, ...]:
        return self.recogniser.labels

    def describe(self) -> str:
        title = TITLES[self.recogniser.params.method]
        return f"{title}, trained on {self.samples}, in {self.seconds:.1f} s"

    def facts(self) -> dict[str, Any]:
        method = self.recogniser.params.method
        return {"method": method, "labels": len(self.labels), "seconds": self.seconds}

    def overview(self) -> View:
        return [Tiles(self.labels, title="Labels")]

    def stray(self, from_fonts: bool) -> Stray:
        """What to allow new glyphs, which may be made from fonts too."""
        return "as samples" if not self.from_fonts else "as fonts" if from_fonts else "as hands"

    def recognise(
        self, glyphs: GlyphSet, report: Report = silent, *, always_label: bool = False
    ) -> Recognised:
        stray = None if always_label else self.stray(bool(glyphs.fonts))
        labels, confidence, unknown, cropped_otherwise = self.recogniser.recognise(
            glyphs.images, report, stray
        )
        blanks = int((confidence == 0).sum())
        notes = [f"Found {counted(blanks, 'blank image')}, with no label."] if blanks else []
        if cropped_otherwise:
            notes.append(
                "These images are not cropped as the samples were, so characters that differ only "
                "in size or place may be confused."
            )
        for row in np.flatnonzero(unknown):
            labels[row], confidence[row] = "", 0
        return Recognised(
            glyphs.items,
            tuple(labels),
            confidence,
            (*glyphs.notes, *notes),
            glyphs.rows,
            None if always_label else unknown,
            glyphs.carried,
            glyphs.images[:MOST_TILES].copy(),
        )

    def save(self, path: StrPath, report: Report = silent) -> None:
        MODEL_FILE.write(path, self, report, labels=np.array(self.labels))

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder, "model.npz"), report)
        return [path]

    @classmethod
    def open(cls, path: StrPath) -> "Trained":
        """A model whose arrays do not fit each other fails its first glyph, here."""
        with MODEL_FILE.reading(path) as content:
            trained = restore(cls, content)
            recogniser, stroke = trained.recogniser, 255 * np.eye(16, dtype=np.uint8)[None]
            chances = recogniser.probabilities(stroke)
            recogniser.recognise(stroke, stray="as samples")
            if twins := recogniser.twins:
                each_twin = np.arange(len(trained.labels)) == np.unique(twins.pairs)[:, None]
                twins.settle(each_twin.astype(np.float32), np.zeros((len(each_twin), 3)))
            if chances.shape != (1, len(trained.labels)) or not np.isfinite(chances).all():
                raise UserError("The model does not fit its labels.")
            return trained


def reader_for(glyphs: GlyphSet) -> PrintReader | None:
    """Glyphs from fonts need help to read hands, and so do Han characters with a sample or two."""
    labels = list(set(glyphs.labels))
    is_scarce = len(glyphs) <= SCARCE * len(labels) and are_han(labels)
    return print_reader() if glyphs.fonts or is_scarce else None


def train_glyphs(params: TrainParams, glyphs: GlyphSet, report: Report = silent) -> Trained:
    started = time.perf_counter()
    recogniser = train_recogniser(
        glyphs.images,
        glyphs.labels,
        params,
        report,
        writers=glyphs.writers,
        reader=reader_for(glyphs),
    )
    notes = [*glyphs.notes, *blank_notes(glyphs, "with nothing to teach")]
    if len(set(glyphs.labels)) == len(glyphs) and not glyphs.drawing:
        notes.append("Each label has one sample. In a folder of images, sub-folders are labels.")
    seconds = time.perf_counter() - started
    return Trained(recogniser, describe_samples(glyphs), seconds, tuple(notes), bool(glyphs.fonts))


def with_sets(params: MethodParams, sets: RegionParams) -> TrainParams:
    return TrainParams(**dict(MethodParams.of(params)), **dict(sets))


class RecogniserParams(MethodParams):
    model: File | None = param(None, "File", "A file that train wrote.")

    def applies(self, name: str, *beside: Params) -> bool:
        return name == "model" or (not self.model and super().applies(name, *beside))


def _train_or_open(params: RecogniserParams, *inputs: Any, report: Report) -> Trained:
    if params.model:
        return Trained.open(params.model)
    glyphs, sets = inputs
    return train_glyphs(with_sets(params, sets), glyphs, report)


def _is_quick(params: RecogniserParams, *inputs: Any) -> bool:
    is_light = params.method not in ("cnn", "combined") and params.copies is None
    return bool(params.model) or (is_light and is_small(inputs[0]))


RECOGNISER: Stage[RecogniserParams, Trained] = Stage(
    "recogniser",
    RecogniserParams,
    Trained,
    _train_or_open,
    "Training",
    lambda recipe: () if recipe[RECOGNISER].model else (SAMPLES, SETS),
    quick=_is_quick,
    derived=lambda recipe: lightened(recipe, RECOGNISER, copies=3),
)

"""The default recogniser for print: the nearest of the labels' centres, in the embedder's space."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.features.cells import resized
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.features.structure import dissect
from glyphstudio.compute.recognition.classifiers import softmax
from glyphstudio.compute.recognition.embedder import Embedder
from glyphstudio.compute.recognition.hurried import SIDE, hurried
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.survey import class_means
from glyphstudio.progress import Report, batches, silent, split_report

SHARPNESS = 30
"""Cosines times this are log odds."""
OWN_SHARE, AGREEING = 0.2, 0.4
"""A label's samples have this share in its centre, and the bundled character the rest, unless their
cosine is under `AGREEING`, as for a seal script or a label that means something else."""
COPIES, MOST_COPIES = 24, 8000
"""Hurried copies stand in for a character that is not bundled: so many of each, and in all."""


@dataclass(frozen=True, eq=False)
class PrintModel:
    embedder: Embedder
    centres: Floats
    """(C, D), at any scale and in any precision."""
    scribble: Floats
    """(D,): the centre of what is no character."""

    @cached_property
    def units(self) -> Floats:
        return unit_rows(self.centres.astype(np.float32))

    def probabilities(self, images: Bytes) -> Floats:
        return softmax(SHARPNESS * self.embedder.of_images(images) @ self.units.T)


@dataclass(frozen=True, eq=False)
class PrintReader:
    """A model of the bundled characters."""

    labels: tuple[str, ...]
    model: PrintModel

    def places(self, labels: Sequence[str]) -> Ints:
        """Where each is among its own labels, or -1."""
        return np.array([self._places.get(label, -1) for label in labels], np.intp)

    def centres_of(self, labels: Sequence[str]) -> Floats:
        """(C, D), with zeros for a label that it does not know."""
        places = self.places(labels)
        return self.model.units[places] * (places >= 0)[:, None]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {label: place for place, label in enumerate(self.labels)}


def train_on_print(
    images: Bytes,
    classes: Ints,
    labels: Sequence[str],
    reader: PrintReader,
    random: np.random.Generator,
    report: Report = silent,
) -> PrintModel:
    """`labels` name the `classes`."""
    embedder, (reading, copying) = reader.model.embedder, split_report(report, 2, 1)
    own = unit_rows(class_means(embedder.of_images(images, reading), classes))
    bundled = reader.centres_of(labels)
    is_new = (own * bundled).sum(axis=1) < AGREEING
    bundled[is_new] = 0
    rows = random.permutation(np.flatnonzero(is_new[classes]))
    rows = np.resize(rows, min(COPIES * is_new.sum(), MOST_COPIES))
    for batch in batches(len(rows), 16, copying):
        ink = tidied(resized(tidied(images[rows[batch]]), SIDE))
        copies = embedder.of_ink(hurried(ink, dissect(ink), random))
        np.add.at(bundled, classes[rows[batch]], copies)
    centres = OWN_SHARE * own + (1 - OWN_SHARE) * unit_rows(bundled)
    return PrintModel(embedder, centres.astype(np.float16), reader.model.scribble)

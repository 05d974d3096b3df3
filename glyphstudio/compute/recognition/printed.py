"""The default recogniser for print: the nearest of the labels' centres, in the embedder's space."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.features.cells import in_batches, reduced, resized
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.features.structure import NAMES, dissect
from glyphstudio.compute.recognition.classifiers import softmax
from glyphstudio.compute.recognition.embedder import Embedder
from glyphstudio.compute.recognition.hurried import SIDE, hurried
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.novelty import Stray
from glyphstudio.compute.recognition.projection import class_means
from glyphstudio.progress import Report, batches, silent, split_report

SHARPNESS = 30
"""Cosines times this are log odds."""
OWN_SHARE, AGREEING = 0.2, 0.4
"""A label's samples have this share in its centre, and the bundled character the rest, unless their
cosine is under `AGREEING`, as for a seal script or a label that means something else."""
LEAST_BY_HAND, LEAST_IN_PRINT, SCRIBBLE_LEAD = 0.2, 0.4, 0.1
"""A Han character is none of the labels if its best cosine is under the first or, from a font, the
second, or if a scribble's is greater by the third. They lose about 0.5% of right answers."""
ODDNESS, MOST_ODD = np.array([-4.4, 3.0, 2.75, -1.45]), 0.8
"""Weights from a logistic regression of scribbles against handwritten Thai and digits, and the
limit on oddness times strangeness that loses under 1% of their right answers."""
COPIES, MOST_COPIES = 24, 8000
"""Hurried copies stand in for a character that is not bundled: so many of each, and in all."""


@dataclass(frozen=True, eq=False)
class PrintModel:
    embedder: Embedder
    centres: Floats
    """(C, D), at any scale and in any precision."""
    scribble: Floats
    """(D,): the centre of what is no character."""
    lengths: Floats | None = None
    """(C,): how long each label's strokes are, where `oddness` is wanted."""

    @cached_property
    def units(self) -> Floats:
        return unit_rows(self.centres.astype(np.float32))

    def chances(self, vectors: Floats) -> Floats:
        return softmax(SHARPNESS * vectors @ self.units.T)

    def refuses(self, vectors: Floats, stray: Stray) -> Bools:
        best = (vectors @ self.units.T).max(axis=1)
        least = LEAST_IN_PRINT if stray == "as fonts" else LEAST_BY_HAND
        return (best < least) | (vectors @ self.scribble > best + SCRIBBLE_LEAD)

    def oddness(self, ink: Floats, vectors: Floats, confidence: Floats) -> Floats:
        """(N,): a factor for the strangeness of letters, which by hand are too like scribbles for
        `refuses`. It grows as they are far from any label, near a scribble, too long, and read
        with little `confidence` by another model."""
        assert self.lengths is not None
        cosines = vectors @ self.units.T
        excess = np.log((_lengths(ink) + 0.01) / (self.lengths[cosines.argmax(axis=1)] + 0.01))
        signs = cosines.max(axis=1), vectors @ self.scribble, excess.clip(0), confidence
        return np.exp(np.column_stack(signs) @ ODDNESS)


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
    embedder, (reading, copying, measuring) = reader.model.embedder, split_report(report, 8, 3, 1)
    own = unit_rows(class_means(embedder.of_images(images, reading), classes))
    bundled = reader.centres_of(labels)
    is_new = (own * bundled).sum(axis=1) < AGREEING
    bundled[is_new] = 0
    rows = random.permutation(np.flatnonzero(is_new[classes]))
    rows = np.resize(rows, min(COPIES * is_new.sum(), MOST_COPIES))
    for batch in batches(len(rows), 16, copying):
        ink = reduced(resized(tidied(images[rows[batch]]), SIDE))
        copies = embedder.of_ink(hurried(ink, dissect(ink), random))
        np.add.at(bundled, classes[rows[batch]], copies)
    centres = OWN_SHARE * own + (1 - OWN_SHARE) * unit_rows(bundled)
    lengths = None
    if not are_han(labels):
        each = in_batches(lambda batch: _lengths(tidied(batch)), images, measuring)
        lengths = class_means(each[:, None], classes)[:, 0]
    return PrintModel(embedder, centres.astype(np.float16), reader.model.scribble, lengths)


def are_han(labels: Sequence[str]) -> bool:
    """Whether most are Han characters, which the embedder reads best without other help."""
    return 2 * sum(map(bool, map(regex.compile(r"\p{Han}").match, labels))) > len(labels)


def _lengths(ink: Floats) -> Floats:
    return dissect(ink).features[:, NAMES.index("Skeleton length")]

"""The default recogniser for print: the nearest of the labels' centres, in the embedder's space."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import regex

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.features.cells import in_batches, reduced, resized
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.features.structure import NAMES, dissect
from glyphstudio.compute.labels import class_means
from glyphstudio.compute.recognition.classifiers import softmax
from glyphstudio.compute.recognition.embedder import Embedder
from glyphstudio.compute.recognition.hurried import SIDE, hurried
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.novelty import Stray
from glyphstudio.progress import Report, batches, silent, split_report

SHARPNESS = 30
"""Cosines times this are log odds."""
OWN_SHARE, AGREEING = 0.2, 0.4
"""A label's samples have this share in its centre, and the bundled character the rest, unless their
cosine is under `AGREEING`, as for a seal script or a label that means something else."""
LEAST_BY_HAND, LEAST_IN_PRINT, SCRIBBLE_LEAD = 0.2, 0.4, 0.1
"""A Han character is none of the labels if its best cosine is under the first or, from a font, the
second, or if a scribble's is greater by the third. They lose about 0.5% of right answers."""
ODDNESS = 1.82, -12.5, 3.98, 0.47, -1.23, 1.49, 2.25
"""The weights of the signs in `is_odd`, from a logistic regression of scribbles against five sets
of handwriting, and then the constant with which 0.6% of their right answers are lost."""
EARLIER_ODDNESS = 1.0, -4.4, 3.0, 2.75, -1.45, 0.0, 0.2231
"""Those of a stored model that names none."""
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
    junctions: Floats | None = None
    """(C,) each, for `is_odd`: how long a label's strokes are, and how often they meet."""
    oddness: tuple[float, ...] = EARLIER_ODDNESS

    @cached_property
    def units(self) -> Floats:
        return unit_rows(self.centres.astype(np.float32))

    def chances(self, vectors: Floats) -> Floats:
        return softmax(SHARPNESS * vectors @ self.units.T)

    def refuses(self, vectors: Floats, stray: Stray) -> Bools:
        best = (vectors @ self.units.T).max(axis=1)
        least = LEAST_IN_PRINT if stray == "as fonts" else LEAST_BY_HAND
        return (best < least) | (vectors @ self.scribble > best + SCRIBBLE_LEAD)

    def is_odd(self, ink: Floats, vectors: Floats, strangeness: Floats, others: Floats) -> Bools:
        """The test for letters, which by hand are too like scribbles for `refuses`. The signs of a
        scribble are its strangeness, being far from every label and near the scribbles' centre,
        strokes too long, doubt in the (N, C) chances of the `others`, and too many junctions."""
        assert self.lengths is not None
        cosines, (lengths, junctions) = vectors @ self.units.T, _strokes(ink).T
        best = (others + self.chances(vectors)).argmax(axis=1)
        usual = junctions if self.junctions is None else self.junctions[best]
        signs = (
            np.log(strangeness.clip(1e-9)),
            cosines.max(axis=1),
            vectors @ self.scribble,
            np.log((lengths + 0.01) / (self.lengths[cosines.argmax(axis=1)] + 0.01)).clip(0),
            others.max(axis=1),
            (np.sqrt(junctions) - np.sqrt(usual)).clip(0),
            np.ones(len(ink)),
        )
        return np.column_stack(signs) @ np.array(self.oddness) > 0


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
    model = PrintModel(embedder, centres.astype(np.float16), reader.model.scribble)
    if are_han(labels):
        return model
    each = in_batches(lambda batch: _strokes(tidied(batch)), images, measuring)
    lengths, junctions = class_means(each, classes).T
    return replace(model, lengths=lengths, junctions=junctions, oddness=ODDNESS)


def are_han(labels: Sequence[str]) -> bool:
    """Whether most are Han characters, which the embedder reads best without other help."""
    return 2 * sum(map(bool, map(regex.compile(r"\p{Han}").match, labels))) > len(labels)


def _strokes(ink: Floats) -> Floats:
    """(N, 2): the length of each glyph's skeleton, and its junctions."""
    return dissect(ink).features[:, [NAMES.index("Skeleton length"), NAMES.index("Junctions")]]

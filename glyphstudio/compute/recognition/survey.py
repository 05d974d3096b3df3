"""A sample of the training glyphs, described in the same way whichever method is trained."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.features.cells import by_rows
from glyphstudio.compute.features.gradient import edge_histograms, normalised
from glyphstudio.compute.labels import rows_by_class
from glyphstudio.compute.pixels import boxes
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.progress import Report, silent

GLYPHS, LEAST_PER_CLASS = 4000, 3
"""The size of the sample, which grows where there are many classes."""
SAME_SHAPE = 0.99
"""A glyph that is moved or saved again keeps this cosine. Two written ones seldom reach it."""


@dataclass(frozen=True, eq=False)
class Survey:
    rows: Ints
    classes: Ints
    shapes: Floats
    """(N, 512) unit vectors, which size and place do not change."""
    frames: Floats
    """(N, 3), as from `frames_of`."""

    def without_copies(self) -> "Survey":
        """Without the glyphs whose shape an earlier one of their class has."""
        kept = np.ones(len(self.rows), bool)
        for rows in rows_by_class(self.classes):
            own = self.shapes[rows]
            kept[rows] = ~np.tril(own @ own.T > SAME_SHAPE, -1).any(axis=1)
        return Survey(self.rows[kept], self.classes[kept], self.shapes[kept], self.frames[kept])


def take_survey(
    images: Bytes, classes: Ints, report: Report = silent, known: Floats | None = None
) -> Survey:
    """The classes take turns, so that rare ones are there too. Blanks are left out. `known` are
    the shapes of all the images, if they are at hand."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.ptp(images, axis=(1, 2))))
    rows = rows[np.argsort(classes[rows], kind="stable")]
    turns = np.arange(len(rows)) - np.searchsorted(classes[rows], classes[rows])
    wanted = max(GLYPHS, LEAST_PER_CLASS * (int(classes.max()) + 1))
    rows = rows[np.argsort(turns, kind="stable")[:wanted]]

    def describe(batch: Ints) -> Floats:
        ink = tidied(images[batch])
        return np.hstack([shapes_of(ink) if known is None else known[batch], frames_of(ink)])

    shapes, frames = np.hsplit(by_rows(describe, rows, images, report), [-3])
    return Survey(rows, classes[rows], shapes, frames)


def shapes_of(ink: Floats) -> Floats:
    return edge_histograms(normalised(ink))


def frames_of(ink: Floats) -> Floats:
    """(N, 3): the logarithm of the longer side of the ink's box, and how far down and across its
    middle is from the cell's. The unit is the cell's longer side."""
    cell = np.array(ink.shape[1:], np.float32)
    return box_frames((boxes(ink > 0.25) - cell[:, None] / 2) / cell.max())


def box_frames(spans: Floats) -> Floats:
    """The frames of (N, 2, 2) boxes in a cell that reaches from -0.5 to 0.5."""
    return np.hstack([np.log(np.diff(spans).max(axis=1)), spans.mean(axis=2)])

"""Copies and near copies among glyphs, which inflate accuracy if split between train and test.

A false match costs little here, so near copies are judged more loosely than in `glyphs.review`,
whose duplicates the user throws away.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.embedding.neighbours import neighbours
from glyphstudio.compute.features.cells import in_batches
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.labels import numbered, rows_by_class
from glyphstudio.compute.pixels import Images, resample
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.glyphs.review import first_identical
from glyphstudio.progress import Report, silent, span, split_report, with_reports

SIDE = 24
TOLERANCE = 0.025
"""Two thumbnails are near copies if one minus their cosine is under this."""
SIMPLE_AREA = 110
"""A glyph that covers fewer pixels of its thumbnail is held to a tighter tolerance, since two
separate dots or straight strokes can match as closely as two scans of one word."""
NEIGHBOURS_CHECKED = 8


@dataclass(frozen=True, eq=False)
class Copies:
    """Two numbers for each glyph, which it shares with its copies."""

    exact: Ints
    """The first row with the same pixels, under any label."""
    near: Ints
    """Those, and glyphs of one label that match once blurred and centred, and their matches."""

    def earlier_twins(self, limit: int) -> tuple[Ints, Bools]:
        """Each glyph's earlier copy among the first `limit`, or −1, and whether it is exact."""
        before = np.minimum(np.arange(len(self.near)), limit)
        near = np.unique(self.near, return_index=True)[1][self.near]
        exact = self.exact < before
        return np.where(exact, self.exact, np.where(near < before, near, -1)), exact


@one_blas_thread()
def find_copies(stacks: Sequence[Bytes], labels: Sequence[str], report: Report = silent) -> Copies:
    """Among the glyphs of several (N, H, W) `stacks` in a row, which may differ in size."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    exact = first_identical(stacks, span(report, 0, 0.1))
    steps = zip(stacks, split_report(span(report, 0.1, 0.6), *map(len, stacks)), strict=True)
    thumbnails = np.concatenate([in_batches(_thumbnails, stack, step) for stack, step in steps])
    links = [np.array([np.arange(len(exact)), exact])]
    for members, step in with_reports(rows_by_class(numbered(labels)[1]), span(report, 0.6, 1)):
        rows = members[np.unique(exact[members], return_index=True)[1]]
        if len(rows) > 1:
            own = thumbnails[rows]
            near, squares = neighbours(own, min(NEIGHBOURS_CHECKED, len(rows) - 1), step)
            allowed = TOLERANCE * np.minimum(own.sum(axis=1) ** 2 / SIMPLE_AREA, 1) ** 2
            place, rank = np.nonzero(squares / 2 < allowed[:, None])
            links.append(np.array([rows[place], rows[near[place, rank]]]))
    ends = np.hstack(links)
    graph = coo_array((np.ones(ends.shape[1]), (ends[0], ends[1])), (len(exact), len(exact)))
    return Copies(exact, connected_components(graph.tocsr(), directed=False)[1])


def _thumbnails(images: Images) -> Floats:
    """Unit vectors of the whole cell, blurred, with the ink's centroid in the middle."""
    ink = tidied(images)
    pitch = max(ink.shape[1:]) / (SIDE - 2)
    offsets = pitch * (np.arange(SIDE) - (SIDE - 1) / 2)
    lines = []
    for profile in (ink.sum(axis=2), ink.sum(axis=1)):
        centre = profile @ np.arange(0.5, profile.shape[1]) / (profile.sum(axis=1) + 1e-9)
        lines.append(centre[:, None] + offsets)
    return unit_rows(resample(ink, lines[0], lines[1], blur=1.8).reshape(len(ink), -1))

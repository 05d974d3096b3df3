"""The groups of copies within one set, without ever holding all its distances."""

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing.disc import SAME_PICTURE
from glyphstudio.compute.hashing.methods import Hasher, Hashes
from glyphstudio.progress import Report, batches, silent, span

_ROWS_AT_ONCE = 64


def find_copies(method: Hasher, hashes: Hashes, report: Report = silent) -> tuple[Ints, Floats]:
    """(N,) each: a picture's group, or -1, and the distance to its closest copy, or NaN.

    A copy of a copy is in the same group. Groups are numbered in order of their first pictures.
    """
    count = len(hashes)
    first, closest = np.arange(count), np.full(count, np.nan, np.float32)
    for rows in batches(count, _ROWS_AT_ONCE):
        step = span(report, (rows.start / count) ** 2, (rows.stop / count) ** 2)
        distances = method.distances(hashes[rows], hashes[: rows.stop], step)
        for row, apart in enumerate(distances, rows.start):
            if len(copies := np.flatnonzero(apart[:row] < SAME_PICTURE)):
                closest[copies], closest[row] = (
                    np.fmin(closest[copies], apart[copies]),
                    apart[copies].min(),
                )
                first[np.isin(first, first[[*copies, row]])] = first[copies].min()
    groups, has_copy = np.full(count, -1), ~np.isnan(closest)
    groups[has_copy] = np.unique(first[has_copy], return_inverse=True)[1]
    return groups, closest

"""The groups of copies within one set, without ever holding all its distances."""

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.hashing import matching, pairs, whole
from glyphstudio.compute.hashing.disc import SAME_PICTURE
from glyphstudio.progress import Report, batches, silent, span

_ROWS_AT_ONCE = 512


def find_copies(
    hashes: Floats | Bytes, key: str, characters: Ints | None = None, report: Report = silent
) -> tuple[Ints, Floats]:
    """(N,) each: a picture's group, or -1, and the distance to its closest copy, or NaN.

    A copy of a copy is in the same group. Groups are numbered in order of their first pictures.
    For glyphs, `characters` is equal where they are known to be of one character. Others are copies
    only if they are the same as they stand, since a turned, mirrored or cut glyph is often another.
    """
    count = len(hashes)
    records = whole.unpacked(hashes, key) if whole.is_whole(hashes) else None
    first, closest = np.arange(count), np.full(count, np.nan, np.float32)
    for rows in batches(count, _ROWS_AT_ONCE):
        step = span(report, rows.start / count, rows.stop / count)
        distances, _ = matching.compare(hashes[rows], hashes[: rows.stop], key, step)
        is_copy = np.tril(distances < SAME_PICTURE, rows.start - 1)
        if characters is not None and records is not None:
            later, earlier = np.nonzero(
                is_copy & (characters[rows, None] != characters[: rows.stop])
            )
            kept = pairs.agree_in_place(records, later + rows.start, earlier, span(step, 1, 1))
            is_copy[later, earlier] = False
            is_copy[kept.query - rows.start, kept.item] = True
        for row in np.flatnonzero(is_copy.any(axis=1)):
            copies, own = np.flatnonzero(is_copy[row]), rows.start + row
            apart = distances[row, copies]
            closest[copies], closest[own] = np.fmin(closest[copies], apart), apart.min()
            first[np.isin(first, first[[*copies, own]])] = first[copies].min()
    groups, has_copy = np.full(count, -1), ~np.isnan(closest)
    groups[has_copy] = np.unique(first[has_copy], return_inverse=True)[1]
    return groups, closest

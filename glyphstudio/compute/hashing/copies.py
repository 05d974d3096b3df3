"""The groups of copies within one set, without ever holding all its distances."""

from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.hashing import disc, matching, pairs, whole
from glyphstudio.compute.hashing.disc import SAME_PICTURE, VARIANT, Alignment
from glyphstudio.progress import Report, batches, silent, span

_ROWS_AT_ONCE = 512


class Likeness(NamedTuple):
    """A picture, an earlier one that it shows, and how that is turned or mirrored, in words."""

    row: int
    earlier: int
    turn: str


class Found(NamedTuple):
    group: Ints
    """(N,): numbered in order of their first pictures, or -1."""
    distance: Floats
    """(N,): to the closest copy, or NaN."""
    turned: list[Likeness]
    """The copies that are not upright."""
    variants: list[Likeness]
    """Pictures that are like one of another group, or of none, but differ in some place."""


def find_copies(
    hashes: Floats | Bytes, key: str, characters: Ints | None = None, report: Report = silent
) -> Found:
    """A copy of a copy is in the same group.

    For glyphs, `characters` is equal where they are known to be of one character. Others are copies
    only if they are the same as they stand, since a turned, mirrored or cut glyph is often another.
    """
    kept, which = matching.distinct(hashes)
    is_repeated = (np.bincount(which)[which] > 1) & hashes.any(axis=1)
    first = np.where(is_repeated, kept[which], np.arange(len(hashes)))
    closest = np.where(is_repeated, 0, np.nan).astype(np.float32)
    hashes, characters = hashes[kept], None if characters is None else characters[kept]
    alike: list[Likeness] = []
    for rows in batches(len(kept), _ROWS_AT_ONCE):
        step = span(report, rows.start / len(kept), rows.stop / len(kept))
        distances, poses = _to_earlier(hashes[: rows.stop], rows.start, key, characters, step)
        for row in np.flatnonzero(distances.min(axis=1) < VARIANT).tolist():
            is_copy = distances[row] < SAME_PICTURE
            copies, own = kept[is_copy.nonzero()], np.flatnonzero(which == rows.start + row)
            if poses and not np.isnan(poses.angle[row]):
                shown = int(copies[0] if len(copies) else kept[distances[row].argmin()])
                alike += [Likeness(each, shown, poses.turn(row)) for each in own.tolist()]
            if len(copies):
                apart = distances[row, is_copy]
                closest[copies] = np.fmin(closest[copies], apart)
                closest[own] = np.fmin(closest[own], apart.min())
                first[np.isin(first, first[[*copies, *own]])] = first[copies].min()
    groups, has_copy = np.full(len(first), -1), ~np.isnan(closest)
    groups[has_copy] = np.unique(first[has_copy], return_inverse=True)[1]
    turned = [each for each in alike if each.turn and first[each.row] == first[each.earlier]]
    variants = [each for each in alike if first[each.row] != first[each.earlier]]
    return Found(groups, closest, turned, variants if characters is None else [])


def _to_earlier(
    hashes: Floats | Bytes, start: int, key: str, characters: Ints | None, report: Report
) -> tuple[Floats, Alignment | None]:
    """From each row since `start`: its distances to those before it, or else 1, and how it shows
    its first copy, or else the nearest. Discs alone do not tell that."""
    rows = np.arange(start, len(hashes))
    is_later = np.arange(len(hashes)) >= rows[:, None]
    if not whole.is_whole(hashes):
        return np.maximum(disc.compare(hashes[start:], hashes, key, report)[0], is_later), None
    records = whole.unpacked(hashes, key)
    distances, fitted = matching.search(records[start:], records, key, report, own_rows=rows)
    distances[is_later] = 1
    if characters is not None:
        doubted = (distances < SAME_PICTURE) & (characters[rows, None] != characters[: len(hashes)])
        later, earlier = np.nonzero(doubted)
        kept = pairs.agree_in_place(records, rows[later], earlier, span(report, 1, 1))
        doubted[kept.query - start, kept.item] = False
        distances[doubted] = 1
        fitted = fitted.take(characters[rows[fitted.query]] == characters[fitted.item])
    return distances, matching.nearest_alignment(distances * (distances >= SAME_PICTURE), fitted)

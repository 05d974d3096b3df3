"""Testing the poses that were proposed for pairs of whole hashes, on their sketches.

A sketch is of a *view*: the whole picture, or its subject alone. Poses are proposed between views,
and told between the whole pictures.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.hashing import sketch
from glyphstudio.compute.hashing.fitting import Sketches, fit
from glyphstudio.compute.hashing.voting import Proposed, joined
from glyphstudio.compute.parallel import mapped
from glyphstudio.progress import Report

Records = NDArray[np.void]
"""Of `whole.RECORD`."""

_CELLS_AT_ONCE = 2**20
_IN_PLACE = 0.12
"""How far a glyph's copy may be turned, in radians, and resized or moved, as a share."""
_UNMOVED = 0.05
"""A pair whose proposed pose moves less than this, in sides, may differ only by rounding."""
_ROUNDED_MISFIT = 0.5
"""Given to sketches that differ by rounding alone: that of a typical copy."""
_LARGEST_SUBJECT = 0.5**0.5
"""In sides. A larger one is sketched with all of its ground."""


class Pairs(NamedTuple):
    """P pairs whose sketches agree at least in part, and how each query shows its item."""

    query: Ints
    item: Ints
    misfit: Floats
    mirrored: Bools
    spin: Floats
    shift: Floats
    """As `fitting.Fits` has them."""

    def take(self, which: Ints | Bools) -> "Pairs":
        return Pairs._make(each[which] for each in self)


def _views(records: Records, rows: Ints) -> tuple[Floats, Floats]:
    """Their centres and sides, in sides of the pictures."""
    x, y, side = records["view"][rows].astype(float).T
    return x + 1j * y, side


def _between_views(found: Proposed, ours: Records, theirs: Records) -> Proposed:
    (centre, side), (their_centre, their_side) = (
        _views(ours, found.query),
        _views(theirs, found.item),
    )
    shift = found.spin * their_centre + found.shift - centre
    return found._replace(spin=found.spin * their_side / side, shift=shift / side)


def from_discs(found: Proposed, ours: Records, theirs: Records) -> Proposed:
    """Poses between discs, which have y up, as poses between the views."""
    radius = ours["radius"][found.query].astype(float)
    spin = found.spin.conj() * radius / theirs["radius"][found.item]
    between_pictures = found._replace(spin=spin, shift=found.shift.conj() * radius)
    return _between_views(between_pictures, ours, theirs)


def agree_in_place(records: Records, query: Ints, item: Ints, report: Report) -> Pairs:
    """Those pairs that are the same as they stand: upright, of one size, and all of each."""
    still = Proposed(query, item, np.ones(len(query), complex), np.zeros(len(query), complex))
    found = tested(records, records, [_between_views(still, records, records), still], None, report)
    sides = (_views(records, rows)[1].clip(max=_LARGEST_SUBJECT) for rows in found[:2])
    moves = np.log(found.spin), found.shift, np.log(np.divide(*sides))
    is_kept = (found.misfit < 1) & (np.abs(moves) < _IN_PLACE).all(axis=0)
    return found.take(is_kept)


def tested(
    ours: Records,
    theirs: Records,
    upright: list[Proposed],
    mirrored: Proposed | None,
    report: Report,
) -> Pairs:
    """For each pair: the first of its poses under which the sketches agree, or else the best.

    The poses that are `mirrored` hold once the query is flipped upside down, and come last.
    """
    proposals = [*upright, mirrored] if mirrored else upright
    query, item, spin, shift = joined(proposals)
    keys, pair = np.unique(query * len(theirs) + item, return_inverse=True)
    source = np.arange(len(proposals)).repeat([len(each.query) for each in proposals])
    poses = np.full((len(upright) + 1, 2, len(keys)), complex(np.nan))
    poses[source, 0, pair], poses[source, 1, pair] = spin, shift
    query, item = np.divmod(keys, len(theirs))
    parts = _parts(np.maximum(ours["shape"][query], theirs["shape"][item]).astype(int))
    test = partial(_test, ours, theirs, query, item, poses)
    return joined(mapped(test, parts, report))


def _parts(shapes: Ints) -> list[Ints]:
    """The pairs in batches of like (P, 2) shapes, each of which fits a canvas of few cells."""
    parts: list[Ints] = []
    waiting = [np.argsort(shapes @ [1, -1], kind="stable")]
    while waiting:
        rows = waiting.pop()
        if len(rows) > 1 and len(rows) * shapes[rows].max(axis=0).prod() > _CELLS_AT_ONCE:
            waiting += np.array_split(rows, 2)
        else:
            parts.append(rows)
    return parts


def _test(
    ours: Records, theirs: Records, query: Ints, item: Ints, poses: Floats, part: Ints
) -> Pairs:
    """A part of P pairs, whose (sources, 2, P) `poses` are spins and shifts, or NaN."""
    query, item, poses = query[part], item[part], poses[..., part]
    asked, query_row = np.unique(query, return_inverse=True)
    known, item_row = np.unique(item, return_inverse=True)
    records = np.concatenate([ours[asked], ours[asked], theirs[known]])
    shapes = records["shape"].astype(np.int64)
    cells = sketch.decode(records["sketch"], shapes, shapes.max(axis=0, initial=1))
    sketches = Sketches(cells, shapes)
    sketches.flip(np.arange(len(asked), 2 * len(asked)))

    misfit, mirrored = np.full(len(part), np.inf), np.zeros(len(part), np.bool_)
    spin, shift = np.ones((2, len(part)), complex)
    untried = ~np.isnan(poses[:, 0])
    while len(rows := np.flatnonzero(untried.any(axis=0) & (misfit >= 1))):
        source = untried[:, rows].argmax(axis=0)
        untried[source, rows], flips = False, source == len(poses) - 1
        sides = query_row[rows] + len(asked) * flips, item_row[rows] + 2 * len(asked)
        fits = fit(sketches, *sides, *poses[source, :, rows].T)
        rows = rows[better := fits.misfit < misfit[rows]]
        spin[rows], shift[rows], misfit[rows], mirrored[rows] = (a[better] for a in (*fits, flips))

    is_unmoved = (abs(poses[:-1, 0] - 1) + abs(poses[:-1, 1]) < _UNMOVED).any(axis=0)
    both = np.array([query_row, item_row + 2 * len(asked)])
    rows = np.flatnonzero(is_unmoved & (misfit >= 1) & np.equal(*shapes[both]).all(axis=1))
    rows = rows[sketch.differ_by_rounding(records["sketch"], cells, shapes, both.take(rows, 1))]
    spin[rows], shift[rows], misfit[rows], mirrored[rows] = 1, 0, _ROUNDED_MISFIT, False

    (centre, side), (their_centre, their_side) = _views(ours, query), _views(theirs, item)
    spin *= side / their_side
    shift = np.where(mirrored, centre.conj(), centre) + side * shift - spin * their_centre
    return Pairs(query, item, misfit, mirrored, spin, shift).take(np.isfinite(misfit))

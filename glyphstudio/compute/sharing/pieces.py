"""Dealing the visible pieces of characters to holders, after Lin et al."""

from collections.abc import Sequence

import numpy as np

from glyphstudio.arrays import Ints
from glyphstudio.progress import Report, silent

_MOST_OF_ONE = 0.8
"""The largest share of a character's ink that one holder gets."""
_UNEVEN = 0.15
"""How far two holders' ink may differ, as a share of the mean."""
_LEEWAY = 0.2
"""How far a halving may stray from the middle to miss a stroke, as a share of what it cuts off."""


def deal_pieces(
    points: Sequence[Ints],
    parts: Sequence[Ints],
    holders: int,
    even: bool = True,
    report: Report = silent,
) -> list[Ints]:
    """The holder of each pixel, from each character's (P, 2) pixels and their (P,) parts.

    A character is cut into a piece for every holder, by halving its largest part for as long as it
    has too few. Its larger pieces go to those who have least so far. If that leaves them uneven,
    as in a message of one character, slices pass from who has most ink to who has least.
    """
    dealt, held = list(parts), np.zeros((len(points), holders), np.intp)
    for character in sorted(range(len(points)), key=lambda n: -len(points[n])):
        report(0)
        pieces = _cut(points[character], parts[character], holders)
        sizes = np.bincount(pieces, minlength=holders)
        holder_of = np.empty(holders, np.intp)
        holder_of[np.argsort(-sizes)] = np.argsort(held.sum(axis=0), kind="stable")
        dealt[character], held[character, holder_of] = holder_of[pieces], sizes
    while even and np.ptp(totals := held.sum(axis=0)) > _UNEVEN * totals.mean():
        report(0)
        giver, taker = int(totals.argmax()), int(totals.argmin())
        gaps = held[:, giver] - held[:, taker]
        character = int(gaps.argmax())
        count = min(gaps[character], np.ptp(totals)) // 2
        if not count:
            break
        _slice(points[character], dealt[character], giver, taker, count)
        held[character, [giver, taker]] += -count, count
    return dealt


def _cut(points: Ints, parts: Ints, count: int) -> Ints:
    pieces = np.unique(parts, return_inverse=True)[1] % count
    for _ in range(count):
        sizes = np.bincount(pieces, minlength=count)
        large, small = int(sizes.argmax()), int(sizes.argmin())
        if sizes[small] == 0 or sizes[large] > _MOST_OF_ONE * len(pieces):
            _slice(points, pieces, large, small, (sizes[large] - sizes[small]) // 2, _LEEWAY)
    return pieces


def _slice(
    points: Ints, owners: Ints, giver: int, taker: int, count: int, leeway: float = 0
) -> None:
    """Hand over `count` pixels, by a straight cut across the longer side of the giver's piece.
    With `leeway` it shuns running along a stroke, which would leave a hairline of it."""
    if not count:
        return
    given = np.flatnonzero(owners == giver)
    along = points[:, np.ptp(points[given], axis=0).argmax()]
    taken = along[owners == taker]
    towards_end = len(taken) and taken.mean() > along[given].mean()
    order = np.argsort(-along[given] if towards_end else along[given], kind="stable")
    lengths = np.bincount(np.abs(along[given[order]] - along[given[order[0]]]))
    counts, severed = np.cumsum(lengths)[:-1], np.maximum(lengths[:-1], lengths[1:])
    near = np.flatnonzero(np.abs(counts - count) < leeway * count)
    if len(near):
        near = near[severed[near] <= 2 * severed[near].min()]
        count = counts[near[np.abs(counts[near] - count).argmin()]]
    owners[given[order[:count]]] = taker


def deal_atoms(uses: Sequence[Sequence[tuple[int, int]]], holders: int) -> dict[int, int]:
    """The holder of each atom, from each character's atoms and their ink, as in the paper, where
    an atom is a share. Atoms that meet in a character go to different holders where they can."""
    ink: dict[int, int] = {}
    partners: dict[int, list[int]] = {}
    for character in uses:
        for atom, amount in character:
            ink[atom] = ink.get(atom, 0) + amount
            partners.setdefault(atom, []).extend(other for other, _ in character)
    holder_of: dict[int, int] = {}
    totals = [0] * holders
    for atom in sorted(ink, key=lambda atom: (-len(partners[atom]), -ink[atom])):
        met = [holder_of.get(other) for other in partners[atom]]
        holder_of[atom] = min(range(holders), key=lambda h: (met.count(h), totals[h]))
        totals[holder_of[atom]] += ink[atom]
    return holder_of

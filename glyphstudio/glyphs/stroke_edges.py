"""Which part owns each edge of an outline, so that no part gets a piece of another's stroke.

An edge runs from one inward corner to the next. Where its stroke crosses or meets another, it goes
straight on through the ink, and comes out at a second corner.
"""

from collections.abc import Callable

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.curves import successors, turns

STEPS = 8
"""Points of an edge that are looked at, in a length of one stroke's width."""
CLEAR = 2
"""Steps from a corner to where the edge's own direction shows. A scan's corners are rounded."""
_CORNER = 0.5
"""Radians. An edge that turns inwards by less is merely bending."""
_REACH = 10
"""Steps by which a cut may slide to a corner. Cuts through pixels miss by up to a stroke."""
_WIDEST_CROSSING = 2.5
"""In widths of a stroke. Strokes that cross at a slant hide more than one of each other's edge."""
_STRAIGHT_ON = 0.88
"""The least cosine between an edge and the line on which it passes through another stroke."""
_LONGEST_STRAY, _STRAY_SHARE = 15, 0.35
"""Edge of up to so many widths, and this share of its stroke's, goes to the owner of the rest. More
is taken for two strokes that lie end to end."""
_SLACK = 1
"""Widths by which that may lengthen the gaps in the parts' outlines."""
_DOT = 3, 7
"""The least and most widths of edge round a dot."""
_LONGEST_TIP, _TIP_PRICE = 4, 0.2
"""An edge of up to so many widths changes owner if that shortens the gaps in the parts' outlines
by this share of its length."""


class Edges:
    """The P points of an outline's loops, end to end, at STEPS to the width of a stroke.

    Its methods take and give (P,) flags, of the points that one part owns.
    """

    def __init__(self, loops: list[Floats]) -> None:
        self.points = np.concatenate(loops)
        self._inwards = inwards = np.concatenate([turns(points, CLEAR) for points in loops])
        lengths = np.array([*map(len, loops)])
        self._after, self._size = successors(lengths), lengths.repeat(lengths)
        self._start = (lengths.cumsum() - lengths).repeat(lengths)
        self._places = self.points @ np.array([1, 1j])
        self._step = float(np.median(abs(self._places[self._after] - self._places)))
        turning = np.flatnonzero(inwards > _CORNER)
        around = inwards[self._along(turning[:, None], np.arange(-CLEAR, CLEAR + 1))]
        self._corners = turning[around.argmax(1) == CLEAR]
        self._onward = self._after.copy()
        self._onward[self._along(self._corners, -1)] = self._along(self._corners, -1)
        self._edge = _chain_ends(self._onward)

    def _along(self, points: Ints, steps: Ints | int) -> Ints:
        return self._start[points] + (points - self._start[points] + steps) % self._size[points]

    def _gaps(self, ends: Ints, starts: Ints) -> tuple[Floats, Floats, Floats]:
        """From each end of an edge to each start: the distance in steps, and the cosines of the
        turns into the gap and out of it."""
        before, end = self._places[self._along(ends, np.array([[-2 * CLEAR - 1], [-CLEAR]]))]
        start, after = self._places[self._along(starts, np.array([[CLEAR], [2 * CLEAR + 1]]))]
        chords = start - end[:, None]
        ways = (end - before)[:, None], after - start
        into, out = (np.cos(np.angle(chords * way.conj())) for way in ways)
        return abs(chords) / max(self._step, 1e-9), into, out

    def by_strokes(self, is_own: Bools, is_ink: Callable[[Floats], Bools]) -> Bools:
        """With the stubs of strokes given to the part that has the rest of them."""
        corners, edge = self._corners, self._edge
        if not len(corners):
            return is_own
        distance, into, out = self._gaps(corners, corners)
        fit = np.minimum(into, out) * (distance < _WIDEST_CROSSING * STEPS + 2 * CLEAR)
        np.fill_diagonal(fit, 0)
        is_best = (fit == fit.max(0)) & (fit == fit.max(1, keepdims=True))
        pairs = corners[np.argwhere(is_best & (fit > _STRAIGHT_ON))]
        ends, starts = pairs[is_ink(self.points[pairs].mean(1))].T
        onward = self._onward.copy()
        onward[self._along(ends, -1)] = starts
        stroke = _chain_ends(onward)
        length, owned = np.bincount(stroke)[stroke], np.bincount(stroke, is_own)[stroke]
        most = np.minimum(_LONGEST_STRAY * STEPS, _STRAY_SHARE * length)
        is_stray = np.minimum(owned, length - owned) <= most

        # An edge with its own part at both ends stays, if it is straight or goes round a dot:
        # the stem of 工 in 汞, and the dot of 广 in 康, only lie in line with a stroke.
        last = edge[corners]
        beyond = self._along(corners, -2 * CLEAR), self._along(last, 2 * CLEAR)
        around, size = is_own[[corners, last, *beyond]], np.bincount(edge)[last] - 1
        is_straight = abs(self._places[last] - self._places[corners]) > 0.9 * self._step * size
        is_dot = (_DOT[0] < size / STEPS) & (size / STEPS < _DOT[1])
        is_stray &= ~np.isin(edge, last[(around == around[0]).all(0) & (is_straight | is_dot)])
        plain, whole = map(
            self.at_corners, (is_own, np.where(is_stray, 2 * owned > length, is_own))
        )
        return whole if self._parting(whole) <= self._parting(plain) + _SLACK * STEPS else plain

    def at_corners(self, is_own: Bools) -> Bools:
        """With each change of owner moved to the best inward corner within reach."""
        slides, flips = np.arange(-_REACH, _REACH + 1), np.zeros(len(is_own), bool)
        near = self._along(self.changes(is_own)[:, None], slides)
        worth = np.where(self._inwards[near] > _CORNER, self._inwards[near], 0) + _CORNER
        best = (worth / (1 + abs(slides) / _REACH)).argmax(1)
        np.logical_xor.at(flips, near[np.arange(len(near)), best], True)
        moved = np.logical_xor.accumulate(flips)
        agreeing = np.bincount(self._start, moved == is_own)[self._start]
        return moved ^ (2 * agreeing < self._size)

    def without_spurs(self, is_own: Bools) -> Bools:
        """With the tip of a stroke that only touches another part given back to its own."""
        sizes = np.bincount(self._edge)
        while len(changes := self.changes(is_own)):
            beside = np.unique(self._edge[self._along(changes, np.array([[-CLEAR], [CLEAR]]))])
            tips = (self._edge == edge for edge in beside[sizes[beside] <= _LONGEST_TIP * STEPS])
            trials = [is_own, *(is_own & ~tip | tip & (is_own[tip].mean() < 0.5) for tip in tips)]
            costs = [self._parting(each) + _TIP_PRICE * (each != is_own).sum() for each in trials]
            if not (best := int(np.argmin(costs))):
                break
            is_own = trials[best]
        return is_own

    def changes(self, is_own: Bools) -> Ints:
        return self._after[is_own != is_own[self._after]]

    def _parting(self, is_own: Bools) -> float:
        """Roughly the length of the bridges that would close both parts, where bent ones count
        for more."""
        changes = self.changes(is_own)
        distance, into, out = self._gaps(changes, changes)
        is_pair = is_own[changes, None] != is_own[changes]
        return float((distance * (2 - (into + out) / 2)).min(1, where=is_pair, initial=1e9).sum())


def _chain_ends(onward: Ints) -> Ints:
    """For points that each lead to another or to themselves: the last of each one's chain, or the
    lowest of its ring."""
    least = np.arange(len(onward))
    for _ in range(len(onward).bit_length()):
        least, onward = np.minimum(least, least[onward]), onward[onward]
    return least[onward]

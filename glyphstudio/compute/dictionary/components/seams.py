"""Cheap paths through the ink, and the regions that they bound.

A region of the GRID x GRID square is GRID words, one a row, whose bit x is column x.

Dynamic programming gives every cell its cheapest path to each of the four sides. Two such arms
make a cut: top and bottom for 女|子, left and right for 艹 over 化, and two neighbouring sides
for the corner that 广, 辶 or 勹 wraps.
"""

from itertools import pairwise, product

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.pixels import Words

Regions = Words

GRID = 40
SIDESTEP_COST = 0.06
"""The cost of a sideways step. A step through solid ink costs 1."""
CORNER_COST = 1.4
"""What a cut round a corner costs beyond its path."""

BITS = np.uint64(1) << np.arange(GRID, dtype=np.uint64)


class _Arms:
    """The cheapest path from every cell to one side of (GRID, GRID, n) costs."""

    def __init__(self, cost: Floats, *, sideways: bool, backwards: bool) -> None:
        self.sideways, self.order = sideways, slice(None, None, -1 if backwards else 1)
        cost = (cost.transpose(1, 0, 2) if sideways else cost)[self.order]
        total = np.array(cost, order="C")
        turns = np.zeros(total.shape, np.int8)
        beside = np.full((GRID + 2, total.shape[2]), np.inf, np.float32)
        for line in range(1, GRID):
            straight = total[line - 1]
            np.add(straight, SIDESTEP_COST, out=beside[1:-1])
            bent = np.minimum(beside[:-2], beside[2:])
            side = (beside[2:] < beside[:-2]).view(np.int8) * 2 - 1
            np.multiply((bent < straight).view(np.int8), side, out=turns[line])
            total[line] += np.minimum(bent, straight)
        self.turns = np.ascontiguousarray(turns.mT)
        self.total = total[self.order].transpose(1, 0, 2) if sideways else total[self.order]

    def path(self, y: Ints, x: Ints) -> Ints:
        """(GRID, n, k): where the arm from each of (n, k) cells crosses each line.

        Behind its cell it runs straight.
        """
        start, place = (x, y) if self.sideways else (y, x)
        start = np.arange(GRID)[self.order][start]
        path = np.empty((GRID, *place.shape), np.int8)
        path[:] = place
        walking = np.arange(GRID, dtype=np.int8)[:, None, None] <= start.astype(np.int8)
        piece = np.arange(0, len(place) * GRID, GRID).repeat(place.shape[1]).reshape(place.shape)
        for line in range(start.max(), 0, -1):
            turn = self.turns[line].take(piece + path[line])
            np.add(path[line], turn * walking[line].view(np.int8), out=path[line - 1])
        return path[self.order]


def _cheapest(
    cost: Floats, rows: tuple[float, float, int], columns: tuple[float, float, int]
) -> tuple[Ints, Ints, Floats]:
    """(n, k) y, x and cost of the cheapest cell in each block. Bands are (from, to, how many)."""
    bands = [
        pairwise(np.rint(np.linspace(start, end, count + 1) * GRID).astype(int))
        for start, end, count in (rows, columns)
    ]
    ys, xs = [], []
    for (top, bottom), (left, right) in product(*bands):
        best = cost[top:bottom, left:right].reshape(-1, cost.shape[2]).argmin(0)
        ys.append(top + best // (right - left))
        xs.append(left + best % (right - left))
    y, x = np.stack(ys, 1), np.stack(xs, 1)
    return y, x, cost[y, x, np.arange(len(y))[:, None]]


def _left_of(path: Ints) -> Regions:
    return (BITS - np.uint64(1)).take(path)


def _above(path: Ints) -> Regions:
    count = path[0].size
    marks = np.zeros(path.size, np.uint64)
    crossed = path.reshape(GRID, -1) * np.intp(count) + np.arange(count)
    for bit, cells in zip(BITS, crossed, strict=True):
        marks[cells] |= bit
    below = marks.reshape(path.shape)
    for above, row in pairwise(below):
        row |= above
    return ~below


def seam_regions(grey: Floats) -> tuple[tuple[Regions, ...], Floats]:
    """(GRID, n, k) regions of (n, GRID, GRID) pieces, kind by kind, and the cost of each cut.

    A region is the side that is written first: the left, the top or the outside.
    """
    cost = np.ascontiguousarray((grey * grey).transpose(1, 2, 0))
    up, down, left, right = (
        _Arms(cost, sideways=sideways, backwards=backwards)
        for sideways, backwards in product((False, True), repeat=2)
    )
    along, across = (0.2, 0.8, 2), (0.1, 0.9, 12)
    found = []

    y, x, price = _cheapest(up.total + down.total - cost, along, across)
    found.append((_left_of(up.path(y, x) + down.path(y, x) - x.astype(np.int8)), price))
    y, x, price = _cheapest(left.total + right.total - cost, across, along)
    found.append((_above(left.path(y, x) + right.path(y, x) - y.astype(np.int8)), price))

    y, x, price = _cheapest(down.total + right.total - cost, (0.15, 0.55, 5), (0.2, 0.5, 4))
    found.append((_left_of(down.path(y, x)) | _above(right.path(y, x)), price + CORNER_COST))
    y, x, price = _cheapest(up.total + right.total - cost, (0.6, 0.9, 2), (0.25, 0.6, 3))
    found.append((_left_of(up.path(y, x)) | ~_above(right.path(y, x)), price + CORNER_COST))
    y, x, price = _cheapest(down.total + left.total - cost, (0.15, 0.55, 3), (0.5, 0.85, 2))
    found.append((~_left_of(down.path(y, x)) | _above(left.path(y, x)), price + CORNER_COST))

    regions, prices = zip(*found, strict=True)
    return regions, np.concatenate(prices, 1)

"""Cheap paths through the ink, and the regions that they bound.

A region of the GRID x GRID square is GRID words, one a row, whose bit x is column x.

Dynamic programming gives every cell its cheapest path to each of the four sides. Two such arms
make a cut: top and bottom for 女|子, left and right for 艹 over 化, and two neighbouring sides
for the corner that 广, 辶 or 勹 wraps.
"""

from functools import cache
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

UP, DOWN, LEFT, RIGHT = range(4)
Bands = tuple[float, float, int]
"""From, to, and how many."""

# For each kind of cut: the sides that its two arms run to, and the rows and the columns of the
# blocks in each of which one meeting point is sought.
_ALONG, _ACROSS = (0.2, 0.8, 2), (0.1, 0.9, 12)
_KINDS = (
    (UP, DOWN, _ALONG, _ACROSS),
    (LEFT, RIGHT, _ACROSS, _ALONG),
    (DOWN, RIGHT, (0.15, 0.55, 5), (0.2, 0.5, 4)),
    (UP, RIGHT, (0.6, 0.9, 2), (0.25, 0.6, 3)),
    (DOWN, LEFT, (0.15, 0.55, 3), (0.5, 0.85, 2)),
)


class _Arms:
    """The cheapest path from every cell to each side of (GRID, GRID, n) costs.

    All four sides go through each step together, since threads gain nothing from short steps.
    """

    def __init__(self, cost: Floats) -> None:
        turned = cost.swapaxes(0, 1)
        total = np.stack([cost, cost[::-1], turned, turned[::-1]], 2)
        turns = np.zeros(total.shape, np.int8)
        beside = np.full((GRID + 2, *total.shape[2:]), np.inf, np.float32)
        for line in range(1, GRID):
            straight = total[line - 1]
            np.add(straight, SIDESTEP_COST, out=beside[1:-1])
            bent = np.minimum(beside[:-2], beside[2:])
            side = (beside[2:] < beside[:-2]).view(np.int8) * 2 - 1
            np.multiply((bent < straight).view(np.int8), side, out=turns[line])
            total[line] += np.minimum(bent, straight, out=bent)
        self._turns = np.ascontiguousarray(turns.transpose(0, 3, 2, 1))
        up, down, left, right = np.moveaxis(total, 2, 0)
        self.totals = up, down[::-1], left.swapaxes(0, 1), right[::-1].swapaxes(0, 1)

    def paths(self, sides: Ints, y: Ints, x: Ints) -> Ints:
        """(GRID, n, k): where the arms from (n, k) cells to (k,) sides cross each line.

        Behind its cell each runs straight.
        """
        is_backwards = sides % 2 == 1
        start, place = np.where(sides >= LEFT, (x, y), (y, x))
        start = np.where(is_backwards, GRID - 1 - start, start)
        path = np.empty((GRID, *place.shape), np.int8)
        path[:] = place
        walking = np.arange(GRID, dtype=np.int8)[:, None, None] <= start.astype(np.int8)
        arm = GRID * (4 * np.arange(len(place))[:, None] + sides)
        for line in range(start.max(), 0, -1):
            turn = self._turns[line].take(arm + path[line])
            np.add(path[line], turn * walking[line].view(np.int8), out=path[line - 1])
        return path + (path[::-1] - path) * is_backwards.view(np.int8)


@cache
def _blocks(rows: Bands, columns: Bands) -> Ints:
    """(k, m): the cells of each block, with the last repeated to make up the number."""
    bands = [
        pairwise(np.rint(np.linspace(start, end, count + 1) * GRID).astype(int))
        for start, end, count in (rows, columns)
    ]
    cells = np.arange(GRID**2).reshape(GRID, GRID)
    blocks = [cells[slice(*down), slice(*across)].ravel() for down, across in product(*bands)]
    return np.array([block.take(range(max(map(len, blocks))), mode="clip") for block in blocks])


def _meetings(one: Floats, other: Floats, cost: Floats, blocks: Ints) -> tuple[Ints, Floats]:
    """(n, k): the cell of each block from which two arms cost least, and that cost."""
    at = np.divmod(blocks, GRID)
    both = one[at] + other[at] - cost[at]
    return np.take_along_axis(blocks, both.argmin(1), 1).T, both.min(1).T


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
    arms = _Arms(cost)
    found = [
        _meetings(arms.totals[one], arms.totals[other], cost, _blocks(rows, columns))
        for one, other, rows, columns in _KINDS
    ]
    cells, prices = zip(*found, strict=True)
    counts = np.array([each.shape[1] for each in cells])
    sides = np.array([kind[:2] for kind in _KINDS]).repeat(counts, 0).T.ravel()
    y, x = np.divmod(np.hstack(cells * 2), GRID)
    paths = np.split(arms.paths(sides, y, x), np.tile(counts, 2).cumsum()[:-1], 2)
    first, second = paths[: len(_KINDS)], paths[len(_KINDS) :]

    upright = first[0] + second[0] - (cells[0] % GRID).astype(np.int8)
    level = first[1] + second[1] - (cells[1] // GRID).astype(np.int8)
    above = np.split(_above(np.concatenate([level, *second[2:]], 2)), counts[1:-1].cumsum(), 2)
    regions = (
        _left_of(upright),
        above[0],
        _left_of(first[2]) | above[1],
        _left_of(first[3]) | ~above[2],
        ~_left_of(first[4]) | above[3],
    )
    return regions, np.hstack([*prices[:2], *(price + CORNER_COST for price in prices[2:])])

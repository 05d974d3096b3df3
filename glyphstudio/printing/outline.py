"""A picture of pixels as polygons, so that it prints sharp and without seams between pixels."""

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints

_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
"""East, south, west and north, as (x, y). Ink is on the right of each edge."""


def outlines(ink: Bools, smooth: bool = True) -> list[Floats]:
    """The closed boundaries of (H, W) ink, each as (K, 2) points (x, y) in pixels.

    `smooth` draws each staircase as a line through the middle of its steps. Corners stay sharp,
    and every pixel's centre stays on its own side.
    """
    padded = np.pad(ink, 1)
    nw, ne, sw, se = padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]
    leaves = np.stack([se & ~ne, sw & ~se, nw & ~sw, ne & ~nw], axis=2)
    y, x, direction = np.nonzero(leaves)
    number = np.full(leaves.shape, -1)
    number[y, x, direction] = np.arange(len(direction))
    end_x, end_y = x + _STEPS[direction, 0], y + _STEPS[direction, 1]
    following = np.full(len(direction), -1)
    for turn in (1, 0, 3):  # a left turn wins, which joins pixels that touch at a corner
        edge_ahead = number[end_y, end_x, (direction + turn) % 4]
        following = np.where(edge_ahead >= 0, edge_ahead, following)

    starts, successors = np.stack([x, y], axis=1).astype(float), following.tolist()
    loops = []
    for first in range(len(direction)):
        edges, edge = [], first
        while successors[edge] >= 0:
            edges.append(edge)
            successors[edge], edge = -1, successors[edge]
        if edges:
            directions = direction[edges]
            corners = starts[edges][directions != np.roll(directions, 1)]
            loops.append(_without_stairs(corners) if smooth else corners)
    return loops


def rectangles(ink: Bools) -> Ints:
    """(R, 4): x, y, width and height of rectangles that tile the ink. A run along a row is one,
    and it takes in the same run of the rows below."""
    rows, edges = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    runs = np.stack([edges[::2], rows[::2], edges[1::2] - edges[::2]], axis=1)
    runs = runs[np.lexsort((runs[:, 1], runs[:, 2], runs[:, 0]))]
    firsts = np.flatnonzero((np.diff(runs, axis=0, prepend=-1) != (0, 1, 0)).any(axis=1))
    return np.column_stack([runs[firsts], np.diff(firsts, append=len(runs))])


def _without_stairs(corners: Floats) -> Floats:
    sides = np.roll(corners, -1, axis=0) - corners
    keeps_direction = (np.roll(sides, 1, axis=0) * np.roll(sides, -1, axis=0)).sum(axis=1) > 0
    is_step = keeps_direction & (np.abs(sides).sum(axis=1) == 1)
    # A crest between a step up and a step down keeps its middle, or it would be flattened.
    is_crest = ~keeps_direction & np.roll(is_step, 1) & np.roll(is_step, -1)
    points = np.where((is_step | is_crest)[:, None], corners + sides / 2, corners)
    return points[is_step | is_crest | ~np.roll(is_step, 1)]

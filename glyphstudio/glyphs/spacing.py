"""Keeping parts from running into each other. A part is given by (n, 2) points along its edge."""

from collections.abc import Callable
from itertools import product

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.spatial import KDTree

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.curves import Outline, evenly, extent

Move = tuple[Floats, Floats]
"""A scale about the origin and then a shift, each across and down."""

_POINTS = 150
"""Edges are compared at points that are this many to the length of the larger outline."""
_GRID = 64
"""Cells along the longer side of an enclosure, in which room is sought."""
_RETREATS = np.array([*product([-1, 0, 1], repeat=4)]).reshape(-1, 2, 2)
"""Each edge of a box may give way, stay, or advance."""
_STEPS = 0.12, 0.06, 0.03, 0.015
"""Of the box, by which its edges move in each round of the search."""
_CROWDING = 30
"""The price of an edge that lies in ink all along, against that of moving by the whole box."""
_USUAL_THREADING = np.array([0.85, 0.5, 0.47])
"""The width and height of a part that is set across an upright, as shares of its own when it stands
alone, and how far down that upright its middle is. The 口 of 中 is about so."""
_THREADINGS = np.array(
    [*product(np.linspace(0.6, 1, 5), np.linspace(0.3, 0.7, 9), np.linspace(0.25, 0.75, 26))]
)
_UNUSUAL = 0.5
"""The price of departing from that, against the share of the edge that is crowded."""


def edge_of(outline: Outline, step: float) -> Floats:
    """Points about a step apart."""
    loops = (np.concatenate([polygon, polygon[:1]]) for polygon in outline.polygons)
    return np.concatenate([evenly(loop, step, least=4)[1] for loop in loops])


def clearance(one: Outline, other: Outline) -> float:
    """The narrowest gap between their edges: about 0 where they touch or cross."""
    step = max(*one.bounds.size, *other.bounds.size) / _POINTS
    return float(np.min(KDTree(edge_of(one, step)).query(edge_of(other, step))[0]))


def parted(one: Floats, other: Floats, gap: float, axis: int) -> tuple[Move, Move]:
    """How two parts get `gap` apart. `one` is at the left (axis 0) or on top (axis 1). Both draw
    back from the seam by the same share, and keep their outer edges. Points may be a gap apart."""
    start, end = one[:, axis].min(), other[:, axis].max()
    lanes = [(edge[:, 1 - axis] // gap).astype(int) for edge in (one, other)]
    first, last = min(lane.min() for lane in lanes), max(lane.max() for lane in lanes)
    ours, theirs = reach = np.full((2, last - first + 3), -np.inf)
    np.maximum.at(ours, lanes[0] - first + 1, one[:, axis] - start)
    np.maximum.at(theirs, lanes[1] - first + 1, end - other[:, axis])
    both = reach[0, 1:-1] + np.max([theirs[:-2], theirs[1:-1], theirs[2:]], axis=0)
    scale, along = np.ones(2), np.eye(2)[axis]
    scale[axis] = np.clip((end - start - gap) / max(both.max(), 1e-9), 0.5, 1)
    return (scale, along * start * (1 - scale)), (scale, along * end * (1 - scale))


def tucked(outer: Floats, inner: Floats, gap: float) -> tuple[Move, float]:
    """The least move that gets `inner` about `gap` clear of the part round it, and the share of
    its edge that still touches that part."""
    crowded = _crowding(outer, inner, gap)
    box = wanted = extent(inner)
    size = np.maximum(box[1] - box[0], 1e-9)
    for step in _STEPS if crowded(box[None]).any() else ():
        boxes = box + step * size * _RETREATS
        moved = np.square((boxes - wanted) / size).sum(axis=(1, 2))
        box = boxes[np.argmin(moved + _CROWDING * np.square(crowded(boxes)).mean(axis=1))]
    return _onto(wanted, box), float((crowded(box[None]) == 1).mean())


def threaded(host: Floats, guest: Floats, width: float) -> Move:
    """The move that sets `guest` across the upright of `host` where there is most room, as 从 is in
    巫. Strokes are `width` wide."""
    (top, bottom), own = extent(host)[:, 1], extent(guest)
    middles = np.column_stack(
        np.broadcast_arrays(_upright(host, width), top + (bottom - top) * _THREADINGS[:, 2])
    )
    halves = (own[1] - own[0]) * _THREADINGS[:, :2] / 2
    boxes = np.stack([middles - halves, middles + halves], axis=1)
    crowded = _crowding(host, guest, 1.5 * width)(boxes)
    costs = crowded.mean(axis=1) + _UNUSUAL * np.square(_THREADINGS - _USUAL_THREADING).sum(axis=1)
    return _onto(own, boxes[costs.argmin()])


def _upright(edge: Floats, width: float) -> float:
    """The x of the longest upright stroke near a part's middle."""
    left, right = extent(edge)[:, 0]
    places = (left + right) / 2 + (right - left) * np.linspace(-0.12, 0.12, 13)
    bands = edge[:, 1] // (width / 2)
    filled = np.array([len(set(bands[abs(edge[:, 0] - x) < 0.75 * width])) for x in places])
    return float(places[filled == filled.max()].mean())


def _crowding(fixed: Floats, moving: Floats, gap: float) -> Callable[[Floats], Floats]:
    """For (k, 2, 2) boxes that `moving` might fill, how near its points come to `fixed`: from 1 on
    that edge to 0 a gap away."""
    origin, far = extent(np.concatenate([fixed, moving]))
    zoom = (_GRID - 1) / (far - origin).max()
    is_paper = np.ones((_GRID, _GRID), bool)
    is_paper[*np.rint((fixed - origin) * zoom).astype(int).T] = False
    nearness = (1 - distance_transform_edt(is_paper) / (gap * zoom + 1)).clip(0).ravel()
    low, high = extent(moving)
    some = moving[:: 1 + len(moving) // _POINTS]
    shares = ((some - low) / np.maximum(high - low, 1e-9)).astype(np.float32)

    def crowded(boxes: Floats) -> Floats:
        corners = ((boxes - origin) * zoom + 0.5).clip(0, _GRID - 1).astype(np.float32)
        x, y = (
            (corners[:, :1, n] + np.diff(corners[..., n]) * shares[:, n]).astype(int)
            for n in (0, 1)
        )
        return nearness[x * _GRID + y]

    return crowded


def _onto(old: Floats, new: Floats) -> Move:
    """From one (2, 2) box to another."""
    scale = np.maximum(new[1] - new[0], 1e-9) / np.maximum(old[1] - old[0], 1e-9)
    return scale, new[0] - old[0] * scale

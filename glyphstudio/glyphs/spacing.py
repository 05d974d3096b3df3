"""Keeping parts from running into each other. A part is given by (n, 2) points along its edge."""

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
    origin, far = extent(np.concatenate([outer, inner]))
    zoom = (_GRID - 1) / (far - origin).max()
    is_paper = np.ones((_GRID, _GRID), bool)
    is_paper[*np.rint((outer - origin) * zoom).astype(int).T] = False
    crowding = (1 - distance_transform_edt(is_paper) / (gap * zoom + 1)).clip(0).ravel()
    box = wanted = extent(inner)
    size = np.maximum(box[1] - box[0], 1e-9)
    shares = ((inner - box[0]) / size)[:: 1 + len(inner) // _POINTS].astype(np.float32)

    def crowded(boxes: Floats) -> Floats:
        corners = ((boxes - origin) * zoom + 0.5).clip(0, _GRID - 1).astype(np.float32)
        x, y = (
            (corners[:, :1, n] + np.diff(corners[..., n]) * shares[:, n]).astype(int)
            for n in (0, 1)
        )
        return crowding[x * _GRID + y]

    for step in _STEPS if crowded(box[None]).any() else ():
        boxes = box + step * size * _RETREATS
        moved = np.square((boxes - wanted) / size).sum(axis=(1, 2))
        box = boxes[np.argmin(moved + _CROWDING * np.square(crowded(boxes)).mean(axis=1))]
    scale = np.maximum(box[1] - box[0], 1e-9) / size
    return (scale, box[0] - wanted[0] * scale), float((crowded(box[None]) == 1).mean())

"""Keeping parts from running into each other."""

import numpy as np
from scipy.spatial import KDTree

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.curves import Bounds, Outline, evenly

_POINTS = 150
"""Edges are compared at points that are this many to the length of the larger outline."""
_STEP, _MOST_STEPS = 0.015, 20
"""An edge of a box gives way by this share of the box at a time, and at most so often."""


def clearance(one: Outline, other: Outline) -> float:
    """The narrowest gap between their edges: about 0 where they touch or cross."""
    ours, theirs = _edges(one, other)
    return float(np.min(KDTree(ours).query(theirs)[0]))


def parted(one: Outline, other: Outline, gap: float, axis: int) -> tuple[Bounds, Bounds]:
    """Boxes in which two parts are `gap` apart. `one` is at the left (axis 0) or on top (axis 1).
    Both draw back from the seam, and keep their outer edges."""
    edges, boxes = _edges(one, other), np.array([one.bounds, other.bounds])
    for _ in range(_MOST_STEPS):
        ours, theirs = map(_fitted, edges, boxes)
        nearest = np.min(KDTree(ours).query(theirs, distance_upper_bound=gap)[0])
        if nearest >= gap:
            break
        lengths = boxes[:, axis + 2] - boxes[:, axis]
        back = lengths * max(_STEP, (gap - nearest) / lengths.sum())
        boxes[0, axis + 2] -= back[0]
        boxes[1, axis] += back[1]
    return Bounds(*boxes[0]), Bounds(*boxes[1])


def tucked(outer: Outline, inner: Outline, gap: float) -> Bounds:
    """A box in which `inner` is `gap` clear of the part round it. At each step, the edge draws
    back that frees the most."""
    around, edge = _edges(outer, inner)
    tree, box = KDTree(around), np.array(inner.bounds)
    steps = np.diag(np.r_[inner.bounds.size, -inner.bounds.size]) * 2 * _STEP
    origin, zoom = inner.bounds.corner, _POINTS / inner.bounds.size.max()
    is_ink = outer.moved(*-origin).scaled(zoom).image(_POINTS + 1, _POINTS + 1) > 127

    def crowding(box: Floats) -> float:
        points = _fitted(edge, box)
        x, y = ((points - origin) * zoom).astype(int).clip(0, _POINTS).T
        distances = np.minimum(tree.query(points, distance_upper_bound=gap)[0], gap)
        return float((gap - np.where(is_ink[y, x], -distances, distances)).sum())

    least, best = crowding(box), box
    for _ in range(_MOST_STEPS):
        if not least:
            break
        crowded, box = min(((crowding(b), b) for b in box + steps), key=lambda pair: pair[0])
        if crowded < least:
            least, best = crowded, box
    return Bounds(*best)


def _edges(*outlines: Outline) -> list[Floats]:
    step = max(outline.bounds.size.max() for outline in outlines) / _POINTS
    return [
        np.concatenate([evenly(np.vstack([p, p[:1]]), step, least=4)[1] for p in outline.polygons])
        for outline in outlines
    ]


def _fitted(points: Floats, box: Floats) -> Floats:
    shares = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return box[:2] + shares * (box[2:] - box[:2])

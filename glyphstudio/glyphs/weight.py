"""The weight of strokes: measuring it, changing it, and keeping it while a part is scaled."""

from itertools import accumulate, pairwise

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.curves import Outline, successors

_MEASURED_AT = 64
"""Pixels along an outline's longer side. Grey edges give the fractions."""
_LONGEST_MITRE = 2.5
"""A sharp corner moves at most so many times as far as its edges, or tips would become spikes."""
_THINNEST = 0.45
"""Of a stroke's width as scaled. Its tapering end would turn inside out if it lost much more."""


def stems(outline: Outline) -> Floats:
    """The usual width of its upright strokes, and the usual height of its level ones."""
    zoom = _MEASURED_AT / max(*outline.bounds.size, 1e-9)
    placed = outline.moved(*-outline.bounds.corner).scaled(zoom).moved(1, 1)
    cover = placed.image(_MEASURED_AT + 3, _MEASURED_AT + 3) / 255
    widths = []
    for line in (cover.ravel(), cover.T.ravel()):
        is_ink = line > 0
        starts = np.flatnonzero(is_ink[1:] & ~is_ink[:-1])
        runs = np.sort(np.add.reduceat(line, starts)) if len(starts) else np.zeros(1)
        # Most runs of ink cross a stroke, and the few long ones go along one.
        widths.append(np.interp(0.4 * (len(runs) - 1), np.arange(len(runs)), runs))
    # 一 has no upright stroke, and its length is no width.
    return np.minimum(np.array(widths) / zoom, 1.6 * outline.stroke_width)


class Elastic:
    """An outline that is ready to be stretched many times, while its strokes keep their weight.

    Each point moves out with the edges that meet in it, so corners stay sharp and no curve is
    added. Loops may then overlap a little, which `merged` clears.
    """

    def __init__(self, outline: Outline) -> None:
        self.widths = np.maximum(stems(outline), 1e-9)
        points, owners, counts = [np.zeros((0, 2))], [np.zeros((0, 3), int)], list[int]()
        for loop in outline.loops:
            own = loop[:, :3].reshape(-1, 2)
            is_new = np.hypot(*(own - np.concatenate([own[-1:], own[:-1]])).T) > 1e-6
            if (count := np.count_nonzero(is_new)) >= 3:
                points.append(own[is_new])
                owners.append(sum(counts) + (is_new.cumsum() - 1).reshape(-1, 3) % count)
                counts.append(int(count))
        lengths, starts = [len(each) for each in owners[1:]], np.concatenate(owners)
        self._points = np.concatenate(points)
        self._owners = np.column_stack([starts, starts[successors(lengths), 0]])
        """(K, 4): the number of each point of each curve. Those that coincide are one."""
        self._loops = [slice(*span) for span in pairwise(accumulate(lengths, initial=0))]
        self._next = successors(counts)
        self._last = np.argsort(self._next)

    def stretched(self, scale: Floats, shift: Floats, weight: float | Floats = 1) -> Outline:
        """Scaled about the origin and then moved, with strokes `weight` times as thick as they
        were. Each may differ across and down."""
        points = self._points * scale + shift
        sides = (points.take(self._next, axis=0) - points) @ np.array([1, 1j])
        after = -1j * sides / abs(sides)
        middle = (after + after[self._last]) / 2
        mitre = middle / np.maximum(abs(middle) ** 2, _LONGEST_MITRE**-2)
        points += mitre.view(float).reshape(-1, 2) * self.swell(scale, weight)
        curves = points.take(self._owners, axis=0)
        return Outline(tuple(curves[loop] for loop in self._loops))

    def swell(self, scale: Floats, weight: float | Floats) -> Floats:
        """How far each edge of a scaled stroke moves out, across and down."""
        return np.maximum(weight - scale, (_THINNEST - 1) * scale) * self.widths / 2

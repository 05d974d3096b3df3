"""The weight of strokes: measuring it, changing it, and keeping it while a part is scaled."""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.curves import Bounds, Outline, following

_MEASURED_AT = 96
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
        starts = np.flatnonzero(np.diff(line > 0, prepend=False))[::2]
        # Most runs of ink cross a stroke, and the few long ones go along one.
        widths.append(np.quantile(np.add.reduceat(line, starts), 0.4) if len(starts) else 0)
    # 一 has no upright stroke, and its length is no width.
    return np.minimum(np.array(widths) / zoom, 1.6 * outline.stroke_width)


def thickened(outline: Outline, across: float, down: float) -> Outline:
    """With upright strokes that much wider, and level ones that much taller. Less than 0 thins.

    Each point moves out with the edges that meet in it, so corners stay sharp and no curve is
    added. Loops may then overlap a little, which `merged` clears.
    """
    loops = []
    for loop in outline.loops:
        points = loop[:, :3].reshape(-1, 2)
        is_new = np.hypot(*(points - np.roll(points, 1, axis=0)).T) > 1e-6
        if is_new.sum() < 3:
            continue
        sides = (following(points[is_new]) - points[is_new]) @ np.array([1, 1j])
        after = -1j * sides / abs(sides)
        middle = (after + np.roll(after, 1)) / 2
        mitre = middle / np.maximum(abs(middle) ** 2, _LONGEST_MITRE**-2)
        shifts = np.column_stack([mitre.real * across, mitre.imag * down]) / 2
        moved = (points + shifts[np.cumsum(is_new) - 1]).reshape(-1, 3, 2)
        loops.append(np.concatenate([moved, following(moved[:, :1])], axis=1))
    return Outline(tuple(loops))


def resized(
    outline: Outline, box: Bounds, weight: float | Floats = 1, widths: Floats | None = None
) -> Outline:
    """Stretched to fill the box, with strokes `weight` times as thick as they were.

    `weight` may differ across and down. `widths` is `stems(outline)`, if that is at hand. A lone
    stroke keeps its thickness, and lies in the middle of the box.
    """
    widths = stems(outline) if widths is None else widths
    size, wanted = outline.bounds.size, widths * weight
    is_lone = size < 1.5 * widths
    # What is scaled is the distance between the middles of the outermost strokes.
    spread = np.maximum(box.size - wanted, 0.1 * box.size) / np.maximum(size - widths, 1e-9)
    scale = np.where(is_lone, weight, spread)
    change = np.maximum(wanted - widths * scale, (_THINNEST - 1) * widths * scale)
    made = thickened(outline.scaled(*scale), *change)
    return made.fitted(Bounds.around(box.middle, np.where(is_lone, made.bounds.size, box.size)))

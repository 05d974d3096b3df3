"""The room at each side of a letter, so that the white between any two looks about the same."""

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.glyphs.curves import Outline

# Lengths are in ems.
_WHITE = 0.085
"""Beside an upright stroke. Any other side gets as much on average."""
_DEPTH = 0.11
"""The eye counts a hollow, as in C or under T, only this far in."""
_LEAST, _OVERHANG = 0.022, 0.04
"""The room that is always left, and how far the tail of j or the hook of f may reach past it."""
_PIXELS = 100


def side_bearings(outline: Outline, height: float) -> tuple[float, float]:
    """Left and right of its ink, judged between the baseline and `height`."""
    box = outline.bounds
    width, rows = np.ceil(box.size * _PIXELS).astype(int) + 1
    ink = outline.moved(-box.left, -box.top).scaled(_PIXELS).image(rows, width) > 32
    y = box.top + (np.arange(rows) + 0.5) / _PIXELS
    band = ink[(-height < y) & (y < 0)]
    if not band.any():
        return _WHITE, _WHITE
    band = band[:, : np.flatnonzero(ink.any(axis=0))[-1] + 1]

    def bearing(side: Bools) -> float:
        inset = np.where(side.any(axis=1), side.argmax(axis=1), np.inf) / _PIXELS
        hollow = np.minimum(inset - inset.min(), _DEPTH).mean()
        return float(max(max(_WHITE - hollow, _LEAST) - inset.min(), -_OVERHANG))

    return bearing(band), bearing(band[:, ::-1])

"""Smooth curves round the ink of a picture.

ContourPy follows the edge between the pixels, and FITPACK fits a smoothing spline from each
corner to the next, with as few curves as will do.
"""

from typing import Any

import numpy as np
from contourpy import contour_generator
from scipy.interpolate import splev, splprep
from scipy.ndimage import gaussian_filter, maximum_filter1d

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.glyphs.curves import Outline, evenly, signed_area, turns
from glyphstudio.glyphs.glyphset import INK_LEVEL

_GREY, _STEPPED = (0.3, 0.09), (0.45, 0.2)
"""In pixels: the blur, and the typical distance of a curve from the edge. Grey pixels place an
edge exactly, while black and white ones have steps to smooth away. Chosen on a Hei and a Kai
face: less leaves ripples, and more rounds the corners."""
_USUAL_SIDE = 128
"""A larger picture gets more slack, or its curves would follow the grain of the paper."""
_STEP = 0.5
"""Pixels between the points that are fitted."""
_CORNER, _CORNER_STEPS = 0.9, 4
"""An edge that turns by so many radians, from so many steps before to as many after."""
_SPECK = 0.3
"""A loop round less of a pixel than this is noise."""
_FIRM = 32
"""The blur leaves a black or white pixel this far on its own side, so hairlines stay whole."""


def trace(image: Bytes) -> Outline:
    """The outline of (H, W) bright ink, in pixels."""
    padded, level = np.pad(image, 1).astype(float), INK_LEVEL - 0.5
    blur, slack = _GREY if len(np.unique(image)) > 2 else _STEPPED
    slack *= max(max(image.shape) / _USUAL_SIDE, 1)
    firm = padded.clip(level - _FIRM, level + _FIRM)
    grey = gaussian_filter(padded, blur, mode="constant")
    grey = np.where(padded > level, np.maximum(grey, firm), np.minimum(grey, firm))
    edges: Any = contour_generator(z=grey, line_type="Separate").lines(level)
    loops = (_fitted(edge - 0.5, slack) for edge in edges if abs(signed_area(edge)) > _SPECK)
    return Outline(tuple(loops))


def _fitted(edge: Floats, slack: float) -> Floats:
    _, points = evenly(edge, _STEP, least=4 * _CORNER_STEPS)
    turn = abs(turns(points, _CORNER_STEPS))
    is_sharpest = turn == maximum_filter1d(turn, 2 * _CORNER_STEPS + 1, mode="wrap")
    corners = np.flatnonzero(is_sharpest & (turn >= min(_CORNER, turn.max())))
    ends = np.r_[corners[1:], corners[0] + len(points)]
    sides = (points[np.arange(a, b + 1) % len(points)] for a, b in zip(corners, ends, strict=True))
    return np.concatenate([_spline(side, slack) for side in sides])


def _spline(points: Floats, slack: float) -> Floats:
    """(K, 4, 2) curves from the first point to the last."""
    if len(points) < 4:
        return points[None, [0, 0, -1, -1]]
    weights = np.r_[5, np.ones(len(points) - 2), 5]  # so that pinning the ends bends nothing
    fit: Any = splprep(
        points.T, weights, np.arange(len(points)), s=len(points) * slack**2, full_output=True
    )
    spline = fit[0][0]
    knots = spline[0][3:-3]
    at, speed = (np.transpose(splev(knots, spline, der=order)) for order in (0, 1))
    at[[0, -1]], third = points[[0, -1]], np.diff(knots)[:, None] / 3
    return np.stack([at[:-1], at[:-1] + third * speed[:-1], at[1:] - third * speed[1:], at[1:]], 1)

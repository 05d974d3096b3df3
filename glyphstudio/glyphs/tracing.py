"""Smooth curves round the ink of a picture.

ContourPy follows the edge between the pixels, and FITPACK fits a smoothing spline from each
corner to the next, with as few curves as will do.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import contour_generator
from scipy.interpolate import splprep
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
    blur, slack = _GREY if np.count_nonzero(np.bincount(image.ravel())) > 2 else _STEPPED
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
    twice, ends = np.concatenate([points, points]), [*corners, corners[0] + len(points)]
    curves = [curve for a, b in pairwise(ends) for curve in _spline(twice[a : b + 1], slack)]
    return np.array(curves).view(float).reshape(-1, 4, 2)


def _spline(points: Floats, slack: float) -> list[list[complex]]:
    """The four points of each curve, from the first point to the last."""
    first, last = complex(*points[0].tolist()), complex(*points[-1].tolist())
    if len(points) < 4:
        return [[first, first, last, last]]
    weights = np.ones(len(points))
    weights[0] = weights[-1] = 5  # so that pinning the ends bends nothing
    fit: Any = splprep(
        points.T, weights, np.arange(len(points)), s=len(points) * slack**2, full_output=True
    )
    knots, (x, y), _ = fit[0][0]
    curves = _beziers(knots.tolist(), [*map(complex, x.tolist(), y.tolist())])
    curves[0][:2] = first, first + curves[0][1] - curves[0][0]
    curves[-1][2:] = last + curves[-1][2] - curves[-1][3], last
    return curves


def _beziers(knots: list[float], controls: list[complex]) -> list[list[complex]]:
    """A clamped cubic B-spline as Bézier curves, by Boehm's construction. Most have only one or
    two, for which arrays would be slower."""
    curves: list[list[complex]] = []
    for n, (one, other) in enumerate(pairwise(controls[1:-1])):
        before, start, end, after = knots[n + 2 : n + 6]
        pace = (other - one) / (after - before)
        leaving, arriving = one + pace * (start - before), one + pace * (end - before)
        joint = controls[0]
        if curves:
            behind = curves[-1][2]
            joint = curves[-1][3] = behind + (leaving - behind) * (start - before) / (end - before)
        curves.append([joint, leaving, arriving, controls[-1]])
    return curves

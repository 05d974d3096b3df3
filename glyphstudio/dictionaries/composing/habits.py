"""Bending a part towards the way that its writer usually writes that component.

One sample has the accidents of one moment, and they would recur in every character that borrows
it. The mean of several has fewer, but is a blur. So the sample is kept, and its curves are moved
smoothly towards that mean, by one step of Lucas and Kanade's optical flow.
"""

from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter1d, map_coordinates

from glyphstudio.arrays import Bools, Floats
from glyphstudio.glyphs.curves import Outline

_SIDE, _REACH = 32, 2.8
"""A sketch has so many pixels, and reaches so many spreads of the ink from its middle."""
_BLUR, _STIFFNESS = 1.0, 2.8
"""In those pixels: of a sketch, and of the flow. With less stiffness, straight strokes waver."""
_DAMPING, _GAIN = 1e-3, 1.2
"""Ink stays where it has little slope to go by. One step falls short, so it is lengthened."""
_SAMPLES = 2
"""Along each side of a sketch's pixel, so that no thin stroke is missed."""


def sketch(ink: Bools, frame: Floats) -> Floats:
    """A small, blurred picture of ink in its own frame, with the same mass whatever it is."""
    steps = np.linspace(-_REACH, _REACH, 2 * _SAMPLES * _SIDE + 1)[1::2]
    x, y = np.floor(frame[0, :, None] + np.exp(frame[1, :, None]) * steps).astype(int) + 1
    fine = np.pad(ink, 1).take(y, 0, mode="clip").take(x, 1, mode="clip")
    small = fine.reshape(_SIDE, _SAMPLES, _SIDE, _SAMPLES).sum(axis=(1, 3), dtype=np.float32)
    return _blurred(small, _BLUR) * (0.15 / max(small.mean(), 1e-9))


def bent(outline: Outline, frame: Floats, own: Floats, usual: Floats) -> Outline:
    """From its `own` sketch towards the `usual` one."""
    slopes = np.array(np.gradient((own + usual) / 2)[::-1])
    pulls, holds = _blurred(np.array([slopes * (own - usual), slopes**2]), _STIFFNESS)
    flows = pulls / (holds + _DAMPING)
    pixel, curves = 2 * _REACH * np.exp(frame[1]) / _SIDE, np.concatenate(outline.loops)
    x, y = np.moveaxis((curves - frame[0]) / pixel + (_SIDE - 1) / 2, -1, 0)
    moves = np.stack([map_coordinates(f, [y, x], order=1, mode="nearest") for f in flows], -1)
    ends = np.cumsum([len(loop) for loop in outline.loops])[:-1]
    return Outline(tuple(np.split(curves + _GAIN * moves * pixel, ends)))


def _blurred(sketches: Floats, sigma: float) -> Floats:
    return _blur(sigma) @ sketches @ _blur(sigma).T


@cache
def _blur(sigma: float) -> Floats:
    """The matrix that blurs the columns of a sketch."""
    return gaussian_filter1d(np.eye(_SIDE), sigma, axis=0)

"""A picture's strongest blobs, each with a place, an arrow and 64 bits for its looks.

They move with the content, so a few that two pictures share propose how one lies on the other,
however it was cut, turned or mirrored. Places are x + iy from the centre, with y down, in sides:
roots of the picture's area.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Floats, Ints

SIDE = 96
"""Landmarks are found in a picture of about SIDE² pixels."""
MOST = 60
RECORD = np.dtype([("looks", "<u8"), ("x", "u1"), ("y", "u1"), ("size", "u1"), ("angle", "u1")])

_FINEST, _GROWTH, _LEVELS = 1.0, 2 ** (1 / 3), 11
"""The blurs of the scale space, in pixels."""
_SIZE_STEPS = 20
"""Stored sizes to a level. Size 0 is no landmark."""
_FAINTEST = 0.5
"""Of a blob's response, in squared grey levels."""
_REACH, _GRID = 5.0, 12
"""A landmark's looks come from 12 x 12 samples, within this many times its blur."""
_MOST_UNLIKE = 17
"""Bits of 64 by which two views of a landmark may differ."""
_SLACK = 0.22
"""The relative error of the pose that one pair of landmarks proposes."""

_AXIS = (np.arange(_GRID) + 0.5) / _GRID * 2 - 1
_PATCH = (_AXIS + 1j * _AXIS[:, None]).ravel()
_WAVES: Ints = np.array(sorted(np.ndindex(_GRID, _GRID), key=lambda wave: math.hypot(*wave))[1:65])
_MIRROR = np.packbits(_WAVES[:, 0] % 2).view("<u8")[0]
"""The bits that a mirror flips: those of the waves that are odd across the arrow."""


@lru_cache(maxsize=32)
def _blurs(length: int) -> Floats:
    """(levels, length, length): each blur along one axis, as a matrix."""
    apart = np.arange(length) - np.arange(length)[:, None]
    deviations = apart / (_FINEST * _GROWTH ** np.arange(_LEVELS))[:, None, None]
    weights = np.exp(-(deviations**2) / 2) * (abs(deviations) < 5)
    return (weights / weights.sum(axis=2, keepdims=True)).astype(np.float32)


@cache
def _cosines() -> Floats:
    """(samples, 64): the lowest waves of a patch, under a round window and blind to brightness."""
    down, along = (np.cos(np.outer(_AXIS + 1, order) * np.pi / 2) for order in _WAVES.T)
    waves = (down[:, None] * along).reshape(_GRID**2, -1)
    window = np.exp(-1.5 * abs(_PATCH) ** 2)
    return (window[:, None] * (waves - window @ waves / window.sum())).astype(np.float32)


def find(picture: Floats) -> NDArray[np.void]:
    """`MOST` records, strongest first, from the peaks of the Hessian's determinant."""
    from glyphstudio.compute.hashing import loops

    height, width = picture.shape
    stack = _blurs(height) @ picture @ _blurs(width).mT
    response = _blob_response(stack)
    at = np.array(
        np.unravel_index(np.flatnonzero(loops.peaks(response, _FAINTEST)), response.shape)
    )
    at = at[:, np.argsort(-response[*at] * _GROWTH ** at[0], kind="stable")[:MOST]]
    level, y, x = (at[axis] + _summit(response, at, axis) for axis in range(3))
    place, blur = x + 1 + 1j * (y + 1), _FINEST * _GROWTH**level

    def patches(arrows: Floats) -> Floats:
        places = place[:, None] + _REACH * arrows[:, None] * _PATCH
        return loops.sample(stack, np.maximum(at[0] - 2, 0), places)

    upright, window = patches(blur + 0j), np.exp(-4 * abs(_PATCH) ** 2)
    polarity = np.sign(upright @ (window**4 / (window**4).sum() - window / window.sum()))
    angle = np.angle(polarity * (upright @ (window * _PATCH)))
    signs = polarity[:, None] * (patches(blur * np.exp(1j * angle)) @ _cosines()) > 0

    records = np.zeros(MOST, RECORD)
    found = records[: len(place)]
    found["looks"] = np.packbits(signs, axis=1).view("<u8")[:, 0]
    found["x"], found["y"] = (place.real + 0.5) / width * 256, (place.imag + 0.5) / height * 256
    found["size"] = np.rint(level * _SIZE_STEPS)
    found["angle"] = np.rint(angle / math.tau * 256) % 256
    return records


def _blob_response(stack: Floats) -> Floats:
    """The determinant of the Hessian, alike at every scale, without the outermost pixels."""
    twice = 2 * stack[:, 1:-1, 1:-1]
    xx = stack[:, 1:-1, 2:] + stack[:, 1:-1, :-2] - twice
    yy = stack[:, 2:, 1:-1] + stack[:, :-2, 1:-1] - twice
    slope = stack[:, 2:] - stack[:, :-2]
    xy = (slope[:, :, 2:] - slope[:, :, :-2]) / 4
    blurs = _FINEST * _GROWTH ** np.arange(_LEVELS, dtype=np.float32)
    return (xx * yy - xy * xy) * blurs[:, None, None] ** 4


def _summit(response: Floats, at: Ints, axis: int) -> Floats:
    """How far along an axis the top of the parabola through each peak lies."""
    step = np.eye(3, dtype=int)[:, [axis]]
    before, peak, after = response[*at - step], response[*at], response[*at + step]
    return (after - before) / np.maximum(4 * peak - 2 * (before + after), 1e-6)


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Those of N pictures: (N, MOST) arrays, of which the first `counts` in each row are real."""

    looks: Ints
    places: Floats
    arrows: Floats
    counts: Ints

    @classmethod
    def of(cls, records: NDArray[np.void], extents: Floats) -> "Landmarks":
        """`extents` are (N, 2) heights and widths, in sides."""
        x, y = ((records[name] - np.float32(127.5)) / 256 for name in "xy")
        places = x * extents[:, 1:] + 1j * y * extents[:, :1]
        turn = records["angle"] * (1j * math.tau / 256)
        arrows = _GROWTH ** (records["size"] / _SIZE_STEPS) * np.exp(turn)
        counts = np.count_nonzero(records["size"], axis=1)
        return cls(records["looks"].copy(), places, arrows, counts)

    def poses_in(
        self, row: int, gallery: "Landmarks", mirrored: bool, fewest: int
    ) -> tuple[Ints, Floats]:
        """(G,) votes and (G, 2) poses: this row shows at spin·p + shift what the other does at p.

        With `mirrored`, that holds for this row's picture once it is flipped upside down.
        Fewer votes than `fewest` are none.
        """
        from glyphstudio.compute.hashing import loops

        real = row, slice(self.counts[row])
        looks, places, arrows = self.looks[real], self.places[real], self.arrows[real]
        if mirrored:
            looks, places, arrows = looks ^ _MIRROR, places.conj(), arrows.conj()
        others = gallery.looks, gallery.places, gallery.arrows, gallery.counts
        return loops.vote(looks, places, arrows, *others, _MOST_UNLIKE, _SLACK, fewest)

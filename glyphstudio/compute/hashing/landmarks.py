"""A picture's strongest blobs, each with a place, an arrow and 64 bits for its looks.

They move with the content, so a few that two pictures share propose how one lies on the other,
however it was cut, turned or mirrored. Places are x + iy from the centre, with y down, in sides:
roots of the picture's area.
"""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints

SIDE = 96
"""Landmarks are found in a picture of about SIDE² pixels."""
MOST = 60
RECORD = np.dtype([("looks", "<u8"), ("x", "u1"), ("y", "u1"), ("size", "u1"), ("angle", "u1")])

_FINEST, _GROWTH, _LEVELS = 1.0, 2 ** (1 / 3), 11
"""The blurs of the scale space, in pixels."""
_FINE_LEVELS = 5
_SIZE_STEPS = 20
"""Stored sizes to a level. Size 0 is no landmark."""
_FAINTEST = 0.5
"""Of a blob's response, in squared grey levels."""
_REACH, _GRID = 5.0, 12
"""A landmark's looks come from 12 x 12 samples, within this many times its blur."""
_BELOW = 2
"""They are sampled so many levels below its own."""

_AXIS = (np.arange(_GRID) + 0.5) / _GRID * 2 - 1
_PATCH = (_AXIS + 1j * _AXIS[:, None]).ravel()
_SAMPLES = np.array([_REACH * _PATCH.real, _REACH * _PATCH.imag], np.float32)
_WAVES: Ints = np.array(sorted(np.ndindex(_GRID, _GRID), key=lambda wave: math.hypot(*wave))[1:65])
MIRROR = np.packbits(_WAVES[:, 0] % 2).view("<u8")[0]
"""The bits that a mirror flips: those of the waves that are odd across the arrow."""
_BLURS = _FINEST * _GROWTH ** np.arange(_LEVELS, dtype=np.float32)


@lru_cache(maxsize=64)
def _blurs(length: int) -> tuple[Floats, Floats, Floats]:
    """Along one axis, as matrices: the fine blurs, a basis of the smooth signals that the coarse
    blurs let through, and those blurs from that basis, which halves their work."""
    apart = np.arange(length) - np.arange(length)[:, None]
    deviations = apart / _BLURS[:, None, None]
    weights = np.exp(-(deviations**2) / 2) * (abs(deviations) < 5)
    fine, coarse = np.split(weights / weights.sum(axis=2, keepdims=True), [_FINE_LEVELS])
    rows = coarse.reshape(-1, length)
    powers, basis = np.linalg.eigh(rows.T @ rows)
    smooth = basis[:, powers > 1e-8].T
    return (
        fine.astype(np.float32),
        smooth.astype(np.float32),
        (coarse @ smooth.T).astype(np.float32),
    )


def _scale_spaces(pictures: Floats) -> Floats:
    """(N, levels, H, W): each picture under each blur."""
    (fine, smooth, coarse), (fine_x, smooth_x, coarse_x) = map(_blurs, pictures.shape[1:])
    stacks = np.empty((len(pictures), _LEVELS, *pictures.shape[1:]), np.float32)
    each = pictures[:, None]
    np.matmul(fine @ each, fine_x.mT, out=stacks[:, :_FINE_LEVELS])
    np.matmul(coarse @ (smooth @ each @ smooth_x.T), coarse_x.mT, out=stacks[:, _FINE_LEVELS:])
    return stacks


@cache
def _cosines() -> Floats:
    """(64, samples): the lowest waves of a patch, under a round window and blind to brightness."""
    down, along = (np.cos(np.outer(_AXIS + 1, order) * np.pi / 2) for order in _WAVES.T)
    waves = (down[:, None] * along).reshape(_GRID**2, -1)
    window = np.exp(-1.5 * abs(_PATCH) ** 2)
    return (window * (waves - window @ waves / window.sum()).T).astype(np.float32, order="C")


@cache
def _moments() -> Floats:
    """(3, samples): a patch's middle less its surround, and x and y of its centre of mass."""
    window = np.exp(-4 * abs(_PATCH) ** 2)
    middle = window**4 / (window**4).sum() - window / window.sum()
    return np.array([middle, window * _PATCH.real, window * _PATCH.imag], np.float32)


def find(pictures: Floats) -> NDArray[np.void]:
    """(N, MOST) records, strongest first, from the peaks of the Hessian's determinant."""
    count, height, width = pictures.shape
    stacks = _scale_spaces(pictures)
    summits, is_real = _blobs(stacks)
    level, y, x = summits[is_real].T
    stack = stacks.reshape(-1, height, width)
    levels = _LEVELS * is_real.nonzero()[0] + (np.rint(level).astype(np.intp) - _BELOW).clip(0)
    frames = np.zeros((len(levels), 4), np.float32)
    blur = _FINEST * _GROWTH**level
    frames[:, 0], frames[:, 1], frames[:, 2] = x, y, blur

    middle, along, down = _measured(stack, levels, frames, _moments()).T
    polarity = np.sign(middle)
    angle = np.arctan2(polarity * down, polarity * along)
    frames[:, 2], frames[:, 3] = blur * np.cos(angle), blur * np.sin(angle)
    signs = polarity[:, None] * _measured(stack, levels, frames, _cosines()) > 0

    records, found = np.zeros((count, MOST), RECORD), np.empty(len(levels), RECORD)
    found["looks"] = np.packbits(signs, axis=1).view("<u8")[:, 0]
    found["x"], found["y"] = (x + 0.5) / width * 256, (y + 0.5) / height * 256
    found["size"] = np.rint(level * _SIZE_STEPS)
    found["angle"] = np.rint(angle / math.tau * 256) % 256
    records[is_real] = found
    return records


def _blobs(stacks: Floats) -> tuple[Floats, Bools]:
    """(N, MOST, 3): the levels, rows and columns of the strongest, to a fraction. And which of
    those are real."""
    from glyphstudio.compute.hashing import loops

    response, peaks = np.zeros(stacks.shape[1:], np.float32), np.zeros(stacks.shape[1:], np.bool_)
    best, summits = np.empty((MOST + 1, 2)), np.zeros((len(stacks), MOST, 3))
    gains, least = _BLURS**4, np.float32(_FAINTEST)
    for stack, own in zip(stacks, summits, strict=True):
        levels, responses, marks = (each.reshape(_LEVELS, -1) for each in (stack, response, peaks))
        loops.blobs(levels, stack.shape[2], gains, least, responses, marks)
        loops.strongest(response, marks.ravel().nonzero()[0], _BLURS, best, own)
    return summits, summits[..., 0] > 0


def _measured(stack: Floats, levels: Ints, frames: Floats, weights: Floats) -> Floats:
    """(K, N): (N, samples) weights times each blob's patch, from these levels."""
    from glyphstudio.compute.hashing import loops

    sums = np.empty((len(frames), len(weights)), np.float32)
    loops.project(stack, levels, frames, _SAMPLES, weights, sums)
    return sums


def frames_of(records: NDArray[np.void], extents: Floats) -> Floats:
    """(N, MOST, 4): x and y of each place and arrow, given (N, 2) heights and widths in sides."""
    codes = np.arange(256, dtype=np.float32)
    place, turn = (codes - 127.5) / 256, codes * np.float32(math.tau / 256)
    size = (_GROWTH ** (codes / _SIZE_STEPS)).take(records["size"])
    frames = np.empty((*records.shape, 4), np.float32)
    for axis, (name, wave) in enumerate([("x", np.cos), ("y", np.sin)]):
        frames[..., axis] = place.take(records[name]) * extents[:, [1 - axis]].astype(np.float32)
        frames[..., 2 + axis] = size * wave(turn).take(records["angle"])
    return frames

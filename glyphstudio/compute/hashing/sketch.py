"""A picture in 48 x 48 cells of 4 bits, by which `fitting` tests whether two pictures agree."""

import math
from functools import lru_cache

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bools, Bytes, Floats, Ints

SIDE = 48
"""Cells to a side: the root of the picture's area."""
BYTES = SIDE**2 // 2
NARROWEST = 4

_STEPS = np.array([2.5, 6, 11, 19, 32, 54, 95], np.float32)
_STEPS = np.concatenate([-_STEPS[::-1], np.zeros(1, np.float32), _STEPS])
"""From a cell's neighbours to the cell, in grey levels: fine where the picture is smooth."""
_PADDING = len(_STEPS)
"""The code of a cell that shows the padding around a turned picture."""
_LEEWAY = np.pad(np.diff(_STEPS) / 2, 1, constant_values=40)
"""How far a true cell can lie below the stored one, by code, and above it, by code + 1. Beyond the
largest steps nothing bounds it, so a cell that is farther off than this counts as a change."""
_BUSY, _ROUNDING_SLACK = 12, 0.25
"""A sketch whose mean step is above the first is rounded coarsely. A copy's cells then differ by
what rounding explains, and by the second as a share of that step. Both were chosen on text."""
_PADDING_TOLERANCE, _GROUND_TOLERANCE = 6, 12
"""Grey levels by which padding and a plain ground may vary."""
_MARGIN = 0.06
"""Of a subject's size: the ground that is kept around it."""
BLUR = 1.1
"""In half cells, against aliasing."""


def shape_for(height: int, width: int) -> tuple[int, int]:
    """The rows and columns of square cells that fit. A sliver is stretched."""
    stretch = math.sqrt(height / width)
    rows, columns = (int(SIDE * each) for each in (stretch, 1 / stretch))
    longest = SIDE**2 // NARROWEST
    return min(max(rows, NARROWEST), longest), min(max(columns, NARROWEST), longest)


def reduced(picture: Bytes) -> Floats:
    """The picture at two pixels to a cell, without the part of a cell that is left at its edges."""
    (height, width), (rows, columns) = picture.shape, shape_for(*picture.shape)
    cell = math.sqrt(picture.size) / SIDE
    left, top = max(width - columns * cell, 0) / 2, max(height - rows * cell, 0) / 2
    box = left, top, width - left, height - top
    image = Image.fromarray(picture).resize((2 * columns, 2 * rows), Image.Resampling.BILINEAR, box)
    return np.asarray(image, np.float32)


def subject(picture: Bytes, small: Floats) -> tuple[slice, slice] | None:
    """The rows and columns worth sketching, if a plain ground fills most of a picture."""
    content = abs(small - small[0, 0]) > _GROUND_TOLERANCE
    lines = [content.any(axis=axis).nonzero()[0].tolist() for axis in (1, 0)]
    if not lines[0]:
        return None
    spans = [(each[0], each[-1] + 1) for each in lines]
    margin = _MARGIN * max(last - first for first, last in spans) + 1
    pixel = math.sqrt(picture.size) / SIDE / 2
    rows, columns = (
        slice(
            max(round((first - margin - cells / 2) * pixel + side / 2), 0),
            min(round((last + margin - cells / 2) * pixel + side / 2), side),
        )
        for (first, last), cells, side in zip(spans, small.shape, picture.shape, strict=True)
    )
    return (rows, columns) if 0 < picture[rows, columns].size < picture.size / 2 else None


def encode(pictures: Floats) -> Bytes:
    """(N, BYTES), from `reduced` pictures of one shape."""
    from glyphstudio.compute.hashing import loops

    down, across = map(_to_cells, pictures.shape[1:])
    wanted, codes = down @ pictures @ across.T, np.zeros((len(pictures), 2 * BYTES), np.uint8)
    for padding, own in zip(map(_padding, pictures), codes, strict=True):
        if padding is not None:
            own[: wanted[0].size] = _PADDING * ((down @ padding @ across.T).ravel() > 0.02)
    loops.trace(codes, np.tile(wanted.shape[1:], (len(wanted), 1)), _STEPS, wanted, True)
    return np.bitwise_or(codes[:, ::2] << 4, codes[:, 1::2], dtype=np.uint8)


@lru_cache(maxsize=64)
def _to_cells(pixels: int) -> Floats:
    """(cells, pixels): along one axis, a blur and then the mean of each two pixels."""
    reach = np.arange(-4, 5)
    taps = np.exp(-((reach / BLUR) ** 2) / 2)
    blur, rows = np.zeros((pixels, pixels)), np.arange(pixels)[:, None]
    np.add.at(blur, (rows, (rows + reach).clip(0, pixels - 1)), taps / taps.sum())
    return ((blur[::2] + blur[1::2]) / 2).astype(np.float32)


def _padding(picture: Floats) -> Bools | None:
    """What lies between plain corners and content that reaches all four edges, as after a turn."""
    corners = picture[:: len(picture) - 1, :: picture.shape[1] - 1]
    darkest, low, high, lightest = sorted(corners.ravel().tolist())
    if lightest - darkest > _PADDING_TOLERANCE:
        return None
    content = abs(picture - (low + high) / 2) > _PADDING_TOLERANCE
    if not all(edge.any() for edge in (content[:3], content[-3:], content[:, :3], content[:, -3:])):
        return None
    reached = np.logical_or.accumulate
    within_row = reached(content, axis=1) & reached(content[:, ::-1], axis=1)[:, ::-1]
    within_column = reached(content, axis=0) & reached(content[::-1], axis=0)[::-1]
    padding = ~(within_row | within_column)
    padding[[0, -1]] = padding[:, [0, -1]] = True  # the thin tips of a wedge lie along the edge
    return padding


def decode(packed: Bytes, shapes: Ints, canvas: Ints) -> Floats:
    """(N, *canvas) grey levels, with -1 for padding and beyond each sketch's rows and columns."""
    from glyphstudio.compute.hashing import loops

    cells = np.full((len(packed), *canvas), -1, np.float32)
    loops.trace(_codes(packed), shapes, _STEPS, cells, False)
    return cells


def _codes(packed: Bytes) -> Bytes:
    return np.stack([packed >> 4, packed & 15], axis=2).reshape(-1, 2 * BYTES)


def differ_by_rounding(packed: Bytes, cells: Floats, shapes: Ints, pairs: Ints) -> Bools:
    """Whether each of (2, P) pairs of sketches is busy, and could have come from one picture.

    Dense text takes the largest steps. The slightest change tips some of those the other way, and
    the stored cells then differ as much as under a changed stroke.
    """
    from glyphstudio.compute.hashing import loops

    found = np.zeros((3, pairs.shape[1]), np.float32)
    loops.gaps(_codes(packed), shapes, _STEPS, _LEEWAY, cells, pairs, found)
    shown, step, gap = found
    return (shown >= 0.5) & (step >= _BUSY) & (gap <= _ROUNDING_SLACK * step)

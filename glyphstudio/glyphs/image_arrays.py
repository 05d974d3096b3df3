"""Arrays of images in any layout and on any scale, as grey bytes."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.errors import UserError

_OVERSHOOT = 0.25
"""How far floats may stray beyond black and white, as a share of white. Rounding strays by a hair,
and Lanczos resampling of a sharp edge by about a fifth."""
_CHANNELS = 1, 3, 4
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_SMALLEST_SIDE = 8
_LARGEST_TILE = 32
_SMOOTH = 0.85
"""In a picture, a pixel differs from the one below it by less than this share of what it differs
from a far one. For features in no particular order the share is 1."""


def as_grey(images: NDArray[Any], name: str) -> Bytes:
    """(N, H, W), from rows of pixels or from images with their channels first or last."""
    given = f"{images.dtype} of shape {images.shape}"
    if images.ndim == 2 and (side := square_side(images.shape[1])):
        images = images.reshape(-1, side, side)
    if images.ndim == 4 and images.shape[3] not in _CHANNELS:
        images = np.moveaxis(images, 1, 3)
    is_shaped = images.ndim == 3 or (images.ndim == 4 and images.shape[3] in _CHANNELS)
    if not is_shaped or images.size == 0 or images.dtype.kind not in "buif":
        raise UserError(f"The images in {name} should be numbers of shape N x H x W, not {given}.")
    levels = _as_bytes(images, name)
    if levels.ndim == 3 or levels.shape[3] == 1:
        return np.ascontiguousarray(levels.reshape(levels.shape[:3]))
    grey = np.empty(levels.shape[:3], np.uint8)
    for row, image in enumerate(levels):
        tone = image[..., :3] @ _LUMA
        if image.shape[2] == 4 and (clear := 1 - image[..., 3] / 255).any():
            paper = 0 if tone[clear < 1].min(initial=255) > 200 else 255  # white ink needs black
            tone += (paper - tone) * clear
        grey[row] = np.rint(tone)
    return grey


def _as_bytes(images: NDArray[Any], name: str) -> Bytes:
    """From booleans, 0 to 1, -1 to 1, 8 bits or 16."""
    low, high = float(images.min()), float(images.max())
    if images.dtype == np.uint8 and high > 1:
        return images
    if low == -1 and 0 < high <= 1:
        images, low, high = (images + 1) / np.float32(2), 0, (high + 1) / 2
    slack = _OVERSHOOT if images.dtype.kind == "f" else 0
    white = next((w for w in (1, 255, 65535) if high <= w * (1 + slack)), None)
    if white is None or not low >= -slack * max(high, 0):
        raise UserError(
            f"The images in {name} run from {low:g} to {high:g}. Scale them to 0 to 255."
        )
    # A scale of its own, such as 0 to 16 or 12 bits, would leave no pixel bright enough to be ink.
    peak = high if white > 1 and high < white / 2 else white
    return np.rint(np.clip(images * np.float32(255 / peak), 0, 255)).astype(np.uint8)


def square_side(count: int) -> int:
    """The side of a square image with so many pixels, or 0."""
    side = math.isqrt(count)
    return side if side * side == count and side >= _SMALLEST_SIDE else 0


def are_pixels(rows: NDArray[Any]) -> bool:
    """Whether the rows of a matrix are square images laid flat, rather than features."""
    some = rows[:: 1 + len(rows) // 500].astype(np.float32)
    if not (side := square_side(rows.shape[1])) or not np.isfinite(some).all():
        return False
    if some.min() >= 0 and some.max() <= 255 and (some == some.round()).all():
        return True
    images = (some - some.mean(axis=0)).reshape(-1, side, side)
    near, far = (np.abs(images - np.roll(images, step, 1)).mean() for step in (1, side // 2))
    return bool(near < _SMOOTH * far)


def is_one_picture(matrix: NDArray[Any]) -> bool:
    """Whether a matrix is a single image: roughly square, and smooth both down and across."""
    if not _SMALLEST_SIDE <= min(matrix.shape) >= max(matrix.shape) / 3 or not matrix.min() >= 0:
        return False
    levels = matrix[:: 1 + len(matrix) // 1000, :: 1 + len(matrix) // 1000].astype(np.float32)

    def change(step: int, axis: int) -> float:
        return float(np.abs(levels - np.roll(levels, step, axis)).mean())

    return all(
        change(1, axis) < _SMOOTH**3 * change(side // 2, axis)
        for axis, side in enumerate(levels.shape)
    )


def feature_tiles(features: Floats) -> Bytes:
    """A small picture of each row, to stand where its image would: a cell for each feature."""
    side = min(math.ceil(math.sqrt(features.shape[1])), _LARGEST_TILE)
    shown = features[:, : side * side]
    cells = np.zeros((len(shown), side * side), np.uint8)
    spread = np.ptp(shown, axis=0)
    cells[:, : shown.shape[1]] = 255 * ((shown - shown.min(axis=0)) / np.where(spread, spread, 1))
    zoom = math.ceil(2 * _SMALLEST_SIDE / side)
    return cells.reshape(-1, side, side).repeat(zoom, axis=1).repeat(zoom, axis=2)

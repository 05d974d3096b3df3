"""Glyphs at the sizes at which features are measured."""

from collections.abc import Callable

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.pixels import Images, batch_size, crop
from glyphstudio.progress import Report, batches, silent

LARGEST_SIDE = 64


def by_rows(
    describe: Callable[[Ints], Floats],
    rows: Ints,
    images: Images,
    report: Report = silent,
    size: int = 0,
) -> Floats:
    """`describe(rows)` for rows of `images`, `size` at a time, or else a cache's worth."""
    each = batches(len(rows), size or 2 * batch_size(images.shape), report)
    return np.concatenate([describe(rows[batch]) for batch in each])


def in_batches(
    describe: Callable[[Images], Floats], images: Images, report: Report, size: int = 0
) -> Floats:
    return by_rows(
        lambda rows: describe(images[rows]), np.arange(len(images)), images, report, size
    )


def resized(images: Images, side: int) -> Floats:
    """(N, side, side): the whole cell, padded to a square and never squashed."""
    shape = np.array(images.shape[1:])
    return crop(images, (shape[None, :, None] + [-shape.max(), shape.max()]) / 2, side)


def reduced(images: Images) -> Floats:
    """Ink from 0 to 1 in each image's own contrast, at most 64 px a side."""
    too_large = max(images.shape[1:]) > LARGEST_SIDE
    ink = resized(images, LARGEST_SIDE) if too_large else images.astype(np.float32)
    ink /= np.maximum(ink.max(axis=(1, 2), keepdims=True), 1e-6)
    return ink


def binarised(ink: Floats) -> Bools:
    """Cut below the middle, which keeps hairlines joined."""
    return ink > 0.4

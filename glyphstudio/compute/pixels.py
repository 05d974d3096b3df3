"""Batches of small images: their boxes, their packed bits, and resampling by matrix products.

Coordinates are continuous: pixel i covers [i, i + 1).
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, batches, silent

Images = Bools | Bytes | Floats
Words = NDArray[np.uint64]
"""Pixels, 64 to a word."""

PHASES = 16
"""Samples are placed to this fraction of a pixel."""
BAND = 16
"""Samples that all images share are taken so many at a time, from just the pixels under them."""


def batch_size(shape: tuple[int, ...]) -> int:
    """How many images of this size make some milliseconds of work that stays in the cache."""
    return min(max(2**18 // (shape[-2] * shape[-1]), 4), 96)


def flatten(ink: Bools) -> Bytes:
    """(n, H * W / 8): the pixels, eight to a byte."""
    return np.packbits(ink.reshape(len(ink), ink.shape[1] * ink.shape[2]), axis=1)


def pack_rows(cells: Bools) -> Words:
    """(...): a word for each row of (..., W) cells, whose bit x is column x. W is 64 at most."""
    if short := -cells.shape[-1] % 8:
        cells = np.concatenate([cells, np.zeros((*cells.shape[:-1], short), np.bool_)], -1)
    rows, used = np.zeros((*cells.shape[:-1], 8), np.uint8), cells.shape[-1] // 8
    rows[..., :used] = np.packbits(cells, bitorder="little").reshape(*cells.shape[:-1], used)
    return rows.view("<u8")[..., 0]


def unpack_rows(rows: Words, width: int) -> Bools:
    bits = np.unpackbits(np.ascontiguousarray(rows, "<u8").view(np.uint8), bitorder="little")
    return bits.view(np.bool_).reshape(*rows.shape, 64)[..., :width]


def row_sums(values: Floats) -> Floats:
    """Along the last axis. One product sums short rows much faster than `sum` does."""
    *others, length = values.shape
    return (values.reshape(-1, length) @ np.ones(length, np.float32)).reshape(others)


def area(bits: Words | Bytes) -> Floats:
    """The set bits along the last axis."""
    return row_sums(np.bitwise_count(bits).astype(np.float32))


def boxes(ink: Bools) -> Floats:
    """(n, 2, 2): [[top, bottom], [left, right]] of (n, H, W) ink. A blank gets the whole cell."""
    spans = [
        (inked.argmax(1), inked.shape[1] - inked[:, ::-1].argmax(1))
        for inked in (np.logical_or.reduce(ink, 2), np.einsum("nyx->nx", ink))
    ]
    return np.array(spans, np.float32).transpose(2, 0, 1)


def steps(count: int) -> Floats:
    """The centres of `count` equal cells of [0, 1]."""
    return (np.arange(count, dtype=np.float32) + 0.5) / count


def spread(spans: Floats, count: int) -> Floats:
    """(..., count): the centres of equal cells of (..., 2) spans."""
    return spans[..., :1] + (spans[..., 1:] - spans[..., :1]) * steps(count)


@lru_cache(32)
def _windows(quarters: tuple[int, ...], size: int) -> tuple[Floats, int]:
    """Every slice, `size` long, of a table of windows that are so many quarters of a pixel wide.

    Each window has a line for each phase, in which it stands as far from the start as is returned.
    """
    width = np.array(quarters, np.float32)[:, None, None] / 4
    reach = size + int(width.max())
    phases = np.arange(PHASES, dtype=np.float32)[:, None] / PHASES
    distance = np.abs(np.arange(-reach, reach + size, dtype=np.float32) + 0.5 - phases)
    table = np.clip((width + 1) / 2 - distance, 0, 1) / width
    return np.ndarray((table.size - size + 1, size), np.float32, table, strides=(4, 4)), reach


def sampler(centres: Floats, size: int, blur: float = 1) -> Floats:
    """(n, m, size): the matrices that read a line of `size` pixels at (n, m) centres.

    Each sample is the mean of a window `blur` steps wide and no narrower than a pixel, which is
    area averaging when shrinking and linear interpolation when enlarging. Outside is paper.
    """
    step = (centres[:, -1] - centres[:, 0]) / max(centres.shape[1] - 1, 1)
    widths = np.rint(np.maximum(step * blur, 1) * 4).astype(np.intp)
    # The matrices' rows are slices of a few tabulated windows, so building them is only copying.
    kinds = np.flatnonzero(np.bincount(widths))
    slices, reach = _windows(tuple(kinds.tolist()), size)
    ticks = np.rint(centres.clip(-reach, reach) * PHASES).astype(np.intp)
    whole = ticks // PHASES
    line = (kinds.searchsorted(widths)[:, None] - whole) * PHASES + ticks
    return slices[line * (2 * reach + size) + reach - whole]


def _bands(matrix: Floats) -> list[tuple[slice, slice]]:
    """Blocks of a sampler's rows, each with the columns outside which it is zero."""
    starts = range(0, len(matrix), BAND)
    is_read = np.logical_or.reduceat(matrix > 0, starts)
    first, last = is_read.argmax(1), matrix.shape[1] - is_read[:, ::-1].argmax(1)
    return [
        (slice(n, n + BAND), slice(*read)) for n, *read in zip(starts, first, last, strict=True)
    ]


@one_blas_thread()
def resample(images: Images, rows: Floats, columns: Floats, blur: float = 1) -> Floats:
    """(n, h, w): (n, H, W) images read at (n, h) rows and (n, w) columns, or all at the same."""
    count, height, width = images.shape
    down, across = sampler(rows, height, blur), sampler(columns, width, blur)
    ink = images.astype(np.float32, copy=False)
    if not len(down) == len(across) == 1 < count:
        return down @ ink @ across.mT
    lines = np.empty((count, down.shape[1], width), np.float32)
    for band, read in _bands(down[0]):
        np.matmul(down[0, band, read], ink[:, read], out=lines[:, band])
    samples = np.empty((count * down.shape[1], across.shape[1]), np.float32)
    for band, read in _bands(across[0]):
        np.matmul(lines.reshape(-1, width)[:, read], across[0, band, read].T, out=samples[:, band])
    return samples.reshape(count, -1, across.shape[1])


def crop(images: Images, windows: Floats, size: int, blur: float = 1) -> Floats:
    """(n, size, size): the (n, 2, 2) windows of the images, stretched to a square."""
    centres = spread(windows, size)
    return resample(images, centres[:, 0], centres[:, 1], blur)


def rescale(images: Images, shape: tuple[int, ...], report: Report = silent) -> Floats:
    """(n, *shape): whole images at another size."""
    rows, columns = (
        steps(new)[None] * old for new, old in zip(shape, images.shape[1:], strict=True)
    )
    scaled = np.empty((len(images), *shape), np.float32)
    for batch in batches(len(images), batch_size(images.shape), report):
        scaled[batch] = resample(images[batch], rows, columns)
    return scaled

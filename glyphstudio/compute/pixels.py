"""Batches of small images: their boxes, their packed bits, and resampling by matrix products.

Coordinates are continuous: pixel i covers [i, i + 1).
"""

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


def area(bits: Words | Bytes) -> Floats:
    """The set bits along the last axis. A product sums short rows much faster than `sum` does."""
    return np.bitwise_count(bits).astype(np.float32) @ np.ones(bits.shape[-1], np.float32)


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


def sampler(centres: Floats, size: int, blur: float = 1) -> Floats:
    """(n, m, size): the matrices that read a line of `size` pixels at (n, m) centres.

    Each sample is the mean of a window `blur` steps wide and no narrower than a pixel, which is
    area averaging when shrinking and linear interpolation when enlarging. Outside is paper.
    """
    step = (centres[:, -1] - centres[:, 0]) / max(centres.shape[1] - 1, 1)
    widths = np.rint(np.maximum(step * blur, 1) * 4).astype(np.intp)
    # The matrices' rows are slices of a few tabulated windows, so building them is only copying.
    kinds = np.flatnonzero(np.bincount(widths))
    width = (kinds / 4).astype(np.float32)[:, None, None]
    reach = size + int(width.max())
    phases = np.arange(PHASES, dtype=np.float32)[:, None] / PHASES
    distance = np.abs(np.arange(-reach, reach + size, dtype=np.float32) + 0.5 - phases)
    windows = np.clip((width + 1) / 2 - distance, 0, 1) / width
    ticks = np.rint(np.clip(centres, -reach, reach) * PHASES).astype(np.intp)
    whole = ticks // PHASES
    table = (np.searchsorted(kinds, widths)[:, None] - whole) * PHASES + ticks
    slices = np.ndarray((windows.size - size + 1, size), np.float32, windows, strides=(4, 4))
    return slices[table * windows.shape[2] + reach - whole]


@one_blas_thread()
def resample(images: Images, rows: Floats, columns: Floats, blur: float = 1) -> Floats:
    """(n, h, w): (n, H, W) images read at (n, h) rows and (n, w) columns."""
    height, width = images.shape[1:]
    across = sampler(columns, width, blur).transpose(0, 2, 1)
    return sampler(rows, height, blur) @ images.astype(np.float32, copy=False) @ across


def crop(images: Images, windows: Floats, size: int, blur: float = 1) -> Floats:
    """(n, size, size): the (n, 2, 2) windows of the images, stretched to a square."""
    centres = spread(windows, size)
    return resample(images, centres[:, 0], centres[:, 1], blur)


def rescale(images: Images, shape: tuple[int, ...], report: Report = silent) -> Floats:
    """(n, *shape): whole images at another size."""
    rows, columns = (
        sampler(steps(new)[None] * old, old)[0]
        for new, old in zip(shape, images.shape[1:], strict=True)
    )
    scaled = np.empty((len(images), *shape), np.float32)
    for batch in batches(len(images), batch_size(images.shape), report):
        scaled[batch] = rows @ images[batch].astype(np.float32) @ columns.T
    return scaled

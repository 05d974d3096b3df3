"""Gradient features: how much edge faces each of 8 directions, in each of 8 x 8 regions.

After C.-L. Liu's features for handwritten digits. Here slant is partly undone and dots are
thickened first, since a dot has little edge and yet tells ب from پ.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.features.cells import binarised, in_batches, reduced
from glyphstudio.compute.features.structure import find_dots
from glyphstudio.compute.pixels import Images, resample
from glyphstudio.progress import Report, silent

SIDE, REGIONS = 32, 8
REACH = 2.3
"""The normalised cell reaches this many standard deviations of the ink from its centroid."""
DESLANT, KEEP_ASPECT = 0.6, 0.25
"""How much of the slant is undone, and how much of the log aspect ratio is kept."""
POWER = 0.4
"""The exponent of each pooled sum. Lowering it makes faint edges count more like strong ones."""
MARGIN = 12
"""The most that a row slides sideways to undo slant, in pixels of the normalised cell."""
EVEN, EVEN_SPAN = 0.6, 4.0
"""How far evened places follow the density itself, rather than its mean and spread alone; and the
standard deviations of it that they span."""


def gradient_features(images: Images, report: Report = silent, size: int = 0) -> Floats:
    """(N, 512) for (N, H, W) images, `size` at a time: unit vectors, or zero for a blank."""
    return in_batches(lambda batch: edge_histograms(normalised(batch)), images, report, size)


def normalised(images: Images, dots: Bools | None = None) -> Floats:
    """(N, 32, 32) ink, centred, scaled and straightened by its moments. `dots` are those of
    `dissect`, if they are at hand."""
    ink = reduced(images)
    dots = find_dots(binarised(ink))[0] if dots is None else dots.copy()
    dots[:, 1:] |= dots[:, :-1].copy()
    dots[:, :, 1:] |= dots[:, :, :-1].copy()
    ink = np.maximum(ink, dots)

    ys, xs = (np.arange(0.5, length, dtype=np.float32) for length in ink.shape[1:])
    by_row, by_column = ink @ np.ones_like(xs), np.ones_like(ys) @ ink
    mass = by_row.sum(axis=1) + 1e-9
    y, x = by_row @ ys / mass, by_column @ xs / mass
    yy, xx = by_row @ ys**2 / mass - y * y + 0.25, by_column @ xs**2 / mass - x * x + 0.25
    xy = ink @ xs @ ys / mass - x * y
    slant = DESLANT * np.clip(xy / (yy + 1), -1, 1)
    spreads = np.sqrt([yy, xx - 2 * slant * xy + slant**2 * yy])
    tall, wide = 2 * REACH / SIDE * spreads ** (1 - KEEP_ASPECT) * spreads.max(0) ** KEEP_ASPECT

    offsets = np.arange(SIDE) - (SIDE - 1) / 2
    wider = np.arange(SIDE + 2 * MARGIN) - (SIDE - 1) / 2 - MARGIN
    scaled = resample(ink, y[:, None] + tall[:, None] * offsets, x[:, None] + wide[:, None] * wider)
    shifts = np.clip(MARGIN + (slant * tall / wide)[:, None] * offsets, 0, 2 * MARGIN - 1)
    windows = sliding_window_view(scaled, SIDE + 1, axis=2)
    lines = windows[np.arange(len(ink))[:, None], np.arange(SIDE), shifts.astype(int)]
    return lines[..., :-1] + (shifts % 1).astype(np.float32)[..., None] * np.diff(lines)


def edge_histograms(ink: Floats) -> Floats:
    """(N, 512) for (N, 32, 32) ink."""
    pool = gaussian_bins((np.arange(SIDE) + 0.5) / SIDE, REGIONS)
    return flattened(pooled_edges(ink, pool, pool))


def pooled_edges(ink: Floats, down: Floats, across: Floats) -> Floats:
    """(N, 8, B, B): the edges of (N, H, W) ink that face each direction, summed over the bins that
    (..., B, H) and (..., B, W) weights make."""
    across = np.ascontiguousarray(across.mT)
    return np.stack([down @ plane @ across for plane in edge_planes(ink)], axis=1)


def edge_planes(ink: Floats) -> Iterator[Floats]:
    """Eight planes shaped like `ink`. Each Sobel gradient is split between an axis and a diagonal.

    The stack is laid out as one line, with paper between its rows and its images, so that each
    step is one pass over adjacent numbers.
    """
    count, height, width = ink.shape
    row = width + 1

    def as_images(line: Floats) -> Floats:
        return line.reshape(count, height + 1, row)[:, :height, :width]

    line = np.zeros((count * (height + 1) + 2) * row + 2, np.float32)
    as_images(line[row + 1 : -row - 1])[:] = ink
    dx, dy = line[2:] - line[:-2], line[2 * row :] - line[: -2 * row]
    for _ in range(2):
        dx, dy = dx[row:] + dx[:-row], dy[1:] + dy[:-1]
    zero = np.zeros_like(dx)  # NumPy is slower to compare with a scalar
    right, down = np.maximum(dx, zero), np.maximum(dy, zero)
    left, up = np.subtract(right, dx, out=dx), np.subtract(down, dy, out=dy)
    diagonal = np.minimum(right + left, down + up)
    for facing in right, left, down, up:
        straight = facing - diagonal
        yield as_images(np.maximum(straight, zero, out=straight))
    for level, upright in product((right, left), (down, up)):
        corner = np.minimum(level, upright)
        corner *= 2**0.5
        yield as_images(corner)


def evened_places(density: Floats, least_variance: float) -> Floats:
    """(N, L): where each of L pixels lies, from about 0 to 1, once the (N, L) `density` along them
    is spread more evenly. `least_variance`, in squared pixels, keeps a lone stroke narrow."""
    density = density / (density.sum(axis=1, keepdims=True) + 1e-9)
    places = np.arange(density.shape[1], dtype=np.float32)
    apart = places - (density @ places)[:, None]
    spread = np.sqrt((density * apart**2).sum(axis=1, keepdims=True) + least_variance)
    even = density.cumsum(axis=1) - density / 2
    return EVEN * even + (1 - EVEN) * (0.5 + apart / (EVEN_SPAN * spread))


def gaussian_bins(places: Floats, count: int) -> Floats:
    """(..., count, L) weights that gather L pixels, at `places` from 0 to 1, into soft bins."""
    apart = places.astype(np.float32)[..., None, :] * count
    apart = apart - np.arange(0.5, count, dtype=np.float32)[:, None]
    return np.exp(-2 * np.minimum(apart**2, 9)) * (np.abs(apart) < 2.5)


def flattened(sums: Floats) -> Floats:
    """Unit vectors of (N, planes, B, B) sums, raised to `POWER`."""
    return unit_rows(np.maximum(sums, 0).reshape(len(sums), -1) ** POWER)


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)

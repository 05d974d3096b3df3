"""A picture in 48 x 48 cells of 4 bits, to test whether two pictures agree all over.

A shared frame, layout or template makes most of two pictures alike. So the test is of the place
where they agree least, once one is laid on the other.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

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
_PADDING_TOLERANCE, _GROUND_TOLERANCE = 6, 12
"""Grey levels by which padding and a plain ground may vary."""
_MARGIN = 0.06
"""Of a subject's size: the ground that is kept around it."""
_BLUR = 1.1
"""In half cells, against aliasing."""

_FITS = 5
"""Gauss-Newton steps, at most."""
_SETTLED, _HOPELESS = 0.1, 0.45
"""Fitting ends at a step of fewer cells, or with more of the variance unexplained."""
_LEAST_OVERLAP = 0.5
"""Of the cells of the picture that shows less."""
_LEAST_CELLS = 60
_MOST_ZOOM = 5
_ALIASING_ZOOM = 1.2
"""Beyond this, the finer sketch is blurred. That hides differences, so errors count for more."""
_BLURRED, _MOST_BLUR = 0.1, 1.5
"""If the fit calls for more of the Laplacian than the first, the sharper sketch is blurred, by at
most the second in cells, and fitted again."""
_NOISE, _NOISE_OF_SLOPE = 4.0, 0.5
"""Error that copies show anywhere: in grey levels, and as a share of the mean slope."""
_ALLOWED_OVERALL = 0.25
"""The mean error of a copy's cells, each over its slope. It tells faint strangers apart."""


class _Place(NamedTuple):
    """A size of place, and the error that a copy's worst one may have, over its slope."""

    side: int
    """In cells."""
    in_place: float
    """If the cells of the two coincide."""
    moved: float
    per_typical: float
    """Added for each unit of the typical place's error."""
    most: float


_PLACES = _Place(4, 0.11, 0.4, 6, 0.6), _Place(8, 0.06, 0.06, 4.5, 0.27)
"""Small places show one changed stroke. Large ones show a changed line of words, which a turn
leaves too faint to tell from aliasing in any small place."""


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
    if not content.any():
        return None
    spans = [np.flatnonzero(content.any(axis=axis))[[0, -1]] + [0, 1] for axis in (1, 0)]
    margin, pixel = _MARGIN * np.ptp(spans, axis=1).max() + 1, math.sqrt(picture.size) / SIDE / 2
    rows, columns = (
        slice(
            *np.rint((span + margin * np.array([-1, 1]) - cells / 2) * pixel + side / 2)
            .astype(int)
            .clip(0, side)
        )
        for span, cells, side in zip(spans, small.shape, picture.shape, strict=True)
    )
    return (rows, columns) if 0 < picture[rows, columns].size < picture.size / 2 else None


def encode(picture: Floats) -> Bytes:
    """(BYTES,), from a `reduced` picture."""
    from scipy.ndimage import gaussian_filter

    from glyphstudio.compute.hashing import loops

    def cells(pixels: Floats) -> Floats:
        pixels = gaussian_filter(pixels, _BLUR, mode="nearest")
        return (pixels[::2, ::2] + pixels[1::2, ::2] + pixels[::2, 1::2] + pixels[1::2, 1::2]) / 4

    wanted = cells(picture)
    codes = np.where(cells(_padding(picture).astype(np.float32)) > 0.02, _PADDING, 0).astype("u1")
    loops.trace(codes, _STEPS, wanted)
    padded = np.pad(codes.ravel(), (0, 2 * BYTES - codes.size))
    return padded[::2] << 4 | padded[1::2]


def _padding(picture: Floats) -> Bools:
    """What lies between plain corners and content that reaches all four edges, as after a turn."""
    corners = picture[:: len(picture) - 1, :: picture.shape[1] - 1]
    content = abs(picture - np.median(corners)) > _PADDING_TOLERANCE
    edges = content[:3], content[-3:], content[:, :3], content[:, -3:]
    if np.ptp(corners) > _PADDING_TOLERANCE or not all(edge.any() for edge in edges):
        return np.zeros_like(content)
    reached = np.logical_or.accumulate
    within_row = reached(content, axis=1) & reached(content[:, ::-1], axis=1)[:, ::-1]
    within_column = reached(content, axis=0) & reached(content[::-1], axis=0)[::-1]
    inner = (within_row | within_column)[1:-1, 1:-1]  # the thin tips of a wedge lie along the edge
    return ~np.pad(inner, 1)


def decode(packed: Bytes, rows: int, columns: int) -> Floats:
    """(rows, columns) grey levels, with -1 for padding."""
    from glyphstudio.compute.hashing import loops

    codes = np.column_stack([packed >> 4, packed & 15]).ravel()[: rows * columns]
    return loops.trace(codes.reshape(rows, columns), _STEPS, np.empty((0, 0), np.float32))


@dataclass(frozen=True)
class Fit:
    """The query shows at spin·p + shift what the other shows at p: x + iy in sides, y down."""

    spin: complex
    shift: complex
    misfit: float
    """The error where they agree least, over what a copy may show. Below 1, they are the same."""


def fit(query: Floats, other: Floats, spin: complex, shift: complex) -> Fit | None:
    """Refine a pose, allowing for tone and sharpness. None if the two are plainly unlike."""
    if not 1 / _MOST_ZOOM < abs(spin) < _MOST_ZOOM:
        return None
    if abs(spin) > 1:
        return _fit_to_coarser(other, query, spin, shift * SIDE)
    back = _fit_to_coarser(query, other, 1 / spin, -shift / spin * SIDE)
    return back and Fit(1 / back.spin, -back.shift / back.spin, back.misfit)


def _fit_to_coarser(fixed: Floats, moving: Floats, spin: complex, shift: complex) -> Fit | None:
    if abs(spin) > _ALIASING_ZOOM:
        moving = _softened(moving, _BLUR / 2 * math.sqrt(abs(spin) ** 2 - 1))
    if not (first := _refined(fixed, moving, spin, shift)):
        return None
    found, laplacian = first
    if found.misfit < 1 or abs(laplacian) < _BLURRED:
        return found
    blur = min(math.sqrt(2 * abs(laplacian)), _MOST_BLUR)
    if laplacian > 0:
        moving = _softened(moving, blur * abs(spin))
    else:
        fixed = _softened(fixed, blur)
    again = _refined(fixed, moving, found.spin, found.shift * SIDE)
    return again[0] if again and again[0].misfit < found.misfit else found


def _refined(
    fixed: Floats, moving: Floats, spin: complex, shift: complex
) -> tuple[Fit, float] | None:
    """The fit, and how much of its Laplacian makes `moving` as blurred as `fixed`."""
    from glyphstudio.compute.hashing import loops

    shown = min(np.count_nonzero(fixed >= 0), np.count_nonzero(moving >= 0) / abs(spin) ** 2)
    for step in range(_FITS):
        terms, cells = loops.overlay(fixed, moving, spin, shift)
        if len(cells) < max(_LEAST_OVERLAP * shown, _LEAST_CELLS):
            return None
        sums = terms.T @ terms
        weights = np.linalg.solve(sums[:8, :8] + 1e-3 * np.eye(8), sums[:8, 9])
        variance = sums[9, 9] - sums[4, 9] ** 2 / len(cells)
        gain = (weights[5] + 2 * weights[6] * sums[4, 5] / len(cells)) / 128
        is_explained = sums[9, 9] - weights @ sums[:8, 9] < _HOPELESS / (step + 1) * variance
        if variance < len(cells) or abs(gain) < 0.1 or not is_explained:
            return None
        turn, move = complex(*weights[:2]) / gain, complex(*weights[2:4]) / gain
        spin, shift = spin * (1 + turn), shift + spin * move
        if abs(turn) * SIDE / 2 + abs(move) < _SETTLED:
            break
    errors = (terms[:, 9] - terms[:, :8] @ weights) ** 2
    slopes = (terms[:, 8] + gain**2 * (terms[:, 2] ** 2 + terms[:, 3] ** 2)) / 2
    in_place = abs(spin - 1) * SIDE / 2 + abs(shift) < 2 * _SETTLED
    worst = max(_worst(place, errors, slopes, cells, fixed.shape, in_place) for place in _PLACES)
    worst *= abs(spin) if abs(spin) > _ALIASING_ZOOM else 1
    overall = np.mean(errors / (slopes + _NOISE + np.median(slopes) / 2)) / _ALLOWED_OVERALL
    return Fit(spin, shift / SIDE, max(worst, float(overall))), weights[7] / gain


def _softened(cells: Floats, blur: float) -> Floats:
    from scipy.ndimage import gaussian_filter

    shown = cells >= 0
    tones, weights = gaussian_filter(np.array([cells * shown, shown], np.float32), (0, blur, blur))
    return np.where(shown, tones / weights.clip(1e-6), cells)


def _worst(
    place: _Place,
    errors: Floats,
    slopes: Floats,
    cells: Ints,
    shape: tuple[int, ...],
    in_place: bool,
) -> float:
    """From the squared error and slope of each cell. The typical place is the median by slope."""
    floor = _NOISE**2 + _NOISE_OF_SLOPE**2 * slopes.mean()
    grids = np.zeros((3, math.prod(shape)))
    grids[:, cells] = errors, slopes, np.ones(len(cells))
    error, slope, count = _window_sums(grids.reshape(3, *shape), place.side).reshape(3, -1)
    ratios = error / (slope + floor * np.maximum(count, place.side**2 / 3))
    order = ratios.argsort()
    running = slope[order].cumsum()
    typical = ratios[order[running.searchsorted(running[-1] / 2)]]
    allowed = (place.in_place if in_place else place.moved) + place.per_typical * typical
    return float(ratios.max() / min(allowed, place.most))


def _window_sums(grids: Floats, side: int) -> Floats:
    """Over every square of the last two axes. In a sliver, the squares are as wide as fits."""
    for _ in range(2):
        reach = min(side, grids.shape[1])
        sums = np.pad(grids, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
        grids = (sums[:, reach:] - sums[:, :-reach]).mT
    return grids

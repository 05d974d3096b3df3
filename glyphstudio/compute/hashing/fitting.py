"""Laying sketches on each other, many pairs at a time, to test whether they agree all over.

A shared frame, layout or template makes most of two pictures alike. So the test is of the place
where they agree least, once one is laid on the other.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.hashing.sketch import BLUR, SIDE
from glyphstudio.progress import batches

_FITS = 5
"""Gauss-Newton steps, at most."""
_SETTLED, _HOPELESS = 0.1, 0.45
"""Fitting ends at a step of fewer cells, or with more of the variance unexplained."""
_LEAST_OVERLAP = 0.5
"""Of the cells of the picture that shows less."""
_LEAST_WITHIN = 0.8
"""Or of those that can be compared at all. The edge takes three rows, which is most of a strip."""
_JUDGED_AT_ONCE = 32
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


@dataclass(frozen=True, eq=False)
class Sketches:
    """P sketches, each in the top left corner of an equal canvas."""

    cells: Floats
    """(P, H, W) grey levels, with -1 for padding and beyond the sketch."""
    shapes: Ints
    """(P, 2) rows and columns."""

    def __getitem__(self, rows: Ints | Bools) -> "Sketches":
        return Sketches(self.cells[rows], self.shapes[rows])

    @property
    def centres(self) -> Floats:
        return (self.shapes - 1) @ np.array([0.5j, 0.5])

    @property
    def mean_tones(self) -> Floats:
        """Roughly. Tones are counted from these, which keeps sums of their powers precise."""
        return self.cells[:, ::3].mean(axis=(1, 2))

    def flip(self, which: Ints) -> None:
        """Turn some of them upside down."""
        rows = self.shapes[which, :1] - 1 - np.arange(self.cells.shape[1])
        self.cells[which] = self.cells[which[:, None], rows]

    def soften(self, which: Bools, blurs: Floats) -> None:
        """Blur some of them, each by its own of (P,) deviations in cells."""
        cells = self.cells[which]
        down, across = (_gaussians(side, blurs[which]) for side in cells.shape[1:])
        shown = cells >= 0
        tones, weights = down @ np.array([cells * shown, shown], np.float32) @ across
        self.cells[which] = np.where(shown, tones / weights.clip(1e-6), cells)


def _gaussians(side: int, blurs: Floats) -> Floats:
    """(P, side, side) weights. They end at four deviations."""
    steps = np.arange(side)
    deviations = np.minimum(steps / blurs[:, None], 4).astype(np.float32)
    weights = np.exp(-(deviations**2) / 2) * (deviations < 4)
    return weights.take(abs(steps - steps[:, None]), axis=1)


class Fits(NamedTuple):
    """Each query shows at spin·p + shift what the other shows at p: x + iy in sides, y down."""

    spin: Floats
    shift: Floats
    misfit: Floats
    """The error where they agree least, over what a copy may show. Below 1, they are the same.
    It is infinite where the two are plainly unlike."""


def fit(sketches: Sketches, queries: Ints, others: Ints, spin: Floats, shift: Floats) -> Fits:
    """Refine P poses between two rows of `sketches` each, allowing for tone and sharpness.

    The finer sketch is laid on the coarser.
    """
    back = abs(spin) <= 1
    fixed, moving = np.where(back, [queries, others], [others, queries])
    found = _fit_to_coarser(sketches[fixed], sketches[moving], *_inverted(back, spin, shift))
    return Fits(*_inverted(back, found.spin, found.shift), found.misfit)


def _inverted(which: Bools, spin: Floats, shift: Floats) -> tuple[Floats, Floats]:
    return np.where(which, 1 / spin, spin), np.where(which, -shift / spin, shift)


def _fit_to_coarser(fixed: Sketches, moving: Sketches, spin: Floats, shift: Floats) -> Fits:
    zoom = abs(spin)
    moving.soften(zoom > _ALIASING_ZOOM, BLUR / 2 * np.sqrt(abs(zoom**2 - 1)))
    found, laplacian = _refined(fixed, moving, spin, shift)
    rows = np.flatnonzero((found.misfit >= 1) & (abs(laplacian) >= _BLURRED))
    if len(rows):
        fixed, moving, laplacian = fixed[rows], moving[rows], laplacian[rows]
        blur = np.minimum(np.sqrt(2 * abs(laplacian)), _MOST_BLUR)
        moving.soften(laplacian > 0, blur * zoom[rows])
        fixed.soften(laplacian < 0, blur)
        again, _ = _refined(fixed, moving, found.spin[rows], found.shift[rows])
        better = again.misfit < found.misfit[rows]
        for old, new in zip(found, again, strict=True):
            old[rows[better]] = new[better]
    return found


def _refined(fixed: Sketches, moving: Sketches, spin: Floats, shift: Floats) -> tuple[Fits, Floats]:
    """The fits, and how much of its Laplacian makes each of `moving` as blurred as `fixed`."""
    from glyphstudio.compute.hashing import pair_loops

    count, spin, shift = len(spin), spin.copy(), shift * SIDE
    ours, theirs = ((side.cells >= 0).sum(axis=(1, 2)) for side in (fixed, moving))
    needed = _LEAST_OVERLAP * np.minimum(ours, theirs / abs(spin) ** 2)
    within = ours - 3 * fixed.shapes.sum(axis=1)
    needed = np.minimum(needed, _LEAST_WITHIN * within).clip(_LEAST_CELLS)
    grids = np.zeros((4, count, *np.subtract(fixed.cells.shape[1:], 2)), np.float32)
    centre, tones = fixed.centres, fixed.mean_tones + 1j * moving.mean_tones
    weights, gains = np.zeros((count, 8)), np.ones(count)
    alike = abs(spin) < _MOST_ZOOM
    rows = np.flatnonzero(alike)
    for step in range(_FITS):
        if not len(rows):
            break
        poses = np.column_stack([centre, moving.centres + shift, spin, tones])[rows]
        poses, (sums, solved) = poses.astype("c8").view("f4"), np.empty((2, len(rows), 9, 9))
        pair_loops.overlay(
            fixed.cells, fixed.shapes, moving.cells, rows, poses, sums, solved, grids
        )
        weights[rows] = solved[:, :8, 8]
        gains[rows], left = _explained(sums, weights[rows])
        alike[rows] = (sums[:, 4, 4] >= needed[rows]) & (left < _HOPELESS / (step + 1))
        rows = rows[alike[rows]]
        turn, move = weights[rows, :4].view(complex).T / gains[rows]
        shift[rows] += spin[rows] * move
        spin[rows] *= 1 + turn
        rows = rows[abs(turn) * SIDE / 2 + abs(move) >= _SETTLED]
    misfit = np.full(count, np.inf)
    in_place = abs(spin - 1) * SIDE / 2 + abs(shift) < 2 * _SETTLED
    by_aspect = np.flatnonzero(alike)[np.argsort(fixed.shapes[alike] @ [1, -1])]
    for part in batches(len(by_aspect), _JUDGED_AT_ONCE):
        rows = by_aspect[part]
        height, width = fixed.shapes[rows].max(axis=0) - 2
        judged = _errors(grids[:, rows, :height, :width], gains[rows])
        worst = [_worst(place, judged, fixed.shapes[rows], in_place[rows]) for place in _PLACES]
        zoom = np.where(abs(spin[rows]) > _ALIASING_ZOOM, abs(spin[rows]), 1)
        misfit[rows] = np.maximum(np.max(worst, axis=0) * zoom, _overall(judged))
    return Fits(spin, shift / SIDE, misfit), weights[:, 7] / gains * alike


def _explained(sums: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """From what `pair_loops.overlay` gives: the gain of tone, and the share of the variance that is
    left, which is 1 for a blank overlap."""
    cells = sums[:, 4, 4].clip(1)
    variance = sums[:, 8, 8] - sums[:, 8, 4] ** 2 / cells
    gain = (weights[:, 5] + 2 * weights[:, 6] * sums[:, 5, 4] / cells) / 128
    left = (sums[:, 8, 8] - np.vecdot(weights, sums[:, 8, :8])) / variance.clip(1)
    is_blank = (variance < cells) | (abs(gain) < 0.1)
    gain[is_blank] = 1
    return gain, np.where(is_blank, 1, left)


def _errors(grids: Floats, gains: Floats) -> Floats:
    """(3, P, H, W): each cell's squared error, its squared slope, and 1 if both show it."""
    error, fixed, moving, _ = grids
    moving[:] = (fixed + (gains**2).astype(np.float32)[:, None, None] * moving) / 2
    np.square(error, out=fixed)
    return grids[1:]


def _overall(grids: Floats) -> Floats:
    errors, slopes, shown = grids.reshape(3, grids.shape[1], -1)
    count = shown.sum(axis=1)
    middle = -1 - count.astype(int)[:, None] // 2  # cells that are not shown have no slope
    median = np.take_along_axis(np.sort(slopes), middle, axis=1)
    return (errors / (slopes + (_NOISE + median / 2))).sum(axis=1) / count / _ALLOWED_OVERALL


def _worst(place: _Place, grids: Floats, shapes: Ints, in_place: Bools) -> Floats:
    """From the `_errors` of (P, H, W) cells. The typical place is the median by slope, among
    every other one, since neighbours share most of their cells."""
    floor = _NOISE**2 + _NOISE_OF_SLOPE**2 * np.divide(*grids[1:].sum(axis=(2, 3)))
    down, across = (_windows(grids.shape[2 + n], shapes[:, n], place.side) for n in (0, 1))
    error, slope, count = down.mT @ grids @ across
    ratios = error / (slope + floor[:, None, None] * np.maximum(count, place.side**2 / 3))
    some, slope = (each[:, ::2, ::2].reshape(len(shapes), -1) for each in (ratios, slope))
    rows, order = np.arange(len(shapes)), some.argsort()
    running = slope.take(order + slope.shape[1] * rows[:, None]).cumsum(axis=1)
    typical = some[rows, order[rows, (running >= running[:, -1:] / 2).argmax(axis=1)]]
    allowed = np.where(in_place, place.in_place, place.moved) + place.per_typical * typical
    return ratios.max(axis=(1, 2)) / np.minimum(allowed, place.most)


def _windows(canvas: int, lengths: Ints, side: int) -> Floats:
    """(P, canvas, windows): along one axis, 1 for the cells of each window that fits a sketch.

    The canvas lacks the sketch's first and last cell. A sliver has one window.
    """
    starts = np.arange(max(canvas + 2 - side, 0) + 1)
    within = np.arange(1, canvas + 1)[:, None] - starts
    fits = starts <= np.maximum(lengths - side, 0)[:, None, None]
    return ((within >= 0) & (within < side)).astype(np.float32) * fits.astype(np.float32)

"""The coarse search: pairs of discs on a grid of poses, as a few matrix products.

The grid holds three families of poses, each scored as a cosine against templates made from the
query:

- scaled: 7 scales at 48 angles, which covers both modes of rotation;
- nudged: 6 small shifts at 48 angles;
- upright: large shifts at 3 scales, which covers crops and pans.

A half turn negates the odd orders and keeps the even ones. With E and O the products over each,
|E| + |O| is therefore the best of an angle, its opposite and their negatives, for half the work.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing import modes
from glyphstudio.compute.hashing.poses import Poses, evidence, overlap
from glyphstudio.progress import batches

_THRESHOLD, _SMOOTH_THRESHOLD = 4.0, 7.8
"""The evidence that earns refinement, for a query with none and with all of its energy in the
broad modes. Smooth pictures agree by chance more often, so they must show more."""
_ANGLES = np.arange(24) * np.pi / 24
_SCALES = np.exp([-0.33, -0.22, -0.11, 0, 0.11, 0.22, 0.33])
_SPACING = 0.105
"""Between neighbouring shifts of the grid, in radii of the disc."""
_NOISE = 0.01
"""The share of a value's variance that the sweep takes for error. See `poses.overlap`."""
_SHIFTED_COUNT = 70
"""Shifted poses are scored against the whole of the gallery's values, shared or not, which lowers
their cosines. This count, above the true one, puts their evidence on a par with the scaled."""
_REFINE_WITHIN = 1.0
"""Poses within this much evidence of a pair's best are refined too."""
_TILE = 1024
"""Pairs swept at once: their products stay in the processor's cache."""
_EVEN, _ODD = slice(None, modes.LENGTH // 2), slice(modes.LENGTH // 2, None)


@dataclass(frozen=True, eq=False)
class _Grid:
    poses: Poses
    """Before any turn: the scaled poses, then the nudged, then the upright."""
    turning: int
    """How many poses are tried at every angle."""
    to_shared: Floats
    """(poses, 64, 64): takes the query to the vector that is normalised."""
    from_shared: Floats
    """(scales, 64, 64): takes that on to a template, for the scaled poses."""
    terms: tuple[Ints, ...]
    weights: Floats
    """A scale's squared norm is Σ weight·g[i]·g[j], over terms (i, j) that share their order."""
    counts: Floats
    """(turning + 1,): the number of directions behind each row of scores."""


@cache
def _grid() -> _Grid:
    steps = np.arange(-5, 6)
    lattice = _SPACING * (steps[:, None] + steps * np.exp(1j * np.pi / 3)).ravel()
    extent = np.maximum(abs(lattice.real), abs(lattice.imag))
    nudged = [(1.0, shift) for shift in lattice[np.isclose(abs(lattice), _SPACING)]]
    upright = [(1.0, shift) for shift in lattice[(abs(lattice) > 1.5 * _SPACING) & (extent < 0.35)]]
    for scale in _SCALES[2], _SCALES[4]:
        upright += [(scale, shift) for shift in lattice[(extent > 0) & (extent < 0.27)]]
    shared = [overlap(scale, 0.0, _NOISE) for scale in _SCALES]
    metrics = np.array([each.of_gallery @ each.of_gallery.T for each in shared])
    metrics = np.triu(metrics) + np.triu(metrics, 1)
    terms = np.nonzero(abs(metrics).max(axis=0) > 1e-3)
    spin, shift = np.array([(scale, 0) for scale in _SCALES] + nudged + upright).T
    return _Grid(
        poses=Poses(spin, shift),
        turning=len(shared) + len(nudged),
        to_shared=np.array(
            [each.of_query for each in shared]
            + [modes.covariance(scale, shift) for scale, shift in nudged + upright]
        ),
        from_shared=np.array([each.of_gallery.T for each in shared]),
        terms=terms,
        weights=metrics[:, terms[0], terms[1]],
        counts=np.array(
            [each.count for each in shared] + [_SHIFTED_COUNT] * (len(nudged) + 1), np.float32
        ),
    )


def norms(gallery: Floats) -> Floats:
    """(G, rows): the length of the part of each item that a row of scores can see."""
    grid = _grid()
    squares = np.empty((len(gallery), len(grid.counts)), np.float32)
    squares[:, len(_SCALES) :] = np.vecdot(gallery, gallery)[:, None]
    for items in batches(len(gallery), _TILE):
        columns = gallery[items].T.copy()
        first, second = (columns[index] for index in grid.terms)
        squares[items, : len(_SCALES)] = (grid.weights @ (first * second)).T
    return np.sqrt(np.maximum(squares, 1e-3))


def thresholds(queries: Floats) -> Floats:
    """(Q,): the evidence that earns refinement."""
    return _THRESHOLD + (_SMOOTH_THRESHOLD - _THRESHOLD) * modes.smoothness(queries)


class Templates:
    """What Q queries would look like in the gallery, in every pose of the grid."""

    def __init__(self, queries: Floats) -> None:
        grid = _grid()
        seen = queries @ grid.to_shared
        seen /= np.linalg.norm(seen, axis=2, keepdims=True) + 1e-12
        seen[: len(_SCALES)] = seen[: len(_SCALES)] @ grid.from_shared
        seen = np.ascontiguousarray(seen.transpose(1, 0, 2))
        turned = modes.turn(seen[:, : grid.turning, None], -_ANGLES)
        self._even = np.ascontiguousarray(turned[..., _EVEN])
        self._odd = np.ascontiguousarray(turned[..., _ODD])
        self._upright = np.ascontiguousarray(seen[:, grid.turning :])

    def scores(self, query: Ints, gallery: Floats, norms: Floats) -> Floats:
        """(rows, P): the best evidence of each turning pose, and last of all upright ones, for P
        pairs in order of their queries, given their (P, 64) gallery values and `norms`."""
        products = np.empty(norms.shape[::-1], np.float32)
        starts = np.union1d(np.flatnonzero(np.diff(query)) + 1, np.arange(0, len(query), _TILE))
        for start, stop in pairwise([*starts.tolist(), len(query)]):
            own, columns, out = query[start], gallery[start:stop].T, products[:, start:stop]
            both = _products(self._even[own], columns[_EVEN])
            both += _products(self._odd[own], columns[_ODD])
            both.max(axis=1, out=out[:-1])
            _products(self._upright[own], columns).max(axis=0, out=out[-1])
        return evidence(products / norms.T, _grid().counts[:, None])

    def poses(self, query: Ints, row: Ints, gallery: Floats) -> Poses:
        """The poses behind P scores, given their queries, rows and (P, 64) gallery values."""
        grid = _grid()
        pose, angle = row.copy(), np.zeros(len(row))
        upright = row == grid.turning
        fits = np.matvec(self._upright[query[upright]], gallery[upright])
        pose[upright] += abs(fits).argmax(axis=1)
        which, values = (query[~upright], row[~upright]), gallery[~upright]
        even = np.matvec(self._even[which], values[:, _EVEN])
        odd = np.matvec(self._odd[which], values[:, _ODD])
        angle[~upright] = abs(np.hstack([even + odd, even - odd])).argmax(axis=1) * _ANGLES[1]
        spin, shift = grid.poses.take(pose)
        return Poses(spin * np.exp(1j * angle), shift)


def _products(templates: Floats, columns: Floats) -> Floats:
    """(..., G): the absolute inner products, from a single call to BLAS."""
    flat = templates.reshape(-1, templates.shape[-1]) @ columns
    return np.abs(flat, out=flat).reshape(*templates.shape[:-1], -1)


def promising(scores: Floats, thresholds: Floats) -> tuple[Ints, ...]:
    """The row and the pair of each of (rows, P) scores that is worth refining."""
    return np.nonzero(scores >= np.maximum(scores.max(axis=0) - _REFINE_WITHIN, thresholds))

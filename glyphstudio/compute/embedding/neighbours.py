"""Nearest neighbours by matrix products: exact for most sets, and in linear time for large ones."""

from collections.abc import Callable, Iterable
from functools import partial
from math import isqrt

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.parallel import mapped
from glyphstudio.progress import Report, batches, silent, span, split_report

CANDIDATES = 16_000
"""How many points each point is compared with. Up to this many, the search is exact."""
CELL = 200
"""The mean number of points in a cell of a larger set."""
GROUP = 600
"""The most points that one task searches for."""
BLOCK = 1_500_000
"""Distances held at once: few enough to stay in the processor's cache."""

Mapper = Callable[[Callable[[slice], None], list[slice]], Iterable[None]]


def nearest(
    queries: Floats, points: Floats, count: int, report: Report = silent
) -> tuple[Ints, Floats]:
    """Exactly, the `count` of (N, D) `points` nearest to each of (Q, D) `queries`.

    Returns (Q, count) indices and squared distances, nearest first.
    """
    return _search(queries, points, count, partial(mapped, report=report))


def neighbours(points: Floats, count: int, report: Report = silent) -> tuple[Ints, Floats]:
    """For each of (N, D) `points`, the `count` nearest others, as `nearest` gives them.

    A large set is cut into cells by k-means, and each cell is searched against those around it.
    """
    groups, candidates_of = _cells(points, max(CANDIDATES, 8 * count), span(report, 0, 0.2))
    indices = np.empty((len(points), count), np.int32)
    distances = np.empty((len(points), count), np.float32)

    def search(members: Ints) -> None:
        candidates = candidates_of(members)
        found, squares = _search(points[members], points[candidates], count + 1, map)
        indices[members], distances[members] = drop_self(members, candidates[found], squares)

    mapped(search, groups, span(report, 0.2, 1))
    return indices, distances


def drop_self(rows: Ints, found: Ints, distances: Floats) -> tuple[Ints, Floats]:
    """Take each point out of its own list. Among copies it need not be first, or there at all."""
    keep = found != rows[:, None]
    keep[keep.all(axis=1), -1] = False
    return found[keep].reshape(len(rows), -1), distances[keep].reshape(len(rows), -1)


def _search(queries: Floats, points: Floats, count: int, each: Mapper) -> tuple[Ints, Floats]:
    """`nearest`, with `each` to go through the blocks of queries, in turn or on threads."""
    # |q − p|² − |q|² = (q, 1) · (−2p, |p|²), which is one product. Padding is out of reach.
    group = max(1, isqrt(len(points) // count // 2))
    targets = np.zeros((len(points) + -len(points) % group, points.shape[1] + 1), np.float32)
    targets[: len(points), :-1] = -2 * points
    targets[: len(points), -1] = _squares(points)
    targets[len(points) :, -1] = np.finfo(np.float32).max
    indices = np.empty((len(queries), count), np.int32)
    distances = np.empty((len(queries), count), np.float32)

    def search(rows: slice) -> None:
        block = queries[rows]
        scores = np.column_stack([block, np.ones(len(block))]).astype(np.float32) @ targets.T
        indices[rows], least = _smallest(scores, count, group)
        distances[rows] = least + _squares(block)[:, None]

    blocks = [*batches(len(queries), max(16, BLOCK // len(points)))]
    list(each(search, blocks))
    return indices, np.maximum(distances, 0, out=distances)


def _smallest(scores: Floats, count: int, group: int) -> tuple[Ints, Floats]:
    """The columns and values of each row's `count` smallest scores, in order.

    They all lie in the `count` groups of columns with the smallest minima, and a minimum costs a
    tenth of a partition.
    """
    rows, width = len(scores), scores.shape[1] // group
    best = scores.reshape(rows, group, width).min(axis=1).argpartition(count - 1)[:, :count]
    row_starts = np.arange(rows)[:, None] * scores.shape[1]
    places = ((row_starts + best)[:, None] + width * np.arange(group)[:, None]).reshape(rows, -1)
    places = np.take_along_axis(places, scores.take(places).argpartition(count - 1)[:, :count], 1)
    places = np.take_along_axis(places, scores.take(places).argsort(), 1)
    return places - row_starts, scores.take(places)


def _cells(
    points: Floats, budget: int, report: Report
) -> tuple[list[Ints], Callable[[Ints], Ints]]:
    """Groups of points, and a way to find about `budget` likely neighbours of a group."""
    everyone = np.arange(len(points))
    if len(points) <= budget:
        return _split(everyone), lambda members: everyone
    centres = _centres(points, len(points) // CELL, span(report, 0, 0.4))
    ranks = np.arange(min(24, len(centres)))
    close = nearest(points, centres, len(ranks), span(report, 0.4, 1))[0]
    sizes = np.bincount(close[:, 0], minlength=len(centres))
    cells = np.split(close[:, 0].argsort(kind="stable"), sizes.cumsum()[:-1])

    def candidates_of(members: Ints) -> Ints:
        # Members vote for the cells near them. Distance orders the cells with no vote.
        weights = np.tile(1 / (1 + ranks) ** 2, len(members))
        votes = np.bincount(close[members].ravel(), weights, len(centres))
        order = np.lexsort([_squares(centres - centres[close[members[0], 0]]), -votes])
        enough = sizes[order].cumsum().searchsorted(budget) + 1
        return np.concatenate([cells[cell] for cell in order[:enough]])[: 2 * budget]

    return [group for cell in cells for group in _split(cell)], candidates_of


def _split(members: Ints) -> list[Ints]:
    return [members[batch] for batch in batches(len(members), GROUP)]


def _centres(points: Floats, count: int, report: Report, rounds: int = 5) -> Floats:
    """A few rounds of k-means on a sample."""
    sample = points[np.random.default_rng(0).permutation(len(points))[: 40 * count]]
    centres = sample[:count].copy()
    for step in split_report(report, *[1] * rounds):
        cell = nearest(sample, centres, 1, step)[0][:, 0]
        np.add.at(centres, cell, sample)
        centres /= 1 + np.bincount(cell, minlength=count)[:, None]
    return centres


def _squares(points: Floats) -> Floats:
    return np.einsum("ij,ij->i", points, points)

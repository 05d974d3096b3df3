"""The evidence that two discs show the same picture, for every pair of two sets.

Every pair is swept over a grid of poses, and the promising ones are refined off the grid. A
pair's evidence depends on that pair alone, never on what else the sets hold.
"""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing import sweep
from glyphstudio.compute.hashing.poses import Poses, refine
from glyphstudio.progress import Report, batches, silent, span

_TILE = 1024
"""Pairs swept at once: their products stay in the processor's cache."""
_TILES_AT_ONCE = 4
"""Tiles laid out at once, for all the queries."""
_BATCH = 1024
"""Poses refined at once."""
_REFINE_AGAIN_ABOVE = 8.0
"""A pair with more evidence than this gets a second Gauss-Newton step."""


@dataclass(frozen=True, eq=False)
class Found:
    evidence: Floats
    """(Q, G): larger is closer."""
    poses: Poses
    """(Q,): each query's pose against its best gallery item, or NaN if none showed promise."""
    close: dict[tuple[int, int], tuple[complex, complex]] | None
    """If asked for: the spin and shift of each (query, item) that was worth a second step."""


def search(
    queries: Floats,
    gallery: Floats,
    noise: float,
    report: Report = silent,
    keep_close: bool = False,
) -> Found:
    """Compare (Q, 64) with (G, 64) float32 unit vectors. A zero vector has no evidence."""
    unknown = np.full((2, len(queries)), complex(np.nan, np.nan))
    found = Found(
        np.zeros((len(queries), len(gallery)), np.float32),
        Poses(*unknown),
        {} if keep_close else None,
    )
    refiner = _Refiner(queries, gallery, noise, found)
    together = min(max(_TILE // len(gallery), 1), 64)
    for items in batches(len(gallery), _TILE * _TILES_AT_ONCE):
        tiles = [sweep.Tile(gallery[items][t]) for t in batches(items.stop - items.start, _TILE)]
        step = span(report, items.start / len(gallery), items.stop / len(gallery))
        for rows in batches(len(queries), together, step):
            templates = sweep.Templates(queries[rows])
            scores = np.dstack([templates.scores(tile) for tile in tiles])
            found.evidence[rows, items] = np.minimum(scores.max(axis=1), templates.thresholds)
            query, row, item = sweep.promising(scores, templates.thresholds)
            item += items.start
            refiner.add(rows.start + query, item, templates.poses(query, row, gallery[item]))
    refiner.flush()
    return found


class _Refiner:
    """Gathers promising poses into batches, refines them, and writes them into `found`."""

    def __init__(self, queries: Floats, gallery: Floats, noise: float, found: Found) -> None:
        self._queries, self._gallery, self._noise, self._found = queries, gallery, noise, found
        self._waiting: list[tuple[Ints, Ints, Floats, Floats]] = []
        self._count = 0
        self._best = np.zeros(len(queries), np.float32)

    def add(self, query: Ints, item: Ints, poses: Poses) -> None:
        self._waiting.append((query, item, poses.spin, poses.shift))
        self._count += len(query)
        if self._count >= _BATCH:
            self.flush()

    def flush(self) -> None:
        if not self._count:
            return
        query, item, spin, shift = map(np.concatenate, zip(*self._waiting, strict=True))
        self._waiting, self._count = [], 0
        poses = self._step(query, item, Poses(spin, shift))
        again = np.flatnonzero(self._found.evidence[query, item] > _REFINE_AGAIN_ABOVE)
        if len(again):
            self._step(query[again], item[again], poses.take(again))

    def _step(self, query: Ints, item: Ints, start: Poses) -> Poses:
        evidence, poses = refine(self._queries[query], self._gallery[item], start, self._noise)
        evidence = evidence.astype(np.float32)
        np.maximum.at(self._found.evidence, (query, item), evidence)
        np.maximum.at(self._best, query, evidence)
        leads = evidence == self._best[query]
        self._found.poses.spin[query[leads]] = poses.spin[leads]
        self._found.poses.shift[query[leads]] = poses.shift[leads]
        if self._found.close is None:
            return poses
        kept = (evidence > _REFINE_AGAIN_ABOVE) & (evidence == self._found.evidence[query, item])
        for q, g, spin, shift in zip(
            *(a[kept].tolist() for a in (query, item, poses.spin, poses.shift)), strict=True
        ):
            self._found.close[q, g] = spin, shift
        return poses

"""The evidence that two discs show the same picture.

A pair is swept over a grid of poses, and the promising ones are refined off the grid. Its
evidence depends on that pair alone, never on what else the sets hold.
"""

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing import sweep
from glyphstudio.compute.hashing.poses import Poses, refine
from glyphstudio.progress import batches

_BATCH = 2048
"""Poses refined at once."""
_REFINE_AGAIN_ABOVE = 8.0
"""A pair with more evidence than this gets a second Gauss-Newton step."""


class Discs:
    """A gallery of (G, 64) float32 unit vectors. A zero vector has no evidence."""

    def __init__(self, values: Floats, noise: float) -> None:
        self._values, self._norms, self._noise = values, sweep.norms(values), noise

    def sweep(self, queries: Floats, query: Ints, item: Ints) -> Floats:
        """For P pairs in order of their queries: the best evidence on the grid."""
        templates = sweep.Templates(queries)
        return templates.scores(query, self._values[item], self._norms[item]).max(axis=0)

    def search(self, queries: Floats, query: Ints, item: Ints) -> tuple[Floats, Poses]:
        """For P pairs in order of their queries: the evidence, of which more is closer, and the
        pose, or NaN if none showed promise."""
        templates, gallery = sweep.Templates(queries), self._values[item]
        scores = templates.scores(query, gallery, self._norms[item])
        thresholds = sweep.thresholds(queries)[query]
        evidence = np.minimum(scores.max(axis=0), thresholds)
        best, refined = Poses(*np.full((2, len(query)), complex(np.nan))), np.zeros_like(evidence)

        def step(pairs: Ints, start: Poses) -> Poses:
            found, poses = refine(queries[query[pairs]], gallery[pairs], start, self._noise)
            np.maximum.at(refined, pairs, found := found.astype(np.float32))
            leads = found == refined[pairs]
            best.spin[pairs[leads]], best.shift[pairs[leads]] = poses.take(leads)
            return poses

        row, pair = sweep.promising(scores, thresholds)
        poses = Poses(*np.empty((2, len(pair)), complex))
        for part in batches(len(pair), _BATCH):
            start = templates.poses(query[pair[part]], row[part], gallery[pair[part]])
            poses.spin[part], poses.shift[part] = step(pair[part], start)
        again = np.flatnonzero(refined[pair] > _REFINE_AGAIN_ABOVE)
        for part in batches(len(again), _BATCH):
            step(pair[again[part]], poses.take(again[part]))
        return np.maximum(evidence, refined), best

"""Reading many glyphs at once, so that those read with confidence show how the rest are written.

No label is needed. First, what all the glyphs have in common against print is taken away. Then
each centre moves towards the glyphs that were read as it, though never for their own benefit.
"""

from collections.abc import Iterator

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.labels import sums_by_class
from glyphstudio.compute.recognition.classifiers import softmax
from glyphstudio.compute.recognition.printed import SHARPNESS
from glyphstudio.progress import Report, batches, silent, split_report

ROUNDS, ROWS_AT_ONCE = 4, 200
DRIFT_PRIOR, CENTRE_PRIOR = 20, 2
"""Print counts as so many glyphs: against the drift of them all, and in each centre."""
LEAST_READ = 3
"""A centre stays unless so many glyphs were read as it. One or two would only draw look-alikes."""


def read_together(
    vectors: Floats, centres: Floats, report: Report = silent
) -> Iterator[tuple[slice, Floats]]:
    """Batches of the rows of the embedder's `vectors`, and their probabilities among (C, D) unit
    `centres`. A blank gets zeros."""
    *steps, answering = split_report(report, *[1] * (ROUNDS + 1))
    inked = np.abs(vectors).max(axis=1, keepdims=True) > 0
    best, weights = np.zeros(len(vectors), int), np.zeros((len(vectors), 1), np.float32)

    def read(step: Report) -> Iterator[tuple[slice, Floats]]:
        pulls = weights * (np.bincount(best, inked[:, 0])[best, None] >= LEAST_READ) * vectors
        sums = CENTRE_PRIOR * centres + sums_by_class(pulls, best, len(centres))
        moved = (centres + unit_rows(sums)) / 2
        for rows in batches(len(vectors), ROWS_AT_ONCE, step):
            cosines, own = vectors[rows] @ moved.T, best[rows]
            without = (centres[own] + unit_rows(sums[own] - pulls[rows])) / 2
            cosines[np.arange(len(own)), own] = np.vecdot(vectors[rows], without)
            yield rows, softmax(SHARPNESS * cosines) * inked[rows]

    for done, step in enumerate(steps):
        for rows, chances in read(step):
            best[rows], weights[rows, 0] = chances.argmax(axis=1), chances.max(axis=1) ** 2
        if not done:
            rest = vectors - np.vecdot(vectors, centres[best])[:, None] * centres[best]
            vectors = (
                unit_rows(vectors - rest.sum(axis=0) / (int(inked.sum()) + DRIFT_PRIOR)) * inked
            )
            weights[:] = 0
    yield from read(answering)

"""Whether a glyph is any of the known characters, or a scribble or a letter of another script."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg import solve_triangular

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.recognition.survey import Survey, class_means
from glyphstudio.progress import Report, silent, tracked

REFUSED = 0.007
"""The share of held-out training glyphs that lie beyond the limit. Many of them would be misread,
so a smaller share of right answers is lost."""
FOLDS, MOST_HELD_OUT, LEAST_HELD_OUT = 5, 800, 50
"""The folds that set the limit, the glyphs measured in each, and the fewest in all that will do."""
LEAST_LIMIT = 0.22
"""About what real Urdu, Thai and digits need. A few neat writers would suggest less."""
WIDE_LIMIT = 0.6
"""What handwritten digits need when only a font is known. It serves wherever the samples cannot
show how far hands stray."""


@dataclass(frozen=True, eq=False)
class Novelty:
    samples: Floats
    """(M, D) shapes of training glyphs, in half precision."""
    mean: Floats
    whitening: Floats
    """(D, D). It shrinks the directions in which samples of one class differ."""
    centres: Floats
    """(C, D): the classes' whitened means, as unit vectors."""
    limit: float = WIDE_LIMIT

    def strangeness(self, shapes: Floats) -> Floats:
        """(N,): grows with the distance to the nearest sample, and the angle to the nearest class.

        Each of the two catches strangers that the other lets by.
        """
        to_sample = 1 - (shapes @ self._samples.T).max(axis=1)
        whitened = unit_rows((shapes - self.mean) @ self.whitening)
        return to_sample / np.sqrt((whitened @ self.centres.T).max(axis=1).clip(1e-3))

    def refuses(self, shapes: Floats, widely: bool) -> Bools:
        return self.strangeness(shapes) > max(self.limit, WIDE_LIMIT if widely else 0)

    @cached_property
    def _samples(self) -> Floats:
        return self.samples.astype(np.float32)


def learn_novelty(survey: Survey, writers: Ints | None, report: Report = silent) -> Novelty:
    """The limit comes from glyphs held out in turn: by writer, where there are several."""
    classes, shapes = survey.classes, survey.shapes
    if writers is not None and np.ptp(writers[survey.rows]):
        folds = np.unique(writers[survey.rows], return_inverse=True)[1] % FOLDS
    else:
        folds = np.argsort(np.argsort(classes, kind="stable")) % FOLDS
    held_out: list[float] = []
    for fold in tracked(range(FOLDS), report):
        known = folds != fold
        tested = np.flatnonzero(~known & np.isin(classes, classes[known]))[:MOST_HELD_OUT]
        if len(tested):
            held_out.extend(_fit(shapes[known], classes[known]).strangeness(shapes[tested]))
    novelty = _fit(shapes, classes)
    if len(held_out) < LEAST_HELD_OUT:
        return novelty
    limit = float(np.quantile(held_out, 1 - REFUSED, method="higher"))
    return replace(novelty, limit=max(limit, LEAST_LIMIT))


def _fit(shapes: Floats, classes: Ints) -> Novelty:
    mean, centres = shapes.mean(axis=0), class_means(shapes, classes)
    rest = shapes - centres[classes]
    within, identity = rest.T @ rest / len(rest), np.eye(len(mean), dtype=np.float32)
    root = np.linalg.cholesky(within + (np.trace(within) + 1e-3) / len(mean) * identity)
    whitening = solve_triangular(root, identity, lower=True).T
    whitened = unit_rows((centres[np.unique(classes)] - mean) @ whitening)
    return Novelty(shapes.astype(np.float16), mean, whitening, whitened)

"""Whether a glyph is any of the known characters, or a scribble or a letter of another script."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.linalg import solve_triangular

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.labels import class_means
from glyphstudio.compute.recognition.classifiers import Network, train_network
from glyphstudio.compute.recognition.decoys import Decoys, make_decoys
from glyphstudio.compute.recognition.survey import Survey
from glyphstudio.progress import Report, silent, tracked

Stray = Literal["as samples", "as fonts", "as hands"]
"""How far new glyphs may stray from the samples."""
REFUSED = 0.005
"""The share of held-out training glyphs that lie beyond the limit. Many of them would be misread,
so a smaller share of right answers is lost."""
FOLDS, MOST_HELD_OUT, LEAST_HELD_OUT = 3, 1400, 50
"""The folds that set the limit, the glyphs measured in each, and the fewest in all that will do."""
LEAST_LIMIT = 0.27
"""About what real Urdu, Thai and digits need in a thicker pen. Neat writers would suggest less."""
FONT_LIMIT, WIDE_LIMIT = 0.45, 1.2
"""What other fonts need when only a few are known, and what handwritten digits do. These serve
wherever the samples cannot show how far hands stray."""
QUARTILES, LEAST_TO_JUDGE = 3.5, 20
"""Between the two, the limit is so many times the upper quartile of the new glyphs, if there are
enough of them."""
JUDGE_WEIGHT = 0.125
"""The power of the judge's odds. From 0.1 to 0.2 did equally well on six sets of handwriting."""


@dataclass(frozen=True, eq=False)
class Novelty:
    samples: Floats
    """(M, D) shapes of training glyphs, in half precision."""
    mean: Floats
    whitening: Floats
    """(D, D). It shrinks the directions in which samples of one class differ."""
    centres: Floats
    """(C, D): the classes' whitened means, as unit vectors."""
    judge: Network
    """It tells the training glyphs (0) from decoys (1)."""
    limit: float | None = None
    """None if the samples were too few to set one."""

    def strangeness(self, shapes: Floats) -> Floats:
        """(N,): grows with the distance to the nearest sample, the angle to the nearest class, and
        the odds of a decoy. Each of the three catches strangers that the others let by.
        """
        to_sample = 1 - (shapes @ self._samples.T).max(axis=1)
        whitened = unit_rows((shapes - self.mean) @ self.whitening)
        to_class = (whitened @ self.centres.T).max(axis=1).clip(1e-3)
        known, decoy = self.judge.scores(shapes).T
        return to_sample / np.sqrt(to_class) * np.exp(JUDGE_WEIGHT * (decoy - known))

    def refuses(self, strangeness: Floats, stray: Stray) -> Bools:
        if self.limit and stray == "as samples":
            return strangeness > self.limit
        limit = FONT_LIMIT if stray == "as fonts" else WIDE_LIMIT
        if len(strangeness) >= LEAST_TO_JUDGE:
            limit = min(limit, QUARTILES * float(np.quantile(strangeness, 0.75)))
        return strangeness > max(limit, FONT_LIMIT, self.limit or 0)

    @cached_property
    def _samples(self) -> Floats:
        return self.samples.astype(np.float32)


def learn_novelty(
    images: Bytes, survey: Survey, writers: Ints | None, report: Report = silent
) -> Novelty:
    """The limit comes from glyphs held out in turn. Copies would suggest that hands never vary."""
    survey, random = survey.without_copies(), np.random.default_rng(0)
    decoys, folds = make_decoys(images, survey, random), _folds(survey, writers)
    held_out: list[float] = []
    for fold in tracked(range(FOLDS if len(folds) >= LEAST_HELD_OUT else 0), report):
        known = folds != fold
        tested = np.flatnonzero(~known & np.isin(survey.classes, survey.classes[known]))
        if len(tested):
            shapes = survey.shapes[tested[:MOST_HELD_OUT]]
            held_out.extend(_fit(survey, known, decoys, random).strangeness(shapes))
    novelty = _fit(survey, folds >= 0, decoys, random)
    if len(held_out) < LEAST_HELD_OUT:
        return novelty
    limit = float(np.quantile(held_out, 1 - REFUSED))
    return replace(novelty, limit=max(limit, LEAST_LIMIT))


def _folds(survey: Survey, writers: Ints | None) -> Ints:
    """By writer, or else in runs of each class's rows, since neighbours often share a writer."""
    if writers is not None and np.ptp(writers[survey.rows]):
        return np.unique(writers[survey.rows], return_inverse=True)[1] % FOLDS
    counts = np.bincount(survey.classes)
    firsts = (counts.cumsum() - counts)[survey.classes]
    places = np.lexsort((survey.rows, survey.classes)).argsort() - firsts
    return places * FOLDS // counts[survey.classes]


def _fit(survey: Survey, known: Bools, decoys: Decoys, random: np.random.Generator) -> Novelty:
    shapes, classes = survey.shapes[known], survey.classes[known]
    mean, centres = shapes.mean(axis=0), class_means(shapes, classes)
    rest = shapes - centres[classes]
    within, identity = rest.T @ rest / len(rest), np.eye(len(mean), dtype=np.float32)
    root = np.linalg.cholesky(within + (np.trace(within) + 1e-3) / len(mean) * identity)
    whitening = solve_triangular(root, identity, lower=True).T
    whitened = unit_rows((centres[np.unique(classes)] - mean) @ whitening)
    made = known[decoys.picked]
    ours, others = np.r_[shapes, decoys.distorted[made]], np.r_[decoys.doodles, decoys.turned[made]]
    is_decoy = np.repeat([0, 1], [len(ours), len(others)])
    judge = train_network(np.r_[ours, others], is_decoy, random, hidden=(64,), least_steps=50)
    return Novelty(shapes.astype(np.float16), mean, whitening, whitened, judge)

"""Twins: characters of one shape that differ in size or place, such as o and O.

Size and place decide only between twins, and only the training glyphs make two classes twins. So
crops that are tight, or loose at random, are read by their shapes alone.
"""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.recognition.survey import Survey, class_means
from glyphstudio.progress import Report, batches, silent

ALIKE, AKIN, FAR = 0.9, 0.8, 8
"""The least cosine between the mean shapes of twins; and the least where their frames are `FAR`
spreads apart, as those of a comma and an apostrophe are."""
LEAST_SPREAD = np.array([0.04, 0.025, 0.04], np.float32)
"""What a frame is taken to vary by even in print, from rounding to pixels and between fonts."""
APART, EVIDENCE = 2.5, 12
"""Twins' mean frames are this many spreads apart, and the chi-square of that gap is over this.
With three degrees of freedom, chance gives as much to one pair in 135."""
TAILS = 6
"""The degrees of freedom of Student's t, which a class's frames are taken to follow."""
USUAL_MISFIT, LONE_MISFIT = 3.5, 40
"""N glyphs that lie in their cells as the samples did have a median misfit, in squared spreads,
under USUAL + LONE / N."""
IN_STEP = 0.3
"""Failing that, their frames correlate with their classes' by more than this. Other fonts give 0.8
or more, and crops that are tight or loose at random about 0."""
SHAPE_WEIGHT = 0.5
"""The power of the shape's probabilities. Between twins they rest on little but the pen's width."""


@dataclass(frozen=True, eq=False)
class Twins:
    pairs: Ints
    """(P, 2) classes, in both orders."""
    frames: Floats
    """(C, 3): each class's mean."""
    spread: Floats
    """(3,): the standard deviations within a class."""

    def apply_to(self, best: Ints, frames: Floats) -> bool:
        """Whether glyphs, read by shape as `best`, were cropped as the samples were."""
        if not len(best):
            return True
        misfits = np.empty(len(best))
        for code in np.unique(best):
            own = best == code
            misfits[own] = self._squares(frames[own, None], self._rivals(code)).min(axis=1)
        seen, expected = ((f - f.mean(axis=0)) / self.spread for f in (frames, self.frames[best]))
        # Tight crops differ by rounding alone, which must not pass for a correlation.
        scale = np.linalg.norm(expected) * max(np.linalg.norm(seen), np.linalg.norm(expected))
        in_step = (seen * expected).sum() > IN_STEP * scale
        return bool(in_step or np.median(misfits) < USUAL_MISFIT + LONE_MISFIT / len(best))

    def settle(self, chances: Floats, frames: Floats) -> Floats:
        """(N, C) `chances`, with those of each likeliest class and its twins shared out anew."""
        chances = chances.copy()
        best = chances.argmax(axis=1)
        for row in np.flatnonzero(np.isin(best, self.pairs)):
            rivals = self._rivals(best[row])
            squares = self._squares(frames[row], rivals)
            if squares.min() < USUAL_MISFIT + LONE_MISFIT:
                odds = (chances[row, rivals] + 1e-4) ** SHAPE_WEIGHT
                odds *= (1 + squares / TAILS) ** (-(TAILS + 3) / 2)
                chances[row, rivals] = chances[row, rivals].sum() * odds / odds.sum()
        return chances

    def _rivals(self, code: int) -> Ints:
        return np.append(self.pairs[self.pairs[:, 0] == code, 1], code)

    def _squares(self, frames: Floats, classes: Ints) -> Floats:
        return (((frames - self.frames[classes]) / self.spread) ** 2).sum(axis=-1)


def find_twins(survey: Survey, report: Report = silent) -> Twins | None:
    counts = np.bincount(survey.classes)
    shapes = unit_rows(class_means(survey.shapes, survey.classes))
    frames = class_means(survey.frames, survey.classes)
    squares = ((survey.frames - frames[survey.classes]) ** 2).sum(axis=0)
    freedom = max(len(survey.classes) - np.count_nonzero(counts), 1)
    spread = np.maximum(np.sqrt(squares / freedom), LEAST_SPREAD)
    found = []
    for rows in batches(len(shapes), 200, report):
        cosines = shapes[rows] @ shapes.T
        one, other = np.nonzero(cosines > AKIN)
        least = np.where(cosines[one, other] > ALIKE, APART, FAR)
        one += rows.start
        gaps = (((frames[one] - frames[other]) / spread) ** 2).sum(axis=1)
        is_clear = (gaps > least**2) & (gaps > EVIDENCE * (1 / counts[one] + 1 / counts[other]))
        found.append(np.column_stack([one, other])[is_clear])
    pairs = np.concatenate(found)
    return Twins(pairs, frames, spread) if len(pairs) else None

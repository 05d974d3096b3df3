"""Twins: characters of one shape that differ in size or place, such as o and O.

Size and place decide only between twins, and only the training glyphs make two classes twins. So
crops that are tight, or loose at random, are read by their shapes alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.labels import class_means
from glyphstudio.compute.recognition.survey import Survey
from glyphstudio.progress import Report, batches, silent

ALIKE, AKIN, FAR = 0.9, 0.8, 8
"""The least cosine between the mean shapes of twins; and the least where their frames are `FAR`
spreads apart, as those of a comma and an apostrophe are."""
NEARER, CROWD = 0.25, 10
"""Among so many classes or more, twins also differ by less than this share of what most pairs do.
Otherwise Han characters, whose mean shapes are all alike, would be told apart by their sizes."""
MARK = np.log(0.35)
"""The size of a frame under which a glyph is a mark. Marks are akin whatever their shapes."""
LEAST_SPREAD = np.array([0.04, 0.025, 0.04], np.float32)
"""What a frame is taken to vary by even in print, from rounding to pixels and between fonts."""
APART, EVIDENCE = 2.5, 12
"""Twins' mean frames are this many spreads apart, and the chi-square of that gap is over this.
With three degrees of freedom, chance gives as much to one pair in 135."""
SAME = 0.99
"""Above this cosine shapes tell nothing, as for w and W in one font, so less evidence will do."""
SURE = 0.99
"""Frames that tell this share of two classes' samples apart need not beat their shapes."""
TAILS = 6
"""The degrees of freedom of Student's t, which a class's frames are taken to follow."""
USUAL_MISFIT, LONE_MISFIT = 3.5, 40
"""N glyphs that lie in their cells as the samples did have a median misfit, in squared spreads,
under USUAL + LONE / N."""
IN_STEP = 0.3
"""Failing that, their frames correlate with their classes' by more than this. Other fonts give 0.8
or more, and crops that are tight or loose at random about 0."""
TELLING = 12
"""Classes whose mean frames vary by this much, in summed squared spreads, show whether they do."""
DRIFT_PRIOR = 3
"""The drift of N glyphs is trusted by N / (N + this)."""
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

    def adapted(self, best: Ints, frames: Floats) -> "Twins | None":
        """For new glyphs, read by shape as `best`. None if they are cropped otherwise.

        Those without a twin show how much larger, lower or less steadily a font or a hand writes.
        """
        sure = ~np.isin(best, self.pairs)
        gaps = frames[sure] - self.frames[best[sure]] if sure.any() else np.zeros((1, 3))
        trust = len(gaps) / (len(gaps) + DRIFT_PRIOR)
        drift = np.median(gaps, axis=0)
        moved = replace(self, frames=self.frames + trust * drift)
        if not moved._apply_to(best, frames):
            return None
        return replace(moved, spread=np.maximum(self.spread, trust * gaps.std(axis=0)))

    def _apply_to(self, best: Ints, frames: Floats) -> bool:
        if not len(best) or self._in_step(best, frames):
            return True
        nearest = best.copy()
        for code in np.unique(best):
            own, rivals = best == code, self._rivals(code)
            nearest[own] = rivals[self._squares(frames[own, None], rivals).argmin(axis=1)]
        is_telling = (self._scatter(self.frames[nearest]) ** 2).sum() > TELLING
        if is_telling and not self._in_step(nearest, frames):
            return False
        misfit = np.median(self._squares(frames, nearest))
        return bool(misfit < USUAL_MISFIT + LONE_MISFIT / len(best))

    def settle(self, chances: Floats, frames: Floats) -> Floats:
        """(N, C) `chances`, with those of each likeliest class and its twins shared out anew."""
        settled = chances.copy()
        for row, among in self.rivalries(chances):
            rivals, shared = self.share_out(chances[row].argmax(), among, frames[row])
            settled[row, rivals] = shared
        return settled

    def rivalries(self, chances: Floats) -> Iterator[tuple[int, Floats]]:
        """Each row whose likeliest class has twins, with their chances and then its own."""
        best = chances.argmax(axis=1)
        for row in np.flatnonzero(np.isin(best, self.pairs)).tolist():
            yield row, chances[row, self._rivals(best[row])]

    def share_out(self, code: int | np.intp, among: Floats, frame: Floats) -> tuple[Ints, Floats]:
        """The classes of a rivalry, and their chances once the frame is weighed too."""
        rivals = self._rivals(int(code))
        squares = self._squares(frame, rivals)
        if squares.min() > USUAL_MISFIT + LONE_MISFIT:
            return rivals, among
        odds = (among + 1e-4) ** SHAPE_WEIGHT * (1 + squares / TAILS) ** (-(TAILS + 3) / 2)
        return rivals, among.sum() * odds / odds.sum()

    def do_better(self, survey: Survey, *pair: int) -> bool:
        """Whether frames tell the samples of two classes apart as well as their shapes do."""
        rows = np.flatnonzero(np.isin(survey.classes, pair))
        classes, cosines = survey.classes[rows], survey.shapes[rows] @ survey.shapes[rows].T
        np.fill_diagonal(cosines, -1)
        squares = self._squares(survey.frames[rows, None], np.array(pair))
        by_frame, by_shape = np.take(pair, squares.argmin(axis=1)), classes[cosines.argmax(axis=1)]
        return bool((by_frame == classes).mean() >= min((by_shape == classes).mean(), SURE))

    def _in_step(self, classes: Ints, frames: Floats) -> bool:
        seen, expected = self._scatter(frames), self._scatter(self.frames[classes])
        # Tight crops differ by rounding alone, which must not pass for a correlation.
        scale = np.linalg.norm(expected) * max(np.linalg.norm(seen), np.linalg.norm(expected))
        return bool((seen * expected).sum() > IN_STEP * scale)

    def _scatter(self, frames: Floats) -> Floats:
        return (frames - frames.mean(axis=0)) / self.spread

    def _rivals(self, code: int) -> Ints:
        return np.append(self.pairs[self.pairs[:, 0] == code, 1], code)

    def _squares(self, frames: Floats, classes: Ints) -> Floats:
        return (((frames - self.frames[classes]) / self.spread) ** 2).sum(axis=-1)


def find_twins(survey: Survey, classes: int, report: Report = silent) -> Twins | None:
    """The survey lacks any of the `classes` whose samples are all blank."""
    counts = np.bincount(survey.classes)
    shapes = unit_rows(class_means(survey.shapes, survey.classes))
    frames = class_means(survey.frames, survey.classes)
    squares = ((survey.frames - frames[survey.classes]) ** 2).sum(axis=0)
    freedom = max(len(survey.classes) - np.count_nonzero(counts), 1)
    spread = np.maximum(np.sqrt(squares / freedom), LEAST_SPREAD)
    found, is_mark = [], frames[:, 0] < MARK
    some = shapes[counts > 0][:200]
    usual = np.median(1 - some @ some.T) if len(some) >= CROWD else 1
    least_alike = max(ALIKE, 1 - NEARER * float(usual))
    for rows in batches(len(shapes), 200, report):
        cosines = shapes[rows] @ shapes.T
        one, other = np.nonzero((cosines > AKIN) | (is_mark[rows, None] & is_mark))
        likeness, one = cosines[one, other], one + rows.start
        least = np.where(likeness > least_alike, APART, FAR)
        gaps = (((frames[one] - frames[other]) / spread) ** 2).sum(axis=1)
        needed = EVIDENCE * (1 / counts[one] + 1 / counts[other]) * (likeness < SAME)
        is_clear = (gaps > least**2) & (gaps > needed)
        found.append(np.column_stack([one, other])[is_clear])
    alike = Twins(
        np.concatenate(found), np.pad(frames, ((0, classes - len(frames)), (0, 0))), spread
    )
    pairs = [(a, b) for a, b in alike.pairs.tolist() if a < b and alike.do_better(survey, a, b)]
    return replace(alike, pairs=np.r_[pairs, np.fliplr(pairs)]) if pairs else None

"""The shapes that recur in a set of glyphs, which tell a true cut from a merely cheap one.

好 is cut between 女 and 子 because both turn up elsewhere, as sides of other glyphs or as glyphs.
A cut costs its geometry + MEAN_WEIGHT * Σ share * d + MIN_WEIGHT * min d, where each side's d is
1 - its likeness to the nearest shape from another glyph.
"""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.cuts import Cuts
from glyphstudio.compute.dictionary.components.nearby import (
    CAREFUL_SHARE,
    NEAR_SHARE,
    compare,
    deduplicate,
    repeats,
)
from glyphstudio.compute.dictionary.components.shapes import LENGTH
from glyphstudio.progress import Report, silent, span, split_report

MEAN_WEIGHT, MIN_WEIGHT = 32.0, 26.0
"""Raising them favours familiar sides over a clean cut. They were tuned on half of the labelled
glyphs of `hanzi-components.npz`."""
MOST_DISTANCE = 0.45
"""Beyond this distance a shape is simply unknown."""
SAME_SHAPE = 0.925
"""Shapes whose dot product is above this are repeats of one shape."""
MOST_ENTRIES = 8
"""For one shape. With fewer, rare variants go missing, and more enclosures are cut wrongly."""
REPEAT_BONUS, GLYPH_BONUS = 0.016, 0.05
"""A shape counts as nearer by REPEAT_BONUS * log(repeats), and by GLYPH_BONUS if it is a glyph."""
TRUSTED_DISTANCE, LEAST_TRUST = 0.06, 0.3
"""If even the best cut's sides are farther from the lexicon than this, as in a strange font, both
weights shrink in proportion, down to LEAST_TRUST of their size."""
SHORTLIST, SHORTLIST_MARGIN = 4, 5.0
"""After the first round, a glyph keeps only its best few cuts, of those that cost within the margin
of the best. Cuts that are further behind do not catch up, so most glyphs are settled by then."""
NO_SHAPES = np.zeros((0, LENGTH + 1), np.float32)


@dataclass(frozen=True)
class Lexicon:
    entries: Floats
    """(L, LENGTH + 1): a shape, then how much nearer it counts."""
    sources: Ints
    """The glyph that each of the first entries came from, in order. The rest were known before."""

    def distance(
        self, shapes: Floats, glyphs: Ints, report: Report = silent, share: float = NEAR_SHARE
    ) -> Floats:
        """(m,): from each shape to the nearest entry that did not come from its own glyph."""
        nearest = np.empty(len(shapes), np.float32)
        sources = np.pad(
            self.sources, (0, len(self.entries) - len(self.sources)), constant_values=-1
        )

        def measure(rows: Ints, columns: Ints, likeness: Floats) -> None:
            pending = np.arange(len(rows))
            while len(pending):
                best = (likeness if len(pending) == len(rows) else likeness[pending]).argmax(1)
                nearest[rows[pending]] = found = likeness[pending, best]
                likeness[pending, best] = -1
                pending = pending[(sources[columns[best]] == glyphs[rows[pending]]) & (found > -1)]

        compare(shapes, self.entries, measure, report, share)
        return np.minimum(1 - nearest, MOST_DISTANCE)

    def cost_of(
        self,
        cuts: Cuts,
        glyphs: Ints,
        among: Bools,
        report: Report = silent,
        share: float = NEAR_SHARE,
    ) -> Floats:
        """(n, k): the cost of each cut `among` those of pieces of the (n,) glyphs."""
        sides = cuts.shapes[among].reshape(-1, LENGTH)
        owners = np.repeat(glyphs[np.nonzero(among)[0]], 2)
        distances = np.full((*among.shape, 2), MOST_DISTANCE, np.float32)
        distances[among] = self.distance(sides, owners, report, share).reshape(-1, 2)
        overall = (distances * cuts.shares).sum(2)
        best = np.maximum(overall.min(1, keepdims=True), TRUSTED_DISTANCE)
        trust = np.maximum(TRUSTED_DISTANCE / best, LEAST_TRUST)
        cost = cuts.cost + trust * (MEAN_WEIGHT * overall + MIN_WEIGHT * distances.min(2))
        return np.where(among, cost, np.inf)


def _collect(cuts: Cuts, cost: Floats, wholes: Floats, known: Floats, report: Report) -> Lexicon:
    """The glyphs and the sides of their cheapest cuts, with a few entries for a shape."""
    sides = cuts.shapes[np.arange(len(wholes)), cost.argmin(1)]
    shapes = np.concatenate([sides, wholes[:, None]], 1).reshape(-1, LENGTH)
    kept = deduplicate(shapes, SAME_SHAPE, MOST_ENTRIES, span(report, 0, 0.4))
    times = repeats(shapes[kept], shapes, SAME_SHAPE, span(report, 0.4, 1))
    nearer = REPEAT_BONUS * np.log(np.maximum(times, 1)) + GLYPH_BONUS * (kept % 3 == 2)
    entries = np.insert(shapes[kept], LENGTH, nearer, axis=1)
    return Lexicon(np.concatenate([entries, known]), kept // 3)


def build_lexicon(
    cuts: Cuts, wholes: Floats, known: Floats, report: Report
) -> tuple[Lexicon, Floats]:
    """The lexicon of n glyphs, and the (n, k) cost of their cuts by it.

    It alternates: collect the sides of each glyph's best cut, then choose the cuts again. So a
    set in a new font adds its own shapes, beside the `known` entries of an earlier lexicon.
    """
    first, rough, second, careful, last = split_report(report, 1, 3, 1, 2, 1)
    glyphs, among = np.arange(len(wholes)), np.isfinite(cuts.cost)
    cost = _collect(cuts, cuts.cost, wholes, known, first).cost_of(cuts, glyphs, among, rough)
    among &= cost <= np.sort(cost, axis=1)[:, SHORTLIST - 1, None]
    among &= cost <= cost.min(1, keepdims=True) + SHORTLIST_MARGIN
    is_open = among.sum(1, keepdims=True) > 1
    lexicon = _collect(cuts, cost, wholes, known, second)
    again = lexicon.cost_of(cuts, glyphs, among & is_open, careful, CAREFUL_SHARE)
    cost = np.where(is_open, again, cost)
    return _collect(cuts, cost, wholes, known, last), cost

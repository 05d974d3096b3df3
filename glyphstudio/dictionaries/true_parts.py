"""Known characters, in any face or hand, cut into the components that the table gives them.

The cuts are proposed from the pixels, as for any glyph. Of those, the one is taken whose sides
look most like the two components that should be there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.dictionary.components.cuts import first_side, propose
from glyphstudio.compute.dictionary.components.mending import mend
from glyphstudio.compute.parallel import thread_batch
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.known_shapes import (
    CUT_LAYOUTS,
    KnownShapes,
    known_shapes,
    role_of,
)
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.ids import Ids, Split
from glyphstudio.progress import Report, batches, silent, span, tracked

PROPOSALS = 16
GEOMETRY_WEIGHT = 0.03
"""The price of a cut's path through ink, against the distance of its sides from their components.
Chosen on half of `hanzi-components.npz`, where a third or twice of it does nearly as well."""
UNKNOWN_DISTANCE = 0.3
"""How far any shape counts as being from a component that was never seen."""
MENDING_DOUBT = 0.19
"""A cut with a side in more doubt is searched for again, at ten times the cost."""
MOST_DOUBT = 0.6
"""A cut with a side in more doubt than this is not made. In a Kai face that is one in a hundred."""


@dataclass(frozen=True, eq=False)
class Part:
    name: Ids
    ink: Bools
    """(H, W), in the glyph's cell."""
    doubt: float
    """How unlike its component the ink looks: about 0.3 if it is right, and 1 for a stranger."""
    sides: tuple["Part", ...] = ()
    """Those of `split_of(name)`, or none if it is whole or cannot be cut cleanly."""

    def walk(self) -> Iterator["Part"]:
        """Itself, and then all that is below it."""
        yield self
        for side in self.sides:
            yield from side.walk()


@one_blas_thread()
def true_parts(
    ink: Bools,
    characters: Sequence[Ids],
    *,
    depth: int = 3,
    known: KnownShapes | None = None,
    most_doubt: float = MOST_DOUBT,
    mending_doubt: float = MENDING_DOUBT,
    report: Report = silent,
) -> list[Part]:
    """A tree, of up to `depth` levels of cuts, for each of (N, H, W) glyphs.

    A cut in more than `mending_doubt` is searched for again. With none searched it is several times
    faster, and about one cut in a hundred is worse.
    """
    trees: list[Part] = []
    for batch in batches(len(ink), thread_batch(ink.shape), report):
        step = span(report, batch.start / len(ink), batch.start / len(ink))
        cutter = _Cutter(known, most_doubt, mending_doubt, step)
        wholes = [Part(*glyph, 0) for glyph in zip(characters[batch], ink[batch], strict=True)]
        trees += cutter.grow(wholes, depth)
    return trees


@dataclass(frozen=True)
class _Cutter:
    known: KnownShapes | None
    most_doubt: float
    mending_doubt: float
    report: Report

    def grow(self, parts: list[Part], depth: int) -> list[Part]:
        splits = {
            row: split
            for row, part in enumerate(parts)
            if (split := split_of(part.name)) and split.layout in CUT_LAYOUTS and part.ink.any()
        }
        if not (depth and splits):
            return parts
        sides, doubts = self.cut(np.stack([parts[row].ink for row in splits]), [*splits.values()])
        made = {
            row: [Part(name, sides[n, s], float(doubts[n, s])) for s, name in enumerate(split[1:])]
            for n, (row, split) in enumerate(splits.items())
            if doubts[n].max() <= self.most_doubt
        }
        below = iter(self.grow([side for pair in made.values() for side in pair], depth - 1))
        return [
            Part(part.name, part.ink, part.doubt, (next(below), next(below)))
            if row in made
            else part
            for row, part in enumerate(parts)
        ]

    def cut(self, pieces: Bools, splits: list[Split]) -> tuple[Bools, Floats]:
        """The (n, 2, H, W) sides of (n, H, W) pieces, and the (n, 2) doubt in each."""
        forms = [(split[1 + n], role_of(split.layout, n)) for split in splits for n in (0, 1)]
        known = self.known or known_shapes()
        expected = known.expect(forms).reshape(len(pieces), 1, 2, -1)

        def doubt(expected: Floats, shapes: Floats) -> Floats:
            likeness = (known.rough.of(shapes) * expected).sum(-1)
            return np.where(expected.any(-1), 1 - likeness, UNKNOWN_DISTANCE)

        self.report(0)
        cuts = propose(pieces, PROPOSALS)
        doubts = doubt(expected, cuts.shapes)
        best = np.arange(len(pieces)), (doubts.sum(2) + GEOMETRY_WEIGHT * cuts.cost).argmin(1)
        first, doubts = first_side(pieces, cuts.regions[best]), doubts[best]
        real = np.isfinite(cuts.cost[best]) & first.any((1, 2)) & (first != pieces).any((1, 2))
        if len(rows := np.flatnonzero(real & (doubts.max(1) > self.mending_doubt))):
            mended = mend(pieces[rows], first[rows], [partial(doubt, expected[n]) for n in rows])
            for row in tracked(rows, self.report):
                first[row], doubts[row] = next(mended)
        return np.stack([first, pieces ^ first], 1), np.where(real[:, None], doubts, np.inf)

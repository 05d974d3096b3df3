"""Each glyph as a tree of cuts. A parse is one way to prune that tree to four parts or fewer.

Every glyph has the same slots: slot 0 is the glyph, and the sides of slot i are 2i + 1 and 2i + 2.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.cuts import Cuts, first_side, propose
from glyphstudio.compute.dictionary.components.lexicon import Lexicon, build_lexicon
from glyphstudio.compute.dictionary.components.shapes import LENGTH, describe_all
from glyphstudio.compute.parallel import on_threads, thread_batch
from glyphstudio.compute.pixels import flatten
from glyphstudio.progress import Report, split_report

MOST_PARTS = 4
SLOTS = 2**MOST_PARTS - 1
PROPOSALS, INNER_PROPOSALS = 12, 6
"""The cuts considered for a glyph, and for a piece of one."""
SMALL_SHARE = 0.35
"""A piece with this share of its glyph's ink needs no more cuts."""
BRISK, USUAL, THOROUGH, FULL = (0.065, 0.13), (0.0, 0.0), (-0.07, 0.065), (-1.0, 0.0)
"""Nor does a side, or a side of a side, that is this near to the lexicon. Below zero, a shape must
also be common there, so rare ones are cut into the common parts that scarce atoms can draw."""
CUT_PRICE, GEOMETRY_PRICE = 0.18, 0.012
"""What a parse pays for each cut, and for each unit of the cut's geometric cost. Higher prices give
fewer parts. For scale, a glyph that matches no atom at all costs 1."""
FREE_CUT_DISCOUNT = 0.14
"""Off each inner cut, where levels mark a compound however it is stacked."""
FIRST_CUT_COSTS, UNCUT_PRICES = (2.0, 4.5), (1.3, 0.42)
"""The price of leaving a glyph whole, interpolated by the geometric cost of its first cut: 好 cuts
cleanly and never stays whole, while 木 may."""
SMALL_PART_PRICE = 0.12
"""The price of -log(each part's share of the ink), when three parts or more are demanded."""
IMPOSSIBLE_PRICE = 1e3
MOST_PROPOSED = 224
"""The pieces in one batch."""


def _prunings(slot: int) -> list[list[int]]:
    """The parts, in writing order, of each way to prune a slot."""
    if 2 * slot + 1 >= SLOTS:
        return [[slot]]
    pairs = product(_prunings(2 * slot + 1), _prunings(2 * slot + 2))
    return [[slot], *(first + last for first, last in pairs if len(first + last) <= MOST_PARTS)]


def _above(slot: int) -> list[int]:
    return [(slot - 1) // 2, *_above((slot - 1) // 2)] if slot else []


_PARSES = _prunings(0)
PARSES = np.array([parts + [-1] * (MOST_PARTS - len(parts)) for parts in _PARSES])
"""(P, MOST_PARTS): the slots of each parse's parts, then -1."""
LEAVES = np.array([np.isin(np.arange(SLOTS), parts) for parts in _PARSES])
_FORKS = np.array(
    [np.isin(np.arange(SLOTS), [up for part in parts for up in _above(part)]) for parts in _PARSES]
)


@dataclass(frozen=True)
class Forest:
    """M pieces of N glyphs. The first N are the glyphs."""

    shape: tuple[int, ...]
    """H and W."""
    slots: Ints
    """(N, SLOTS): the piece in each slot, or -1."""
    cut_costs: Floats
    """(N, SLOTS): the geometric cost of each slot's cut."""
    packed: Bytes
    """(M, H * W / 8): each piece's ink."""
    shapes: Floats
    """(M, LENGTH)."""

    @cached_property
    def glyph(self) -> Ints:
        """(M,): whose piece each is."""
        filled = self.slots >= 0
        return np.nonzero(filled)[0][np.argsort(self.slots[filled])]

    @cached_property
    def slot(self) -> Ints:
        """(M,): where each is in its glyph's tree."""
        filled = self.slots >= 0
        return np.nonzero(filled)[1][np.argsort(self.slots[filled])]

    @cached_property
    def share(self) -> Floats:
        """(M,): of its glyph's ink."""
        areas = np.bitwise_count(self.packed).sum(1, dtype=np.uint32).astype(np.float32)
        return areas / areas[self.glyph]

    def ink(self, pieces: Ints) -> Bools:
        bits = np.unpackbits(self.packed[pieces], axis=1, count=self.shape[0] * self.shape[1])
        return bits.view(np.bool_).reshape(len(pieces), *self.shape)

    def parts(self, parses: Ints) -> Ints:
        """The pieces that each glyph's parse makes its parts, glyph by glyph."""
        slots = PARSES[parses]
        return np.take_along_axis(self.slots, slots, 1)[slots >= 0]

    def propose(self, pieces: Ints, count: int, report: Report) -> Cuts:
        cuts = Cuts.blank(len(pieces), count)

        def work(batch: slice) -> None:
            cuts[batch] = propose(self.ink(pieces[batch]), count)

        # Cuts are sought on a small grid, so larger batches still fit in the cache.
        size = min(4 * thread_batch(self.shape), MOST_PROPOSED)
        on_threads(work, len(pieces), size, report)
        return cuts

    def split(self, glyph: Ints, slot: Ints, cuts: Cuts, report: Report) -> Self:
        """With the given slots cut, each by its one cut."""
        pieces = self.slots[glyph, slot]
        sides = np.empty((len(pieces), 2, self.packed.shape[1]), np.uint8)

        def cut(batch: slice) -> None:
            sides[batch, 0] = flatten(first_side(self.ink(pieces[batch]), cuts.regions[batch]))

        on_threads(cut, len(pieces), 2 * thread_batch(self.shape), report)
        sides[:, 1] = self.packed[pieces] ^ sides[:, 0]
        real = np.isfinite(cuts.cost) & sides[:, 0].any(1) & sides[:, 1].any(1)
        glyph, slot = glyph[real], slot[real]
        slots, cut_costs = self.slots.copy(), self.cut_costs.copy()
        added = len(self.packed) + np.arange(2 * len(glyph)).reshape(-1, 2)
        slots[glyph[:, None], np.add.outer(2 * slot, [1, 2])] = added
        cut_costs[glyph, slot] = cuts.cost[real]
        packed = np.concatenate([self.packed, sides[real].reshape(-1, sides.shape[2])])
        shapes = np.concatenate([self.shapes, cuts.shapes[real].reshape(-1, LENGTH)])
        return type(self)(self.shape, slots, cut_costs, packed, shapes)

    def deepen(self, pieces: Ints, lexicon: Lexicon, report: Report) -> Self:
        """With the given pieces cut, each in the way that the lexicon likes best."""
        if not len(pieces):
            return self
        proposing, judging, splitting = split_report(report, 6, 2, 1)
        glyph, cuts = self.glyph[pieces], self.propose(pieces, INNER_PROPOSALS, proposing)
        cost = lexicon.cost_of(cuts, glyph, np.isfinite(cuts.cost), judging)
        return self.split(glyph, self.slot[pieces], cuts.cheapest(cost), splitting)


def grow(
    ink: Bools,
    known: Floats,
    fewest: int,
    most: int,
    report: Report,
    near: tuple[float, float] = USUAL,
) -> tuple[Forest, Lexicon]:
    """The trees of (N, H, W) glyphs, none blank, for parses of `fewest` to `most` parts.

    `known` is a lexicon's entries, to which the glyphs add their own.
    """
    slots = np.full((len(ink), SLOTS), -1)
    slots[:, 0] = glyphs = np.arange(len(ink))
    first, proposing, judging, *deeper = split_report(report, 1, 12, 12, *[2, 12, 5][: most - 1])
    wholes = describe_all(ink, first)
    forest = Forest(ink.shape[1:], slots, np.zeros(slots.shape, np.float32), flatten(ink), wholes)

    cuts = forest.propose(glyphs, PROPOSALS, proposing)
    lexicon, cost = build_lexicon(cuts, wholes, known, judging)
    if deeper:
        forest = forest.split(glyphs, np.zeros_like(glyphs), cuts.cheapest(cost), deeper[0])

    for depth, step in enumerate(deeper[1:], 1):
        sifting, cutting = split_report(step, 1, 11)
        pieces = forest.slots[:, 2**depth - 1 : 2 ** (depth + 1) - 1]
        pieces = pieces[pieces >= 0]
        if fewest <= 2:
            pieces = pieces[forest.share[pieces] > SMALL_SHARE]
            distance = lexicon.distance(forest.shapes[pieces], forest.glyph[pieces], sifting)
            pieces = pieces[distance > near[depth - 1]]
        forest = forest.deepen(pieces, lexicon, cutting)
    return forest, lexicon


class Parser:
    """What the parses of a forest cost: a price for each cut, plus Σ share * misfit over parts.

    A misfit runs from 0, for a piece that an atom matches, to 1. A parse with fewer than `fewest`
    parts is taken only for a glyph that cannot be cut into so many.
    """

    def __init__(self, forest: Forest, fewest: int, most: int, *, freely: bool = False) -> None:
        self.forest = forest
        sizes = LEAVES.sum(1)
        self._prices = (CUT_PRICE + GEOMETRY_PRICE * forest.cut_costs) @ _FORKS.T
        self._prices -= freely * FREE_CUT_DISCOUNT * np.maximum(sizes - 2, 0)
        self._prices[:, 0] += np.interp(forest.cut_costs[:, 0], FIRST_CUT_COSTS, UNCUT_PRICES)
        self._prices += 10 * np.maximum(fewest - sizes, 0)
        if fewest > 2:
            # Cuts that were asked for go to large, loose pieces: 湖 is 氵古月, with 氵 left whole.
            smallness = -np.log(forest.share[forest.slots]) @ LEAVES.T
            self._prices += SMALL_PART_PRICE * (smallness + forest.cut_costs @ _FORKS.T / 3)
        self._prices[((forest.slots < 0) @ LEAVES.T) | (sizes > most)] = IMPOSSIBLE_PRICE
        self._leaves = LEAVES.T.astype(np.float32)

    def totals(self, misfits: Floats, glyphs: Ints | slice = slice(None)) -> Floats:
        """(N, P): the cost of each parse, given (M,) misfits."""
        slots = self.forest.slots[glyphs]
        return self._prices[glyphs] + (misfits[slots] * self.forest.share[slots]) @ self._leaves

    def slack(self, misfits: Floats, glyphs: Ints | slice = slice(None)) -> tuple[Ints, Floats]:
        """The glyphs' pieces, and how much more than the best parse the best with each costs."""
        totals = self.totals(misfits, glyphs)
        totals -= totals.min(1, keepdims=True)
        slots = self.forest.slots[glyphs]
        glyph, slot = np.nonzero(slots >= 0)
        return slots[glyph, slot], np.where(LEAVES.T[slot], totals[glyph], IMPOSSIBLE_PRICE).min(1)

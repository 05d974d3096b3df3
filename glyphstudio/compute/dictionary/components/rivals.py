"""Whether a stack of cards is nearer to its own glyph than to any rival, in differing pixels."""

from itertools import chain

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.parallel import on_threads
from glyphstudio.compute.pixels import Words, area, flatten
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent

MOST_JUDGED = 4000
RIVALS_WATCHED = 32
SAMPLING = 2
"""Rivals are first compared on one word of pixels in so many."""


def packed(ink: Bools) -> Words:
    """(n, H * W / 64)."""
    flat = flatten(ink)
    return np.pad(flat, ((0, 0), (0, -flat.shape[1] % 8))).view(np.uint64)


def hamming(first: Words, second: Words) -> Floats:
    """The number of pixels that differ."""
    return area(first ^ second)


def all_distances(stacks: Words, others: Words) -> Floats:
    """(n, m): `hamming` of each pair. Only the bytes in which the stacks differ from each other are
    compared for them all."""
    varies = np.bitwise_or.reduce(stacks ^ stacks[0]).view(np.uint8) > 0
    varying = np.argsort(~varies, kind="stable")[: -(-np.count_nonzero(varies) // 8) * 8 or 8]
    own, theirs = (
        each.view(np.uint8).take(varying, 1).view(np.uint64) for each in (stacks, others)
    )
    some = hamming(own[:, None], theirs)
    return some - some[0] + hamming(stacks[0], others)


class LegibilityCheck:
    """(N, H, W) glyphs among their rivals, which include each other but not their own copies."""

    def __init__(self, ink: Bools, rivals: Bools | None) -> None:
        if rivals is not None and rivals.shape[1:] != ink.shape[1:]:
            raise UserError("Rival glyphs must be drawn at the same size as the glyphs.")
        self.own = packed(ink)
        pool = self.own if rivals is None else np.concatenate([self.own, packed(rivals)])
        first: dict[bytes, int] = {}
        places = [first.setdefault(row.tobytes(), len(first)) for row in pool]
        self._itself = places[: len(ink)]
        self.rivals = pool[np.unique(places, return_index=True)[1]]
        self._sampled = self.rivals[:, ::SAMPLING].T.copy()
        self._closest: dict[int, Ints] = {}

    def _least_distances(self, glyph: int, stack: Words) -> Floats:
        """From a stack to every rival over a sample of the pixels, which rules out most of them.
        The glyph itself is infinitely far."""
        differing = np.bitwise_count(self._sampled ^ stack[::SAMPLING, None])
        distances = differing.sum(0, np.min_scalar_type(64 * len(differing))).astype(np.float32)
        distances[self._itself[glyph]] = np.inf
        return distances

    def closest(self, glyph: int) -> Words:
        """A few rivals that are much like a glyph."""
        if glyph not in self._closest:
            order = np.argsort(self._least_distances(glyph, self.own[glyph]))
            self._closest[glyph] = order[: min(RIVALS_WATCHED, len(order) - 1)].copy()
        return self.rivals[self._closest[glyph]]

    def legible(self, glyphs: Ints, stacks: Words, report: Report = silent) -> Bools:
        def judge(batch: slice) -> list[bool]:
            return [*map(self._reads, glyphs[batch], stacks[batch])]

        return np.array([*chain(*on_threads(judge, len(glyphs), 64, report))], np.bool_)

    def _reads(self, glyph: int, stack: Words) -> bool:
        if not (error := hamming(self.own[glyph], stack)):
            return True
        near = self.rivals[self._least_distances(glyph, stack) <= error]
        return bool((hamming(near, stack) > error).all())


def legible(
    ink: Bools, stacks: Bools, rivals: Bools | None = None, report: Report = silent
) -> Bools:
    """(N,): whether each stack is nearer to its glyph than to any other, or to any rival."""
    return LegibilityCheck(ink, rivals).legible(np.arange(len(ink)), packed(stacks), report)


def legibility(ink: Bools, stacks: Bools, report: Report = silent) -> float:
    """The share of stacks that are `legible`: of MOST_JUDGED, evenly spaced, if there are more."""
    glyphs = np.linspace(0, len(ink) - 1, min(len(ink), MOST_JUDGED)).round().astype(np.intp)
    return float(LegibilityCheck(ink, None).legible(glyphs, packed(stacks)[glyphs], report).mean())

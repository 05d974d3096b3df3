"""Whether a stack of cards is nearer to its own glyph than to any rival, in differing pixels."""

from collections.abc import Iterable

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.pixels import Words, area, flatten
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent, tracked

MOST_JUDGED = 4000


def packed(ink: Bools) -> Words:
    """(n, H * W / 64)."""
    flat = flatten(ink)
    return np.pad(flat, ((0, 0), (0, -flat.shape[1] % 8))).view(np.uint64)


def hamming(first: Words, second: Words) -> Floats:
    """The number of pixels that differ."""
    return area(first ^ second)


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

    def distances(self, glyph: int, stack: Words) -> Floats:
        """From a glyph's stack to every rival. The glyph itself is infinitely far."""
        distances = hamming(self.rivals, stack)
        distances[self._itself[glyph]] = np.inf
        return distances

    def legible(self, glyphs: Ints, stacks: Iterable[Words], report: Report = silent) -> Bools:
        pairs = zip(tracked(glyphs, report), stacks, strict=True)
        verdicts = [hamming(self.own[n], s) < self.distances(n, s).min() for n, s in pairs]
        return np.array(verdicts, np.bool_)


def legible(
    ink: Bools, stacks: Bools, rivals: Bools | None = None, report: Report = silent
) -> Bools:
    """(N,): whether each stack is nearer to its glyph than to any other, or to any rival."""
    return LegibilityCheck(ink, rivals).legible(np.arange(len(ink)), packed(stacks), report)


def legibility(ink: Bools, stacks: Bools, report: Report = silent) -> float:
    """The share of stacks that are `legible`: of MOST_JUDGED, evenly spaced, if there are more."""
    glyphs = np.linspace(0, len(ink) - 1, min(len(ink), MOST_JUDGED)).round().astype(np.intp)
    return float(LegibilityCheck(ink, None).legible(glyphs, packed(stacks)[glyphs], report).mean())

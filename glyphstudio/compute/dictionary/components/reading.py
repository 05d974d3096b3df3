"""Whether a stack of cards reads as its glyph.

Two tests are needed. A stack must be nearer to its own glyph than to any rival, and its cards must
have the strokes of the glyph's parts, since a character that does not exist is nearest to something.
"""

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.fitting import SIDE, frame, try_on
from glyphstudio.compute.dictionary.frames import batch_size, batches, crop, flatten
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent

Words = NDArray[np.uint64]

STRAY = 0.42
"""A patch of 3 x 3 in which a fitted card differs by this much is a stroke missing or added."""
MOST_JUDGED = 4000


def words(ink: Bools) -> Words:
    """(n, H * W / 64)."""
    packed = flatten(ink)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


def apart(first: Words, second: Words) -> Floats:
    """The number of pixels that differ."""
    differing = np.bitwise_count(first ^ second).astype(np.float32)
    return differing @ np.ones(differing.shape[-1], np.float32)


class Judge:
    """(N, H, W) glyphs among their rivals, which include each other but not their own copies."""

    def __init__(self, ink: Bools, rivals: Bools | None) -> None:
        if rivals is not None and rivals.shape[1:] != ink.shape[1:]:
            raise UserError("Rival glyphs must be drawn at the same size as the glyphs.")
        self.own = words(ink)
        pool = self.own if rivals is None else np.concatenate([self.own, words(rivals)])
        first: dict[bytes, int] = {}
        places = [first.setdefault(row.tobytes(), len(first)) for row in pool]
        self._itself = places[: len(ink)]
        self.rivals = pool[np.unique(places, return_index=True)[1]]

    def distances(self, glyph: int, stack: Words) -> Floats:
        """From a glyph's stack to every rival. The glyph itself is infinitely far."""
        distances = apart(self.rivals, stack)
        distances[self._itself[glyph]] = np.inf
        return distances

    def legible(self, glyphs: Ints, stacks: Words, report: Report = silent) -> Bools:
        verdicts = np.empty(len(glyphs), np.bool_)
        for row, (glyph, stack) in enumerate(zip(glyphs, stacks, strict=True)):
            report(row / len(glyphs))
            verdicts[row] = apart(self.own[glyph], stack) < self.distances(glyph, stack).min()
        return verdicts


def legible(
    ink: Bools, stacks: Bools, rivals: Bools | None = None, report: Report = silent
) -> Bools:
    """(N,): whether each stack is nearer to its glyph than to any other, or to any rival."""
    return Judge(ink, rivals).legible(np.arange(len(ink)), words(stacks), report)


def legibility(
    ink: Bools, stacks: Bools, rivals: Bools | None = None, report: Report = silent
) -> float:
    """The share of stacks that are `legible`: of MOST_JUDGED, evenly spaced, if there are more."""
    glyphs = np.linspace(0, len(ink) - 1, min(len(ink), MOST_JUDGED)).round().astype(np.intp)
    return float(Judge(ink, rivals).legible(glyphs, words(stacks)[glyphs], report).mean())


def stray_ink(cards: Bools, pieces: Bools, report: Report = silent) -> Floats:
    """(n,): how far each card, fitted to its piece, is from it in the worst patch. See STRAY."""
    from scipy import ndimage

    worst = np.empty(len(cards), np.float32)
    for batch in batches(len(cards), batch_size(cards.shape), report):
        card, piece = (crop(ink[batch], frame(ink[batch]), SIDE) for ink in (cards, pieces))
        residue = try_on(card, piece, 5)[1]
        worst[batch] = np.abs(ndimage.uniform_filter(residue, (1, 3, 3))).max((1, 2))
    return worst

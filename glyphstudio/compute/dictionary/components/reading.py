"""Whether a stack of cards reads as its glyph.

Two tests are needed. A stack must be nearer to its own glyph than to any rival. Its cards must
also have the strokes of the glyph's parts, since even a character that does not exist is nearest
to something.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.fitting import SIDE, frame, try_on
from glyphstudio.compute.dictionary.components.shapes import describe
from glyphstudio.compute.dictionary.frames import crop, flatten
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent

Words = NDArray[np.uint64]

STRAY_LIMITS, STRAY_SPREAD = (0.33, 0.55), 2.2
"""Stray ink is a wrong stroke past STRAY_SPREAD times its median in the font, within limits."""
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

    def legible(self, glyphs: Ints, stacks: Iterable[Words], report: Report = silent) -> Bools:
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


def stray_ink(cards: Bools, parts: Bools, glyphs: Bools) -> Floats:
    """(n,): how unlike each card is to a part of a glyph, once it is bent to fit.

    It is the residue in the worst patch of 3 x 3, plus twice the distance between their shapes.
    Patches beside the glyph's other ink do not count, because a cut there may be a little off.
    """
    from scipy import ndimage

    box = frame(parts)
    _, residue = try_on(crop(cards, frame(cards), SIDE), crop(parts, box, SIDE), 5)
    residue *= crop(glyphs & ~parts, box, SIDE, blur=7) < 0.02
    worst = np.abs(ndimage.uniform_filter(residue, (1, 3, 3))).max((1, 2))
    return worst + 2 * (1 - (describe(cards) * describe(parts)).sum(1))


def stray_limit(strays: Floats) -> float:
    """The most stray ink that a card may have, given that of many cards, mostly right."""
    return float(np.clip(STRAY_SPREAD * np.median(strays) if len(strays) else 0, *STRAY_LIMITS))

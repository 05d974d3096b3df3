"""Whether two pieces of ink are the same component, stroke for stroke."""

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.dictionary.components.fitting import SIDE, fit_template, frame
from glyphstudio.compute.dictionary.components.shapes import describe
from glyphstudio.compute.pixels import crop

SAME_STRAY = 0.3
"""Stray ink under this means one component. Just over it lie both the variants of 女 and pairs such
as 未 and 末, which pixels cannot tell apart."""


def _framed(pieces: Bools) -> Floats:
    return crop(pieces, frame(pieces), SIDE)


def stray_ink(cards: Bools, parts: Bools, glyphs: Bools | None = None) -> Floats:
    """(n,): how unlike each of (n, H, W) cards is to a part, once it is bent to fit.

    It is the residue in the worst patch of 3 x 3, plus twice the distance between their shapes.
    Patches beside the other ink of the part's glyph do not count, as a cut may be a little off.
    """
    _, residue = fit_template(_framed(cards), _framed(parts), 5)
    if glyphs is not None:
        residue *= crop(glyphs & ~parts, frame(parts), SIDE, blur=7) < 0.02
    patches = np.pad(residue, ((0, 0), (1, 1), (1, 1)), "edge")
    for _ in ("down", "across"):
        patches = (patches[:, :-2] + patches[:, 1:-1] + patches[:, 2:]).mT / 3
    worst = np.abs(patches).max((1, 2))
    return worst + 2 * (1 - (describe(cards) * describe(parts)).sum(1))

"""Whether two pieces of ink are the same component, stroke for stroke."""

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.dictionary.components.fitting import SIDE, fit_template, frame
from glyphstudio.compute.dictionary.components.shapes import describe
from glyphstudio.compute.pixels import crop

SAME_STRAY, OTHER_STRAY = 0.3, 0.56
"""Stray ink under the first means one component, and over the second two. Between them lie both
the variants of 女, and pairs such as 未 and 末."""
GLYPHS_COMPARED = 4
MOST_ERROR = 0.1
"""A piece is like a glyph if their squared error is under this share of its ink."""
TIE_RATIO, CONTRAST_RATIO = 1.15, 1.5
"""Ratios of errors: within which two glyphs suit a piece alike, and past which pieces disagree."""


def _framed(pieces: Bools) -> Floats:
    return crop(pieces, frame(pieces), SIDE)


def stray_ink(cards: Bools, parts: Bools, glyphs: Bools | None = None) -> Floats:
    """(n,): how unlike each of (n, H, W) cards is to a part, once it is bent to fit.

    It is the residue in the worst patch of 3 x 3, plus twice the distance between their shapes.
    Patches beside the other ink of the part's glyph do not count, as a cut may be a little off.
    """
    from scipy import ndimage

    _, residue = fit_template(_framed(cards), _framed(parts), 5)
    if glyphs is not None:
        residue *= crop(glyphs & ~parts, frame(parts), SIDE, blur=7) < 0.02
    worst = np.abs(ndimage.uniform_filter(residue, (1, 3, 3))).max((1, 2))
    return worst + 2 * (1 - (describe(cards) * describe(parts)).sum(1))


def tells_apart(glyphs: Bools, shapes: Floats, first: Bools, second: Bools) -> bool:
    """Whether a font's glyphs, with their shapes, include one like each of two (H, W) pieces.

    The font has both 未 and 末, so that difference matters, but only one 女.
    """
    pair = np.stack([first, second])
    alike = np.argsort(-shapes @ describe(pair).sum(0))[:GLYPHS_COMPARED]
    templates = np.tile(_framed(glyphs[alike]), (2, 1, 1))
    targets = _framed(pair).repeat(len(alike), 0)
    _, residue = fit_template(templates, targets, 5)
    errors = ((residue**2).sum((1, 2)) / targets.sum((1, 2))).reshape(2, -1) + 1e-5
    if errors.min(1).max() > MOST_ERROR:
        return False
    suited = errors <= TIE_RATIO * errors.min(1, keepdims=True)
    leaning = errors[1] / errors[0]
    return bool(leaning[suited[0]].max() > CONTRAST_RATIO * leaning[suited[1]].min())

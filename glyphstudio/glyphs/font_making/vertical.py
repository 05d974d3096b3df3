"""The forms that some characters take in vertical text."""

import numpy as np

from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.font_making.characters import SMALL_KANA
from glyphstudio.glyphs.font_making.metrics import Letter

ASCENT = 0.88
"""The share of a character's square that is above the baseline."""
_MIDDLE = np.array([0.5, 0.5 - ASCENT])
_TURNED = "（）［］｛｝〈〉《》「」『』【】〔〕〖〗ー〜～—―…‥－＝＿"
_STOPS, _MARKS = "、。，．", "：；！？"


def vertical_form(character: str, letter: Letter) -> Letter | None:
    """Brackets and dashes turn with the line. Other marks and small kana move to its right side."""
    outline, advance = letter
    if advance < 0.9:
        return None
    if character in _TURNED:
        loops = ((loop - _MIDDLE) @ [[0, 1], [-1, 0]] + _MIDDLE for loop in outline.loops)
        return Letter(Outline(tuple(loops)), advance)
    if character in _STOPS + _MARKS:
        right, down = 2 * (_MIDDLE - outline.bounds.middle)
        is_in_a_corner = character in _STOPS and right > 0.2  # in Taiwan they are centred
        return Letter(outline.moved(right, down * is_in_a_corner), advance)
    return Letter(outline.moved(0.1, -0.12), advance) if character in SMALL_KANA else None

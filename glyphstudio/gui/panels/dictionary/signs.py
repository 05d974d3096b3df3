"""Components' names on screen, where a font may lack some of them."""

from PySide6.QtGui import QFontMetrics

from glyphstudio.glyphs.decomposition import spelled, split_of
from glyphstudio.glyphs.ids import UNKNOWN
from glyphstudio.gui.theme import glyph_font


def legible(text: str) -> str:
    """A sign that would show as a box is described by its sides, or else becomes ？."""
    metrics = QFontMetrics(glyph_font())

    def shown(sign: str) -> str:
        if metrics.inFontUcs4(ord(sign)):
            return sign
        return legible(spelled(split)) if (split := split_of(sign)) else UNKNOWN

    return "".join(map(shown, text))

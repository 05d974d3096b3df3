"""Text in any script, as marks. What a PDF's standard fonts can spell stays text, so that it can be
searched for. The rest is drawn from the bundled fonts' outlines."""

from dataclasses import replace
from functools import lru_cache
from typing import get_args

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.glyphset import Drawing, Language
from glyphstudio.glyphs.typeset import Paragraph, Typesetter
from glyphstudio.printing.contours import glyph_shapes
from glyphstudio.printing.page import SHARE_BEFORE, Align, Group, Mark, Shape, Text

_BOLD = 0.025
"""Ems by which bold strokes are thicker."""
_STAND_IN = "?"
"""For a character that no font has."""


def words(
    text: str,
    x: float,
    y: float,
    size: float,
    most_width: float,
    *,
    align: Align = "left",
    bold: bool = True,
    language: str = "",
) -> Mark:
    """One line with its baseline at y, and smaller than `size` if it would be too wide.
    `language` chooses between the Chinese and Japanese forms of a character."""
    width = width_of(text, bold=bold, language=language)
    size = min(size, most_width / max(width, 1))
    if _is_standard(text):
        return Text(text, x, y, size, align, bold)
    shapes = _drawn(text, bold, language)[0]
    marks = [Shape(s.polygons, s.x * size, s.y * size, s.scale * size) for s in shapes]
    return Group(marks, x - SHARE_BEFORE[align] * width * size, y)


def width_of(text: str, *, bold: bool = True, language: str = "") -> float:
    """In ems."""
    from reportlab.pdfbase.pdfmetrics import stringWidth

    if _is_standard(text):
        return float(stringWidth(text, "Helvetica-Bold" if bold else "Helvetica", 1))
    return _drawn(text, bold, language)[1]


def _is_standard(text: str) -> bool:
    return text.isprintable() and text.encode("cp1252", "ignore").decode("cp1252") == text


@lru_cache(maxsize=2048)
def _drawn(text: str, bold: bool, language: str) -> tuple[list[Shape], float]:
    """The shapes at a size of 1, and their width."""
    paragraphs = _paragraphs(" ".join(text.split()), bold, language)
    if not paragraphs:
        return [], 0
    line = paragraphs[0].line(0, len(paragraphs[0]))
    shapes = [
        replace(shape, x=letter.x + across - line.box.left, y=letter.y - up)
        for letter in line.letters
        for glyph, across, up in letter.run.glyphs
        for shape in glyph_shapes(letter.run.font, glyph)
    ]
    return shapes, line.width


def _paragraphs(text: str, bold: bool, language: str) -> list[Paragraph]:
    drawing = Drawing().replace(language=language if language in get_args(Language) else None)
    typesetter = Typesetter(drawing, "the text", bold=_BOLD * bold)
    try:
        return typesetter.paragraphs(text)
    except UserError:
        return typesetter.paragraphs("".join(map(_drawable, graphemes(text))))


@lru_cache(maxsize=2048)
def _drawable(character: str) -> str:
    try:
        Typesetter(Drawing(), "the text").paragraphs(character)
    except UserError:
        return _STAND_IN
    return character

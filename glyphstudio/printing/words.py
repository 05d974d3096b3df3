"""Text in any script, as marks. What a PDF's standard fonts can spell stays text, so that it can be
searched for. The rest is drawn from the bundled fonts' outlines."""

from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from icu4py.breakers import LineBreaker

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.glyphset import Drawing, Language
from glyphstudio.glyphs.shaping import Box, font_outline
from glyphstudio.glyphs.typeset import Paragraph, TextLine, Typesetter
from glyphstudio.printing.page import SHARE_BEFORE, Align, Curves, Group, Mark, Text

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
    shapes = _shapes(_line(text, bold, language), size)
    return Group(shapes, x - SHARE_BEFORE[align] * width * size, y)


def width_of(text: str, *, bold: bool = True, language: str = "") -> float:
    """In ems."""
    from reportlab.pdfbase.pdfmetrics import stringWidth

    if _is_standard(text):
        return float(stringWidth(text, "Helvetica-Bold" if bold else "Helvetica", 1))
    return _line(text, bold, language).width


@lru_cache(maxsize=256)
def wrapped(
    text: str, size: float, width: float, *, bold: bool = False, language: str = ""
) -> list[Mark]:
    """Lines of at most `width`, each with its baseline starting at (0, 0)."""
    if _is_standard(text):
        lines = _standard_lines(text, width / size, bold)
        return [words(line, 0, 0, size, width, bold=bold) for line in lines]
    return [
        Group(_shapes(line, size))
        for paragraph in _paragraphs(text, bold, language)
        for line in _shaped_lines(paragraph, width / size)
    ]


def _standard_lines(text: str, ems: float, bold: bool) -> list[str]:
    lines: list[str] = []
    for word in LineBreaker(text, "und"):
        if lines and width_of((lines[-1] + word).rstrip(), bold=bold) <= ems:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def _shaped_lines(paragraph: Paragraph, ems: float) -> Iterator[TextLine]:
    start = 0
    while start < len(paragraph):
        end = paragraph.line_end(start, ems) or paragraph.split(start, ems) or start + 1
        yield paragraph.line(start, end)
        start = end


def _is_standard(text: str) -> bool:
    return text.isprintable() and text.encode("cp1252", "ignore").decode("cp1252") == text


@lru_cache(maxsize=512)
def _line(text: str, bold: bool, language: str) -> TextLine:
    found = _paragraphs(" ".join(text.split()), bold, language)
    return found[0].line(0, len(found[0])) if found else TextLine([], Box(0, 0, 0, 0))


def _shapes(line: TextLine, size: float) -> list[Curves]:
    return [
        Curves(
            font_outline(c.run.font, glyph),
            (c.x + across - line.box.left) * size,
            (c.y - up) * size,
            size,
        )
        for c in line.letters
        for glyph, across, up in c.run.glyphs
    ]


def _paragraphs(text: str, bold: bool, language: str) -> list[Paragraph]:
    drawing = Drawing().replace(language=language if language in get_args(Language) else None)
    typesetter = Typesetter(drawing, "the text", bold=_BOLD * bold)
    text = text.encode(errors="replace").decode()  # a terminal can send half a character
    try:
        return typesetter.paragraphs(text)
    except UserError:
        drawable = (c if is_drawable(c) else _STAND_IN for c in graphemes(text))
        return typesetter.paragraphs("".join(drawable))


@lru_cache(maxsize=2048)
def is_drawable(character: str) -> bool:
    try:
        Typesetter(Drawing(), "the text").paragraphs(character)
    except UserError:
        return False
    return True

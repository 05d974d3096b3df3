"""Users' text in any script, as a mark."""

from dataclasses import replace
from functools import lru_cache

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.lettering import draw_page
from glyphstudio.glyphs.typeset import Typesetter
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import Group, Mark, Shape, Text

_EM = 64
"""Pixels at which text is traced."""


def words(text: str, x: float, y: float, size: float, most_width: float) -> Mark:
    """Bold, from (x, y) on its baseline, and smaller than `size` if it would be too wide. Text that
    a PDF's standard fonts can spell stays text, so that it can be searched for."""
    traced, width = _traced(text)
    size = min(size, most_width / max(1.1 * width, 1))
    if all(c <= "\xff" and c.isprintable() for c in text):
        return Text(text, x, y, size, bold=True)
    return Group([Shape(traced, 0, -1.5 * size, size / _EM)], x, y)


def width_of(text: str) -> float:
    """In ems."""
    return 1.1 * _traced(text)[1]


@lru_cache(maxsize=512)
def _traced(text: str) -> tuple[list[Floats], float]:
    paragraphs = Typesetter(Drawing(), f"the name {text}", bold=0.03).paragraphs(text)
    line = paragraphs[0].line(0, len(paragraphs[0]))
    letters = [
        replace(c, x=(c.x - line.box.left) * _EM, y=(c.y + 1.5) * _EM, em=_EM) for c in line.letters
    ]
    return outlines(draw_page(letters, (5 * _EM // 2, int(line.width * _EM) + 2))), line.width

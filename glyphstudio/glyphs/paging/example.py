"""A page to show before the user has opened any."""

import numpy as np

from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.paging.book import Book, read_page

_TEXT = (
    "道可道非常道名可名非常名 無名天地之始有名萬物之母 故常無欲以觀其妙 常有欲以觀其徼 "
    "此兩者同出而異名同謂之玄 玄之又玄眾妙之門 天下皆知美之為美斯惡已 皆知善之為善斯不善已"
)
"""The opening of the Daodejing."""
_SIZE, _PITCH, _LEADING = 56, 64, 88


def example_book() -> Book:
    lines = _TEXT.split()
    drawn = draw_characters(sorted({*"".join(lines)}), Drawing(size=_SIZE, language="zh-Hant"))
    ink = np.zeros(((max(map(len, lines)) + 2) * _PITCH, (len(lines) + 1) * _LEADING), np.uint8)
    for column, line in enumerate(reversed(lines)):
        for row, character in enumerate(line):
            top, left = (row + 1) * _PITCH, column * _LEADING + _SIZE
            ink[top : top + _SIZE, left : left + _SIZE] = drawn.images[
                drawn.labels.index(character)
            ]
    return Book((read_page(255 - ink, "Example", "0"),))

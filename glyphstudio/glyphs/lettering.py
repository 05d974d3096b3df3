"""A message fitted to pages of cells, and drawn with pixels that are whole blocks of them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from PIL import Image, ImageOps

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import INK_LEVEL
from glyphstudio.glyphs.shaping import union
from glyphstudio.glyphs.typeset import JOINED, Letter, Paragraph, TextLine
from glyphstudio.progress import Report, silent

_MARGIN = 0.025
"""Paper on each side of the text, as a share of the area's width."""
_LEADING = 0.14
"""Ems between the ink of one line and that of the next."""
_LINE_TOP = 0.7
"""Ems that a line takes above its baseline, however low its letters."""
_SMALLEST = 0.6
"""How far below its least size text may be set, on a slide that holds no larger letter."""


@dataclass(frozen=True)
class Area:
    """A page of cells, and the block of them that makes one pixel of the message."""

    rows: int
    columns: int
    block: tuple[int, int] = (1, 1)

    @property
    def pixels(self) -> tuple[int, int]:
        return self.rows // self.block[0], self.columns // self.block[1]

    def cells(self, pixels: Bools) -> Bools:
        return pixels.repeat(self.block[0], axis=-2).repeat(self.block[1], axis=-1)


@dataclass(frozen=True)
class Lettering:
    pages: list[list[Letter]]
    """Their positions and ems are in cells."""
    splits_words: bool
    is_cramped: bool
    """Some letter is little more than half of its least size."""


def fit_text(
    paragraphs: Sequence[Paragraph],
    area: Area,
    least: float,
    most: float,
    report: Report = silent,
    *,
    stretch: float = 1,
    smaller: Mapping[str, float] | None = None,
) -> Lettering:
    """Text on the fewest pages that hold it at `least` cells to the em, and then as large, up to
    `most`, as those pages allow. Lines are centred, and made up to `stretch` times as tall to fill
    their page: words run out of width long before they run out of height. `smaller` is the
    share of `least` that each script needs, so that a Latin word among Chinese can stay whole."""
    margin = _MARGIN * area.columns
    width, height = area.columns - 2 * margin, area.rows - 2 * margin
    words = [word for paragraph in paragraphs for word in paragraph.words() if word.letters]
    if not words:
        raise UserError("There is nothing to print: the text is blank.")
    letters = [letter for word in words for letter in word.letters]
    tallest = _height(TextLine([], union([word.box for word in words])))
    fits_letters = min(width / max(c.box.right - c.box.left for c in letters), height / tallest)
    if fits_letters < _SMALLEST * least:
        raise UserError(
            "A character large enough to read would not fit on the slide. "
            "Choose a smaller --cell, or a larger --slide."
        )
    fits_words = 0.999 * width / max(word.width for word in words)

    def paged(em: float) -> list[list[TextLine]]:
        pages: list[list[TextLine]] = []
        room = 0.0
        for line in (
            line for p in paragraphs for line in p.wrap(width / em, smaller) if line.letters
        ):
            report(0)
            if _height(line) > room or not pages:
                pages.append([])
                room = height / em
            pages[-1].append(line)
            room -= _height(line) + _LEADING
        return pages

    low, high = min(least, fits_letters), min(most, fits_letters, fits_words)
    pages = paged(low)
    while high - low > 0.01 * low:
        middle = (low + high) / 2
        if len(larger := paged(middle)) <= len(pages):
            low, pages = middle, larger
        else:
            high = middle
    placed = []
    for page in pages:
        report(0)
        placed.append(list(_placed(page, area, low, stretch)))
    lines = [line for page in pages for line in page]
    smallest = low * min(line.scale / line.least_scale(smaller) for line in lines)
    return Lettering(placed, any(line.splits_word for line in lines), smallest < 0.55 * least)


def _height(line: TextLine) -> float:
    return line.scale * (max(line.box.top, _LINE_TOP) - min(line.box.bottom, 0))


def _placed(lines: list[TextLine], area: Area, em: float, stretch: float) -> Iterator[Letter]:
    margins, ink = 2 * _MARGIN * area.columns, em * sum(map(_height, lines))
    tall = min(stretch, (area.rows - margins) / (ink + em * _LEADING * (len(lines) - 1)))
    spare = area.rows - tall * ink
    inside = spare - margins
    gap = min(inside / max(len(lines) - 1, 1), 2.5 * _LEADING * em)
    top = (spare - gap * (len(lines) - 1)) / 2
    for line in lines:
        own = em * line.scale
        left = (area.columns - own * (line.box.left + line.box.right)) / 2
        baseline = round(top + tall * own * max(line.box.top, _LINE_TOP))
        for letter in line.letters:
            x, y = left + own * letter.x, baseline + tall * own * letter.y
            moved = replace(letter, x=x, y=y, em=own, tall=tall)
            yield moved if letter.script in JOINED else _hinted(moved, area)
        top += tall * em * _height(line) + gap


def _hinted(letter: Letter, area: Area) -> Letter:
    """A letter moved by up to half a block, to where the most of its edges fall between blocks.
    Only square characters, which have no baseline to keep, move up or down."""
    down, across = area.block
    if down == across == 1:
        return letter
    ys = range(-(down // 2), down - down // 2) if letter.script == "Hani" else [0]
    moves = [
        replace(letter, x=letter.x + (x - across + 0.5) / 2, y=letter.y + y)
        for x, y in product(range(2 * across), ys)
    ]

    def crispness(moved: Letter) -> float:
        return float((_block_means(draw_letter(moved, area)[1], area.block) ** 2).sum())

    return max(moves, key=crispness)


def draw_letter(letter: Letter, area: Area) -> tuple[tuple[slice, slice], Bytes]:
    """The whole blocks of the area that a letter touches, and its coverage of their cells."""
    (down, across), box, em, tall = area.block, letter.box, letter.em, letter.tall
    top = max(math.floor((letter.y - em * tall * box.top) / down) * down, 0)
    left = max(math.floor((letter.x + em * box.left) / across) * across, 0)
    bottom = min(math.ceil((letter.y - em * tall * box.bottom) / down) * down, area.rows)
    right = min(math.ceil((letter.x + em * box.right) / across) * across, area.columns)
    ink = letter.run.draw(bottom - top, right - left, letter.x - left, letter.y - top, em, tall)
    return (slice(top, bottom), slice(left, right)), ink


def draw_page(letters: Sequence[Letter], area: Area) -> Bools:
    """Ink, with one pixel for each block."""
    page = np.zeros((area.rows, area.columns), np.uint8)
    for letter in letters:
        place, ink = draw_letter(letter, area)
        np.maximum(page[place], ink, out=page[place])
    return _block_means(page, area.block) >= INK_LEVEL


def _block_means(cells: Bytes, block: tuple[int, int]) -> Floats:
    down, across = block
    return cells.reshape(len(cells) // down, down, -1, across).mean(axis=(1, 3), dtype=np.float32)


def fit_picture(grey: Bytes, area: Area, halftone: bool | None = None) -> Bools:
    """Ink, with one pixel for each block: the dark of a picture, as large as fits, never squashed.
    Left to itself, it halftones a picture of which over a quarter is middle tones."""
    picture = ImageOps.autocontrast(Image.fromarray(grey))
    if halftone is None:
        halftone = sum(picture.histogram()[64:192]) > grey.size / 4
    scale = min(area.rows / grey.shape[0], area.columns / grey.shape[1])
    height, width = (
        max(round(s * scale / b), 1) for s, b in zip(grey.shape, area.block, strict=True)
    )
    small = picture.resize((width, height), Image.Resampling.BOX)
    dither = Image.Dither.FLOYDSTEINBERG if halftone else Image.Dither.NONE
    ink = np.zeros(area.pixels, np.bool_)
    top, left = (ink.shape[0] - height) // 2, (ink.shape[1] - width) // 2
    ink[top : top + height, left : left + width] = ~np.asarray(small.convert("1", dither=dither))
    if np.ptp(grey) < 16 or not ink.any():
        raise UserError("The picture has too little detail to show. Choose one with bolder shapes.")
    return ink

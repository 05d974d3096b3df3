"""A message fitted to pages of coarse pixels, as large as it can be, with its words whole."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.assets import message_font
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import INK_LEVEL, Drawing
from glyphstudio.glyphs.typeset import (
    EMOJI,
    JOINED,
    SQUARE,
    Letter,
    Paragraph,
    TextLine,
    Typesetter,
)
from glyphstudio.progress import Report, silent

Shape = tuple[int, int]
"""Of a page: its rows and columns of pixels."""

PIXEL_FONTS = [(6, 0), (8, 0), (8, 1), (10, 0), (10, 1), (12, 0), (12, 1)]
"""Each one's em, and the pixels added between its letters."""
_SIMPLE = {"Latn", "Cyrl", "Grek", "Hebr", "Zyyy"}
_SIMPLE_EM, _OTHER_EM = 14, 18
"""The least ems at which outlines with strokes of one pixel read well."""
_SQUEEZE = 0.6
"""How far below that a word may be set, to keep it whole."""
_TURN_BELOW = 0.61
"""If a word must shrink to less, the text is also tried sideways."""
_STEP = 1.07
"""From one size of outlines to the next."""
_STEM, _STROKE = 0.07, 1.4
"""A regular face's strokes in ems, and the pixels that one must span to stay unbroken."""
_LINE_TOP, _LEADING = 0.7, 0.14
"""Ems that a line takes above its baseline however low its letters, and between lines' ink."""
_HINTED_EM = 40
"""Below it, a letter is moved to where its edges are sharpest."""


@dataclass(frozen=True)
class Legibility:
    """What a kind of slide asks of its letters."""

    stroke: float = 1
    """The least width of a stroke, in pixels."""
    least_pixel_font: tuple[int, int] | None = None
    """The smallest of `PIXEL_FONTS` that reads well. With None, only outlines are used."""
    is_sharp: bool = False
    """Whether a pixel's light is centred, so that the finest pixel fonts can be read."""
    aspect: float = 1
    """A pixel's height over its width."""
    weight: float = 1
    """How much of the thickening that thin strokes need they get."""


@dataclass(frozen=True)
class Lettering:
    pages: list[list[Letter]]
    shape: Shape
    """Of a page as it is read."""
    is_sideways: bool
    """Whether it runs up the slide, since a word would not fit across."""
    splits_words: bool
    squeeze: float
    """The size of its smallest word, as a share of the least that reads well."""

    def draw(self, page: int) -> Bools:
        return self.onto_slide(draw_page(self.pages[page], self.shape))

    def onto_slide(self, pixels: Bools) -> Bools:
        return np.rot90(pixels, self.is_sideways, (-2, -1))


@dataclass(frozen=True, eq=False)
class _Size:
    """The text in one font at one size."""

    paragraphs: Sequence[Paragraph]
    em: float
    tall: float = 1
    is_pixels: bool = False

    def can_set(self, line: TextLine) -> bool:
        fonts = {letter.run.font.face.path for letter in line.letters}
        return not self.is_pixels or fonts <= {message_font(f"pixels-{self.em}")}


class _Line(NamedTuple):
    text: TextLine
    size: _Size
    splits_word: bool = False

    @property
    def above(self) -> int:
        return self._pixels(max(self.text.box.top, _LINE_TOP))

    @property
    def height(self) -> int:
        return self.above + self._pixels(max(-self.text.box.bottom, 0))

    @property
    def leading(self) -> int:
        return max(round(_LEADING * self.size.em * self.size.tall), 2)

    def _pixels(self, ems: float) -> int:
        return math.ceil(ems * self.size.em * self.size.tall - 0.01)


def fit_text(
    text: str,
    drawing: Drawing,
    shape: Shape,
    needs: Legibility,
    name: str = "the message",
    report: Report = silent,
) -> Lettering:
    """Text on the fewest pages that hold it legibly, and then as large as those pages allow. A word
    too wide for a line is set smaller, or the text turns sideways if that does it less harm. Only
    then is a word split. `name` is what errors call the text."""
    found: list[Lettering] = []
    turned = replace(needs, aspect=1 / needs.aspect)
    for page, own in [(shape, needs), ((shape[1], shape[0]), turned)]:
        smaller, usual = _sizes(text, drawing, page, own, name)
        if pages := _paged(usual[0], smaller, page, report):
            pages = _enlarged(pages, usual, page, report)
            splits = any(line.splits_word for lines in pages for line in lines)
            placed = [list(_placed(lines, page, report)) for lines in pages]
            squeeze = min(line.size.em for lines in pages for line in lines) / usual[0].em
            found.append(Lettering(placed, page, own is turned, splits, min(squeeze, 1)))
            if not splits and squeeze > _TURN_BELOW:
                break
    if not found:
        raise UserError(
            "A character large enough to read would not fit on the slide. "
            "Choose a smaller --tolerance, or a larger --slide."
        )
    return min(found, key=lambda text: (text.splits_words, text.splits_words or -text.squeeze))


def _sizes(
    text: str, drawing: Drawing, shape: Shape, needs: Legibility, name: str
) -> tuple[list[_Size], list[_Size]]:
    """The sizes that only a long word is set in, best first, and the others, smallest first."""
    plain = Typesetter(drawing, name).paragraphs(text)
    if not any(p.line(0, len(p)).letters for p in plain):
        raise UserError("There is nothing to print: the text is blank.")
    scripts = {script for paragraph in plain for script in paragraph.scripts}
    least = needs.stroke * (_SIMPLE_EM if scripts <= _SIMPLE else _OTHER_EM)
    bold = needs.weight * max(_STROKE * needs.stroke / least - _STEM, 0.01)
    shaped, width = Typesetter(drawing, name, bold=bold).paragraphs(text), needs.aspect**0.5
    steps = range(
        math.ceil(math.log(_SQUEEZE, _STEP)), int(math.log(max(shape) / least, _STEP)) + 2
    )
    outlines = [_Size(shaped, least * _STEP**n * width, 1 / needs.aspect) for n in steps]
    smaller, usual = outlines[: -steps.start][::-1], outlines[-steps.start :]
    if needs.least_pixel_font is None or drawing.font:
        return smaller, usual

    pixels = {}
    for em, gap in PIXEL_FONTS[not needs.is_sharp :]:
        typesetter = Typesetter(drawing, name, first=message_font(f"pixels-{em}"), spacing=gap / em)
        pixels[em, gap] = _Size(typesetter.paragraphs(text), em, is_pixels=True)
    # Square characters need the largest pixel font, which has only the forms of mainland China.
    has_square = needs.is_sharp and drawing.language in (None, "zh-Hans", "ko")
    whole = [
        size
        for font, size in pixels.items()
        if font >= needs.least_pixel_font
        and (not scripts & SQUARE or (has_square and size.em == 12))
        and all(size.can_set(p.line(0, len(p))) for p in size.paragraphs)
    ]
    below = [size for size in pixels.values() if size not in whole]
    if whole:
        usual = [*whole, *(size for size in usual if size.em >= _OTHER_EM * needs.stroke * width)]
        return below[::-1], usual
    return [*smaller, *reversed(below[:-2])], usual


def _lines(size: _Size, smaller: Sequence[_Size], shape: Shape) -> Iterator[_Line | None]:
    """None where not even one letter fits."""
    for number, paragraph in enumerate(size.paragraphs):
        start = 0
        while start < len(paragraph):
            line = None
            for own in (size, *smaller):
                text = own.paragraphs[number]
                end = text.line_end(start, (shape[1] + 0.01) / own.em)
                end = end and (end if own is size else text.word_end(start))
                if end and own.can_set(text.line(start, end)):
                    line = _Line(text.line(start, end), own)
                    if line.height <= shape[0]:
                        break
            else:
                end = paragraph.split(start, (shape[1] + 0.01) / size.em)
                line = _Line(paragraph.line(start, end), size, splits_word=True) if end else None
            if line is None or line.height > shape[0]:
                yield None
                return
            if line.text.letters:
                yield line
            start = end


def _paged(
    size: _Size, smaller: Sequence[_Size], shape: Shape, report: Report
) -> list[list[_Line]] | None:
    pages: list[list[_Line]] = []
    room = 0
    for line in _lines(size, smaller, shape):
        report(0)
        if line is None:
            return None
        if line.height > room:
            pages.append([])
            room = shape[0]
        pages[-1].append(line)
        room -= line.height + line.leading
    return pages


def _enlarged(
    pages: list[list[_Line]], sizes: Sequence[_Size], shape: Shape, report: Report
) -> list[list[_Line]]:
    """Larger letters also keep a margin, of a twentieth of their size."""

    def paged(size: _Size) -> list[list[_Line]] | None:
        margin = round(size.em / 10)
        larger = _paged(size, [], (shape[0] - margin, shape[1] - margin), report)
        is_whole = larger and not any(line.splits_word for lines in larger for line in lines)
        return larger if larger and is_whole and len(larger) <= len(pages) else None

    too_large = bisect_left(sizes, True, lo=1, key=lambda size: paged(size) is None)
    return (too_large > 1 and paged(sizes[too_large - 1])) or pages


def _placed(lines: list[_Line], shape: Shape, report: Report) -> Iterator[Letter]:
    """Lines are centred, with what room is spare between them, up to a point."""
    spare = shape[0] - sum(line.height for line in lines)
    least = min(line.leading for line in lines)
    gap = max(min(spare // (len(lines) + 1), 3 * least), least)
    top = (spare - gap * (len(lines) - 1)) // 2
    for line in lines:
        report(0)
        em, tall, box = line.size.em, line.size.tall, line.text.box
        left = (shape[1] - em * (box.left + box.right)) / 2
        left = math.floor(left + 0.01) if line.size.is_pixels else left
        for letter in line.text.letters:
            x, y = left + em * letter.x, top + line.above + tall * em * letter.y
            moved = replace(letter, x=x, y=y, em=em, tall=tall)
            is_free = not line.size.is_pixels and letter.script not in JOINED
            yield _hinted(moved, shape) if is_free and em < _HINTED_EM else moved
        top += line.height + gap


def _hinted(letter: Letter, shape: Shape) -> Letter:
    """A letter moved by under half a pixel, to where the most of its edges fall between pixels.
    Only square characters, which have no baseline to keep, move up or down."""
    nudges = (0, -0.25, 0.25, 0.45)
    ys = nudges if letter.script in {*SQUARE, EMOJI} else [0]
    moves = [replace(letter, x=letter.x + x, y=letter.y + y) for x, y in product(nudges, ys)]
    return max(moves, key=lambda moved: np.square(draw_letter(moved, shape)[1], dtype=int).sum())


def draw_letter(letter: Letter, shape: Shape) -> tuple[tuple[slice, slice], Bytes]:
    """The pixels of a page that a letter touches, and its coverage of them."""
    box, em, tall = letter.box, letter.em, letter.tall
    top = max(math.floor(letter.y - em * tall * box.top), 0)
    left = max(math.floor(letter.x + em * box.left), 0)
    bottom = min(math.ceil(letter.y - em * tall * box.bottom), shape[0])
    right = min(math.ceil(letter.x + em * box.right), shape[1])
    if bottom <= top or right <= left:
        return (slice(0, 0), slice(0, 0)), np.zeros((0, 0), np.uint8)
    ink = letter.run.draw(bottom - top, right - left, letter.x - left, letter.y - top, em, tall)
    return (slice(top, bottom), slice(left, right)), ink


def draw_page(letters: Sequence[Letter], shape: Shape) -> Bools:
    """Where letters meet within a pixel, as joined ones do, their coverage adds up."""
    page = np.zeros(shape, np.uint16)
    for letter in letters:
        place, ink = draw_letter(letter, shape)
        page[place] += ink
    return page >= INK_LEVEL

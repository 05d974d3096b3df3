"""The handout's pictures: a table of blocks, or a character in pieces."""

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.pieces import deal_pieces
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.printing.classroom.example import Example, Stack, stack_name, stacked
from glyphstudio.printing.classroom.flow import WIDTH
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import Align, Group, Line, Mark, Shape, Text, rectangle
from glyphstudio.printing.words import words
from glyphstudio.translation import Phrases

Figure = tuple[list[Mark], float]
"""Marks, and their height."""
_LABELS, _WIDEST_COLUMN, _BLOCK, _ROW = 26, 30, 9.5, 12
"""Millimetres: across the rows' labels and a column, and down a block and a row."""
_SQUARE = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])
_SAMPLE, _PIXELS = "吱", 160


def block_table(example: Example, slides: SlideSet, say: Phrases) -> Figure:
    """A row for each pixel, and a column for each slide and each stack."""

    def label(text: str, x: float, y: float, room: float, align: Align, bold: bool = True) -> Mark:
        return words(text, x, y, 3, room - 2, align=align, bold=bold, language=say.language)

    rows, sections = _pixels(example, say), _sections(example, say)
    pitch = min((WIDTH - _LABELS) / sum(len(stacks) for _, stacks in sections), _WIDEST_COLUMN)
    top = 16 if slides.rule else 12
    bottom, left = top + _ROW * len(rows), float(_LABELS)
    marks = [
        label(name, 0, top + _ROW * row + _BLOCK / 2 + 1, _LABELS, "left")
        for row, (name, _) in enumerate(rows)
    ]
    for title, stacks in sections:
        width = pitch * len(stacks)
        marks.append(Line([(left, 2), (left, bottom - 1)], grey=0.6))
        marks.append(label(title, left + width / 2, 5, width, "centre"))
        for stack in stacks:
            x = left + pitch / 2
            marks.append(label(stack_name(stack), x, 10, pitch, "centre", bold=False))
            if slides.rule and len(stack) == 1:
                marks.append(label(slides.name_of(stack[0]), x, 14, pitch, "centre", bold=False))
            marks += [
                _block(stacked(pixel, stack), x, top + _ROW * row, slides.band / slides.cell)
                for row, (_, pixel) in enumerate(rows)
            ]
            left += pitch
    return marks, bottom


def _pixels(example: Example, say: Phrases) -> list[tuple[str, Bools]]:
    rows = [
        (name, example.pixel(lit, shuffle))
        for shuffle in range(2)
        for name, lit in [(say("Light pixel"), True), (say("Dark pixel"), False)]
    ]
    unlucky = example.pixel(False, same_lot=True)
    return rows + [(say("Stray light"), unlucky)] * (not stacked(unlucky, example.enough[0]).all())


def _sections(example: Example, say: Phrases) -> list[tuple[str, list[Stack]]]:
    return [
        (say("Each slide alone"), [(slide,) for slide in example.slides]),
        *[(say("Too few"), [example.too_few])] * (len(example.too_few) > 1),
        (say("Enough"), example.enough),
    ]


def _block(toner: Bools, middle: float, top: float, band: float) -> Group:
    """`band` is in cells. Grey lines part the cells, so that black ones can be counted too."""
    down, across = toner.shape
    side = _BLOCK / down
    grid = [[(0, side * n), (side * across, side * n)] for n in range(down + 1)]
    grid += [[(side * n, 0), (side * n, _BLOCK)] for n in range(across + 1)]
    window = band + (1 - 2 * band) * _SQUARE
    windows = [window + cell for cell in np.argwhere(~toner)[:, ::-1]]
    cells = Shape([_SQUARE * (across, down), *windows], scale=side)
    lines = [Line(ends, 0.15, grey=0.6) for ends in grid]
    return Group([cells, *lines], middle - side * across / 2, top)


def pieces_sum(holders: int) -> Figure:
    """A sample character cut for so many slides, and their stack."""
    from scipy import ndimage

    ink = draw_characters([_SAMPLE], Drawing().replace(size=_PIXELS)).images[0] > 127
    owners = np.full(ink.shape, -1)
    owners[ink] = deal_pieces(
        [np.argwhere(ink)], [ndimage.label(ink)[0][ink]], holders, even=False
    )[0]
    pitch = min(WIDTH / (holders + 1), _WIDEST_COLUMN)
    side, marks = 0.75 * pitch, list[Mark]()
    for place, piece in enumerate([*(owners == holder for holder in range(holders)), ink]):
        x = pitch * place
        marks += [Shape(outlines(piece), x, 3, side / _PIXELS), rectangle(x, 3, side, side)]
        if place:
            sign, between = "=" if place == holders else "+", x - (pitch - side) / 2
            marks.append(Text(sign, between, 3 + 0.57 * side, side / 4, "centre"))
    return marks, side + 5

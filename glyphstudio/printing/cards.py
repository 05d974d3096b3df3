"""A deck on paper: sheets of cards for film, and the recipes that stack them."""

from itertools import islice, product

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.params import Params, param
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Group,
    Line,
    Mark,
    Page,
    Paper,
    Shape,
    Text,
    corner_marks,
    ruler,
)
from glyphstudio.progress import Report, batches, silent, tracked

_BORDER = 0.12
"""Around a card's picture, as a share of its side. It holds the marks and the number."""
_NUMBER_PLACES = 20
_HEADING = 7.0
_FOOT = 8.0
_GUTTER = 9.0
_PICTURE = 13.0
_NUMBERS_A_LINE = 4


class CardSheets(Params):
    paper: Paper = param("A4", "Paper", "The cards are the same size on either.")
    card_size: float = param(
        58, "Card size", "The side of a card once it is cut out.", unit="mm", ge=25, le=180
    )


def card_marks(ink: Bools, number: int, side: float) -> list[Mark]:
    """One card, from its top left corner. Three corners have a cross and one a square, so that a
    turned or flipped card shows. Numbers take turns around the border, to stay apart in a stack."""
    border = _BORDER * side
    near, far, arm = border / 2, side - border / 2, border * 0.28
    edge, place = divmod((number - 1) % _NUMBER_PLACES, _NUMBER_PLACES // 4)
    along = side * (0.22 + 0.14 * place)
    x, y = [(along, near), (far, along), (side - along, far), (near, side - along)][edge]
    size = border * (0.5 if number < 100 else 0.38)
    return [
        _picture(ink, border, border, side - 2 * border),
        *corner_marks(near, near, far, far, arm),
        Text(str(number), x, y + size * 0.36, size, "centre", bold=True),
    ]


def card_places(count: int, side: float) -> list[tuple[int, float, float]]:
    """The sheet of each card, and its top left corner there. Neighbours share a cut line."""
    columns = int((RIGHT - LEFT) / side)
    rows = int((BOTTOM - TOP - _HEADING - _FOOT) / side)
    left = LEFT + (RIGHT - LEFT - columns * side) // 2
    places = islice(product(range(count), range(rows), range(columns)), count)
    return [(sheet, left + x * side, TOP + _HEADING + y * side) for sheet, y, x in places]


def card_pages(cards: Bools, sheets: CardSheets, report: Report = silent) -> list[Page]:
    side = sheets.card_size
    places = card_places(len(cards), side)
    pages = [Page(sheets.paper) for _ in range(places[-1][0] + 1)]
    advice = Text("Print on film, and cut along the dashed lines.", RIGHT, TOP + 3, align="right")
    for number, page in enumerate(pages, 1):
        heading = Text(f"Cards, sheet {number} of {len(pages)}", LEFT, TOP + 3, 3.4, bold=True)
        page.marks.extend([heading, advice, ruler(LEFT + 1, BOTTOM - 3)])
    cuts: set[tuple[int, tuple[float, float], tuple[float, float]]] = set()
    for row, (sheet, x, y) in enumerate(tracked(places, report)):
        pages[sheet].marks.append(Group(card_marks(cards[row], row + 1, side), x, y))
        a, b, c, d = [(round(u, 3), round(v, 3)) for v in (y, y + side) for u in (x, x + side)]
        cuts |= {(sheet, *ends) for ends in [(a, b), (c, d), (a, c), (b, d)]}
    for sheet, start, end in sorted(cuts):
        pages[sheet].marks.append(Line([start, end], 0.12, dash=1.2))
    return pages


def recipe_pages(
    title: str, glyphs: Bools, stacks: Bools, recipes: Bools, paper: Paper, report: Report = silent
) -> list[Page]:
    """For each glyph: the character, the numbers of its cards, and what their stack looks like."""
    lines = max(-(-int(recipes.sum(axis=1).max()) // _NUMBERS_A_LINE), 1)
    columns, top = 3, TOP + 18
    width, height = (RIGHT - LEFT + _GUTTER) / columns, max(_PICTURE, 4 * lines) + 5
    per_page = columns * max(int((BOTTOM - top) / height), 1)
    advice = "Stack the numbered cards, square corner at the top left. Grey shows the stack."
    heading = [Text(title, LEFT, TOP + 5, 6, bold=True), Text(advice, LEFT, TOP + 11, 3.2)]
    pages = []
    for row, recipe in enumerate(tracked(recipes, report)):
        if row % per_page == 0:
            pages.append(Page(paper, [*heading]))
        marks = _recipe_marks(glyphs[row], stacks[row], recipe, width - _GUTTER)
        line, column = divmod(row % per_page, columns)
        pages[-1].marks.append(Group(marks, LEFT + column * width, top + line * height))
    return pages


def _recipe_marks(glyph: Bools, stack: Bools, recipe: Bools, width: float) -> list[Mark]:
    cards = [str(card + 1) for card in np.flatnonzero(recipe)]
    size = 4.2 if len(cards) <= 2 and len(recipe) < 100 else 2.5 if len(cards) > 3 else 3
    first_line = _PICTURE / 2 + size * 0.36 if len(cards) <= _NUMBERS_A_LINE else 4
    marks: list[Mark] = [
        Line([(0, -2.5), (width, -2.5)], 0.1, grey=0.7),
        _picture(glyph, 0, 0, _PICTURE),
        _picture(stack, width - _PICTURE, 0, _PICTURE, grey=0.5),
    ]
    for n, line in enumerate(batches(len(cards), _NUMBERS_A_LINE)):
        numbers = ("+" if n else "") + ("+" if size < 3 else " + ").join(cards[line])
        marks.append(Text(numbers, width / 2, first_line + 4 * n, size, "centre"))
    return marks


def _picture(ink: Bools, x: float, y: float, side: float, grey: float = 0) -> Shape:
    scale = side / max(ink.shape)
    spare_y, spare_x = (side - scale * length for length in ink.shape)
    return Shape(outlines(ink), x + spare_x / 2, y + spare_y / 2, scale, grey)

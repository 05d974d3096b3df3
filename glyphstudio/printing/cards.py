"""Sheets of cards, to print on film."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.fonts import Font, fonts_for
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.readings import Readings
from glyphstudio.glyphs.shaping import shape
from glyphstudio.params import Params, param
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Curves,
    Group,
    Line,
    Mark,
    Page,
    Paper,
    Text,
    corner_marks,
    ruler,
)
from glyphstudio.printing.words import words
from glyphstudio.progress import Report, silent, tracked
from glyphstudio.translation import Phrases

_BORDER = 0.12
"""Around a card's picture, as a share of its side. It holds the marks, the number and the name."""
_NUMBER_PLACES = 20
_HEADING = 7.0
_FOOT = 8.0


class CardSheets(Params):
    paper: Paper = param("A4", "Paper", "The cards are the same size on either.")
    card_size: float = param(
        58, "Card size", "The side of a card once it is cut out.", unit="mm", ge=25, le=180
    )
    extras: str = param(
        "", "Also print", "Characters outside the set, which the cards make, to print recipes for."
    )
    omit: str = param("", "Do not print", "Characters to leave out of the recipes and exercises.")
    readings: Readings | None = param(
        None,
        "Readings",
        "Those beside each recipe. Default: Japanese for a Japanese set, and else pinyin.",
        advanced=True,
    )


class CardFace(NamedTuple):
    outline: Outline
    cell: tuple[int, ...]
    """The height and width that the outline lies in."""
    number: int
    name: str


def picture(
    outline: Outline, cell: tuple[int, ...], x: float, y: float, side: float, grey: float = 0
) -> Curves:
    """An outline, with its cell in the middle of a square."""
    scale = side / max(cell)
    spare_y, spare_x = (side - scale * length for length in cell)
    return Curves(outline, x + spare_x / 2, y + spare_y / 2, scale, grey)


@cache
def _plain_font() -> Font:
    return next(fonts_for(Drawing()))


@lru_cache(maxsize=4096)
def lettering(text: str) -> tuple[Outline, float] | None:
    """A name or a reading and its width, in ems, without the cost of typesetting a paragraph.
    None if the bundled font lacks it, as it does 𠂇."""
    run = shape(text, _plain_font()) if text else None
    return (run.outline(), run.advance) if run else None


def card_marks(face: CardFace, side: float) -> list[Mark]:
    """One card, from its top left corner. Three corners have a cross and one a square, so that a
    turned or flipped card shows. Captions take turns round the border, to be apart in a stack."""
    border = _BORDER * side
    near, far, arm = border / 2, side - border / 2, border * 0.28
    edge, place = divmod((face.number - 1) % _NUMBER_PLACES, _NUMBER_PLACES // 4)
    along = side * (0.2 + 0.15 * place)
    x, y = [(along, near), (far, along), (side - along, far), (near, side - along)][edge]
    size = border * (0.46 if face.number < 100 else 0.32)
    marks: list[Mark] = [picture(face.outline, face.cell, border, border, side - 2 * border)]
    marks += corner_marks(near, near, far, far, arm)
    if name := lettering(face.name):
        across, down = (0, border * 0.26) if edge % 2 else (border * 0.29, 0)
        em = border * 0.46
        marks.append(Curves(name[0], x + across - em / 2, y + down + em * 0.37, em))
        x, y = x - across, y - down
    return [*marks, Text(str(face.number), x, y + size * 0.36, size, "centre", bold=True)]


def card_places(count: int, side: float) -> list[tuple[int, float, float]]:
    """The sheet of each card, and its top left corner there. Neighbours share a cut line."""
    columns = int((RIGHT - LEFT) / side)
    rows = int((BOTTOM - TOP - _HEADING - _FOOT) / side)
    left = LEFT + (RIGHT - LEFT - columns * side) // 2
    places = islice(product(range(count), range(rows), range(columns)), count)
    return [(sheet, left + x * side, TOP + _HEADING + y * side) for sheet, y, x in places]


def card_pages(
    cards: Sequence[CardFace], sheets: CardSheets, say: Phrases, report: Report = silent
) -> list[Page]:
    side = sheets.card_size
    places = card_places(len(cards), side)
    pages = [Page(sheets.paper) for _ in range(places[-1][0] + 1)]
    how = say("Print on film, and cut along the dashed lines.")
    advice = words(how, RIGHT, TOP + 3, 3, 100, align="right", bold=False, language=say.language)
    for number, page in enumerate(pages, 1):
        title = say("Cards, sheet {number} of {count}", number=number, count=len(pages))
        heading = words(title, LEFT, TOP + 3, 3.4, 80, language=say.language)
        page.marks.extend([heading, advice, ruler(LEFT + 1, BOTTOM - 3)])
    cuts: set[tuple[int, tuple[float, float], tuple[float, float]]] = set()
    for row, (sheet, x, y) in enumerate(tracked(places, report)):
        pages[sheet].marks.append(Group(card_marks(cards[row], side), x, y))
        a, b, c, d = [(round(u, 3), round(v, 3)) for v in (y, y + side) for u in (x, x + side)]
        cuts |= {(sheet, *ends) for ends in [(a, b), (c, d), (a, c), (b, d)]}
    for sheet, start, end in sorted(cuts):
        pages[sheet].marks.append(Line([start, end], 0.12, dash=1.2))
    return pages

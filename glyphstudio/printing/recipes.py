"""A deck's pages for pupils: recipes such as 亻 + 尔 = 你, and exercises with their answers."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.readings import Gloss
from glyphstudio.printing.cards import CardFace, lettering, picture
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
)
from glyphstudio.printing.words import words, wrapped
from glyphstudio.progress import Report, batches, silent, tracked
from glyphstudio.translation import Phrases

MOST_EXERCISES = 40
"""Two pages. A larger deck gives a sample of its characters."""
_MOST_SHOWN = 4
"""A recipe of more cards shows their stack in place of each."""
_COLUMNS, _ROWS, _GUTTER = 2, 11, 6.0
_FIRST = TOP + 20
_WIDTH = (RIGHT - LEFT + _GUTTER) / _COLUMNS - _GUTTER
_HEIGHT = (BOTTOM - _FIRST) / _ROWS
_SUM_WIDTH, _TILE, _SIGN = 55.0, 15.0, 1 / 3
"""The room for the pictures, their largest side, and a sign's width as a share of that side."""
_FAINT = 0.7


class Entry(NamedTuple):
    character: Outline
    cards: Sequence[CardFace]
    gloss: Gloss

    @property
    def numbers(self) -> str:
        return " + ".join(str(card.number) for card in self.cards)


def recipe_pages(
    entries: Sequence[Entry], paper: Paper, say: Phrases, report: Report = silent
) -> list[Page]:
    advice = say("Stack the numbered cards, with the square corner at the top left.")
    lines = [[*_sum(entry), *_notes(entry, entry.numbers)] for entry in tracked(entries, report)]
    return _pages(say("Recipes"), advice, lines, paper, say)


def exercise_pages(
    entries: Sequence[Entry], paper: Paper, say: Phrases
) -> tuple[list[Page], list[Page]]:
    """The exercises, and their answers. By turns they lack the character, and one of its cards.
    They are shuffled, but always alike, so that a reprint matches its answers."""
    dice = random.Random(0)
    sums = [entry for entry in entries if len(entry.cards) > 1] or entries
    exercises, answers = [], []
    for number, entry in enumerate(dice.sample(sums, min(len(sums), MOST_EXERCISES)), 1):
        count = len(entry.cards)
        asks_card = number % 2 == 0 and 1 < count <= _MOST_SHOWN
        gap = dice.randrange(count) if asks_card else -1
        given = ("?" if n == gap else str(card.number) for n, card in enumerate(entry.cards))
        label = Text(f"{number}.", 0, -0.9, 2.4, bold=True)
        exercises.append([label, *_sum(entry, gap, False), *_notes(entry, " + ".join(given))])
        answers.append([label, *_sum(entry, gap), *_notes(entry, entry.numbers)])
    advice = say("Use the cards to find what is missing, and write it in the empty box.")
    sheet = _pages(say("Exercises"), advice, exercises, paper, say)
    name = say("Name: {line}", line="_" * 24)
    for page in sheet:
        page.marks.append(
            words(name, RIGHT, TOP + 5, 3.4, 90, align="right", bold=False, language=say.language)
        )
    return sheet, _pages(say("Answers"), say("Each answer is in a bold box."), answers, paper, say)


def _pages(
    title: str, advice: str, lines: Sequence[list[Mark]], paper: Paper, say: Phrases
) -> list[Page]:
    heading = [
        words(title, LEFT, TOP + 5, 6, 90, language=say.language),
        words(advice, LEFT, TOP + 11, 3.2, RIGHT - LEFT, bold=False, language=say.language),
    ]
    rule, pages = Line([(0, -3.6), (_WIDTH, -3.6)], 0.1, grey=_FAINT), []
    for batch in batches(len(lines), _COLUMNS * _ROWS):
        pages.append(Page(paper, [*heading]))
        for place, marks in enumerate(lines[batch]):
            row, column = divmod(place, _COLUMNS)
            x, y = LEFT + column * (_WIDTH + _GUTTER), _FIRST + row * _HEIGHT
            pages[-1].marks.append(Group([rule, *marks], x, y))
    return pages or [Page(paper, heading)]


def _sum(entry: Entry, gap: int | None = None, answered: bool = True) -> list[Mark]:
    """Each card in a faint square, and then the character. The one at `gap` has a bold square."""
    terms = [card.outline for card in entry.cards]
    terms = [*(terms if len(terms) <= _MOST_SHOWN else [Outline.of(terms)]), entry.character]
    side = min(_TILE, _SUM_WIDTH / (len(terms) * (1 + _SIGN) - _SIGN))
    top, last = (_TILE - side) / 2, len(terms) - 1
    marks: list[Mark] = []
    for n, term in enumerate(terms):
        x, is_gap = n * side * (1 + _SIGN), gap is not None and n == gap % len(terms)
        if n:
            at = x - side * _SIGN / 2, _TILE / 2 + side * 0.09
            marks.append(Text("=" if n == last else "+", *at, side * 0.32, "centre"))
        if is_gap or n < last:
            corners = [(x, top), (x + side, top), (x + side, top + side), (x, top + side)]
            width, grey = (0.35, 0) if is_gap else (0.1, _FAINT)
            marks.append(Line([*corners, *corners[:2]], width, grey=grey))
        if answered or not is_gap:
            inset = side / 20
            marks.append(picture(term, entry.cards[0].cell, x + inset, top + inset, side * 0.9))
    return marks


def _notes(entry: Entry, numbers: str) -> list[Mark]:
    """Beside the pictures: the reading, the meaning and the numbers of the cards."""
    left, width = _SUM_WIDTH + 3, _WIDTH - _SUM_WIDTH - 3
    reading, meaning = entry.gloss
    marks: list[Mark] = []
    if letters := lettering(reading):
        marks.append(Curves(letters[0], left, 2.6, min(3.8, width / letters[1])))
    y = 6.6 if marks else 2.6
    for line in wrapped(meaning, 2.7, width)[:2] if meaning else ():
        marks.append(Group([line], left, y))
        y += 3.2
    lines = wrapped(numbers, 3, width, bold=True)
    pitch = min(3.4, (_TILE + 2 - y) / len(lines))
    return [*marks, *(Group([line], left, y + 1.2 + n * pitch) for n, line in enumerate(lines))]

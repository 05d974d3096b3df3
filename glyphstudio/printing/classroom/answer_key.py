"""The teacher's key: what each group's stack shows, and the answers to the handout."""

from collections.abc import Sequence
from dataclasses import dataclass

from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.printing.classroom.flow import WIDTH, Flow
from glyphstudio.printing.classroom.kinds import group_name, kinds_of
from glyphstudio.printing.classroom.questions import questions
from glyphstudio.printing.page import Cells, Group, Mark, Page, Paper, Text, rectangle
from glyphstudio.printing.words import words
from glyphstudio.translation import Phrases

_COLUMNS, _GAP = 4, 4
_PITCH = (WIDTH + _GAP) / _COLUMNS
_CARD, _HEAD, _LINE = _PITCH - _GAP, 18, 4.4
"""Millimetres across a card, down its words above the picture, and between its holders."""


def answer_pages(
    sets: Sequence[SlideSet], scheme: str, paper: Paper, say: Phrases, *, hunt: bool = False
) -> list[Page]:
    flow = Flow(say("Answer key"), paper, say.language)
    cards = [
        _card(slides, number, page, hunt, say)
        for number, slides in enumerate(sets, 1)
        for page in range(1, slides.pages + 1)
    ]
    for first in range(0, len(cards), _COLUMNS):
        _place_row(flow, cards[first : first + _COLUMNS])
    kinds = kinds_of(sets, scheme, say)
    for kind in kinds:
        answered = questions(kind, say)
        height = sum(flow.height_of(q, bold=True) + flow.height_of(a) for q, a in answered)
        flow.heading(say("Answers to the handout"), above=height)
        if len(kinds) > 1:
            flow.paragraph(kind.audience(say))
        for number, (question, answer) in enumerate(answered, 1):
            flow.item(number, question, bold=True, room=2 * _LINE)
            flow.paragraph(answer, indented=True)
    return flow.pages


@dataclass(frozen=True)
class _Card:
    """One page of one set. Its holders are apart, since a long list may run on to another sheet."""

    picture: Mark
    height: float
    holders: list[Mark]


def _card(slides: SlideSet, number: int, page: int, hunt: bool, say: Phrases) -> _Card:
    def line(text: str, x: float, y: float, size: float = 3, bold: bool = False) -> Mark:
        return words(text, x, y, size, _CARD - x, bold=bold, language=say.language)

    scale = _CARD / slides.size[0]
    height = slides.size[1] * scale
    code = say("Set {code}", code=slides.code)
    if slides.pages > 1:
        code = say("Set {code}, page {page}", code=slides.code, page=page)
    stack = say("Stack any {needed} of {holders}", needed=slides.needed, holders=slides.holders)
    if slides.rule or slides.needed == slides.holders:
        stack = say("Stack {slides}", slides="+".join(map(str, slides.least_group())))
    name = group_name(slides, number, say)
    if hunt:
        name, stack = say("Station {name}", name=slides.title or number), say("Key and clue")
    picture = [
        line(name, 0, 7, 3.6, bold=True),
        line(code, 0, 11.6),
        line(stack, 0, 16),
        Cells(slides.secret(page), 0, _HEAD, slides.cell * scale),
        rectangle(0, _HEAD, _CARD, height),
    ]
    holders: list[Mark] = [
        Group([Text(str(slide), 0, _LINE, grey=0.4), line(slides.name_of(slide), 6, _LINE)])
        for slide in range(1, slides.holders + 1)
        if page == 1 and slides.name_of(slide)
    ]
    return _Card(Group(picture), _HEAD + height, holders)


def _place_row(flow: Flow, cards: list[_Card]) -> None:
    height, lines = max(card.height for card in cards), max(len(card.holders) for card in cards)
    flow.keep_together(height + _LINE * lines)
    flow.place([Group([card.picture], _PITCH * n) for n, card in enumerate(cards)], height)
    for line in range(lines):
        names = [Group(card.holders[line : line + 1], _PITCH * n) for n, card in enumerate(cards)]
        flow.place(names, _LINE)
    flow.skip(2)

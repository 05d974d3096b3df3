"""The pupils' handout. It knows nothing of the message, so anyone may have it."""

from collections.abc import Sequence
from functools import reduce

from glyphstudio.compute.sharing.designs import Design
from glyphstudio.compute.sharing.rules import Rule
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.printing.classroom.example import Example
from glyphstudio.printing.classroom.figures import block_table, pieces_sum
from glyphstudio.printing.classroom.flow import Flow
from glyphstudio.printing.classroom.kinds import Kind, kinds_of
from glyphstudio.printing.classroom.questions import questions
from glyphstudio.printing.page import Page, Paper
from glyphstudio.translation import Phrases

_LEAST_ROOM, _MOST_ROOM = 6, 20
"""Millimetres to write in under each question, as the page allows."""


def handout_pages(
    sets: Sequence[SlideSet], scheme: str, paper: Paper, say: Phrases, *, hunt: bool = False
) -> list[Page]:
    """A page for each kind of set, or more where its words need them."""
    kinds, pages = kinds_of(sets, scheme, say), []
    for kind in kinds:
        flow = Flow(
            say("A treasure hunt") if hunt else say("A secret on film"), paper, say.language
        )
        if hunt:
            _instruct_hunters(flow, say)
        else:
            if len(kinds) > 1:
                flow.paragraph(kind.audience(say), bold=True)
            flow.paragraph(_who_can_read(kind.slides, say))
            _instruct(flow, kind.design, say)
        if kind.design:
            _explain_blocks(flow, kind, kind.design, say)
        else:
            _explain_pieces(flow, kind.slides.holders, say)
        flow.heading(say("Think about it"))
        asked = [question for question, _ in questions(kind, say)]
        spare = (flow.room_left - sum(map(flow.height_of, asked)) - 1) / len(asked)
        flow.steps(*asked, room=min(max(spare, _LEAST_ROOM), _MOST_ROOM))
        pages += flow.pages
    return pages


def _who_can_read(slides: SlideSet, say: Phrases) -> str:
    if slides.rule:
        return say(
            "A message has been shared among {holders} slides. To read it, you need the slides "
            "of these holders: {rule}",
            holders=slides.holders,
            rule=_spelled(slides.access, say),
        )
    if slides.needed < slides.holders:
        return say(
            "A message has been shared among {holders} slides. Stack any {needed} to read it.",
            holders=slides.holders,
            needed=slides.needed,
        )
    return say(
        "A message has been shared among {holders} slides. Stack them all to read it.",
        holders=slides.holders,
    )


def _spelled(rule: Rule | str, say: Phrases, inside: bool = False) -> str:
    if isinstance(rule, str):
        return rule
    parts = [_spelled(part, say, inside=True) for part in rule.parts]
    if 1 < rule.needed < len(parts):
        return say("any {needed} of ({names})", needed=rule.needed, names=", ".join(parts))
    if rule.needed == 1 and len(parts) > 2:
        return say("any one of ({names})", names=", ".join(parts))
    if rule.needed == 1:
        text = reduce(lambda one, other: say("{one} or {other}", one=one, other=other), parts)
    else:
        text = reduce(lambda one, other: say("{one} and {other}", one=one, other=other), parts)
    return f"({text})" if inside else text


def _instruct(flow: Flow, design: Design | None, say: Phrases) -> None:
    flow.heading(say("Stack your slides"))
    flow.steps(
        say("Look at your slide alone, and write down what you think the message is."),
        say("Find the others with your set code. Turn each slide's boxed corner to the top left."),
        say(
            "Hold the slides to a window, or drag them together on a screen. Line up the crosses "
            "in the corners."
        ),
        say("Step back, or half close your eyes. A faint message is clearest from far away."),
        *[say("Stack only as many slides as you need. Any more may shut out the light.")]
        * bool(design and design.one_group_at_a_time),
    )


def _instruct_hunters(flow: Flow, say: Phrases) -> None:
    """It names no station, since that would give away the route."""
    flow.paragraph(
        say(
            "Your team has a key, and each station has a clue. Neither shows anything alone. "
            "Below, the key is called slide 1, and a clue slide 2."
        )
    )
    flow.heading(say("Read a clue"))
    flow.steps(
        say("Find a station. Leave its clue there for the other teams."),
        say("Turn the key so that its boxed corners are at the top left."),
        say("Lay the key on the clue's sheet, or drag them together on a screen."),
        say("Line up the crosses and step back. Each clue uses a different part of the key."),
    )


def _explain_pieces(flow: Flow, holders: int, say: Phrases) -> None:
    flow.heading(say("Pieces hide very little"))
    flow.paragraph(
        say(
            "The message was cut into pieces, and each slide got some. Stacking puts them back "
            "together. Here is how one character could be cut for {holders} slides.",
            holders=holders,
        )
    )
    flow.place(*pieces_sum(holders))
    flow.paragraph(
        say(
            "Few characters have just that piece in just that place. A computer that knows the "
            "font can try them all, and often reads much of the message from one slide. To keep "
            "a real secret, each slide must look the same whatever the message is."
        )
    )


def _explain_blocks(flow: Flow, kind: Kind, design: Design, say: Phrases) -> None:
    flow.heading(say("Chance hides everything"))
    flow.paragraph(_pixels(kind.slides, design, say))
    flow.paragraph(
        say(
            "A coin toss decides which diagonal of the block is clear on slide 1. For a light "
            "pixel, slide 2 gets the same block. For a dark pixel, it gets the opposite."
        )
        if kind.is_coin_toss
        else say(
            "One pattern of cells makes a light pixel, and another a dark pixel. For every pixel, "
            "the cells are shuffled at random, in the same way on all slides. Here are two "
            "shuffles of each pattern."
        )
    )
    flow.place(*block_table(Example(design), kind.slides, say))
    flow.paragraph(
        say(
            "With too few slides, any block is as likely to come from a light pixel as from a dark "
            "one. So no computer, however fast, can find the message in them. Moni Naor and Adi "
            "Shamir published the idea in 1994."
        )
    )
    if kind.slides.band:
        flow.paragraph(
            say(
                "Each clear cell has a black rim, so that no light leaks if a slide slips a little."
            )
        )
    if design.speckle:
        flow.paragraph(
            say(
                "There are more holders than different blocks, so they draw lots for them at every "
                "pixel. If two draw the same, a stray light can get through a dark pixel."
            )
        )
    if design.windows.size:
        flow.paragraph(
            say(
                "Each slide also shows a cover picture, drawn with a spare cell in every block. "
                "That cell is clear in the top two rows of the table, and black in the next two."
            )
        )


def _pixels(slides: SlideSet, design: Design, say: Phrases) -> str:
    if slides.ink_is_lit:
        return say(
            "The message is made of light pixels on a dark ground. Each pixel is a block of "
            "{cells} cells. Light gets through a cell only if it is clear on every slide in the "
            "stack.",
            cells=design.layout.size,
        )
    return say(
        "The message is made of dark pixels on a lighter ground. Each pixel is a block of "
        "{cells} cells. Light gets through a cell only if it is clear on every slide in the "
        "stack.",
        cells=design.layout.size,
    )

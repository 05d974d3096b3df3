"""What goes with the slides: the answer key, a handout, and a page to test the printer."""

import textwrap
from collections.abc import Sequence

import numpy as np

from glyphstudio.compute.sharing.designs import choose_design
from glyphstudio.compute.sharing.rules import Rule
from glyphstudio.compute.sharing.sealed import deal, guard_band
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Cells,
    Group,
    Line,
    Mark,
    Page,
    Paper,
    Text,
    corner_marks,
    rectangle,
    ruler,
)
from glyphstudio.printing.words import words
from glyphstudio.translation import Phrases

_WIDTH = RIGHT - LEFT
_TRIED_TOLERANCES = 0.3, 0.5, 0.7, 1
_PATCH = 70, 40
"""Millimetres down and across."""


class _Prose:
    """Text that runs down a page."""

    def __init__(self, title: str) -> None:
        self.marks: list[Mark] = [Text(title, LEFT, TOP + 6, 7, bold=True)]
        self.y = TOP + 9

    def heading(self, text: str) -> None:
        self.y += 9
        self.marks.append(Text(text, LEFT, self.y, 4.2, bold=True))

    def say(self, text: str, label: str = "") -> None:
        self.y += 1
        self.marks.append(Text(label, LEFT, self.y + 4.9, 3.5))
        for line in textwrap.wrap(text, 104):
            self.y += 4.9
            self.marks.append(Text(line, LEFT + 6 * bool(label), self.y, 3.5))

    def steps(self, *texts: str, room: float = 0) -> None:
        for number, text in enumerate(texts, 1):
            self.say(text, f"{number}.")
            self.y += room


def answer_pages(sets: Sequence[SlideSet], scheme: str, paper: Paper, say: Phrases) -> list[Page]:
    """What each stack shows, small, under its set code."""
    width, height = sets[0].size
    scale, columns = 56 / width, 3
    step = height * scale + 12
    per_page = columns * int((BOTTOM - TOP - 14) / step)
    answers = [(g, s, page) for g, s in enumerate(sets, 1) for page in range(1, s.pages + 1)]
    pages = []
    for number, (group, slides, page) in enumerate(answers):
        if number % per_page == 0:
            pages.append(Page(paper, _Prose("Answer key").marks))
        whose = f", group {group}" * (len(sets) > 1) + f", page {page}" * (slides.pages > 1)
        marks: list[Mark] = [
            Text(f"Set {slides.code}{whose}", 0, -2),
            Cells(slides.secret(page), 0, 0, slides.cell * scale * width / slides.size[0]),
            rectangle(0, 0, width * scale, height * scale),
        ]
        line, column = divmod(number % per_page, columns)
        pages[-1].marks.append(Group(marks, LEFT + 65 * column, TOP + 20 + line * step))
    return pages


def handout_pages(sets: Sequence[SlideSet], scheme: str, paper: Paper, say: Phrases) -> list[Page]:
    """It knows nothing of the message, so anyone may have it."""
    slides, sealed = sets[0], scheme != "parts"
    prose = _Prose("A secret on film")
    who = "all of them" if slides.needed == slides.holders else f"any {slides.needed}"
    who = "those of the holders below" if slides.rule else who
    prose.say(f"A message has been shared among {slides.holders} slides. Stack {who} to read it.")
    if slides.rule:
        prose.y += 6
        prose.marks.append(words(slides.rule, LEFT, prose.y, 3.8, _WIDTH))
    same, opposite = ("letters", "ground") if slides.ink_is_lit else ("ground", "letters")
    prose.heading("Stack your slides")
    prose.steps(
        "Look at your slide alone, and write down what you think the message is.",
        "Find the others with your set code. Turn each slide's boxed corner to the top left.",
        "Hold them against a window or a bright screen. Line up one corner cross, then the "
        "opposite one, until each looks like a single cross. Press them flat.",
        "Step back, or half close your eyes. A faint message is clearest from across the room.",
    )
    prose.heading("Pieces hide very little")
    prose.say(
        "One way to share a message is to cut each character into pieces, and hand those out. But "
        "few characters have just that piece in just that place. A computer that knows the font "
        "can try them all, and it reads most of the message from one slide."
    )
    prose.heading("Coin tosses hide everything")
    prose.say(
        "A sealed slide is made of small blocks. With two slides, a coin toss decides which "
        f"diagonal of a block is clear on the first. In the message's {same}, the second copies "
        f"it, and light gets through. In its {opposite}, the second has the opposite."
    )
    prose.marks.append(Group(_block_sums(same, opposite), LEFT, prose.y + 9))
    prose.y += 29
    prose.say(
        "Each slide alone shows both blocks equally often, whatever the message. So it holds "
        "no trace of the message, and no computer, however fast, can find one. Moni Naor and Adi "
        "Shamir published the idea in 1994."
    )
    prose.heading("Think about it")
    prose.steps(
        "Slide the top film sideways. How far can it go before the message fades? Why that far?",
        "The light parts of a sealed stack are never quite white. Why not?"
        if sealed
        else "Which characters could you guess from one slide? What gave them away?",
        "You hold one sealed slide. Could you draw a second that makes it say anything you like?",
        "A sealed slide is used again for a new message. What do its two partners show together?",
        room=7,
    )
    return [Page(paper, prose.marks)]


def _block_sums(same: str, other: str) -> list[Mark]:
    marks: list[Mark] = []
    for x, title, opposite in [
        (0, f"In the {same}", False),
        (98, f"In the {other}", True),
    ]:
        marks.append(Text(title, x, 0, 3.2, bold=True))
        for turns in range(2):
            first = np.rot90(np.eye(2, dtype=np.bool_), turns)
            second = first ^ opposite
            left, top = x + 45 * turns, 4
            for place, block in enumerate([first, second, first | second]):
                marks += [
                    Cells(block, left + 14 * place, top, 4.5),
                    rectangle(left + 14 * place, top, 9, 9),
                ]
            marks += [
                Text(sign, left + at, top + 5.7, 3.5, "centre")
                for sign, at in [("+", 11.5), ("=", 25.5)]
            ]
    return marks


def calibration_page(paper: Paper) -> Page:
    """Two halves of one sheet of film, whose stack shows a boxed cross at each tolerance."""
    prose = _Prose("Calibration")
    prose.steps(
        "Print this on film, at 100% or “actual size”, with toner saving off.",
        "Measure the ruler, and the box of each half: 186 by 96 mm. If any is 1 mm out, turn off "
        "“fit to page”.",
        "Cut out both halves. Have a few pupils stack them by hand against a window, boxed corners "
        "together. Set “Lined up to” (--tolerance) to the smallest number at which they all get a "
        "steady cross in a box.",
        "Hold the black bar to the light. If you can see through it, print darker.",
    )
    halves: list[list[Mark]] = [[], []]
    for number, tolerance in enumerate(_TRIED_TOLERANCES):
        cell, band = guard_band(tolerance)
        lit = np.ones([int(length / (2 * cell)) for length in _PATCH], np.bool_)
        lit[1:-1, 1:-1] = False
        lit[len(lit) // 2, 2:-2] = lit[2:-2, lit.shape[1] // 2] = True
        for half, toner in zip(halves, deal(choose_design(Rule.threshold(2, 2)), lit), strict=True):
            x = 4 + 46 * number
            half += [
                Cells(toner, x, 10, cell, band),
                Text(f"{tolerance:g} mm", x + 20, 88, 4, "centre"),
            ]
    for number, half in enumerate(halves):
        half += [rectangle(0, 0, _WIDTH, 96, dash=1.2), *corner_marks(4, 4, _WIDTH - 4, 92, 2.2)]
        prose.marks.append(Group(half, LEFT, BOTTOM - 205 + 98 * number))
    bar = Line([(RIGHT - 22, BOTTOM - 4), (RIGHT, BOTTOM - 4)], width=8)
    return Page(paper, [*prose.marks, ruler(LEFT + 1, BOTTOM - 3), bar])

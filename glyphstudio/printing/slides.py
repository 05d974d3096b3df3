"""Slides on sheets of film: their sizes and their frames."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.params import Params, param
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Cells,
    Mark,
    Paper,
    Text,
    corner_marks,
)
from glyphstudio.printing.words import width_of, words
from glyphstudio.translation import ENGLISH, LANGUAGES, Phrases

SlideSize = Literal["sheet", "half", "quarter", "sixth", "eighth"]
GRIDS: dict[SlideSize, tuple[int, int]] = {
    "sheet": (1, 1),
    "half": (1, 2),
    "quarter": (2, 2),
    "sixth": (2, 3),
    "eighth": (2, 4),
}
"""How many slides a sheet has across and down."""
_SIDE, STRIP, _FOOT = 3.0, 8.0, 9.0
"""Millimetres beside the area, above and below it for the marks, and under all for the ruler."""
_LABEL_SIZE, _WIDEST_LABEL = 3.4, 55.0
"""Millimetres, for a slide's number and its holder's name."""


class SlideSheets(Params):
    """How slides are printed. None of this changes what is on them."""

    paper: Paper = param("A4", "Paper", "Slides are the same size on either.", advanced=True)
    format: Literal["pdf", "svg", "png", "html"] = param(
        "pdf",
        "Format",
        "A web page needs no printer. A PNG is the share area alone: 1-bit, one pixel a cell, "
        "black for toner.",
        labels={"pdf": "PDF", "svg": "SVG", "png": "PNG, a pixel a cell", "html": "Web pages"},
    )
    base_on_paper: bool = param(
        False, "Slide 1 on paper", "Save film: the bottom slide of a stack need not be clear."
    )
    combined: bool = param(
        False,
        "One file for all holders",
        "One print job, in place of a file for each holder. Whoever has it has the secret.",
        advanced=True,
    )
    answer_key: bool = param(False, "Add the answer key", "Also write answer-key.pdf.")
    handout: bool = param(False, "Add the handout", "Also write handout.pdf, a page for the class.")
    calibration: bool = param(
        False,
        "Add the calibration page",
        "Also write calibration.pdf, which tests the printer and the film.",
        advanced=True,
    )
    pupil_language: str | None = param(
        None,
        "Pupils' language",
        f"Of the lesson, the handout, captions and web pages: {', '.join(LANGUAGES)}, or a .po "
        "file of your own wording. Default: the system's.",
    )
    only: int | None = param(None, "Only slide", "Print this slide alone.", ge=1)
    group: int | None = param(None, "Only group", "Print this group's slides alone.", ge=1)
    holder: str | None = param(None, "Only holder", "Print the slide of this name alone.")

    @property
    def whole(self) -> "SlideSheets":
        """The same, for every slide."""
        return self.replace(only=None, group=None, holder=None)


def slide_side(size: SlideSize) -> tuple[float, float]:
    """The width and height of a slide once it is cut out."""
    across, down = GRIDS[size]
    return (RIGHT - LEFT) / across, (BOTTOM - _FOOT - TOP) / down


def area_room(size: SlideSize) -> tuple[float, float]:
    width, height = slide_side(size)
    return width - 2 * _SIDE, height - 2 * STRIP


@dataclass(frozen=True)
class Slide:
    """One page of one holder's share. `group` is 0 where there is only one."""

    of: SlideSet
    number: int
    page: int = 1
    group: int = 0
    say: Phrases = ENGLISH
    role: str = ""
    """In a treasure hunt, what it is called in place of its number."""

    @property
    def is_key(self) -> bool:
        """Whether it is part of a treasure hunt's key."""
        return bool(self.role) and self.number == 1

    def frame(self, width: float, height: float) -> list[Mark]:
        """All but the area. What a set has in common falls on itself in a stack, so a stranger
        blurs it. Numbers take turns along the foot, so a stack shows who is in it."""
        inset, line, language = STRIP / 2, width - 2 * STRIP, self.say.language
        labels = [self._label(number) for number in range(1, self.of.holders + 1)]
        widest = max(width_of(label, language=language) for label in labels)
        room = min(_LABEL_SIZE * widest + 4, _WIDEST_LABEL)
        along = STRIP + room * ((self.number - 1) % int(line // room))
        label, foot = self.role or labels[self.number - 1], height - inset + 1.2
        plain = partial(words, align="right", bold=False, language=language)
        return [
            *corner_marks(inset, inset, width - inset, height - inset, 2.2),
            Text(f"Set {self.of.code}", STRIP, inset + 1, 2.9),
            plain(self._heading(), width - STRIP, inset + 1, 2.9, line - 22),
            words(label, along, foot, _LABEL_SIZE, room - 4, language=language),
        ]

    def _label(self, number: int) -> str:
        return f"{self.say('Slide {number}', number=number)} {self.of.name_of(number)}".strip()

    def _heading(self) -> str:
        slides, say, parts = self.of, self.say, []
        if self.role:  # the stations on a key would give away the route
            parts += [self.station] * (not self.is_key)
        else:
            if slides.title or self.group:
                parts.append(say("Group {group}", group=slides.title or self.group))
            if slides.rule:
                parts.append(say("Stack as the rule says"))
            elif slides.needed < slides.holders:
                parts.append(say("Stack any {count}", count=slides.needed))
            else:
                parts.append(say("Stack all {count}", count=slides.holders))
        if slides.pages > 1:
            parts.append(say("Page {page} of {pages}", page=self.page, pages=slides.pages))
        return " · ".join(parts)

    @property
    def station(self) -> str:
        return self.say("Station {name}", name=self.of.title or self.group or 1)

    def marks(self, width: float, height: float) -> list[Mark]:
        x, y = (width - self.of.size[0]) / 2, (height - self.of.size[1]) / 2
        area = Cells(self.of.toner(self.number, self.page), x, y, self.of.cell, self.of.band)
        return [area, *self.frame(width, height)]

    @property
    def name(self) -> str:
        group, page = (
            f"group-{self.group}-" * bool(self.group),
            f"-page-{self.page}" * (self.page > 1),
        )
        return f"{group}slide-{self.number}{page}"

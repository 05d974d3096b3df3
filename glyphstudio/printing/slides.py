"""Slides on sheets of film: their frames, and their places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.errors import UserError
from glyphstudio.params import Params, param
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Cells,
    Group,
    Mark,
    Page,
    Paper,
    Text,
    corner_marks,
    rectangle,
    ruler,
)
from glyphstudio.printing.words import width_of, words
from glyphstudio.progress import Report, silent
from glyphstudio.translation import LANGUAGES

SlideSize = Literal["sheet", "half", "quarter"]
_GRIDS: dict[SlideSize, tuple[int, int]] = {"sheet": (1, 1), "half": (1, 2), "quarter": (2, 2)}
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
        "A web page needs no printer. A PNG is the share area alone: 1-bit, one pixel a cell, black for toner.",
        labels={"pdf": "PDF", "svg": "SVG", "png": "PNG, a pixel a cell", "html": "Web pages"},
        advanced=True,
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


def slide_side(size: SlideSize) -> tuple[float, float]:
    """The width and height of a slide once it is cut out."""
    across, down = _GRIDS[size]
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

    def frame(self, width: float, height: float) -> list[Mark]:
        """All but the area. What a set has in common falls on itself in a stack, so a stranger
        blurs it. Numbers take turns along the foot, so a stack shows who is in it."""
        inset, slides = STRIP / 2, self.of
        labels = [f"Slide {n} {slides.name_of(n)}".strip() for n in range(1, slides.holders + 1)]
        room = min(
            _LABEL_SIZE * max(map(width_of, labels if slides.rule else labels[-1:])) + 4,
            _WIDEST_LABEL,
        )
        places = int((width - 2 * STRIP) // room)
        stack = (
            f"any {slides.needed}" if slides.needed < slides.holders else f"all {slides.holders}"
        )
        heading = [
            f"Set {slides.code}",
            *[f"group {self.group}"] * bool(self.group),
            "stack as the rule says" if slides.rule else f"stack {stack}",
            *[f"page {self.page} of {slides.pages}"] * (slides.pages > 1),
        ]
        along = STRIP + room * ((self.number - 1) % places)
        return [
            *corner_marks(inset, inset, width - inset, height - inset, 2.2),
            Text(", ".join(heading), width / 2, inset + 1, 2.9, "centre"),
            words(labels[self.number - 1], along, height - inset + 1.2, _LABEL_SIZE, room - 4),
        ]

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


@dataclass(frozen=True)
class PrintJob:
    """Slides that go through the printer together, each sheet as the places that they take."""

    name: str
    on_film: bool
    sheets: list[dict[int, Slide]]

    def pages(self, size: SlideSize, paper: Paper, report: Report = silent) -> Iterator[Page]:
        (width, height), across = slide_side(size), _GRIDS[size][0]
        for number, sheet in enumerate(self.sheets):
            report(number / len(self.sheets))
            medium = Text("Film" if self.on_film else "Paper", RIGHT, BOTTOM - 0.2, 2.2, "right")
            page = Page(paper, [ruler(LEFT + 1, BOTTOM - 3), medium])
            for place, slide in sheet.items():
                cut = [rectangle(0, 0, width, height, dash=1.2)] * (size != "sheet")
                x, y = LEFT + place % across * width, TOP + place // across * height
                page.marks.append(Group([*slide.marks(width, height), *cut], x, y))
            yield page


def print_jobs(sets: Sequence[SlideSet], size: SlideSize, sheets: SlideSheets) -> list[PrintJob]:
    """A job for each holder, or one for all. A slide that is printed again keeps its place on the
    sheet, and none is ever turned, since a printer stretches film unevenly."""
    holders = sets[0].holders
    for what, asked, most in [("slide", sheets.only, holders), ("group", sheets.group, len(sets))]:
        if asked and asked > most:
            raise UserError(f"There is no {what} {asked}: the last is {most}.")
    files: dict[tuple[str, bool], list[Slide]] = {}
    for number in range(1, holders + 1):
        on_film = number > 1 or not sheets.base_on_paper
        name = "slides" if sheets.combined and on_film else f"slide-{number}"
        files.setdefault((name, on_film), []).extend(
            Slide(slides, number, page, group * (len(sets) > 1))
            for group, slides in enumerate(sets, 1)
            for page in range(1, slides.pages + 1)
        )
    jobs, per_sheet = [], _GRIDS[size][0] * _GRIDS[size][1]
    for (name, on_film), queue in files.items():
        placed: dict[int, dict[int, Slide]] = {}
        for place, slide in enumerate(queue):
            if sheets.only in (None, slide.number) and sheets.group in (None, slide.group or 1):
                placed.setdefault(place // per_sheet, {})[place % per_sheet] = slide
        if placed:
            name = f"slide-{sheets.only}" if sheets.only else name
            name = f"group-{sheets.group}-{name}" if sheets.group else name
            jobs.append(PrintJob(name, on_film, list(placed.values())))
    return jobs

"""Which slides go on which sheets, and where."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from glyphstudio.compute.sharing.rules import folded
from glyphstudio.compute.sharing.slides import SHARED, SlideSet
from glyphstudio.errors import UserError, listed
from glyphstudio.printing.page import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Group,
    Mark,
    Page,
    Paper,
    Text,
    rectangle,
    ruler,
)
from glyphstudio.printing.slides import GRIDS, Slide, SlideSheets, SlideSize, slide_side
from glyphstudio.printing.words import words
from glyphstudio.progress import Report, silent
from glyphstudio.translation import Phrases


@dataclass(frozen=True)
class PrintJob:
    """Slides that go through the printer together, each sheet as the places that they take."""

    name: str
    on_film: bool
    sheets: list[dict[int, Slide]]

    def pages(self, size: SlideSize, paper: Paper, report: Report = silent) -> Iterator[Page]:
        (width, height), across = slide_side(size), GRIDS[size][0]
        for number, sheet in enumerate(self.sheets):
            report(number / len(self.sheets))
            medium = Text("Film" if self.on_film else "Paper", RIGHT, BOTTOM - 0.2, 2.2, "right")
            page = Page(paper, [ruler(LEFT + 1, BOTTOM - 3), medium])
            for place, slide in sheet.items():
                cut = [rectangle(0, 0, width, height, dash=1.2)] * (
                    size != "sheet" and not slide.role
                )
                x, y = LEFT + place % across * width, TOP + place // across * height
                page.marks.append(Group([*slide.marks(width, height), *cut], x, y))
            free = {*range(GRIDS[size][1])} - {place // across for place in sheet}
            if slide.role and not slide.is_key and free:
                page.marks.extend(_poster(slide, TOP + (min(free) + 0.45) * height))
            yield page


def _poster(clue: Slide, y: float) -> list[Mark]:
    """A clue's station and what to do there, in a row of its sheet that it leaves free."""
    say = clue.say
    task = say("Lay the key on this sheet, and line up the crosses.")
    centred = partial(words, align="centre", language=say.language)
    return [
        centred(clue.station, (LEFT + RIGHT) / 2, y, 16, RIGHT - LEFT),
        centred(task, (LEFT + RIGHT) / 2, y + 14, 5, RIGHT - LEFT, bold=False),
    ]


def print_jobs(
    sets: Sequence[SlideSet], size: SlideSize, sheets: SlideSheets, hunt: bool, say: Phrases
) -> list[PrintJob]:
    """A slide that is printed again keeps its place on the sheet, and none is ever turned, since
    a printer stretches film unevenly."""
    sheets = chosen_by_name(sets, sheets)
    if sheets.group and sheets.group > len(sets):
        raise UserError(f"There is no group {sheets.group}: the last is {len(sets)}.")
    last = sets[sheets.group - 1].holders if sheets.group else max(s.holders for s in sets)
    if sheets.only and sheets.only > last:
        raise UserError(f"There is no slide {sheets.only}: the last is {last}.")
    jobs = (_hunt_jobs if hunt else _holder_jobs)(sets, math.prod(GRIDS[size]), sheets, say)
    group = f"group-{sheets.group}-" * bool(sheets.group)
    return [replace(job, name=group + job.name) for job in jobs if job.sheets]


def _holder_jobs(
    sets: Sequence[SlideSet], per_sheet: int, sheets: SlideSheets, say: Phrases
) -> Iterator[PrintJob]:
    """A job for each holder, or one for all."""
    queues: dict[tuple[str, bool], list[Slide]] = {}
    for number in range(1, max(slides.holders for slides in sets) + 1):
        on_film = number > 1 or not sheets.base_on_paper
        name = "slides" if sheets.combined and on_film else f"slide-{number}"
        queues.setdefault((name, on_film), []).extend(_slides_numbered(number, sets, say))
    for (name, on_film), queue in queues.items():
        placed = (
            (*divmod(place, per_sheet), slide)
            for place, slide in enumerate(queue)
            if _is_wanted(slide, sheets)
        )
        yield PrintJob(f"slide-{sheets.only}" if sheets.only else name, on_film, _gathered(placed))


def _hunt_jobs(
    sets: Sequence[SlideSet], per_sheet: int, sheets: SlideSheets, say: Phrases
) -> Iterator[PrintJob]:
    """The first slides of all sets are the key, which names no station and is never cut. Each
    second slide is a clue, on a sheet of its own, where its part of the key will lie."""
    if sheets.only in (None, 1):
        parts = _slides_numbered(1, [replace(s, title="") for s in sets], say, say("Key"))
        key = ((*divmod(place, per_sheet), part) for place, part in enumerate(parts))
        yield PrintJob("key", True, _gathered(key))
    clues = (
        (clue.group, place % per_sheet, clue)
        for place, clue in enumerate(_slides_numbered(2, sets, say, say("Clue")))
        if _is_wanted(clue, sheets)
    )
    yield PrintJob("clues", False, _gathered(clues))


def _slides_numbered(
    number: int, sets: Sequence[SlideSet], say: Phrases, role: str = ""
) -> list[Slide]:
    """Every page of that slide, in each set that has one."""
    return [
        Slide(slides, number, page, group * (len(sets) > 1), say, role)
        for group, slides in enumerate(sets, 1)
        for page in range(1, slides.pages + 1)
        if number <= slides.holders
    ]


def _is_wanted(slide: Slide, sheets: SlideSheets) -> bool:
    return sheets.group in (None, slide.group or 1) and sheets.only in (None, slide.number)


def _gathered(placed: Iterable[tuple[int, int, Slide]]) -> list[dict[int, Slide]]:
    """Sheets, from the sheet and the place of each slide."""
    sheets: dict[int, dict[int, Slide]] = {}
    for sheet, place, slide in placed:
        sheets.setdefault(sheet, {})[place] = slide
    return list(sheets.values())


def chosen_by_name(sets: Sequence[SlideSet], sheets: SlideSheets) -> SlideSheets:
    """With the number and the group of the holder's slide in place of their name."""
    if sheets.holder is None:
        return sheets
    wanted = folded(sheets.holder)
    found = [
        (group, number)
        for group, slides in enumerate(sets, 1)
        for number in range(1, slides.holders + 1)
        if sheets.group in (None, group)
        and sheets.only in (None, number)
        and wanted in map(folded, slides.name_of(number).split(SHARED))
    ]
    if len(found) != 1 or not wanted:
        places = [f"--group {group} --only {number}" for group, number in found]
        raise UserError(
            f"{len(found)} holders have that name. Add {listed(places, 4, ' or ')}."
            if found and wanted
            else f"No holder is called {sheets.holder}."
        )
    group, number = found[0]
    return sheets.replace(holder=None, only=number, group=group if len(sets) > 1 else None)

"""Which slides go on which sheets, and where."""

from collections.abc import Iterator, Sequence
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
            if slide.role and not self.on_film and free:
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
    """A job for each holder, or one for all. A slide that is printed again keeps its place on the
    sheet, and none is ever turned, since a printer stretches film unevenly.

    In a `hunt`, the first slides of all sets are the key, which is one sheet and is never cut. Each
    second slide is a clue, on a sheet of its own, where its part of the key will lie."""
    sheets = chosen_by_name(sets, sheets)
    holders = max(slides.holders for slides in sets)
    if sheets.group and sheets.group > len(sets):
        raise UserError(f"There is no group {sheets.group}: the last is {len(sets)}.")
    if sheets.only and sheets.only > (
        last := sets[sheets.group - 1].holders if sheets.group else holders
    ):
        raise UserError(f"There is no slide {sheets.only}: the last is {last}.")
    files: dict[tuple[str, bool], list[Slide]] = {}
    for number in range(1, holders + 1):
        on_film, role = number > 1 or not sheets.base_on_paper, ""
        name = "slides" if sheets.combined and on_film else f"slide-{number}"
        if hunt:
            name, on_film, role = [("key", True, say("Key")), ("clues", False, say("Clue"))][
                number - 1
            ]
        shown = [replace(slides, title="") for slides in sets] if name == "key" else sets
        files.setdefault((name, on_film), []).extend(
            Slide(slides, number, page, group * (len(sets) > 1), say, role)
            for group, slides in enumerate(shown, 1)
            for page in range(1, slides.pages + 1)
            if number <= slides.holders
        )
    jobs, per_sheet = [], GRIDS[size][0] * GRIDS[size][1]
    for (name, on_film), queue in files.items():
        placed: dict[int, dict[int, Slide]] = {}
        for place, slide in enumerate(queue):
            is_ours = name == "key" or sheets.group in (None, slide.group or 1)
            if is_ours and sheets.only in (None, slide.number):
                sheet = slide.group if name == "clues" else place // per_sheet
                placed.setdefault(sheet, {})[place % per_sheet] = slide
        if placed:
            name = f"slide-{sheets.only}" if sheets.only and not hunt else name
            name = f"group-{sheets.group}-{name}" if sheets.group else name
            jobs.append(PrintJob(name, on_film, list(placed.values())))
    return jobs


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

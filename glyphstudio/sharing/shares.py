"""A message dealt to slides. The result keeps every cell, so a lost slide can be printed again."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import StrPath, Written, write_files
from glyphstudio.printing import classroom
from glyphstudio.printing.jobs import PrintJob, chosen_by_name, print_jobs
from glyphstudio.printing.page import Page
from glyphstudio.printing.set_codes import other_sets_in
from glyphstudio.printing.slide_files import job_files
from glyphstudio.printing.slides import SlideSheets, area_room
from glyphstudio.printing.stacking import png_of
from glyphstudio.progress import Report, silent, span
from glyphstudio.results import Result, Shown, Table, Tiles, View
from glyphstudio.sharing.plan import Plan
from glyphstudio.sharing.schemes import SCHEMES, plan_for
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.translation import ENGLISH, Phrases, phrases

if TYPE_CHECKING:
    from glyphstudio.compute.sharing.attack import Attack

_RATED_PAGE = 0.05 * 210 * 297
"""Square millimetres of toner: 5% of a sheet of A4."""


@dataclass(frozen=True, eq=False)
class Shares(Result):
    params: ShareParams
    sets: tuple[SlideSet, ...]
    """One for each group."""
    notes: tuple[str, ...] = ()
    sheets: SlideSheets = field(default_factory=SlideSheets)
    findings: dict[str, float] = field(default_factory=dict)
    """From an attack, if the caller asked for one."""
    files: dict[str, str] = field(default_factory=dict)
    """What the covers and the dictionary held, by their stamps."""

    @property
    def codes(self) -> list[str]:
        return [slides.code for slides in self.sets]

    @property
    def printed_codes(self) -> list[str]:
        return [self.group(self.sheets.group).code] if self.sheets.group else self.codes

    def printed(self, sheets: SlideSheets) -> "Shares":
        """The same slides, to be printed another way."""
        return replace(self, sheets=chosen_by_name(self.sets, sheets))

    def group(self, number: int = 1) -> SlideSet:
        if not 1 <= number <= len(self.sets):
            raise UserError(f"There is no group {number}: the last is {len(self.sets)}.")
        return self.sets[number - 1]

    def jobs(self, say: Phrases | None = None) -> list[PrintJob]:
        """With captions in the pupils' language, unless `say` gives another."""
        say = say or phrases(self.sheets.pupil_language)
        return print_jobs(self.sets, self.params.slide, self.sheets, self.params.hunt, say)

    def sheet_counts(self) -> tuple[int, int]:
        """Sheets of film, and of paper."""
        jobs = self.jobs(ENGLISH)
        films = sum(len(job.sheets) for job in jobs if job.on_film)
        return films, sum(len(job.sheets) for job in jobs) - films

    @property
    def pages_of_toner(self) -> int:
        """The toner of one full sheet, in the pages by which cartridges are rated."""
        return max(round(self.sets[0].toner_share * math.prod(area_room("sheet")) / _RATED_PAGE), 1)

    def who_sees(self) -> str:
        first, pages = self.sets[0], max(slides.pages for slides in self.sets)
        sizes = sorted({slides.holders for slides in self.sets})
        if self.params.hunt:
            return f"One key opens {counted(len(self.sets), 'clue')}; without it they tell nothing"
        if first.rule:
            who = "The slides " + (
                f"of {first.rule}" if len(first.rule) < 40 else "that the rule allows"
            )
        elif (needed := max(slides.needed for slides in self.sets)) < sizes[-1]:
            among = sizes[0] if len(sizes) == 1 else "a group's"
            who = f"Any {needed} of {among} slides"
        else:
            who = f"Together, the {' or '.join(map(str, sizes))} slides"
        fewer = SCHEMES[self.params.scheme].too_few
        return f"{who} show the secret{f', over {pages} pages' * (pages > 1)}; fewer {fewer}"

    def sheets_needed(self) -> str:
        films, papers = self.sheet_counts()
        return f"{counted(films, 'sheet')} of film{f' and {papers} of paper' * bool(papers)}"

    def describe(self) -> str:
        if self.sheets.format == "html":
            return self.who_sees()
        groups = f" for {len(self.sets)} groups" * (len(self.sets) > 1 and not self.sheets.group)
        return (
            f"{self.who_sees()}. Printing{groups} takes {self.sheets_needed()}. "
            f"A full sheet is {self.sets[0].toner_share:.0%} toner, "
            f"as much as {counted(self.pages_of_toner, 'page')} of text"
        )

    def overview(self) -> View:
        """Neither the message nor any slide, since a notebook is saved and passed on."""
        rows = [
            (group, slides.code, slide, slides.name_of(slide), slides.pages)
            for group, slides in enumerate(self.sets, 1)
            for slide in range(1, slides.holders + 1)
        ]
        hidden = "The secret and the slides are left out. To see them, call .reveal()."
        return [Table(("Group", "Set", "Slide", "Holder", "Pages"), rows), hidden]

    def _notes_shown(self) -> list[str]:
        """A note may quote the message."""
        return [f"It has {counted(len(self.notes), 'note')}, in .notes."] * bool(self.notes)

    def reveal(self, group: int = 1, page: int = 1) -> Shown:
        """A picture of some slides and their stack. A notebook that shows it holds the secret."""
        slides = self.group(group)
        toner = {slide: slides.toner(slide, page) for slide in slides.least_group()}
        names = [slides.name_of(slide) or f"Slide {slide}" for slide in toner]
        stack = png_of(~np.any(list(toner.values()), axis=0))
        return Shown(f"Set {slides.code}, stacked", [Tiles(list(toner.values()), names), stack])

    def facts(self) -> dict[str, Any]:
        first, design = self.sets[0], self._plan(1).design
        films, papers = self.sheet_counts()
        return {
            "scheme": self.params.scheme,
            "holders": first.holders,
            "needed": first.needed,
            "groups": len(self.sets),
            "pages": max(slides.pages for slides in self.sets),
            "cell": first.cell,
            "band": first.band,
            "contrast": design.contrast if design else 1.0,
            "toner": first.toner_share,
            "names": list(first.access.names if first.rule else first.names),
            "films": films,
            "papers": papers,
            **self.findings,
        }

    def attack(
        self, slides: Iterable[int], page: int = 1, group: int = 1, report: Report = silent
    ) -> "Attack":
        """Try to read one page from the stack of these slides. All three count from 1."""
        from glyphstudio.compute.sharing.attack import attack

        dealt, plan = self.group(group), self._plan(group)
        if plan.params.image or plan.params.qr is not None:
            raise UserError("The attack matches characters against a font, so it needs text.")
        toner = np.zeros_like(dealt.secret(page))
        for slide in slides:
            toner |= dealt.toner(slide, page)
        text = plan.lettering(self.params.each_group()[group - 1].message, span(report, 0, 0))
        if len(text.pages) != dealt.pages or not (
            self.params.pieces == "atoms"
            or _is_like(plan.cells(text.draw(page - 1)), dealt.secret(page))
        ):
            raise UserError("The attack needs the fonts and the release that dealt these slides.")
        ink = _likely_ink(toner, plan, dealt.ink_is_lit) if plan.design else toner
        exact = self.params.scheme == "parts" and self.params.pieces == "cut"
        seen = np.rot90(ink, -text.is_sideways)
        return attack(seen, text.pages[page - 1], exact, self.params.language, report)

    def _plan(self, group: int) -> Plan:
        return plan_for(self.params.for_group(self.params.each_group()[group - 1]))

    def document(self, name: str) -> list[Page]:
        """The pages of "answer_key", "handout" or "calibration"."""
        paper, say = self.sheets.paper, phrases(self.sheets.pupil_language)
        if name == "calibration":
            return [classroom.calibration_page(paper)]
        pages = classroom.answer_pages if name == "answer_key" else classroom.handout_pages
        return pages(self.sets, self.params.scheme, paper, say, hunt=self.params.hunt)

    def export(self, folder: StrPath, report: Report = silent) -> Written:
        """Write slide-1.pdf and so on, and what else `sheets` asks for. The notes tell of any
        other set that the folder had."""
        from glyphstudio.printing.pdf import pdf_bytes

        jobs, contents = self.jobs(), dict[str, bytes]()
        for number, job in enumerate(jobs):
            step = span(report, number / len(jobs), (number + 1) / len(jobs))
            contents.update(job_files(job, self.params.slide, self.sheets, step))
        for name in ("answer_key", "handout", "calibration"):
            if getattr(self.sheets, name):
                pages, title = self.document(name), name.replace("_", " ").capitalize()
                codes = self.codes if name == "answer_key" else []
                contents[f"{name.replace('_', '-')}.pdf"] = pdf_bytes(
                    pages, title, span(report, 1, 1), codes
                )
        others = other_sets_in(folder, self.codes)
        written = write_files(folder, contents)
        for names, note in [
            (others.keys() & contents, "These files were of {}, and were replaced: {}."),
            (others.keys() - contents, "The folder also has files of {}, which do not fit: {}."),
        ]:
            if names:
                codes = sorted({code for name in names for code in others[name]})
                whose = f"set {listed(codes, 3, ', ')}" if codes else "an unknown set"
                written.notes += (note.format(whose, listed(sorted(names), 5, ", ")),)
        return written


def _is_like(drawn: Bools, dealt: Bools) -> bool:
    return drawn.shape == dealt.shape and (drawn != dealt).sum() <= 0.05 * dealt.sum()


def _likely_ink(toner: Bools, plan: Plan, ink_is_lit: bool) -> Bools:
    """The blocks that look like ink by the light that they let through. Where all let through the
    same, there is only the pattern of their cells to go by."""
    cells = toner.reshape(plan.shape[0], plan.block[0], plan.shape[1], plan.block[1])
    light = (~cells).sum(axis=(1, 3))
    return (light > light.min()) == ink_is_lit if np.ptp(light) else cells[:, 0, :, 0]

"""A message dealt to slides. The result keeps every cell, so a lost slide can be printed again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.sharing.alignment import Viewing
from glyphstudio.compute.sharing.sealed import deal
from glyphstudio.compute.sharing.slides import SlideSet, fresh_code
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.lettering import Lettering, draw_page
from glyphstudio.printing import classroom
from glyphstudio.printing.page import Page
from glyphstudio.printing.slides import PrintJob, SlideSheets, job_files, print_jobs
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.project.stages.message import Plan, ShareParams

if TYPE_CHECKING:
    from glyphstudio.compute.sharing.attack import Attack
    from glyphstudio.project.stages.dictionary import Learned

MOST_SLIDES, MOST_CELLS = 2000, 10**9
"""Over all holders, pages and groups."""


@dataclass(frozen=True, eq=False)
class Shares:
    params: ShareParams
    sets: tuple[SlideSet, ...]
    """One for each group."""
    notes: tuple[str, ...] = ()
    sheets: SlideSheets = field(default_factory=SlideSheets)
    findings: dict[str, float] = field(default_factory=dict)
    """From an attack, if the caller asked for one."""

    def printed(self, sheets: SlideSheets) -> "Shares":
        """The same slides, to be printed another way."""
        return replace(self, sheets=sheets)

    def group(self, number: int = 1) -> SlideSet:
        if not 1 <= number <= len(self.sets):
            raise UserError(f"There is no group {number}: the last is {len(self.sets)}.")
        return self.sets[number - 1]

    def jobs(self) -> list[PrintJob]:
        return print_jobs(self.sets, self.params.slide, self.sheets)

    def sheet_counts(self) -> tuple[int, int]:
        """Sheets of film, and of paper."""
        jobs = self.jobs()
        films = sum(len(job.sheets) for job in jobs if job.on_film)
        return films, sum(len(job.sheets) for job in jobs) - films

    def describe(self) -> str:
        needed, holders = self.sets[0].needed, self.sets[0].holders
        pages, (films, papers) = max(s.pages for s in self.sets), self.sheet_counts()
        who = f"Any {needed} of {holders}" if needed < holders else f"Together, the {holders}"
        length = f", over {pages} pages" * (pages > 1)
        fewer = "give much of it away" if self.params.scheme == "parts" else "tell nothing"
        groups = f" for {len(self.sets)} groups" * (len(self.sets) > 1 and not self.sheets.group)
        return (
            f"{who} slides show the secret{length}; fewer {fewer}. "
            f"Printing{groups} takes {counted(films, 'sheet')} of film"
            f"{f' and {papers} of paper' * bool(papers)}."
        )

    def facts(self) -> dict[str, Any]:
        first, design = self.sets[0], Plan.of(self.params).design
        films, papers = self.sheet_counts()
        return {
            "scheme": self.params.scheme,
            "holders": first.holders,
            "needed": first.needed,
            "groups": len(self.sets),
            "pages": max(slides.pages for slides in self.sets),
            "cell": first.cell,
            "contrast": float(design.contrast) if design else 1.0,
            "films": films,
            "papers": papers,
            **self.findings,
        }

    def attack(
        self, slides: Iterable[int], page: int = 1, group: int = 1, report: Report = silent
    ) -> "Attack":
        """Try to read one page from the stack of these slides. All three count from 1."""
        from glyphstudio.compute.sharing.attack import attack

        if self.params.image:
            raise UserError("The attack matches characters against a font, so it needs text.")
        dealt = self.group(group)
        toner = np.zeros_like(dealt.secret(page))
        for slide in slides:
            toner |= dealt.toner(slide, page)
        text = Plan.of(self.params).lettering(self.params.messages()[group - 1], span(report, 0, 0))
        if len(text.pages) != dealt.pages:
            raise UserError("The attack needs the fonts that the slides were made with.")
        exact = self.params.scheme == "parts" and self.params.pieces == "cut"
        return attack(toner, text.pages[page - 1], exact, self.params.language, report)

    def document(self, name: str) -> list[Page]:
        """The pages of "answer_key", "handout" or "calibration"."""
        first, sealed = self.sets[0], self.params.scheme != "parts"
        if name == "answer_key":
            return classroom.answer_pages(self.sets, self.sheets.paper)
        if name == "handout":
            return [classroom.handout_page(first.needed, first.holders, sealed, self.sheets.paper)]
        return [classroom.calibration_page(self.sheets.paper)]

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """Write slide-1.pdf and so on, and what else `sheets` asks for."""
        from glyphstudio.printing.pdf import pdf_bytes

        jobs, contents = self.jobs(), dict[str, bytes]()
        for number, job in enumerate(jobs):
            step = span(report, number / len(jobs), (number + 1) / len(jobs))
            contents.update(job_files(job, self.params.slide, self.sheets, step))
        for name in ("answer_key", "handout", "calibration"):
            if getattr(self.sheets, name):
                pages, title = self.document(name), name.replace("_", " ").capitalize()
                contents[f"{name.replace('_', '-')}.pdf"] = pdf_bytes(
                    pages, title, span(report, 1, 1)
                )
        return write_files(folder, contents)


def make_shares(params: ShareParams, report: Report = silent) -> Shares:
    """Every call deals afresh, and so does every group: no two messages ever share a pad."""
    known = _dictionary(params)
    if known and known.glyphs.drawing and params.pieces == "atoms" and not params.font:
        own = known.glyphs.drawing
        params = params.replace(font=own.font, face=own.face, axes=own.axes)
    plan, messages = Plan.of(params), params.messages()
    secrets: dict[str, Lettering | Bools] = {
        text: plan.picture(params.image)
        if params.image
        else plan.lettering(text, span(report, 0, 0))
        for text in dict.fromkeys(messages)
    }
    texts = [secret for secret in secrets.values() if isinstance(secret, Lettering)]
    _check_room(plan, [secrets[text] for text in messages])
    covers, sets, notes = plan.covers(), list[SlideSet](), list[str]()
    for group, text in enumerate(messages):
        step = span(report, group / len(messages), (group + 1) / len(messages))
        if plan.design:
            sets.append(_sealed(plan, secrets[text], covers, step))
        elif text in messages[:group]:  # pieces hold no randomness: only the code is new
            sets.append(replace(sets[messages.index(text)], code=fresh_code()))
        else:
            slides, more = _in_parts(plan, secrets[text], known, step)
            sets.append(slides)
            notes += more
    if plan.design and plan.design.is_faint:
        notes.append("This stack is faint: line it up with care, and step back.")
    if plan.design and any(text.is_cramped for text in texts):
        notes.append("Some letters had to be set too small to read well. Choose a smaller --cell.")
    elif plan.design and any(text.splits_words for text in texts):
        notes.append("A word is split to keep its letters large. A smaller --cell fits more.")
    return Shares(params, tuple(sets), tuple(dict.fromkeys(notes)))


def _dictionary(params: ShareParams) -> "Learned | None":
    if params.scheme != "parts" or not params.dictionary:
        return None
    from glyphstudio.project.stages.dictionary import Learned

    return Learned.open(params.dictionary)


def _page_count(secret: Lettering | Bools) -> int:
    return len(secret.pages) if isinstance(secret, Lettering) else 1


def _check_room(plan: Plan, secrets: Sequence[Lettering | Bools]) -> None:
    count = plan.params.holders * sum(map(_page_count, secrets))
    most = min(MOST_SLIDES, MOST_CELLS // (plan.area.rows * plan.area.columns))
    if count > most:
        raise UserError(
            f"That would be {count:,} slides, over the limit of {most:,}. "
            "Choose a shorter message, or fewer holders or groups."
        )


def _sealed(
    plan: Plan, secret: Lettering | Bools, covers: Bools | None, report: Report
) -> SlideSet:
    assert plan.design is not None
    toner, shown = [], []
    for page in range(count := _page_count(secret)):
        report(page / count)
        ink = draw_page(secret.pages[page], plan.area) if isinstance(secret, Lettering) else secret
        toner.append(np.packbits(deal(plan.design, ink, covers), axis=-1))
        shown.append(np.packbits(plan.area.cells(ink), axis=-1))
    return SlideSet(
        plan.design.needed, plan.cell, plan.area.columns, np.array(toner), np.array(shown)
    )


def _in_parts(
    plan: Plan, secret: Lettering | Bools, known: "Learned | None", report: Report
) -> tuple[SlideSet, tuple[str, ...]]:
    from glyphstudio.project.stages import puzzle

    if isinstance(secret, Lettering):
        cut = puzzle.spell_text if plan.params.pieces == "atoms" else puzzle.cut_text
        pages, notes = cut(plan, secret, known, report)
    else:
        pages, notes = puzzle.cut_picture(plan, secret)
    toner = []
    for page in pages:
        report(1)
        toner.append(np.packbits(page, axis=-1))
    shown = np.bitwise_or.reduce(toner, axis=1)
    return SlideSet(
        plan.params.holders, plan.cell, plan.area.columns, np.array(toner), shown
    ), notes


SLIDE_SHEETS = Section("slide-sheets", SlideSheets)
VIEWING = Section("viewing", Viewing)
SHARES = Stage(
    "shares",
    ShareParams,
    Shares,
    make_shares,
    "Dealing slides",
    secret=True,
    export=lambda made, recipe, out, report: made.printed(recipe[SLIDE_SHEETS]).export(out, report),
)

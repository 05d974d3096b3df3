"""Any message on transparencies: deal it, try it on the light table, attack it, and print it."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QMenu, QPushButton

from glyphstudio.arrays import Bytes
from glyphstudio.commands.share import Share
from glyphstudio.errors import counted, listed
from glyphstudio.files import Written
from glyphstudio.glyphs.fonts import FONT_SUFFIXES
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.lesson import Lesson
from glyphstudio.gui.panels.shares.readings import Alignment, Giveaway
from glyphstudio.gui.panels.shares.sets_menu import SetsMenu
from glyphstudio.gui.panels.shares.slide_film import SlideFilm, SlideTable
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.editors import Choice, Paragraph, view_choice
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.paper import preview_and_print
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.printing.page import Page
from glyphstudio.printing.slides import Slide, slide_side
from glyphstudio.progress import Report
from glyphstudio.project.stages.deck import OPTICS
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS, VIEWING
from glyphstudio.sharing.shares import Shares

_PICTURES = dialogs.any_of("Pictures", IMAGE_SUFFIXES)


class _Covers(Paragraph):
    """A line for each slide."""

    def current(self) -> Any:
        return tuple(line.strip() for line in self.toPlainText().splitlines() if line.strip())

    def show_value(self, value: Any) -> None:
        if value != self.current():
            super().show_value("\n".join(value))


class MessagePanel(Panel):
    command = Share

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shares: Shares | None = None
        self.table, self.slides = SlideTable(SlideFilm.controls), Grid(38, 60)
        self.slides.setFixedHeight(80)
        self.slides.setToolTip("Click a slide to put it on the table, or to take it off.")
        self.groups = view_choice("Group", {}, self._show_page)
        self.pages = view_choice("Page", {}, self._show_page)
        for choice in self.groups, self.pages:
            choice.hide()
        self.alignment = Alignment(self.table, session.worker)
        self.giveaway = Giveaway(self.table, session.worker)
        self.lesson = Lesson(self, session.worker, self.table)
        table_card = Card(
            "Light table",
            self.table,
            self.groups,
            self.pages,
            button("Spread", self.table.spread, "Lay the slides side by side.", "link"),
            button("Stack", self.table.stack, "Line the slides up (Enter).", "link"),
        )
        self.sets_menu = SetsMenu(self, session, self.groups.current)
        self._sets = QPushButton("Sets")
        self._sets.setMenu(self.sets_menu)
        self._sets.setToolTip("Deal again, or bring back a set that was printed.")
        self._tray = Card("Slides", self.slides, self._sets)
        readings = column(self._tray, self.alignment, (self.giveaway, 1))
        readings.setFixedWidth(350)
        self.set_picture(row((table_card, 1), readings))
        self.slides.picked.connect(lambda index: self.table.toggle(index + 1))
        self.table.moved.connect(self._mark_slides)
        self._add_settings()
        self._add_actions()
        self.watch(SHARES, self._show)

    def _add_settings(self) -> None:
        self.message = Paragraph("Type the secret", lines=2, pause=50)
        self.add_form(SHARES, "message", message=self.message)
        self._source = button("", self._switch_source, "You can also drop one here.", "link")
        self.add_setting(row(self._source, None))
        covers = _Covers("Covers: a line for each slide", lines=2)
        self.add_form(
            SHARES, "scheme", "holders", "needed", "pieces", "cover", "font", cover=covers
        )
        self.editors["font"].setPlaceholderText("Bundled Noto fonts")
        self._extra = button("", self._choose_extra, role="link")
        self._extra_row = row(self._extra, None)
        self.add_setting(self._extra_row)
        self.add_heading("Class set")
        self.add_form(SHARES, "groups", "slide", "cell", "weight", "keep_parts", "tone", "language")
        extras = "handout", "answer_key", "combined", "calibration"
        self.add_form(SLIDE_SHEETS, "base_on_paper", "paper", "format", *extras)
        self.add_heading("Light table")
        self.add_form(VIEWING, "distance", "lighting")
        self.add_form(OPTICS, "transmittance", "opacity")

    def _add_actions(self) -> None:
        printing, menu = QPushButton("Print"), QMenu(self)
        self.print_menu = menu
        menu.addAction("Slides, on film…", partial(self.print, "film"))
        self._on_paper = menu.addAction("Slide 1, on paper…", partial(self.print, "paper"))
        menu.addSeparator()
        self._print_lost, self._export_lost = menu.addMenu(""), menu.addMenu("")
        menu.aboutToShow.connect(self._offer_lost_slides)
        menu.addSeparator()
        menu.addAction("Calibration page…", partial(self.print, "calibration"))
        menu.addAction("Handout…", partial(self.print, "handout"))
        menu.addAction("Answer key…", partial(self.print, "answer_key"))
        printing.setMenu(menu)
        tip = "Full screen, for the projector. It hides the message until its last step."
        self.add_buttons(button("Lesson", self.lesson.begin, tip), printing, needs=SHARES)
        self.add_primary("Export slides…", self._ask_export, needs=SHARES)

    def _offer_lost_slides(self) -> None:
        assert self.shares is not None
        whose = f" of group {self.groups.current()}" * (len(self.shares.sets) > 1)
        for menu, title, action in [
            (self._print_lost, f"A lost slide{whose}", partial(self.print, "film")),
            (self._export_lost, f"A lost slide{whose}, to a file", partial(self._ask_export)),
        ]:
            menu.setTitle(title)
            menu.clear()
            for number in range(1, self.shares.group().holders + 1):
                menu.addAction(f"Slide {number}…", partial(action, only=number))

    def export(self, folder: Path, *, only: int | None = None) -> None:
        def done(paths: Written) -> None:
            advice = " Save the project if you may need a slide again: it then holds the secret."
            self.tell(
                f"Wrote {counted(len(paths), 'file')} in {folder}. Print at 100%."
                f"{advice * (only is None)} {' '.join(paths.notes)}"
            )

        if shares := self._to_print(only, "Exported"):
            self.run("Exporting", partial(shares.export, folder), done)

    def print(self, what: str, *, only: int | None = None) -> None:
        """`what` is "film", "paper", or one of `Shares.document`'s names."""

        def lay_out(shares: Shares, report: Report) -> list[Page]:
            if what not in ("film", "paper"):
                return shares.document(what)
            jobs = [job for job in shares.jobs() if only or job.on_film == (what == "film")]
            size, paper = shares.params.slide, shares.sheets.paper
            return [page for job in jobs for page in job.pages(size, paper, report)]

        if shares := self._to_print(only, "Printed" if what in ("film", "paper") else None):
            self.run("Laying out", partial(lay_out, shares), partial(preview_and_print, self))

    def _to_print(self, only: int | None, how: str | None) -> Shares | None:
        """The very slides that are shown, or `only` one of the group that is on the table. Once
        they leave the program, in a way that `how` names, the project keeps them."""
        shares, sheets = self.session.result(SHARES), self.session[SLIDE_SHEETS]
        if shares and how:
            self.session.keep(SHARES, shares.printed(sheets), how)
        if only and self.table.film:
            one = {"only": only, "group": self.table.film.slide.group or None}
            sheets = sheets.replace(**one, answer_key=False, handout=False, calibration=False)
        return shares and shares.printed(sheets)

    def refresh(self) -> None:
        params, sheets = self.session[SHARES], self.session[SLIDE_SHEETS]
        self.table.optics, self.table.viewing = self.session[OPTICS], self.session[VIEWING]
        self.table.update()
        self.alignment.refresh()
        self.message.setEnabled(params.image is None)
        self._source.setText("Share text instead" if params.image else "Share a picture instead…")
        dictionary = (
            "Use the bundled dictionary" if params.dictionary else "Use a saved dictionary…"
        )
        self._extra.setText(dictionary if params.scheme == "parts" else "Add a picture as a cover…")
        self._extra_row.setVisible(params.scheme != "sealed")
        self._on_paper.setVisible(sheets.base_on_paper)
        if shares := self.session.result(SHARES):
            words = " ".join(
                [f"{shares.printed(sheets).describe()}.", *shares.notes, *self._earlier(shares)]
            )
            self.sentence.setText(self._in_window_words(words))
        kept = len(self.session.project.kept)
        self._sets.setText(f"Sets ({kept} kept)" if kept else "Sets")

    def _earlier(self, shares: Shares) -> list[str]:
        kept = [code for kept in reversed(self.session.project.kept) for code in kept.result.codes]
        if not (
            codes := listed([c for c in dict.fromkeys(kept) if c not in shares.codes], 2, ", ")
        ):
            return []
        return [f"Set {codes} will not fit these, and is kept with its message under “Sets”."]

    def take_files(self, paths: list[Path]) -> bool:
        path, suffix = str(paths[0]), paths[0].suffix.lower()
        if suffix in IMAGE_SUFFIXES:
            self._use(image=path)
        elif suffix in FONT_SUFFIXES:
            self._use(font=path, face=None, axes={})
        return suffix in IMAGE_SUFFIXES | FONT_SUFFIXES

    def _use(self, **changes: object) -> None:
        """A file is read again even under its old name. If it is the same, so are the slides."""
        self.session.edit(SHARES, **changes)
        self.session.start(SHARES, afresh=True)

    def _switch_source(self) -> None:
        if self.session[SHARES].image:
            self._use(image=None)
        elif path := dialogs.ask_open(self, "Choose the secret picture", _PICTURES):
            self._use(image=str(path))

    def _choose_extra(self) -> None:
        params = self.session[SHARES]
        if params.scheme == "disguised":
            if path := dialogs.ask_open(self, "Choose a cover", _PICTURES):
                self._use(cover=(*params.cover, str(path)))
        elif params.dictionary:
            self._use(dictionary=None)
        elif path := dialogs.ask_open(self, "Choose a dictionary", "Dictionaries (*.npz)"):
            self._use(dictionary=str(path))

    def _ask_export(self, *, only: int | None = None) -> None:
        group = f"group-{self.groups.current()}-" * (self.groups.count() > 1)
        names = [f"{group}slide-{only}.*"] if only else ["*slide*.*", "answer-key.pdf"]
        if folder := dialogs.ask_folder(self, "Export the slides", *names):
            self.export(folder, only=only)

    def _show(self, shares: Shares) -> None:
        before, self.shares = self.shares, shares
        self.editors["groups"].show_automatic(len(shares.sets))
        self.editors["cell"].show_automatic(shares.group().cell)
        _offer(self.groups, "Group", len(shares.sets))
        first, last = shares.group(), before.group() if before else None
        if last is None or (first.needed, first.holders) != (last.needed, last.holders):
            self.table.lay([])
            self._show_page(range(1, first.needed + 1))
        else:
            self._show_page()

    def _show_page(self, numbers: range | None = None) -> None:
        assert self.shares is not None
        shares, group = self.shares, self.groups.current()
        dealt = shares.group(group)
        _offer(self.pages, "Page", dealt.pages)
        slide = Slide(dealt, 1, self.pages.current(), group * (len(shares.sets) > 1))
        self.slides.show_items(
            dealt.holders, cache(partial(_thumbnail, slide)), lambda n: str(n + 1)
        )
        self._tray.remark.setText(f"Set {dealt.code}")
        self.giveaway.shares = shares
        self.table.show_film(SlideFilm(slide, slide_side(shares.params.slide)))
        self.table.lay(numbers or list(self.table.poses))

    def _mark_slides(self) -> None:
        marked = sorted(number - 1 for number in self.table.poses)
        if marked != self.slides.marked:
            self.slides.highlight(self.slides.current if self.slides.hasFocus() else None, marked)


def _offer(choice: Choice, noun: str, count: int) -> None:
    """Numbers from 1, keeping the one that was chosen if it is still there."""
    chosen = min(max(choice.currentIndex() + 1, 1), count)
    choice.set_choices({number: f"{noun} {number}" for number in range(1, count + 1)})
    choice.show_value(chosen)
    choice.setVisible(count > 1)


def _thumbnail(slide: Slide, index: int) -> Bytes:
    toner = Image.fromarray(slide.of.toner(index + 1, slide.page) * np.uint8(255))
    return np.asarray(toner.reduce(max(toner.height // 120, 1)))

"""Any message on transparencies: deal it, try it on the light table, attack it, and print it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from glyphstudio.commands.share import Share
from glyphstudio.errors import counted, listed
from glyphstudio.files import Written
from glyphstudio.glyphs.fonts import FONT_SUFFIXES
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.class_table import ClassTable
from glyphstudio.gui.panels.shares.lesson import Lesson
from glyphstudio.gui.panels.shares.message_fonts import load_message_fonts
from glyphstudio.gui.panels.shares.message_settings import MessageSettings
from glyphstudio.gui.panels.shares.original import Original
from glyphstudio.gui.panels.shares.print_menu import PrintMenu
from glyphstudio.gui.panels.shares.readings import Alignment, Enough, Giveaway
from glyphstudio.gui.panels.shares.secret_box import kind_of
from glyphstudio.gui.panels.shares.sent_slides import open_slides
from glyphstudio.gui.panels.shares.sets_menu import SetsMenu
from glyphstudio.gui.panels.shares.slide_film import SlideFilm, SlideTable
from glyphstudio.gui.panels.shares.tray import Tray
from glyphstudio.gui.panels.shares.wording import summary
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, Notice, button, column, label, row
from glyphstudio.gui.widgets.editors import Choice, view_choice
from glyphstudio.gui.widgets.paper import preview_and_print
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.printing.classroom import calibration_page
from glyphstudio.printing.page import Page
from glyphstudio.printing.slides import Slide, slide_side
from glyphstudio.progress import Report
from glyphstudio.project.stages.deck import OPTICS
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS, VIEWING
from glyphstudio.sharing.class_files import LIST_SUFFIXES
from glyphstudio.sharing.shares import Shares

_GROUP = -1
"""As `only`: every slide of the group that is on the table."""
_SCANNING = (
    "Line up the printed slides against a window, and point a phone's camera at them. "
    "If it finds no code, step back until the dots melt together. "
    "“Seen from” shows how it looks from there."
)


class MessagePanel(Panel):
    command = Share

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.worker.later(partial(load_message_fonts, session.worker))
        self.shares: Shares | None = None
        self.table, self.notes = SlideTable(SlideFilm.controls), Notice()
        self.table.setAccessibleName("Light table")
        self.groups = view_choice("Group", {}, self._show_page)
        self.pages = view_choice("Page", {}, self._show_page)
        for choice in self.groups, self.pages:
            choice.hide()
        self.enough = Enough(self.table)
        self.lesson = Lesson(self, session)

    def finish_building(self) -> Iterator[None]:
        session = self.session
        tip = "Stack slides that someone sent you. The project does not change."
        sent = button("Open slides…", partial(open_slides, self, session), tip, "link")
        table_card = Card(
            "Light table",
            column(
                (self.table, 1),
                self.enough,
                row((self.make_form(VIEWING, "distance"), 1), sent),
                gap=4,
            ),
            self.groups,
            self.pages,
            button("Spread", self.table.spread, "Lay the slides side by side.", "link"),
            button("Stack", self.table.stack, "Line the slides up (Enter).", "link"),
        )
        yield
        self._readings_column = self._readings()
        self.class_list = ClassTable(self, self.reprint, self.sets_menu)
        self.class_list.hide()
        self.class_list.chosen.connect(self._choose_group)
        yield
        middle = row((self.class_list, 3), (table_card, 2), self._readings_column)
        self.set_picture(column(self.notes, (middle, 1)))
        self.watch(SHARES, self._show, table_card, self.tray, self.alignment, self.giveaway)
        yield
        self.settings = MessageSettings(self, partial(self.print, "calibration"))
        self.message = self.settings.secret.message
        self._add_actions()
        yield

    def _readings(self) -> QWidget:
        session = self.session
        self.sets_menu = SetsMenu(self, session, self.groups.current)
        self._sets = QPushButton("Sets")
        self._sets.setMenu(self.sets_menu)
        self._sets.setToolTip("Deal again, or bring back a set that was printed.")
        self.tray = Tray(self.table, self._sets)
        self.alignment = Alignment(self.table, session.worker)
        self.giveaway, self.original = Giveaway(self.table, session.worker), Original(self)
        advice = label(_SCANNING, wrap=True)
        self._scanning = Card("Reading the code", advice)
        by_kind = self.giveaway, (self.original, 100), self._scanning
        readings = column((self.tray, 1), self.alignment, *by_kind)
        readings.setFixedWidth(350)
        return readings

    def _add_actions(self) -> None:
        self.print_menu = PrintMenu(
            self, self.session, self.groups.current, self.print, self._ask_export
        )
        printing = QPushButton("Print")
        printing.setMenu(self.print_menu)
        tip = "Full screen, for the projector. The message stays hidden until you reveal it."
        self.add_buttons(button("Lesson", self.lesson.begin, tip), printing)
        self.needs(SHARES, printing)
        self.add_primary("Export slides…", self._ask_export, needs=SHARES)

    def show_class_list(self) -> None:
        self.settings.secret.switch("class")

    def reprint(self, group: int, slide: int | None) -> None:
        """One holder's slide or a whole group's, to the printer or, as web pages, to a folder."""
        self._choose_group(group)
        if self.session[SLIDE_SHEETS].format == "html":
            self._ask_export(only=slide or _GROUP)
        else:
            self.print("film", only=slide or _GROUP)

    def _choose_group(self, group: int) -> None:
        if 1 <= group <= self.groups.count() and group != self.groups.current():
            self.groups.show_value(group)
            self._show_page()

    def export(self, folder: Path, *, only: int | None = None) -> None:
        def done(paths: Written) -> None:
            advice = " Save the project if you may need a slide again: it then holds the secret."
            self.tell(
                f"Wrote {counted(len(paths), 'file')} in {folder}. Print at 100%."
                f"{advice * (only is None)} {' '.join(paths.notes)}"
            )

        if shares := self._to_print(only, "Exported"):
            self.run_export(partial(shares.export, folder), done)

    def print(self, what: str, *, only: int | None = None) -> None:
        """`what` is "film", "paper", or one of `Shares.document`'s names."""

        def lay_out(shares: Shares, report: Report) -> list[Page]:
            if not are_slides:
                return shares.document(what)
            jobs = [job for job in shares.jobs() if only or job.on_film == (what == "film")]
            size, paper = shares.params.slide, shares.sheets.paper
            return [page for job in jobs for page in job.pages(size, paper, report)]

        def preview(pages: list[Page], shares: Shares | None = None) -> None:
            if preview_and_print(self, pages) and shares and are_slides:
                self.session.keep(SHARES, shares, "Printed")

        are_slides = what in ("film", "paper")
        if what == "calibration":  # it is wanted before there are slides, or when they are refused
            paper = self.session[SLIDE_SHEETS].paper
            self.run("Laying out", lambda _: [calibration_page(paper)], preview)
        elif shares := self._to_print(only, "Previewed" if are_slides else None):
            self.run("Laying out", partial(lay_out, shares), partial(preview, shares=shares))

    def _to_print(self, only: int | None, how: str | None) -> Shares | None:
        """The very slides that are shown, or `only` one of the group that is on the table. Once
        they leave the program, in a way that `how` names, the project keeps them."""
        shares, sheets = self.session.result(SHARES), self.session[SLIDE_SHEETS]
        if only and self.table.film:
            one = {"only": max(only, 0) or None, "group": self.table.film.slide.group or None}
            sheets = sheets.replace(**one, answer_key=False, handout=False, calibration=False)
        printed = shares and shares.printed(sheets)
        if printed and how:
            self.session.keep(SHARES, printed, how)
        return printed

    def refresh(self) -> None:
        self.table.optics, self.table.viewing = self.session[OPTICS], self.session[VIEWING]
        self.table.update()
        kind = kind_of(self.session[SHARES])
        cards = {
            self.giveaway: kind == "text",
            self._scanning: kind == "qr",
            self.class_list: kind == "class",
            self._readings_column: kind != "class",
        }
        if kind == "class":
            self.class_list.refresh()
        for card in sorted(cards, key=cards.__getitem__):  # hide first, or the window would widen
            card.setVisible(cards[card])
        for part in (self.original, self.alignment, self.settings):
            part.refresh()
        if shares := self.session.result(SHARES):
            self.sentence.setText(summary(shares.printed(self.session[SLIDE_SHEETS])))
            self.notes.tell(
                self._in_window_words(" ".join([*shares.notes, *self._earlier(shares)]))
            )
        elif self.session.error(SHARES):
            self.notes.hide()
        if kind == "class" and not self.class_list.groups:  # its own hint says what to do
            self.status.hide()
            self.sentence.setText("Give each group of a class its holders and its secret.")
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
        if self.lesson.curtain.isVisible():
            return True
        suffix = paths[0].suffix.lower()
        is_class = self.session[SHARES].by_class
        if suffix in (".html", ".pdf", ".svg"):
            open_slides(self, self.session, paths)
        elif suffix in LIST_SUFFIXES - {".txt"}:
            self.class_list.open_list(paths[0])
        elif suffix in IMAGE_SUFFIXES and is_class:
            self.class_list.use_picture(paths[0])
        elif suffix in IMAGE_SUFFIXES:
            self.settings.secret.use_picture(paths[0])
            self.original.read_again()
        elif suffix in FONT_SUFFIXES:
            self.settings.use_files(font=str(paths[0]), face=None, axes={})
        else:
            return False
        return True

    def _ask_export(self, *, only: int | None = None) -> None:
        group = f"group-{self.groups.current()}-" * (self.groups.count() > 1)
        names = (
            [f"{group}slide-{only if only > 0 else '*'}[.-]*"]
            if only
            else ["*slide*.*", "key.*", "clues*.*", "answer-key.pdf"]
        )
        if folder := dialogs.ask_folder(self, "Export the slides", *names):
            self.export(folder, only=only)

    def _show(self, shares: Shares) -> None:
        self.shares = shares
        self.editors["groups"].show_automatic(len(shares.sets))
        self.editors["cell"].show_automatic(shares.group().cell)
        _offer(self.groups, [s.title or f"Group {n}" for n, s in enumerate(shares.sets, 1)])
        self._show_page()

    def _show_page(self) -> None:
        assert self.shares is not None
        shares, group, before = self.shares, self.groups.current(), self.table.film
        dealt, numbers = shares.group(group), list(self.table.poses)
        if before is None or before.slide.of.access != dealt.access:
            self.table.lay([])
            numbers = dealt.least_group()
        _offer(self.pages, [f"Page {n}" for n in range(1, dealt.pages + 1)])
        slide = Slide(dealt, 1, self.pages.current(), group * (len(shares.sets) > 1))
        self.tray.show_page(shares, slide)
        self.giveaway.shares = shares
        self.table.show_film(SlideFilm(slide, slide_side(shares.params.slide)))
        self.table.lay(numbers)


def _offer(choice: Choice, titles: list[str]) -> None:
    """Numbered from 1, keeping the one that was chosen if it is still there."""
    chosen = min(max(choice.currentIndex() + 1, 1), len(titles))
    choice.set_choices(dict(enumerate(titles, 1)))
    choice.show_value(chosen)
    choice.setVisible(len(titles) > 1)

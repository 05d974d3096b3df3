"""Any message on transparencies: deal it, try it on the light table, attack it, and print it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from glyphstudio.commands.share import Share
from glyphstudio.errors import counted, listed
from glyphstudio.files import Written
from glyphstudio.glyphs.fonts import FONT_SUFFIXES
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.lesson import Lesson
from glyphstudio.gui.panels.shares.message_fonts import load_message_fonts
from glyphstudio.gui.panels.shares.message_settings import MessageSettings
from glyphstudio.gui.panels.shares.original import Original
from glyphstudio.gui.panels.shares.print_menu import PrintMenu
from glyphstudio.gui.panels.shares.readings import Alignment, Enough, Giveaway
from glyphstudio.gui.panels.shares.secret_box import kind_of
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
from glyphstudio.sharing.shares import Shares

_SCANNING = (
    "Line up the printed slides against a window, and point a phone's camera at them. "
    "If it finds no code, step back until the dots melt together. "
    "“Seen from” shows how it looks from there."
)


class MessagePanel(Panel):
    command = Share

    def __init__(self, session: Session) -> None:
        load_message_fonts(session.worker)
        super().__init__(session)
        self.shares: Shares | None = None
        self.table, self.notes = SlideTable(SlideFilm.controls), Notice()
        self.table.setAccessibleName("Light table")
        self.groups = view_choice("Group", {}, self._show_page)
        self.pages = view_choice("Page", {}, self._show_page)
        for choice in self.groups, self.pages:
            choice.hide()
        self.enough = Enough(self.table)
        self.lesson = Lesson(self, session.worker, self.table)
        table_card = Card(
            "Light table",
            column((self.table, 1), self.enough, self.make_form(VIEWING, "distance"), gap=4),
            self.groups,
            self.pages,
            button("Spread", self.table.spread, "Lay the slides side by side.", "link"),
            button("Stack", self.table.stack, "Line the slides up (Enter).", "link"),
        )
        self.set_picture(row((column(self.notes, (table_card, 1)), 1), self._readings()))
        self.settings = MessageSettings(self, partial(self.print, "calibration"))
        self.message = self.settings.secret.message
        self._add_actions()
        self.watch(SHARES, self._show, table_card, self.tray, self.alignment, self.giveaway)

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
        self._scanning = Card("Reading the code", column(advice, None))
        by_kind = (self.giveaway, 1), (self.original, 1), (self._scanning, 1)
        readings = column(self.tray, self.alignment, *by_kind)
        readings.setFixedWidth(350)
        return readings

    def _add_actions(self) -> None:
        self.print_menu = PrintMenu(
            self, self.session, self.groups.current, self.print, self._ask_export
        )
        printing = QPushButton("Print")
        printing.setMenu(self.print_menu)
        tip = "Full screen, for the projector. It hides the message until its last step."
        self.add_buttons(button("Lesson", self.lesson.begin, tip), printing, needs=SHARES)
        self.add_primary("Export slides…", self._ask_export, needs=SHARES)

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

        preview = partial(preview_and_print, self)
        if what == "calibration":  # it is wanted before there are slides, or when they are refused
            paper = self.session[SLIDE_SHEETS].paper
            self.run("Laying out", lambda _: [calibration_page(paper)], preview)
        elif shares := self._to_print(only, "Printed" if what in ("film", "paper") else None):
            self.run("Laying out", partial(lay_out, shares), preview)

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
        self.table.optics, self.table.viewing = self.session[OPTICS], self.session[VIEWING]
        self.table.update()
        kind = kind_of(self.session[SHARES])
        for card, shown in [(self.giveaway, kind == "text"), (self._scanning, kind == "qr")]:
            card.setVisible(shown)
        for part in (self.original, self.alignment, self.settings):
            part.refresh()
        if shares := self.session.result(SHARES):
            self.sentence.setText(summary(shares.printed(self.session[SLIDE_SHEETS])))
            self.notes.tell(
                self._in_window_words(" ".join([*shares.notes, *self._earlier(shares)]))
            )
        elif self.session.error(SHARES):
            self.notes.hide()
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
        suffix = paths[0].suffix.lower()
        if suffix in IMAGE_SUFFIXES:
            self.settings.secret.use_picture(paths[0])
            self.original.read_again()
        elif suffix in FONT_SUFFIXES:
            self.settings.use_files(font=str(paths[0]), face=None, axes={})
        return suffix in IMAGE_SUFFIXES | FONT_SUFFIXES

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
        if before is None or before.group().access != shares.group().access:
            self.table.lay([])
            self._show_page(shares.group().least_group())
        else:
            self._show_page()

    def _show_page(self, numbers: list[int] | None = None) -> None:
        assert self.shares is not None
        shares, group = self.shares, self.groups.current()
        dealt = shares.group(group)
        _offer(self.pages, "Page", dealt.pages)
        slide = Slide(dealt, 1, self.pages.current(), group * (len(shares.sets) > 1))
        self.tray.show_page(shares, slide)
        self.giveaway.shares = shares
        self.table.show_film(SlideFilm(slide, slide_side(shares.params.slide)))
        self.table.lay(numbers or list(self.table.poses))

    def show_class_list(self) -> None:
        """Bring the class list to the front."""


def _offer(choice: Choice, noun: str, count: int) -> None:
    """Numbers from 1, keeping the one that was chosen if it is still there."""
    chosen = min(max(choice.currentIndex() + 1, 1), count)
    choice.set_choices({number: f"{noun} {number}" for number in range(1, count + 1)})
    choice.show_value(chosen)
    choice.setVisible(count > 1)

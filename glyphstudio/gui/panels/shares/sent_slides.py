"""A light table for slides that someone was sent. It leaves the project as it is."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import ge
from typing import get_args

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QWidget

from glyphstudio.errors import UserError, listed
from glyphstudio.files import StrPath
from glyphstudio.gui.panels.shares.message_fonts import load_message_fonts
from glyphstudio.gui.panels.shares.slide_film import SlideFilm, SlideTable
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, Notice, button, column, label, row
from glyphstudio.gui.widgets.dialogs import Request, any_of, open_button
from glyphstudio.gui.widgets.editors import view_choice
from glyphstudio.gui.widgets.figure import add_action
from glyphstudio.gui.worker import Job, Latest, Worker
from glyphstudio.printing.sent_slides import SLIDE_SUFFIXES, SentPage, read_slides, sent_pages
from glyphstudio.printing.slide_codes import SentSlide, slides_in
from glyphstudio.printing.slides import Slide, SlideSize, area_room, slide_side
from glyphstudio.progress import Report

Pages = dict[tuple[str, int], SentPage]
Source = Callable[[], list[SentSlide]]

_FILES = Request("Open slides", any_of("Slides", SLIDE_SUFFIXES), several=True)
_INVITATION = "Open slides as PDF, SVG, PNG or web pages, drop them here, or paste a slide's code."
_STRANGERS = (
    "These slides are of different sets ({}), which do not fit each other. "
    "The table shows one set at a time."
)
_SIZES: tuple[SlideSize, ...] = get_args(SlideSize)[::-1]
"""From the smallest."""


def open_slides(parent: QWidget, session: Session, paths: Sequence[StrPath] = ()) -> "SentSlides":
    """Show the table, with these files added to any that it already has."""
    dialog = parent.findChild(SentSlides) or SentSlides(parent, session.worker)
    dialog.show()
    dialog.raise_()
    dialog.add_files(*paths)
    return dialog


class SentSlides(QDialog):
    def __init__(self, parent: QWidget, worker: Worker) -> None:
        load_message_fonts(worker)
        super().__init__(parent)
        self.setWindowTitle("Slides that you were sent")
        self.setAcceptDrops(True)
        self._reading, self._pages = Latest(worker, "Opening slides"), Pages()
        self._unread: tuple[Source, ...] = ()
        self.table, self.notice = SlideTable(SlideFilm.controls), Notice()
        self.verdict = label(_INVITATION, wrap=True)
        self.choice = view_choice("Set and page", {}, self._show)
        self.choice.setMinimumContentsLength(28)
        self.choice.hide()
        self.paste = button("Paste a code", self._paste, "Add the slide whose code was copied.")
        self._card = Card(
            "Light table",
            column((self.table, 1), self.verdict, gap=4),
            self.choice,
            button("Spread", self.table.spread, "Lay the slides side by side.", "link"),
            button("Stack", self._stack, "Line the slides up.", "link"),
        )
        opening = open_button("Open slides…", _FILES, self.add_files, role="primary")
        buttons = row(opening, self.paste, None, button("Close", self.reject))
        column(self.notice, (self._card, 1), buttons, into=self, margins=(14, 14, 14, 14))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        add_action(self, "Paste a code", self._paste, QKeySequence.StandardKey.Paste)
        self.finished.connect(self._discard)
        self.resize(860, 660)
        opening.setFocus()

    def add_files(self, *paths: StrPath) -> None:
        self._read([partial(read_slides, path) for path in paths])

    def add_code(self, text: str) -> None:
        self._read([partial(_pasted, text)])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            self.add_files(*paths)
        else:
            self.add_code(event.mimeData().text())

    def _paste(self) -> None:
        self.add_code(QApplication.clipboard().text())

    def _read(self, sources: Sequence[Source]) -> None:
        """A reading that is overtaken leaves its sources to the next."""
        if sources:
            self._unread += tuple(sources)
            self._reading.ask(partial(_added, self._pages, self._unread), self._arrived)

    def _arrived(self, job: Job) -> None:
        changed, problems = job.result or ({}, [str(job.error)])
        self._pages, self._unread = self._pages | changed, ()
        if changed:
            pages = self._pages
            self.choice.set_choices({place: _caption(page) for place, page in pages.items()})
            self.choice.setVisible(len(pages) > 1)
            self.choice.show_value(max(changed, key=lambda place: len(pages[place].slides)))
            self._show()
            sets = sorted({code for code, _ in pages})
            if len(sets) > 1 and len(pages[self.choice.current()].slides) == 1:
                problems.append(_STRANGERS.format(listed(sets, 5, ", ")))
        self.notice.tell(listed(problems, 3), error=True, dismiss=True)

    def _show(self) -> None:
        page = self._pages[self.choice.current()]
        size = next((s for s in _SIZES if all(map(ge, area_room(s), page.size))), _SIZES[-1])
        self.table.lay([])
        self.table.show_film(SlideFilm(Slide(page, 1), slide_side(size)))
        self.table.lay(page.least_group())
        self.table.setFocus()
        self.verdict.setText(_verdict(page))
        self._card.remark.setText(_caption(page) * self.choice.isHidden())

    def _stack(self) -> None:
        if self._pages:
            self.table.lay(self._pages[self.choice.current()].least_group())
            self.table.stack()

    def _discard(self) -> None:
        self._reading.cancel()
        self.setParent(None)  # so that it is not found again before it is deleted
        self.deleteLater()


def _added(pages: Pages, sources: Sequence[Source], report: Report) -> tuple[Pages, list[str]]:
    """The pages that gain a slide, and what was wrong with the sources that gave none."""
    slides, problems = [], []
    for number, read in enumerate(sources):
        report(number / len(sources))
        try:
            slides += read()
        except UserError as error:
            problems.append(str(error))
    new = [
        s for s in slides if s.place not in pages or s.header.number not in pages[s.place].numbers
    ]
    if slides and not new:
        problems.append(f"Slide {slides[0].header.number} is already here.")
    known = [s for place in pages.keys() & {s.place for s in new} for s in pages[place].slides]
    return sent_pages([*new, *known]), problems


def _pasted(text: str) -> list[SentSlide]:
    if slides := slides_in(text, "That code"):
        return slides
    raise UserError("There is no slide's code in that. On a slide's web page, use “Copy my code”.")


def _verdict(page: SentPage) -> str:
    names = [f"slide {h.number} {h.name}".strip() for h in sorted(s.header for s in page.slides)]
    here, spare = listed(names, 8, ", "), len(page.numbers) - len(page.least_group())
    if not page.are_enough(page.numbers):
        return f"You have {here}. That is not enough to show the secret: add another."
    return f"You have {here}. That is enough{f', with {spare} to spare' * bool(spare)}."


def _caption(page: SentPage) -> str:
    header = page.slides[0].header
    parts = header.title, f"Set {page.code}", f"page {header.page}" * (header.pages > 1)
    return ", ".join(filter(None, parts))

"""One page at a time, with the tools to add, split, join and delete its boxes."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

from glyphstudio.errors import counted
from glyphstudio.glyphs.paging.book import Book, Page
from glyphstudio.glyphs.paging.edits import edited, halves, joined, replaced
from glyphstudio.glyphs.paging.layout import Box, Edits
from glyphstudio.gui.panels.glyphs.pages.canvas import PageCanvas
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, label, row
from glyphstudio.gui.widgets.editors import view_choice
from glyphstudio.gui.widgets.figure import add_action
from glyphstudio.project.stages.glyphs import BOOK, GLYPHS


class PageEditor:
    """Its `card` and its `tools` are for the panel to place."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.book: Book | None = None
        self.page: Page | None = None
        self._drawn: tuple[Page, Edits] | None = None

        self.canvas = PageCanvas()
        self.choice = view_choice("Page", {}, lambda: self.turn_to(self.choice.currentIndex()))
        self.choice.setMinimumContentsLength(18)
        self._back = button("‹", lambda: self.turn(-1), "The page before (Page Up).")
        self._on = button("›", lambda: self.turn(1), "The next page (Page Down).")
        for turner, name in (self._back, "Previous page"), (self._on, "Next page"):
            turner.setAccessibleName(name)
            turner.setFixedWidth(34)
        self.card = Card("Page", self.canvas, self._back, self.choice, self._on)

        self.split_button = button("Split", self.split, "Cut each selected box in two (S).")
        self.join_button = button("Join", self.join, "Make one box of the selected ones (J).")
        self.delete_button = button("Delete", self.delete, "Take the selected boxes away (Delete).")
        hint = "Drag on the page to add one. Shift-click selects several, and the wheel zooms."
        self.tools = column(
            label("Boxes", "heading"),
            label(hint, "muted", wrap=True),
            row(self.split_button, self.join_button, self.delete_button, gap=4),
            gap=6,
        )
        add_action(self.canvas, "Split", self.split, "S")
        add_action(self.canvas, "Join", self.join, "J")
        add_action(self.canvas, "Delete", self.delete).setShortcuts(
            [QKeySequence("Del"), QKeySequence("Backspace")]
        )
        add_action(self.canvas, "Previous page", lambda: self.turn(-1), "PgUp")
        add_action(self.canvas, "Next page", lambda: self.turn(1), "PgDown")
        self.canvas.drawn.connect(lambda box: self._replace([], [box]))
        self.canvas.selected.connect(self.refresh)

    def show_book(self, book: Book) -> None:
        """At the same page, if it has that."""
        self.book, names = book, [page.name for page in book.pages]
        self.choice.set_choices(dict(enumerate(names)))
        self.turn_to(names.index(self.page.name) if self.page and self.page.name in names else 0)

    def turn(self, pages: int) -> None:
        self.turn_to(self.choice.currentIndex() + pages)

    def turn_to(self, number: int) -> None:
        if self.book and 0 <= number < len(self.book.pages):
            self.choice.show_value(number)
            self._back.setEnabled(number > 0)
            self._on.setEnabled(number < len(self.book.pages) - 1)
            if (page := self.book.pages[number]) is not self.page:
                self.page = page
                self.canvas.show_page(page.picture(), page.size)
                self.refresh()
                self.canvas.selected.emit()

    def reveal(self, name: str, box: Box) -> None:
        if self.book and name in (names := [page.name for page in self.book.pages]):
            self.turn_to(names.index(name))
            self.canvas.reveal(box)
            self.canvas.select([box] if box in self.canvas.boxes else [])

    def split(self) -> None:
        if self.page and (chosen := self.canvas.selection):
            grey = self.page.picture()
            parts = []
            for box in chosen:
                left, top, right, bottom = (n * grey.shape[1] // self.page.size[0] for n in box)
                crop = grey[top : bottom + 1, left : right + 1]
                parts += halves(box, crop.max() - crop.astype(float))
            self._replace(chosen, parts)

    def join(self) -> None:
        if len(chosen := self.canvas.selection) > 1:
            self._replace(chosen, [joined(chosen)])

    def delete(self) -> None:
        self._replace(self.canvas.selection, [])

    def refresh(self) -> None:
        if self.page is None:
            return
        if self._drawn != (self.page, edits := self._edits()):
            self._drawn = self.page, edits
            boxes = edited(self.page.found, edits).boxes.tolist()
            self.canvas.show_boxes([tuple(box) for box in boxes], set(edits.added))
            self.card.remark.setText(counted(len(boxes), "glyph"))
        chosen = len(self.canvas.selection)
        self.tools.setEnabled(self._is_editable)
        self.split_button.setEnabled(chosen > 0)
        self.join_button.setEnabled(chosen > 1)
        self.delete_button.setEnabled(chosen > 0)

    @property
    def _is_editable(self) -> bool:
        return self._session[GLYPHS].are_pages and self._session.result(BOOK) is self.book

    def _edits(self) -> Edits:
        return self._session[GLYPHS].boxes.get(self.page.identity if self.page else "", Edits())

    def _replace(self, old: Sequence[Box], new: Sequence[Box]) -> None:
        """Each is a step of undo, however quickly they follow each other."""
        if self.page and self._is_editable:
            session = self._session
            every = session[GLYPHS].boxes | {self.page.identity: replaced(self._edits(), old, new)}
            boxes = {page: edits for page, edits in every.items() if edits.is_corrected}
            session.set_recipe(session.project.recipe.edit(GLYPHS, boxes=boxes))
            self.refresh()
            self.canvas.select(box for box in new if box in self.canvas.boxes)

"""The groups of glyphs that are one character, their counts, and the tools to label them."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from glyphstudio.dictionaries.transcripts import COUNTS, SUGGESTED, Group, Transcript
from glyphstudio.errors import counted
from glyphstudio.glyphs.charsets import composed
from glyphstudio.gui import theme
from glyphstudio.gui.panels.glyphs.review_grid import ReviewGrid
from glyphstudio.gui.widgets.basics import Card, button, column, label, literal, row
from glyphstudio.gui.widgets.editors import view_choice
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.table import Table


class _Members(ReviewGrid):
    def __init__(self) -> None:
        super().__init__()
        self._smallest, self._largest = 42, 52


class Characters(QObject):
    """Its `picture` and its `tools` are for the panel to place."""

    chosen = Signal()
    """Another group is the current one."""
    pointed_at = Signal(int)
    """The row of a glyph whose place on its page is wanted."""
    labelled = Signal(list, str)
    """Some rows, and their new label. An empty one takes theirs away."""

    def __init__(self) -> None:
        super().__init__()
        self.transcript: Transcript | None = None
        self.group: Group | None = None
        self._numbers: dict[int, int] = {}
        self._anchor = ""
        """The name of a glyph whose group is the current one. Rows change with the boxes."""

        self.grid, self.table = Grid(54, 64), Table("Characters and counts")
        self.members = _Members()
        self.grid.setFont(theme.glyph_font(1))
        self.table.setFont(theme.glyph_font(1))
        self._views = QStackedWidget()
        self._views.addWidget(self.grid)
        self._views.addWidget(self.table)
        self.view = view_choice("What is shown", {0: "Groups", 1: "Counts"}, self._show_view)
        self.card = Card("Characters", self._views, self.view)
        self.members_card = Card("This group", self.members)
        self.picture = column((self.card, 2), (self.members_card, 1))
        self.grid.picked.connect(self.choose)
        self.table.cellClicked.connect(self._choose_counted)
        self.members.picked.connect(self._point_at)
        self.members.selected.connect(self._describe)

        self.label = QLineEdit()
        self.label.setAccessibleName("Label")
        self.label.setFont(theme.glyph_font(1.2))
        self.label.returnPressed.connect(lambda: self.apply(self.label.text()))
        apply = button(
            "Label",
            lambda: self.apply(self.label.text()),
            "Label them, and go on to the next group (Enter). An empty label takes yours away.",
        )
        self.suggestions = [
            button("", partial(self._accept, n), "Suggested from print. Click to use it.")
            for n in range(SUGGESTED)
        ]
        for each in self.suggestions:
            each.setFont(theme.glyph_font(1.3))
            each.setStyleSheet("padding: 2px 0; min-width: 0")
        self._heading = label("Label", "heading")
        self.tools = column(
            self._heading, row(*self.suggestions, gap=4), row((self.label, 1), apply), gap=6
        )
        for grid in self.grid, self.members:
            grid.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In either grid, Enter accepts the label, and typing begins another."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if not self.label.isEnabled():
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply(self.label.text())
            return True
        is_shortcut = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if (
            is_typing := bool(event.text().strip())
            and event.text().isprintable()
            and not is_shortcut
        ):
            self.label.setFocus()
            self.label.setText(event.text())
        return is_typing

    def show_transcript(self, transcript: Transcript) -> None:
        self.transcript, groups, images = transcript, transcript.groups, transcript.glyphs.images
        self._numbers = {row: n for n, group in enumerate(groups) for row in group.rows}
        self.grid.show_items(
            len(groups), lambda n: images[groups[n].rows[0]], lambda n: _caption(groups[n])
        )
        self._show_view()
        items = transcript.glyphs.items
        if not groups:
            self.group = None
        else:
            self.choose(
                self._numbers.get(items.index(self._anchor), 0) if self._anchor in items else 0
            )

    def choose(self, number: int) -> None:
        assert self.transcript is not None
        glyphs, group = self.transcript.glyphs, self.transcript.groups[number]
        is_same = (group, glyphs.items[group.rows[0]]) == (self.group, self._anchor)
        self.group, self._anchor = group, glyphs.items[group.rows[0]]
        self.grid.highlight(number)
        self.members.show_items(len(group.rows), lambda n: glyphs.images[group.rows[n]])
        if is_same:  # the user may be typing already
            return
        self.members.select(())
        for n, each in enumerate(self.suggestions):
            each.setText(literal("".join(group.suggestions[n : n + 1])))
            each.setVisible(n < len(group.suggestions))
        self.label.setText(group.label or "".join(group.suggestions[:1]))
        self.label.selectAll()
        self.chosen.emit()

    def find(self, row: int) -> None:
        """Turn to a glyph's group."""
        if self.transcript and row in self._numbers:
            if (group := self.transcript.groups[self._numbers[row]]) is not self.group:
                self.choose(self._numbers[row])
            self.members.highlight(group.rows.index(row), self.members.marked)

    def apply(self, text: str) -> None:
        """To the selected glyphs, or else to the whole group, after which the next has its turn."""
        if self.transcript is None or (group := self.group) is None:
            return
        rows = [group.rows[n] for n in sorted(self.members.marked)] or group.rows
        later = self.transcript.groups[self._numbers[group.rows[0]] + 1 :]
        following = (other.rows[0] for other in later if not other.label and text.strip())
        stay = sorted({*group.rows} - {*rows})
        anchor = stay[0] if stay else next(following, group.rows[0])
        self.labelled.emit(rows, composed(text.strip()))
        self.group = None
        self.choose(self._numbers[anchor])

    def _accept(self, number: int) -> None:
        if self.group:
            self.apply(self.group.suggestions[number])

    def _point_at(self, member: int) -> None:
        if self.group:
            self.pointed_at.emit(self.group.rows[member])

    def _choose_counted(self, line: int) -> None:
        if self.transcript:
            characters = [group.character for group in self.transcript.groups]
            self.choose(characters.index(str(self.table.rows[line][0])))

    def _show_view(self) -> None:
        self._views.setCurrentIndex(self.view.current())
        if self.transcript and self.view.current():
            self.table.show_rows([title.title() for title in COUNTS], self.transcript.counts())

    def _describe(self) -> None:
        if self.group:
            some = len(self.members.marked)
            self._heading.setText(f"Label the {some:,} selected" if some else "Label this group")
            self.members_card.remark.setText(counted(len(self.group.rows), "glyph"))


def _caption(group: Group) -> str:
    """A suggestion has a question mark, until the user has agreed."""
    return f"{group.character}{'' if group.label else '?'} {len(group.rows)}"

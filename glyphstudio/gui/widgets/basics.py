"""Small widgets in the house style. Every label is plain text, so users' words are never markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

GAP = 10
SETTINGS_GAP = 8
Item = QWidget | tuple[QWidget, int] | None
"""In a row or a column, a pair gives a widget its share of the room, and None is empty room."""
Margins = tuple[int, int, int, int]


class _Remark(QLabel):
    """A long one is cut short, rather than widen the window."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)
            return
        box = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            painter.drawText(box, self.alignment(), text)


def label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    is_remark = role == "muted" and not wrap
    kind = _Remark if is_remark else QLabel
    widget = kind(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setMinimumWidth(int(is_remark))
    widget.setProperty("role", role)
    return widget


def button(
    text: str, action: Callable[[], object], tip: str = "", role: str | None = None
) -> QPushButton:
    widget = QPushButton(text)
    widget.setToolTip(tooltip(tip))
    widget.setProperty("role", role)
    widget.clicked.connect(lambda: action())
    return widget


def tooltip(text: str) -> str:
    """Text that wraps, and is never read as markup."""
    return f"<p>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For a button or a menu, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def row(
    *items: Item, into: QWidget | None = None, margins: Margins = (0, 0, 0, 0), gap: int = GAP
) -> QWidget:
    """Widgets side by side, in a new widget or as the layout of `into`."""
    return _box(into or QWidget(), QHBoxLayout(), items, margins, gap)


def column(
    *items: Item, into: QWidget | None = None, margins: Margins = (0, 0, 0, 0), gap: int = GAP
) -> QWidget:
    return _box(into or QWidget(), QVBoxLayout(), items, margins, gap)


def _box(
    box: QWidget, layout: QBoxLayout, items: tuple[Item, ...], margins: Margins, gap: int
) -> QWidget:
    box.setLayout(layout)
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    append(box, *items)
    return box


def append(box: QWidget, *items: Item) -> None:
    """Add to the end of a row or a column."""
    layout = box.layout()
    assert isinstance(layout, QBoxLayout)
    for item in items:
        if item is None:
            layout.addStretch(1)
        else:
            layout.addWidget(*item) if isinstance(item, tuple) else layout.addWidget(item)


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        for each in (widget, *widget.findChildren(QLabel)):
            each.style().polish(each)


class Card(QFrame):
    """A titled surface around one picture, with a remark and small controls beside the title."""

    def __init__(self, title: str, content: QWidget, *controls: QWidget, remark: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title = label(title, "heading")
        self.title.setMinimumHeight(26)
        self.remark = label(remark, "muted")
        if not content.accessibleName():
            content.setAccessibleName(title)
        head = row(self.title, (self.remark, 1), *controls)
        column(head, (content, 1), into=self, margins=(GAP, 5, GAP, 8), gap=4)


class Notice(QFrame):
    """A message in place, with at most one remedy to click."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._action: Callable[[], object] = self.hide
        self.remedy = button("", lambda: self._action(), role="link")
        self.dismiss = button("Dismiss", self.hide, role="link")
        row((self.message, 1), self.remedy, self.dismiss, into=self, margins=(GAP, 6, 6, 6), gap=6)
        self.hide()

    def tell(
        self,
        text: str | None,
        *,
        error: bool = False,
        remedy: tuple[str, Callable[[], object]] | None = None,
        dismiss: bool = False,
    ) -> None:
        self.dismiss.setVisible(dismiss)
        self.message.setText(text or "")
        set_role(self, "error" if error else "notice")
        self.remedy.setVisible(remedy is not None)
        if remedy:
            self.remedy.setText(remedy[0])
            self._action = remedy[1]
        self.setVisible(bool(text))

"""Small widgets in the house style. Every label is plain text, so users' words are never markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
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


def label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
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


def row(*items: QWidget | tuple[QWidget, int] | None) -> QWidget:
    """Widgets side by side. A pair gives one its share of the room; None is empty room."""
    return _box(QHBoxLayout(), items)


def column(*items: QWidget | tuple[QWidget, int] | None) -> QWidget:
    return _box(QVBoxLayout(), items)


def _box(layout: QBoxLayout, items: tuple[QWidget | tuple[QWidget, int] | None, ...]) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    for item in items:
        if item is None:
            layout.addStretch(1)
        else:
            layout.addWidget(*item) if isinstance(item, tuple) else layout.addWidget(item)
    return box


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        for each in (widget, *widget.findChildren(QLabel)):
            each.style().polish(each)


class Card(QFrame):
    """A titled surface around one picture, with a remark and small controls beside the title."""

    def __init__(self, title: str, content: QWidget, *controls: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title = label(title, "heading")
        self.title.setMinimumHeight(26)
        self.remark = label("", "muted")
        self.remark.setMinimumWidth(1)
        if not content.accessibleName():
            content.setAccessibleName(title)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, 5, GAP, 8)
        layout.setSpacing(4)
        layout.addWidget(row(self.title, (self.remark, 1), *controls))
        layout.addWidget(content, 1)


class Notice(QFrame):
    """A message in place, with at most one remedy to click."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._action: Callable[[], object] = self.hide
        self.remedy = button("", lambda: self._action(), role="link")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(GAP, 6, 6, 6)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.remedy)
        self.dismiss = button("Dismiss", self.hide, role="link")
        layout.addWidget(self.dismiss)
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

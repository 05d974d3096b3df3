"""What stands in for the class list until it has a row."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QWidget

from glyphstudio.gui.widgets.basics import column, label, row

_CLASS = [
    ("Group", "Holder", "Message"),
    ("Owls", "Ann, Ben", "Meet at noon"),
    ("Foxes", "Chen, Dara", "Look under the mat"),
]
_HUNT = [("Station", "Clue"), ("Gate", "Go to the library"), ("Library", "Look under the mat")]


class NoClass(QWidget):
    def __init__(self, *ways_in: QPushButton) -> None:
        super().__init__()
        self._class, self._hunt = _sample(_CLASS), _sample(_HUNT)
        title = label("Bring your list", "subtitle")
        how = label("Copy rows like these from a spreadsheet, or open its file.", "muted")
        for words in title, how:
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        samples = row(None, self._class, self._hunt, None)
        column(None, title, how, samples, row(None, *ways_in, None), None, into=self, gap=14)

    def show_sample(self, *, is_hunt: bool) -> None:
        self._class.setVisible(not is_hunt)
        self._hunt.setVisible(is_hunt)


def _sample(rows: list[tuple[str, str, str]] | list[tuple[str, str]]) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "notice")
    grid = QGridLayout(frame)
    grid.setContentsMargins(16, 12, 16, 12)
    grid.setHorizontalSpacing(24)
    for line, cells in enumerate(rows):
        for place, text in enumerate(cells):
            grid.addWidget(label(text, None if line else "heading"), line, place)
    return frame

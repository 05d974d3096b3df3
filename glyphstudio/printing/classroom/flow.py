"""Prose and figures that run down a page, and on to the next."""

from collections.abc import Sequence

from glyphstudio.printing.page import BOTTOM, LEFT, RIGHT, TOP, Group, Mark, Page, Paper, Text
from glyphstudio.printing.words import wrapped

WIDTH = RIGHT - LEFT
_SIZE, _LEADING, _INDENT = 3.4, 1.42, 6
"""Of plain text in millimetres, between baselines in ems, and after a number in millimetres."""


class Flow:
    def __init__(self, title: str, paper: Paper, language: str = "en") -> None:
        self.pages, self._language, self._y = [Page(paper)], language, TOP
        self._write(title, 6.5, bold=True)

    @property
    def room_left(self) -> float:
        return BOTTOM - self._y

    def height_of(self, text: str, *, bold: bool = False) -> float:
        """As an item, or as an indented paragraph."""
        lines = wrapped(text, _SIZE, WIDTH - _INDENT, bold=bold, language=self._language)
        return 1 + max(len(lines), 1) * _LEADING * _SIZE

    def keep_together(self, height: float) -> None:
        """Turn the page unless it has that much room left, or no page would have."""
        if self._y + height > BOTTOM >= TOP + height:
            self.pages.append(Page(self.pages[0].paper))
            self._y = TOP

    def place(self, marks: Sequence[Mark], height: float) -> None:
        """Marks that are measured from the left margin, and down from what came before."""
        self.keep_together(height)
        self.pages[-1].marks.append(Group(marks, LEFT, self._y))
        self._y += height

    def skip(self, height: float) -> None:
        self._y += height

    def heading(self, text: str, above: float = 0) -> None:
        """It stays on one page with its first lines, and with the height that it is `above`."""
        self.skip(3)
        self.keep_together(20 + above)
        self._write(text, 4.2, bold=True)

    def paragraph(self, text: str, *, bold: bool = False, indented: bool = False) -> None:
        self.skip(1)
        self._write(text, _SIZE, bold, _INDENT * indented)

    def item(self, number: int, text: str, *, bold: bool = False, room: float = 0) -> None:
        """It starts a new page sooner than be parted from the `room` that follows it."""
        self.keep_together(self.height_of(text, bold=bold) + room)
        self.place([Text(f"{number}.", 0, 1 + _SIZE, _SIZE, bold=bold)], 0)
        self.paragraph(text, bold=bold, indented=True)

    def steps(self, *texts: str, room: float = 0) -> None:
        for number, text in enumerate(texts, 1):
            self.item(number, text, room=room)
            self.skip(room)

    def _write(self, text: str, size: float, bold: bool, indent: float = 0) -> None:
        for line in wrapped(text, size, WIDTH - indent, bold=bold, language=self._language):
            self.place([Group([line], indent, size)], _LEADING * size)

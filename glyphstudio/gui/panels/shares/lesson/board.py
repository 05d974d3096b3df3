"""Slides side by side with what comes of them, drawn cell by cell and as large as they fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from glyphstudio.arrays import Bools
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_text, draw_tile, elided
from glyphstudio.gui.widgets.pictures import draw_picture

_GRID, _MARK = "#2f8fff", (255, 150, 40)
"""A blue that shows on toner and on clear film alike, and an orange."""


@dataclass(frozen=True, eq=False)
class Exhibit:
    caption: str
    toner: Bools
    is_faded: bool = False
    is_covered: bool = False
    """Whether a question mark stands in its place."""
    marked: Bools | None = None
    """The cells to tint."""


class Board(Figure):
    def __init__(self, *, grid: int = 0, sign: str = "=") -> None:
        """`grid` is the side in cells of the blocks to outline, if any."""
        super().__init__()
        self.grid, self._sign = grid, sign
        self.slides: Sequence[Exhibit] = []
        self.result: Exhibit | None = None

    def display(self, slides: Sequence[Exhibit], result: Exhibit | None) -> None:
        """Without slides, the result has the whole board."""
        self.slides, self.result = slides, result
        self.setAccessibleName(", ".join(each.caption for each in [*slides, result] if each))
        self.update()

    def paint_figure(self, painter: QPainter) -> None:
        room, gap = QRectF(self.rect()), 2 * self.fontMetrics().height()
        if self.slides:
            columns, rows = min(len(self.slides), 2), math.ceil(len(self.slides) / 2)
            width = (room.width() - columns * gap) / (columns + rows)
            height = room.height() / rows
            for index, slide in enumerate(self.slides):
                row, column = divmod(index, columns)
                box = QRectF(column * (width + gap), row * height, width, height)
                self._draw(painter, box, slide)
            signs = ["+"] * (columns - 1) * (rows == 1) + [self._sign]
            for column, sign in enumerate(signs, columns + 1 - len(signs)):
                between = QRectF(column * (width + gap) - gap, 0, gap, room.height() - gap / 2)
                draw_text(painter, between, sign, theme.colours().text)
            room.setLeft(columns * (width + gap))
        if self.result:
            self._draw(painter, room, self.result)

    def _draw(self, painter: QPainter, box: QRectF, exhibit: Exhibit) -> None:
        colours, (rows, columns) = theme.colours(), exhibit.toner.shape
        line = 1.4 * self.fontMetrics().height() * bool(exhibit.caption)
        box = box.adjusted(2, 2, -2, -2 - line)
        size = QSizeF(columns, rows).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF(box.topLeft(), size)
        place.moveCenter(box.center())
        below = QRectF(box.left(), place.bottom(), box.width(), line)
        painter.setOpacity(0.35 if exhibit.is_faded else 1)
        draw_text(painter, below, elided(painter, exhibit.caption, box.width()), colours.text)
        draw_tile(painter, place, colours.surface, 0, QPen(QColor(colours.muted), 2))
        if exhibit.is_covered:
            draw_text(painter, place, "?", colours.text)
        else:
            self._draw_cells(painter, place, exhibit)
        painter.setOpacity(1)

    def _draw_cells(self, painter: QPainter, place: QRectF, exhibit: Exhibit) -> None:
        rows, columns = exhibit.toner.shape
        pixels = np.full((rows, columns, 3), 255, np.uint8)
        if exhibit.marked is not None:
            pixels[exhibit.marked] = _MARK
        pixels[exhibit.toner] = 0
        zoom = math.ceil(place.width() * self.devicePixelRatioF() / columns)  # keeps edges sharp
        place = draw_picture(painter, place, pixels.repeat(zoom, axis=0).repeat(zoom, axis=1))
        if self.grid:
            painter.setPen(QPen(QColor(_GRID), 3))
            for x in np.linspace(place.left(), place.right(), columns // self.grid + 1):
                painter.drawLine(QLineF(x, place.top(), x, place.bottom()))
            for y in np.linspace(place.top(), place.bottom(), rows // self.grid + 1):
                painter.drawLine(QLineF(place.left(), y, place.right(), y))

"""A legend in columns, compact enough for some fifty classes."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from glyphstudio.gui import theme
from glyphstudio.gui.panels.maps.markers import markers_for
from glyphstudio.gui.widgets.figure import elided
from glyphstudio.project.stages.colouring import Colouring

LINE = 18
MARK = 16
MOST_COLUMNS = 4


def write(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    """One line on a fixed baseline. Centring would drop Nastaliq, whose lines are very tall."""
    start = QPointF(box.left(), box.center().y() + painter.fontMetrics().capHeight() / 2)
    painter.setPen(QColor(colour))
    painter.drawText(start, elided(painter, text, box.width()))


class Legend:
    """Laid out along the right of `room`, and no wider than it."""

    def __init__(self, colouring: Colouring, metrics: QFontMetrics, room: QRectF) -> None:
        self._colouring = colouring
        names = colouring.names[: len(markers_for(colouring))]
        most_lines = max(int(room.height() // LINE) - 2, 1)
        columns = min(math.ceil(len(names) / most_lines), MOST_COLUMNS)
        widest = MARK + max(map(metrics.horizontalAdvance, names)) + 8
        whole = max(columns * widest, metrics.horizontalAdvance(colouring.title) + 2)
        self._width = min(whole, room.width()) / columns
        self._names = names[: columns * most_lines]
        self._lines = math.ceil(len(self._names) / columns)
        self.box = QRectF(room)
        self.box.setLeft(room.right() - columns * self._width)

    def entry(self, number: int) -> QRectF:
        column, line = divmod(number, self._lines)
        corner = self.box.topLeft() + QPointF(column * self._width, (line + 1) * LINE)
        return QRectF(corner.x(), corner.y(), self._width, LINE)

    def class_at(self, point: QPointF) -> int | None:
        return next((n for n in range(len(self._names)) if self.entry(n).contains(point)), None)

    def paint(self, painter: QPainter) -> None:
        colours, markers = theme.colours(), markers_for(self._colouring)
        title = QRectF(self.box.left(), self.box.top(), self.box.width(), LINE)
        write(painter, title, self._colouring.title, colours.muted)
        for number, name in enumerate(self._names):
            box = self.entry(number)
            markers[number].draw(painter, np.array([[box.left() + 6, box.center().y()]]), 4)
            write(painter, box.adjusted(MARK, 0, 0, 0), name, colours.text)
        if more := len(self._colouring.names) - len(self._names):
            last = title.translated(0, (self._lines + 1) * LINE)
            write(painter, last, f"and {more:,} more", colours.muted)

"""A confusion matrix whose cells can be chosen, by mouse or keyboard."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from glyphstudio.arrays import Ints
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.basics import tooltip
from glyphstudio.gui.widgets.figure import Figure, Sheet, draw_text, elided

_ROOMY = 14
"""Pixels. A cell of this side has room for the largest text, and for its count."""


class Confusion(Figure):
    picked = Signal(str, str)
    """The true label, and what it was read as."""

    def __init__(self) -> None:
        super().__init__()
        self.show_counts([], np.zeros((0, 0), int))

    def show_counts(self, labels: Sequence[str], counts: Ints) -> None:
        self.labels, self._counts = labels, counts
        self.current: tuple[int, int] | None = None
        self._margin = 72 if any(len(label) > 2 for label in labels) else 16
        self.update()

    def cell(self, row: int, column: int) -> QRectF:
        count = max(len(self.labels), 1)
        width, height = ((side - self._margin) / count for side in self.size().toTuple())
        return QRectF(self._margin + column * width, self._margin + row * height, width, height)

    def pick(self, row: int, column: int) -> None:
        self.current = row, column
        self.update()
        self.picked.emit(self.labels[row], self.labels[column])

    def sheet_within(self, widest: int) -> Sheet:
        """With as many of the most confused labels as have room for text of the usual size."""
        mistakes = self._counts.sum(0) + self._counts.sum(1) - 2 * self._counts.diagonal()
        kept = np.sort((-mistakes).argsort(kind="stable")[: (widest - self._margin) // _ROOMY])
        side = min(widest, max(self.width(), self._margin + _ROOMY * len(kept)))
        part = Confusion()
        part.show_counts([self.labels[n] for n in kept], self._counts[np.ix_(kept, kept)])
        part.resize(side, side)
        foot = QRectF(0, side, side, 2 * _ROOMY * (len(kept) < len(self.labels)))

        def paint(painter: QPainter) -> None:
            part.paint_figure(painter)
            if foot.height():
                text = f"The {len(kept)} most confused labels"
                draw_text(painter, foot, text, theme.colours().text)

        return Sheet(QSize(side, int(foot.bottom())), [paint])

    def paint_figure(self, painter: QPainter) -> None:
        colours, first = theme.colours(), self.cell(0, 0)
        box = QRectF(first.topLeft(), QPointF(self.width(), self.height()))
        painter.fillRect(box, QColor(colours.raised))
        font = self.font()
        font.setPixelSize(int(np.clip(1.15 * min(first.width(), first.height()), 7, 13)))
        painter.setFont(font)
        totals = self._counts.sum(axis=1)
        for row, column in np.argwhere(self._counts).tolist():
            cell, count = self.cell(row, column), self._counts[row, column]
            strength = 0.3 + 0.5 * (count / totals[row]) ** 0.5
            painter.fillRect(cell, theme.wash(colours.series[row != column], strength))
            if first.height() >= 14 and first.width() >= 9 * len(str(count)):
                draw_text(painter, cell, str(count), colours.text)
        for place, label in enumerate(self.labels):
            cell, room = self.cell(place, place), self._margin
            text = elided(painter, label, max(room, 30))
            draw_text(painter, QRectF(0, cell.y(), room, cell.height()), text, colours.muted)
            painter.save()
            painter.translate(cell.center().x(), room / 2)
            painter.rotate(-90 if room > 16 else 0)
            draw_text(painter, QRectF(-room / 2, -room / 2, room, room), text, colours.muted)
            painter.restore()
        if self.current:
            painter.setPen(QPen(QColor(colours.text), 1.5))
            painter.drawRect(self.cell(*self.current))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._at(event.position())):
            self.pick(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows step through the cells that hold any glyphs."""
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}
        steps |= {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
        cells = [(row, column) for row, column in np.argwhere(self._counts).tolist()]
        if event.key() not in steps or not cells:
            event.ignore()
            return
        place = cells.index(self.current) + steps[event.key()] if self.current in cells else 0
        self.pick(*cells[place % len(cells)])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (cell := self._at(QPointF(event.pos()))):
            text = f"{self.labels[cell[0]]} read as {self.labels[cell[1]]}: {self._counts[cell]:,}"
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def _at(self, point: QPointF) -> tuple[int, int] | None:
        first, places = self.cell(0, 0), range(len(self.labels))
        row = int((point.y() - first.y()) // first.height())
        column = int((point.x() - first.x()) // first.width())
        return (row, column) if row in places and column in places else None

"""A pad to write on, with the mouse, a pen or a finger."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen, QPolygonF

from glyphstudio.arrays import Bytes
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, add_action, draw_text, draw_tile

SIDE = 64
PEN = 0.06
"""The width of the pen that the recogniser sees, as a share of the glyph."""


class Pad(Figure):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.strokes: list[QPolygonF] = []
        self.setCursor(Qt.CursorShape.CrossCursor)
        add_action(self, "Take back a stroke", self.take_back, "Backspace")
        add_action(self, "Clear", self.clear, "Delete")

    def take_back(self) -> None:
        del self.strokes[-1:]
        self._changed()

    def clear(self) -> None:
        self.strokes.clear()
        self._changed()

    def glyph(self) -> Bytes:
        """(64, 64) bright ink, fitted to the cell. A lone dot stays a dot."""
        boxes = [stroke.boundingRect().getCoords() for stroke in self.strokes]
        corners = np.array(boxes or [0, 0]).reshape(-1, 2)
        middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        extent = max(float(np.ptp(corners, axis=0).max()), min(self.width(), self.height()) / 6)
        image = QImage(SIDE, SIDE, QImage.Format.Format_Grayscale8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(SIDE / 2, SIDE / 2)
            painter.scale(0.8 * SIDE / extent, 0.8 * SIDE / extent)
            painter.translate(-middle[0], -middle[1])
            self._trace(painter, "white", PEN * extent)
        return np.array(image.constBits(), np.uint8).reshape(SIDE, SIDE)

    def paint_figure(self, painter: QPainter) -> None:
        colours = theme.colours()
        draw_tile(painter, QRectF(self.rect()), colours.raised)
        self._trace(painter, colours.text, 8)
        if not self.strokes:
            draw_text(painter, QRectF(self.rect()), "Write one character here", colours.muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.strokes.append(QPolygonF([event.position()]))
            self._changed()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strokes and event.buttons() & Qt.MouseButton.LeftButton:
            self.strokes[-1].append(event.position())
            self._changed()

    def _trace(self, painter: QPainter, colour: str, width: float) -> None:
        pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self.strokes:
            painter.drawPoint(stroke.first())
            painter.drawPolyline(stroke)

    def _changed(self) -> None:
        self.update()
        self.changed.emit()

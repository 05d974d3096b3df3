"""A pad to write on, with the mouse, a pen or a finger."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen, QPolygonF

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.recognition.survey import box_frames
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, add_action, draw_text, draw_tile

SIDE = 64
PEN = 0.06
"""The width of the pen that the recogniser sees, as a share of the glyph."""


class Pad(Figure):
    changed = Signal()
    shows_cell = False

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

    def show_cell(self, shown: bool) -> None:
        """Outline the square in which size and place are measured."""
        self.shows_cell = shown
        self.update()

    def cell(self) -> QRectF:
        side = min(self.width(), self.height()) - 8
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def frame(self) -> Floats:
        """(1, 3): the size and place of the writing in the cell, which `glyph` leaves out."""
        cell = self.cell()
        corners = (self._corners() - [cell.center().x(), cell.center().y()]) / cell.width()
        spans = np.column_stack([corners.min(axis=0) - PEN / 2, corners.max(axis=0) + PEN / 2])
        return box_frames(spans[None, ::-1])

    def glyph(self) -> Bytes:
        """(64, 64) bright ink, fitted to the cell. A lone dot stays a dot."""
        corners = self._corners()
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
        if self.shows_cell:
            painter.setPen(QPen(QColor(colours.muted), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.cell())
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

    def _corners(self) -> Floats:
        """(N, 2): the x and y of the corners of each stroke's box."""
        boxes = [stroke.boundingRect().getCoords() for stroke in self.strokes]
        return np.array(boxes or [0, 0], np.float32).reshape(-1, 2)

    def _trace(self, painter: QPainter, colour: str, width: float) -> None:
        pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self.strokes:
            painter.drawPoint(stroke.first())
            painter.drawPolyline(stroke)

    def _changed(self) -> None:
        self.update()
        self.changed.emit()

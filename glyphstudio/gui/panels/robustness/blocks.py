"""Pictures with the block hash's blocks over them: turning on a dial, or under a brush."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from glyphstudio.arrays import Bytes
from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.geometry import Polygon, Turn, square
from glyphstudio.compute.hashing.nmf import SIDE, BlockHash
from glyphstudio.gui import theme
from glyphstudio.gui.theme import wash
from glyphstudio.gui.widgets.figure import Figure
from glyphstudio.gui.widgets.pictures import Picture, to_image


def shown(grey: Bytes, is_ink: bool) -> Picture:
    """A glyph takes the text's colour, and a photograph keeps its tones."""
    return grey if is_ink else np.dstack([grey] * 3)


class _Framed(Figure):
    """A picture in a frame, over which the normalised picture's points are laid."""

    picture: Picture | None = None
    method: BlockHash | None = None
    frame = QRectF()

    def fit(self, width: float, height: float, margin: float) -> None:
        room = min((self.width() - 2 * margin) / width, (self.height() - 2 * margin) / height)
        self.frame = QRectF(0, 0, width * room, height * room)
        self.frame.moveCenter(QRectF(self.rect()).center())

    def place(self, point: complex) -> QPointF:
        offset = QPointF(point.real * self.frame.width(), -point.imag * self.frame.height())
        return self.frame.center() + offset / SIDE

    def outline(self, painter: QPainter, polygon: Polygon, pen: QPen, fill: QColor | None) -> None:
        painter.setPen(pen)
        painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        painter.drawPolygon(QPolygonF([self.place(point) for point in polygon]))


class TurnedPicture(_Framed):
    """One mode of rotation. Dragging about the centre, or an arrow key, turns it."""

    turned = Signal(int)

    def __init__(self, loose: bool) -> None:
        super().__init__()
        self.loose, self.angle, self.block = loose, 0, 0
        self._grip = 0.0
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    @property
    def turn(self) -> Turn:
        height, width = (1, 1) if self.picture is None else self.picture.shape[:2]
        return Turn(self.angle, self.loose, width / height)

    def paint_figure(self, painter: QPainter) -> None:
        if self.picture is None or self.method is None:
            return
        colours, turn, size = theme.colours(), self.turn, self.method.block_size
        self.fit(*turn.frame, margin=8)
        self._paint_picture(painter, self.picture, turn)
        blocks, public, circle, seen = (colours.series[n] for n in (1, 4, 2, 0))
        for centre in self.method.centres:
            self.outline(painter, square(centre, size), QPen(wash(blocks, 0.55), 1), None)
        centre = self.method.centres[min(self.block, self.method.blocks - 1)]
        self.outline(
            painter, turn.public_region(centre, size), QPen(Qt.PenStyle.NoPen), wash(public, 0.4)
        )
        moved = [turn.move(corner) for corner in square(centre, size)]
        self.outline(painter, moved, QPen(QColor(blocks), 1.5, Qt.PenStyle.DashLine), None)
        self.outline(painter, square(centre, size), QPen(QColor(blocks), 2.5), None)

        circles = [(turn.effective_radius(SIDE), QPen(QColor(circle), 1.5, Qt.PenStyle.DotLine))]
        if self.method.radius:
            circles.append((self.method.radius, QPen(QColor(circle), 2)))
        for radius, pen in circles:
            painter.setPen(pen)
            painter.drawEllipse(
                QRectF(self.place(radius * (1j - 1)), self.place(radius * (1 - 1j)))
            )
        band = min(turn.aspect, 1) * self.frame.height() / turn.frame[1]
        radius = disc.diameter(self.frame.height(), self.frame.width(), band) / 2
        painter.setPen(QPen(QColor(seen), 2))
        painter.drawEllipse(self.frame.center(), radius, radius)
        knob = cmath.rect(radius, math.radians(90 + self.angle))
        painter.setBrush(QColor(seen if self.hasFocus() else colours.surface))
        painter.drawEllipse(self.frame.center() + QPointF(knob.real, -knob.imag), 6.5, 6.5)

    def _paint_picture(self, painter: QPainter, picture: Picture, turn: Turn) -> None:
        colours, is_ink = theme.colours(), picture.ndim == 2
        painter.fillRect(self.frame, QColor(colours.line if is_ink else "black"))
        painter.save()
        painter.setClipRect(self.frame)
        painter.translate(self.frame.center())
        painter.rotate(-self.angle)
        height = self.frame.height() / turn.frame[1]
        content = QRectF(-turn.aspect * height / 2, -height / 2, turn.aspect * height, height)
        painter.fillRect(content, QColor(colours.raised))
        painter.drawImage(content, to_image(picture, colours.muted))
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = self._bearing(event) - self.angle

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._turn_to(self._bearing(event) - self._grip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {
            Qt.Key.Key_Left: 1,
            Qt.Key.Key_Right: -1,
            Qt.Key.Key_PageUp: 15,
            Qt.Key.Key_PageDown: -15,
            Qt.Key.Key_Home: -self.angle,
        }
        if event.key() in steps:
            self._turn_to(self.angle + steps[event.key()])
        else:
            event.ignore()

    def _bearing(self, event: QMouseEvent) -> float:
        offset = event.position() - QRectF(self.rect()).center()
        return math.degrees(math.atan2(-offset.y(), offset.x()))

    def _turn_to(self, angle: float) -> None:
        self.turned.emit(round(math.remainder(angle, 360)))


class MarkedPicture(_Framed):
    """A picture with its altered blocks in colour. Dragging over it asks for dabs of paint."""

    dabbed = Signal(int, int)
    altered: Sequence[bool] = ()
    block: int | None = None

    def paint_figure(self, painter: QPainter) -> None:
        if self.picture is None or self.method is None:
            return
        colours = theme.colours()
        self.fit(self.picture.shape[1], self.picture.shape[0], margin=3)
        painter.fillRect(self.frame, QColor(colours.raised))
        painter.drawImage(self.frame, to_image(self.picture))
        for block, altered in enumerate(self.altered):
            colour = colours.series[1 if altered else 2]
            pen = QPen(QColor(colour), 3.5 if block == self.block else 2 if altered else 1)
            corners = square(self.method.centres[block], self.method.block_size)
            self.outline(painter, corners, pen, wash(colour, 0.16) if altered else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.frame.contains(event.position()):
            at = (event.position() - self.frame.topLeft()) * SIDE
            self.dabbed.emit(int(at.x() / self.frame.width()), int(at.y() / self.frame.height()))

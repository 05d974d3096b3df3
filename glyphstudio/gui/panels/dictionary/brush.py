"""Painting a glyph's ink from one part into another."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from glyphstudio.arrays import Bools
from glyphstudio.gui.panels.dictionary.exploded import Exploded
from glyphstudio.gui.widgets.pictures import in_colours, to_image

RADIUS = 0.045
"""Of the brush, as a share of the cell's side: a little over half of a printed stroke's width."""
SLIP = 4
"""A press that moves fewer pixels than this is a click."""


class Brush(Exploded):
    """While it `is_painting`, the glyph stays whole, and the chosen part takes the ink that is
    dragged over, or the stroke that is clicked."""

    painted = Signal(object)
    """The (H, W) ink."""

    def __init__(self) -> None:
        super().__init__()
        self.is_painting = self.starts_part = False
        self._trail: list[QPointF] = []
        self._covered: Bools = np.zeros((1, 1), np.bool_)

    def set_painting(self, painting: bool, *, starts_part: bool = False) -> None:
        if painting != self.is_painting:
            self.open(not painting)
        self.is_painting, self.starts_part = painting, starts_part
        self.setCursor(Qt.CursorShape.CrossCursor if painting else Qt.CursorShape.ArrowCursor)

    @property
    def side(self) -> float:
        """The glyph grows into the room that its parts leave."""
        return super().side * (1.3 - 0.3 * self._opening.currentValue() if self.is_painting else 1)

    def point_of(self, row: float, column: float) -> QPointF:
        """Where a place of the cell is in the widget."""
        height, width = self.pieces.ink(0).shape
        offset = QPointF(column - width / 2, row - height / 2)
        return self.stage.center() + offset * self.side / max(height, width)

    def _under(self, start: QPointF, end: QPointF) -> Bools:
        """(H, W): the ink that the brush covers on its way."""
        ink, corner = self.pieces.ink(0), self.point_of(0, 0)
        scale = max(ink.shape) / self.side
        a, b = (complex(*(point - corner).toTuple()) * scale for point in (start, end))
        rows, columns = np.indices(ink.shape) + 0.5
        pixels = columns + 1j * rows - a
        along = (pixels / (b - a)).real.clip(0, 1) if b != a else 0
        return ink & (np.abs(pixels - along * (b - a)) <= RADIUS * max(ink.shape))

    def _clicked(self, point: QPointF) -> Bools:
        near = np.argwhere(self._under(point, point))
        if not len(near):
            return self._covered
        nearest = min(near, key=lambda at: (self.point_of(*at + 0.5) - point).manhattanLength())
        return self.pieces.stroke_at(*nearest)

    def paint_figure(self, painter: QPainter) -> None:
        super().paint_figure(painter)
        if not self.is_painting or self._opening.currentValue() or self.current not in self._paths:
            return
        # Outlines smooth a cut, and would hide the slivers that are still to be painted.
        layers, owners = list(self.pieces.leaves.values()), list[int | None](self._paths)
        if self._trail:
            layers.append(self._covered)
            owners.append(None if self.starts_part else self.current)
        picture = in_colours(layers, [self.colour(owner).name() for owner in owners])
        cell = QRectF(self.point_of(0, 0), self.point_of(*picture.shape[:2]))
        painter.drawImage(cell, to_image(picture))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if not (self.is_painting and self.stage.contains(point)):
            super().mousePressEvent(event)
        elif is_left and self._paths:
            self._opening.setCurrentTime(0)
            self._trail, self._covered = [point], self._under(point, point)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._trail:
            self._covered |= self._under(self._trail[-1], event.position())
            self._trail.append(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.is_painting:
            super().mouseReleaseEvent(event)
        elif trail := self._trail:
            self._trail = []
            is_click = all((point - trail[0]).manhattanLength() < SLIP for point in trail)
            self.update()
            if (ink := self._clicked(trail[0]) if is_click else self._covered).any():
                self.painted.emit(ink)

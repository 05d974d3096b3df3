"""A glyph with its parts drawn apart, beside the tree of its cuts, in which a piece is chosen."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen

from glyphstudio.dictionaries.recutting import Pieces, sides_of
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, Sheet, draw_text, draw_tile, elided
from glyphstudio.gui.widgets.paper import shape_path
from glyphstudio.printing.page import Curves


class Exploded(Figure):
    """Pieces go by their slots, as in `Pieces`."""

    picked = Signal(int)
    text_scale = 1.25

    def __init__(self) -> None:
        super().__init__("Parts")
        self.pieces = Pieces({})
        self.current = 0
        self.names: Mapping[int, str] = {}
        self._paths: dict[int, QPainterPath] = {}
        self._ways: dict[int, QPointF] = {}
        self._opening = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=600)
        self._opening.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._opening.valueChanged.connect(lambda: self.update())

    def show_parts(self, pieces: Pieces, names: Mapping[int, str], glyph: Outlines) -> None:
        """`glyph` is a set of that one. Paths are kept in a unit square about the origin."""
        self.pieces, self.names, self._paths = pieces, names, {}
        for slot, ink in pieces.leaves.items():
            scale, (height, width) = 1 / max(ink.shape), ink.shape
            corner = -width * scale / 2, -height * scale / 2
            self._paths[slot] = shape_path(Curves(glyph.part(0, ink), *corner, scale))
        self._ways = {slot: QPointF() for slot in self._paths}
        self._push_apart(0, 0.12)
        self.update()

    def pick(self, slot: int) -> None:
        self.current = slot
        self.update()
        self.picked.emit(slot)

    def open(self, apart: bool) -> None:
        way = QVariantAnimation.Direction
        self._opening.setDirection(way.Forward if apart else way.Backward)
        self._opening.start()
        self.update()

    def _push_apart(self, slot: int, distance: float) -> None:
        """Each cut moves its two sides away from each other; out of an enclosure, diagonally."""
        if len(self.pieces.below(slot)) < 2:
            return
        first, second = (self._bounds(side).center() for side in sides_of(slot))
        gap = second - first
        way = np.array([gap.x(), gap.y()]) if gap.manhattanLength() > 0.06 else np.array([1, 0.4])
        way = way * distance / np.hypot(*way)
        for sign, side in zip((-1, 1), sides_of(slot), strict=True):
            for leaf in self.pieces.below(side):
                self._ways[leaf] += QPointF(*(sign * way))
            self._push_apart(side, 0.6 * distance)

    def _bounds(self, slot: int) -> QRectF:
        bounds = QRectF()
        for leaf in self.pieces.below(slot):
            bounds |= self._paths[leaf].boundingRect()
        return bounds

    # Where things are

    @property
    def stage(self) -> QRectF:
        """The room of the large glyph."""
        return QRectF(0, 0, 0.52 * self.width(), self.height())

    @property
    def side(self) -> float:
        """Of the large glyph's cell."""
        return min(self.stage.width(), self.stage.height()) / 1.36

    def boxes(self) -> dict[int, QRectF]:
        """Each piece's tile in the tree. Its name goes below it."""
        leaves = list(self._paths)
        if not leaves:
            return {}
        levels, line = (max(leaves) + 1).bit_length(), self.fontMetrics().height()
        width, height = (self.width() - self.stage.width()) / len(leaves), self.height() / levels
        side, found = min(height - 1.5 * line, width / 1.15, 130), {}
        for slot in range(max(leaves) + 1):
            if below := self.pieces.below(slot):
                x = self.stage.width() + width * (leaves.index(below[0]) + len(below) / 2)
                y = height * ((slot + 1).bit_length() - 0.5) - line / 2
                found[slot] = QRectF(x - side / 2, y - side / 2, side, side)
        return found

    # Painting

    def sheet(self) -> Sheet:
        return Sheet(self.size(), [lambda painter: self._paint(painter, None)])

    def paint_figure(self, painter: QPainter) -> None:
        self._paint(painter, self.current)

    def _paint(self, painter: QPainter, chosen: int | None) -> None:
        colours, boxes, line = theme.colours(), self.boxes(), self.fontMetrics().height()
        for leaf, way in self._ways.items():
            middle = self.stage.center() + way * self.side * self._opening.currentValue()
            self._draw(painter, leaf, middle, self.side)
        for slot, box in boxes.items():
            if slot:
                above = boxes[(slot - 1) // 2]
                start = QPointF(above.center().x(), above.bottom() + line)
                painter.setPen(QPen(QColor(colours.muted), 1))
                painter.drawLine(start, QPointF(box.center().x(), box.top()))
            edge = QPen(QColor(colours.accent), 2) if slot == chosen else QPen(QColor(colours.line))
            draw_tile(painter, box, colours.tint if slot == chosen else colours.raised, 6, edge)
            for leaf in self.pieces.below(slot):
                self._draw(painter, leaf, box.center(), 0.86 * box.width())
            name = elided(painter, self.names.get(slot, ""), 1.15 * box.width())
            draw_text(painter, QRectF(box.x(), box.bottom(), box.width(), line), name, colours.text)

    def colour(self, leaf: int | None) -> QColor:
        """With no leaf, that of the next part."""
        return QColor(theme.colours().series[[*self._paths, None].index(leaf)])

    def _draw(self, painter: QPainter, leaf: int, middle: QPointF, side: float) -> None:
        painter.save()
        painter.translate(middle)
        painter.scale(side, side)
        painter.fillPath(self._paths[leaf], self.colour(leaf))
        painter.restore()

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.stage.contains(event.position()):
            self.open(False)
        for slot, box in self.boxes().items():
            if box.contains(event.position()):
                self.pick(slot)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_closing = self._opening.direction() == QVariantAnimation.Direction.Backward
        if is_closing:
            self.open(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        slots, now = list(self.boxes()), self.current
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        moves: dict[int, int] = {Qt.Key.Key_Up: (now - 1) // 2, Qt.Key.Key_Down: sides_of(now)[0]}
        if event.key() in steps and now in slots:
            self.pick(slots[(slots.index(now) + steps[event.key()]) % len(slots)])
        elif moves.get(event.key()) in slots:
            self.pick(moves[event.key()])
        else:
            event.ignore()

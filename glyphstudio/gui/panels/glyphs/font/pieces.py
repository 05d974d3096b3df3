"""One made character, whose pieces can be chosen, dragged and stretched."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from glyphstudio.dictionaries.completing.completion import Made
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_tile
from glyphstudio.gui.widgets.pictures import draw_picture

_NUDGE, _STRETCH = 0.01, 0.04
"""What an arrow key does, as a share of the cell, and with Shift, of the piece."""
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PICTURE = 400


class Pieces(Figure):
    chosen = Signal()
    moved = Signal(float, float)
    """Right and down, as shares of the cell."""
    stretched = Signal(float, float)

    def __init__(self) -> None:
        super().__init__("The pieces of the character")
        self.setToolTip("Space takes the next piece.")
        self.made: Made | None = None
        self.current, self._side = 0, 1
        self._grabbed: QPointF | None = None
        self._dragged = QPointF()

    def show_made(self, made: Made | None, side: int) -> None:
        """`side` is that of the cell, in the pixels of its outline."""
        self.made, self._side, self._dragged = made, side, QPointF()
        if made:
            self._picture = made.outline.scaled(_PICTURE / side).image(_PICTURE, _PICTURE)
            self.current = min(self.current, len(made.pieces) - 1)
        self.update()

    @property
    def cell(self) -> QRectF:
        side = min(self.width(), self.height()) - 2
        return QRectF((self.width() - side) / 2, 1, side, side)

    def boxes(self) -> list[QRectF]:
        corner, scale = self.cell.topLeft(), self.cell.width() / self._side
        return [
            QRectF(*(corner + QPointF(*xy) * scale for xy in (piece.box[:2], piece.box[2:])))
            for piece in (self.made.pieces if self.made else ())
        ]

    def paint_figure(self, painter: QPainter) -> None:
        colours = theme.colours()
        draw_tile(painter, self.cell, colours.raised)
        if not self.made:
            return
        for number, box in enumerate(self.boxes()):
            if number == self.current:
                edge = QPen(QColor(colours.accent), 1.5)
                draw_tile(painter, box.translated(self._dragged), colours.tint, 3, edge)
        draw_picture(painter, self.cell, self._picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hits = [
            (box.width() * box.height(), number)
            for number, box in enumerate(self.boxes())
            if box.adjusted(-4, -4, 4, 4).contains(event.position())
        ]
        if hits and event.button() == Qt.MouseButton.LeftButton:
            self._grabbed = event.position()
            self._choose(min(hits)[1])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            self._dragged = event.position() - self._grabbed
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is None:
            return
        way, self._grabbed = event.position() - self._grabbed, None
        if way.manhattanLength() > 2:
            self.moved.emit(way.x() / self.cell.width(), way.y() / self.cell.width())
        else:
            self._dragged = QPointF()
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.made and event.key() == Qt.Key.Key_Space:
            self._choose((self.current + 1) % len(self.made.pieces))
        elif self.made and event.key() in _ARROWS:
            x, y = _ARROWS[event.key()]
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.stretched.emit((1 + _STRETCH) ** x, (1 + _STRETCH) ** y)
            else:
                self.moved.emit(x * _NUDGE, y * _NUDGE)
        else:
            event.ignore()

    def _choose(self, number: int) -> None:
        self.current = number
        self.update()
        self.chosen.emit()

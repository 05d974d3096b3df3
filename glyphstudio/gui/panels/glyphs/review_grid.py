"""A grid in which several cells can be selected, and each can carry a badge or be struck out."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen

from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import add_action, draw_tile
from glyphstudio.gui.widgets.grid import Grid

_Modifier = Qt.KeyboardModifier


class ReviewGrid(Grid):
    selected = Signal()
    """The selection, which is `marked`, has changed."""

    def __init__(self) -> None:
        super().__init__(smallest=68, largest=112)
        self.setFont(theme.glyph_font(1.25))
        self.badge: Callable[[int], str] = lambda index: ""
        self.struck: Callable[[int], bool] = lambda index: False
        self._anchor = 0
        self._held = _Modifier.NoModifier
        self._badge_font = theme.glyph_font(0.8)
        everything = QKeySequence.StandardKey.SelectAll
        add_action(self, "Select all", lambda: self.select(range(self.count)), everything)

    def select(self, indexes: Iterable[int]) -> None:
        self.marked = set(indexes)
        if self.current not in self.marked:
            self.current = None
        self.viewport().update()
        self.selected.emit()

    def pick(self, index: int) -> None:
        """Shift extends the selection, and Ctrl adds a cell or takes it away."""
        if self._held & _Modifier.ShiftModifier:
            first, last = sorted((min(self._anchor, self.count - 1), index))
            chosen = set(range(first, last + 1))
        else:
            self._anchor = index
            chosen = {index} ^ set(self.marked if self._held & _Modifier.ControlModifier else ())
        self._held = _Modifier.NoModifier
        super().pick(index)
        self.select(chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held, index = event.modifiers(), self.index_at(event.position())
        if event.button() == Qt.MouseButton.RightButton and index not in self.marked:
            self.select([] if index is None else [index])
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._held = event.modifiers()
        super().keyPressEvent(event)

    def decorate(self, painter: QPainter, tile: QRectF, index: int) -> None:
        colours = theme.colours()
        painter.save()
        if self.struck(index):
            draw_tile(painter, tile.adjusted(1, 1, -1, -1), theme.wash(colours.surface, 0.7), 4)
            painter.setPen(QPen(QColor(colours.muted), 1.2))
            across = tile.adjusted(6, 6, -6, -6)
            painter.drawLine(across.bottomLeft(), across.topRight())
        elif text := self.badge(index):
            painter.setFont(self._badge_font)
            metrics = painter.fontMetrics()
            width = min(metrics.horizontalAdvance(text) + 8, tile.width() - 4)
            badge = QRectF(tile.x() + 2, tile.y() + 2, width, metrics.height())
            draw_tile(painter, badge, colours.danger_tint, 4)
            painter.setPen(QColor(colours.danger))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()

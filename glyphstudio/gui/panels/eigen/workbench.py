"""Composing by hand: a palette of components, and the character that they are dropped on."""

from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QApplication

from glyphstudio.dictionaries.composing.donors import CELL
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.editing import Place, Where, enclosure_of
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_tile
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.paper import outline_path
from glyphstudio.gui.widgets.pictures import to_image
from glyphstudio.project.stages.composing import Composition

_RIM = 0.12
"""Of the tile, on each side. What is dropped there goes beside the whole character."""
_MIDDLE = 0.2
"""How far from the middle of a part, as a share of its box, a drop still takes its place."""
_KEYS: dict[int, Where] = {
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Up: "above",
    Qt.Key.Key_Down: "below",
}


class Palette(Grid):
    put = Signal(str)
    """The current component is wanted at a `Where`."""

    def __init__(self) -> None:
        super().__init__(smallest=34, largest=44)
        self.setAccessibleName("Components")
        self._glyphs: GlyphSet | None = None
        self._pressed: QPointF | None = None

    @property
    def component(self) -> str | None:
        return None if self._glyphs is None else self._glyphs.labels[self.current or 0]

    def show_components(self, glyphs: GlyphSet) -> None:
        self._glyphs = glyphs
        self.show_pictures(glyphs.images)
        self.highlight(0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        is_left = event.button() == Qt.MouseButton.LeftButton
        is_on_one = self.index_at(event.position()) is not None
        self._pressed = event.position() if is_left and is_on_one else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self._glyphs is None:
            return
        if (event.position() - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            self._pressed, drag, text = None, QDrag(self), QMimeData()
            text.setText(self.component or "")
            drag.setMimeData(text)
            drag.setPixmap(QPixmap.fromImage(to_image(self._glyphs.images[self.current or 0])))
            drag.setHotSpot(drag.pixmap().rect().center())
            drag.exec(Qt.DropAction.CopyAction)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if has_shift and event.key() in _KEYS:
            self.put.emit(_KEYS[event.key()])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.put.emit("round" if has_shift else "instead")
        else:
            super().keyPressEvent(event)


class Canvas(Figure):
    """The character, with a colour for each part. Text from any program can be dropped on it."""

    dropped = Signal(object, str, str)
    """A `Place`, a component and a `Where`."""
    removed = Signal(object)

    def __init__(self) -> None:
        super().__init__("Composed character")
        self.setAcceptDrops(True)
        self.chosen: Place = ()
        """The part that the buttons and keys act on. With none, it is the whole character."""
        self._paths: dict[Place, QPainterPath] = {}
        self._target: tuple[Place, Where] | None = None

    def show_composition(self, made: Composition | None) -> None:
        pieces = made.pieces if made else ()
        self._paths = {piece.place: outline_path(piece.outline) for piece in pieces}
        self.choose(self.chosen if self.chosen in self._paths else ())

    def choose(self, place: Place) -> None:
        self.chosen = place
        self.update()

    def box(self, place: Place) -> QRectF:
        """Of a part in the widget, or of the cell for the whole character."""
        cell = self._paths[place].boundingRect() if place else QRectF(0, 0, CELL, CELL)
        return self._to_widget().mapRect(cell)

    def target(self, point: QPointF, component: str) -> tuple[Place, Where]:
        """What a drop there would do."""
        place = self._part_at(point)
        box = self.box(place)
        across = (point.x() - box.center().x()) / box.width()
        down = (point.y() - box.center().y()) / box.height()
        if enclosure_of(component) and self._paths:
            return (), "round"
        if max(abs(across), abs(down)) < _MIDDLE or not self._paths:
            return place, "instead"
        if abs(across) > abs(down):
            return place, "left" if across < 0 else "right"
        return place, "above" if down < 0 else "below"

    def _part_at(self, point: QPointF) -> Place:
        """The smallest whose box holds it, since an outer part's box holds the inner one too."""
        under = [place for place in self._paths if self.box(place).contains(point)]
        return min(under, key=lambda p: self.box(p).width() * self.box(p).height(), default=())

    def _tile(self) -> QRectF:
        side = min(self.width(), self.height()) - 2
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def _to_widget(self) -> QTransform:
        tile = self._tile()
        rim, scale = tile.width() * _RIM, tile.width() * (1 - 2 * _RIM) / CELL
        return QTransform(scale, 0, 0, scale, tile.x() + rim, tile.y() + rim)

    def paint_figure(self, painter: QPainter) -> None:
        colours = theme.colours()
        edge = QPen(QColor(colours.accent), 1) if self.hasFocus() else None
        draw_tile(painter, self._tile(), colours.raised, edge=edge)
        if self.chosen:
            draw_tile(painter, self.box(self.chosen).adjusted(-3, -3, 3, 3), colours.tint)
        for number, path in enumerate(self._paths.values()):
            colour = QColor(colours.series[number % len(colours.series)])
            painter.fillPath(self._to_widget().map(path), colour)
        if self._target:
            pen = QPen(QColor(colours.accent), 2)
            draw_tile(painter, self._room(*self._target), theme.wash(colours.tint, 0.8), edge=pen)

    def _room(self, place: Place, where: Where) -> QRectF:
        box = self.box(place)
        x, y = box.width() * 0.6, box.height() * 0.6
        cuts: dict[str, tuple[float, ...]] = {"left": (0, 0, -x, 0), "right": (x, 0, 0, 0)}
        cuts |= {"above": (0, 0, 0, -y), "below": (0, y, 0, 0), "round": (-9, -9, 9, 9)}
        return box.adjusted(*cuts.get(where, (0, 0, 0, 0)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(len(graphemes(event.mimeData().text().strip()[:20])) == 1)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._target = self.target(event.position(), event.mimeData().text().strip())
        self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._target = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        component, self._target = event.mimeData().text().strip(), None
        place, where = self.target(event.position(), component)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.update()
        self.dropped.emit(place, component, where)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.choose(self._part_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places = [(), *self._paths]
        if event.key() in _KEYS:
            step = -1 if _KEYS[event.key()] in ("left", "above") else 1
            self.choose(places[(places.index(self.chosen) + step) % len(places)])
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(self.chosen)
        else:
            event.ignore()

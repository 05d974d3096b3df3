"""A map to pan, zoom, hover and lasso."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)

from glyphstudio.arrays import Bools, Ints
from glyphstudio.gui import theme
from glyphstudio.gui.panels.maps.legend import Legend, write
from glyphstudio.gui.panels.maps.scene import Camera, Scene, paint_tile, square
from glyphstudio.gui.widgets.figure import Figure, add_action

REACH = 16
"""How near to a point the pointer has to be, in pixels."""
MARGIN = 18
ZOOMS = (0.5, 5000)
_PANS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(40, 0),
    Qt.Key.Key_Right: QPointF(-40, 0),
    Qt.Key.Key_Up: QPointF(0, 40),
    Qt.Key.Key_Down: QPointF(0, -40),
}
_LEGEND_WIDTH = 170
"""Pixels that the name of a font needs, which a narrow figure also allows it."""
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: 1.5,
    Qt.Key.Key_Equal: 1.5,
    Qt.Key.Key_Minus: 1 / 1.5,
}


class MapView(Figure):
    picked = Signal(int)
    """The row of a glyph. Placed glyphs are numbered on from the map's own."""
    selected = Signal(object)
    """A mask over the map's glyphs, or None for no selection."""
    text_scale = 0.9

    def __init__(self, *, legend: bool = True) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.lassoing = False
        self.hovered: int | None = None
        self._has_legend = legend
        self._legend: tuple[object, Legend] | None = None
        self._lit: Bools | None = None
        self._current: int | None = None
        self._linked: Ints = np.zeros(0, int)
        # The camera is kept relative to the whole map, so it holds while a map unfolds.
        self._zoom, self._shift = 1.0, QPointF()
        self._trail: list[QPointF] = []
        self._looping = False
        self.setMouseTracking(True)
        add_action(self, "Show the whole map", self.fit, "Home")

    def show_scene(self, scene: Scene) -> None:
        if self.scene is None or scene.mapped.glyphs.images is not self.scene.mapped.glyphs.images:
            self._lit = self._current = None
            self.fit()
        self.scene, self.hovered = scene, None
        self.update()

    def show_selection(self, lit: Bools | None) -> None:
        self._lit = lit
        self.update()

    def show_current(self, row: int | None, neighbours: Ints) -> None:
        """Ring one glyph, and join it to others."""
        self._current, self._linked = row, neighbours
        self.update()

    def fit(self) -> None:
        self._zoom, self._shift = 1.0, QPointF()
        self.update()

    def pan(self, pixels: QPointF) -> None:
        self._shift += pixels / self._zoom
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        before, self._zoom = self._zoom, min(max(self._zoom * factor, ZOOMS[0]), ZOOMS[1])
        if about is not None and self.scene:
            self.pan((about - self.camera().box.center()) * (1 - self._zoom / before))
        self.update()

    def reveal(self, row: int) -> None:
        """Bring a glyph to the middle, if it is out of view."""
        box, place = self.camera().box, self.place_of(row)
        if not box.contains(place):
            self.pan(box.center() - place)

    def legend(self) -> Legend | None:
        colouring = self.scene and self.scene.colouring
        if not (colouring and self._has_legend):
            return None
        if self._legend is None or self._legend[0] != (colouring, self.size()):
            widest = max(self.width() / 3, min(self.width() / 2, _LEGEND_WIDTH))
            room = QRectF(self.rect()).adjusted(self.width() - widest, 0, 0, 0)
            laid_out = Legend(colouring, self.fontMetrics(), room)
            self._legend = (colouring, self.size()), laid_out
        return self._legend[1]

    def camera(self) -> Camera:
        assert self.scene is not None
        box, bounds = QRectF(self.rect()), self.scene.bounds
        if legend := self.legend():
            box.setRight(legend.box.left() - 8)
        room = box.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        whole = 1 / max(
            bounds.width() / max(room.width(), 1), bounds.height() / max(room.height(), 1), 1e-12
        )
        x = bounds.center().x() - self._shift.x() / whole
        y = bounds.center().y() + self._shift.y() / whole
        return Camera(box, x, y, whole * self._zoom)

    def place_of(self, row: int) -> QPointF:
        assert self.scene is not None
        return QPointF(*self.camera().project(self.scene.points[[row]])[0])

    def row_at(self, point: QPointF, reach: float = REACH) -> int | None:
        if self.scene is None or not (camera := self.camera()).box.contains(point):
            return None
        xs, ys = camera.project(self.scene.points).T
        apart = np.sqrt((xs - point.x()) ** 2 + (ys - point.y()) ** 2)
        apart[len(self.scene.mapped.glyphs) :] -= 8  # placed glyphs lie on top
        return int(apart.argmin()) if apart.min() <= reach else None

    def enclosed(self, loop: list[QPointF]) -> Bools:
        assert self.scene is not None
        width, height = self.width(), self.height()
        inside = np.zeros((height, width), np.uint8)
        image = QImage(inside.data, width, height, width, QImage.Format.Format_Alpha8)
        with QPainter(image) as painter:
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon(QPolygonF(loop), Qt.FillRule.WindingFill)
        places = self.camera().project(self.scene.mapped.coordinates)
        rows, mask = self.camera().inside(places), np.zeros(len(places), bool)
        xs, ys = places[rows].astype(int).T
        mask[rows] = inside[ys, xs] > 0
        return mask

    def paint_figure(self, painter: QPainter, *, export: bool = True) -> None:
        if self.scene is None:
            return
        if legend := self.legend():
            legend.paint(painter)
        camera, colours = self.camera(), theme.colours()
        painter.setClipRect(camera.box)
        self.scene.paint(painter, camera, self._lit, export=export)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._current is not None and self._current < len(self.scene.points) and not export:
            places = camera.project(self.scene.points[[self._current, *self._linked]])
            here, *others = (QPointF(*xy) for xy in places)
            painter.setPen(QPen(QColor(colours.muted), 0.7))
            painter.drawLines([QLineF(here, other) for other in others])
            painter.setPen(QPen(QColor(colours.text), 1.5))
            painter.drawEllipse(here, 11, 11)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_figure(painter, export=False)
            if self._looping:
                painter.setPen(QPen(QColor(colours.accent), 1.5, Qt.PenStyle.DashLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPolygon(QPolygonF(self._trail))
            elif self.hovered is not None:
                self._paint_hover(painter, self.hovered)

    def _paint_hover(self, painter: QPainter, row: int) -> None:
        assert self.scene is not None
        place, room = self.place_of(row), self.camera().box
        image, caption = self.scene.glyph(row)
        tile = square(place + QPointF(0, -62 if place.y() > 100 else 44), 64)
        text = painter.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideMiddle, 220)
        below = QRectF(0, tile.bottom() + 2, painter.fontMetrics().horizontalAdvance(text) + 10, 18)
        reach = max(below.width(), tile.width()) / 2 + 1
        middle = min(max(place.x(), reach), room.right() - reach)
        for box in (tile, below):
            box.moveLeft(middle - box.width() / 2)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paint_tile(painter, tile, image)
        painter.fillRect(below, QColor(theme.colours().surface))
        write(painter, below.translated(5, 0), text, theme.colours().text)
        painter.drawEllipse(place, 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scene and event.button() == Qt.MouseButton.LeftButton:
            self._trail = [event.position()]
            self._looping = self.lassoing or Qt.KeyboardModifier.ShiftModifier in event.modifiers()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._trail:
            if not self._looping:
                self.pan(event.position() - self._trail[-1])
            self._trail.append(event.position())
            self.update()
        elif (row := self.row_at(event.position())) != self.hovered:
            self.hovered = row
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (self.scene and self._trail and event.button() == Qt.MouseButton.LeftButton):
            return
        trail, looped, legend = self._trail, self._looping, self.legend()
        self._trail, self._looping = [], False
        extent = QPolygonF(trail).boundingRect()
        adding = Qt.KeyboardModifier.ControlModifier in event.modifiers()
        if extent.width() + extent.height() > 5:
            if looped:
                self._select(self.enclosed(trail), adding)
        elif legend and (chosen := legend.class_at(event.position())) is not None:
            self._select(self.scene.classes == chosen, adding)
        elif (row := self.row_at(event.position())) is not None:
            self.picked.emit(row)
        else:
            self.selected.emit(None)
        self.update()

    def _select(self, mask: Bools, adding: bool) -> None:
        if adding and self._lit is not None:
            mask = mask | self._lit
        self.selected.emit(mask if mask.any() else None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(2.5, event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.3 ** (event.angleDelta().y() / 120), event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PANS:
            self.pan(_PANS[event.key()])
        elif event.key() in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[event.key()])
        elif self.scene and event.key() == Qt.Key.Key_Space:
            self.picked.emit(self.row_at(self.camera().box.center(), np.inf))
        elif self.scene and event.key() == Qt.Key.Key_Return:
            box = self.camera().box
            corners = [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]
            self._select(self.enclosed(corners), adding=False)
        else:
            event.ignore()

"""A page with its boxes, which can be selected and drawn."""

from collections.abc import Collection, Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent

from glyphstudio.arrays import Bytes
from glyphstudio.glyphs.paging.layout import Box
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, add_action

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_STEPS: dict[int, int] = {_Key.Key_Down: 1, _Key.Key_Right: 1, _Key.Key_Up: -1, _Key.Key_Left: -1}
_MOST_ZOOM = 24
_LEAST_DRAG = 6
"""Pixels on the screen, both ways, below which a drag is a click."""
_READABLE = 30
"""Pixels on the screen that a box is zoomed to, at least, when it is pointed out."""


class PageCanvas(Figure):
    selected = Signal()
    drawn = Signal(tuple)
    """The user has dragged out a new box."""

    def __init__(self) -> None:
        super().__init__("The page and its boxes")
        self.boxes: list[Box] = []
        """In reading order."""
        self.own: Collection[Box] = ()
        """Those that the user made."""
        self.tinted: Collection[Box] = ()
        self.selection: list[Box] = []
        self._image, self._reduced = QImage(), QImage()
        self._page, self._zoom, self._middle = QRectF(0, 0, 1, 1), 1.0, QPointF()
        self._drag: tuple[QPointF, QPointF] | None = None
        self._grip: QPointF | None = None
        add_action(self, "Zoom in", lambda: self.zoom(1.5), "+")
        add_action(self, "Zoom out", lambda: self.zoom(1 / 1.5), "-")
        add_action(self, "Whole page", lambda: self.zoom(0), "Home")

    def show_page(self, grey: Bytes, size: tuple[int, int]) -> None:
        height, width = grey.shape
        self._image = QImage(grey.tobytes(), width, height, width, QImage.Format.Format_Grayscale8)
        self._image = self._image.convertToFormat(QImage.Format.Format_RGB32)
        self._reduced, self._page, self.selection = QImage(), QRectF(0, 0, *size), []
        self.zoom(0)

    def show_boxes(self, boxes: list[Box], own: Collection[Box]) -> None:
        self.boxes, self.own = boxes, own
        self.selection = [box for box in self.selection if box in boxes]
        self.update()

    def select(self, boxes: Iterable[Box]) -> None:
        self.selection = list(boxes)
        self.update()
        self.selected.emit()

    def reveal(self, box: Box) -> None:
        """Bring a box into view, large enough to read."""
        place = self.on_screen(box)
        self._zoom *= max(_READABLE / max(place.width(), place.height(), 1), 1)
        if not QRectF(self.rect()).contains(self.on_screen(box)):
            self._middle = _rect(box).center()
        self._look_at(self._middle)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        held = self._middle if about is None else self._on_page(about)
        before, self._zoom = self._zoom, min(max(self._zoom * factor, 1), _MOST_ZOOM)
        self._look_at(held + (self._middle - held) * (before / self._zoom))

    def on_screen(self, box: Box) -> QRectF:
        return self._placed(_rect(box))

    @property
    def _scale(self) -> float:
        fit = min(self.width() / self._page.width(), self.height() / self._page.height())
        return fit * self._zoom

    def _placed(self, rect: QRectF) -> QRectF:
        corner = (rect.topLeft() - self._middle) * self._scale + QRectF(self.rect()).center()
        return QRectF(corner, rect.size() * self._scale)

    def _on_page(self, point: QPointF) -> QPointF:
        return (point - QRectF(self.rect()).center()) / self._scale + self._middle

    def _look_at(self, point: QPointF) -> None:
        """As nearly as keeps the page in view."""
        page = np.array([self._page.width(), self._page.height()])
        half = np.minimum(np.array([self.width(), self.height()]) / self._scale, page) / 2
        self._middle = QPointF(*np.clip([point.x(), point.y()], half, page - half))
        self.update()

    def paint_figure(self, painter: QPainter) -> None:
        if self._image.isNull():
            return
        place, image = self._placed(self._page), self._image
        if (width := round(painter.deviceTransform().mapRect(place).width())) < image.width():
            if self._reduced.width() != width:  # the painter alone would skip pixels
                smooth = Qt.TransformationMode.SmoothTransformation
                self._reduced = image.scaledToWidth(max(width, 1), smooth)
            image = self._reduced
        painter.drawImage(place, image)
        # The page is light in either theme.
        found, own, chosen = theme.LIGHT.accent, theme.LIGHT.series[2], theme.LIGHT.series[1]
        for box in self.boxes:
            painter.setPen(
                QPen(QColor(own), 2) if box in self.own else QPen(theme.wash(found, 0.6))
            )
            painter.setBrush(theme.wash(chosen, 0.3 * (box in self.tinted)))
            painter.drawRect(self.on_screen(box))
        painter.setPen(QPen(QColor(chosen), 2.5))
        painter.setBrush(theme.wash(chosen, 0.1))
        painter.drawRects([self.on_screen(box) for box in self.selection])
        if self._drag:
            painter.drawRect(QRectF(*self._drag).normalized())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        if event.button() == Qt.MouseButton.MiddleButton or (
            is_left and event.modifiers() & _Modifier.AltModifier
        ):
            self._grip = self._on_page(event.position())
        elif is_left:
            self._drag = event.position(), event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._look_at(self._middle + self._grip - self._on_page(event.position()))
        elif self._drag:
            self._drag = self._drag[0], event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click selects, and a drag draws a box. With Shift or Ctrl, both select more."""
        drag, self._drag, self._grip = self._drag, None, None
        if drag is None:
            return
        adds = event.modifiers() & (_Modifier.ShiftModifier | _Modifier.ControlModifier)
        swept = QRectF(drag[0], event.position()).normalized()
        if min(swept.width(), swept.height()) < _LEAST_DRAG:
            under = [box for box in self.boxes if self.on_screen(box).contains(event.position())]
            hit = sorted(under, key=lambda box: _rect(box).width() * _rect(box).height())[:1]
            self.select({*self.selection} ^ {*hit} if adds else hit)
        elif adds:
            within = (box for box in self.boxes if swept.contains(self.on_screen(box).center()))
            self.select({*self.selection, *within})
        else:
            corners = self._on_page(swept.topLeft()), self._on_page(swept.bottomRight())
            if not (box := (QRectF(*corners) & self._page).toRect()).isEmpty():
                self.drawn.emit((box.x(), box.y(), box.x() + box.width(), box.y() + box.height()))
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def resizeEvent(self, event: object) -> None:
        self._look_at(self._middle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through the boxes in reading order, and with Shift add them."""
        if event.key() not in _STEPS or not self.boxes:
            event.ignore()
            return
        place = self.boxes.index(self.selection[-1]) + _STEPS[event.key()] if self.selection else 0
        box = self.boxes[min(max(place, 0), len(self.boxes) - 1)]
        held = self.selection if event.modifiers() & _Modifier.ShiftModifier else []
        self.select([*(other for other in held if other != box), box])
        self.reveal(box)


def _rect(box: Box) -> QRectF:
    return QRectF(QPointF(*box[:2]), QPointF(*box[2:]))

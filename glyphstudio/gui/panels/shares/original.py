"""The secret picture as it was given, with a rectangle to crop it by."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen

from glyphstudio.arrays import Bytes
from glyphstudio.compute.sharing.pictures import WHOLE, Crop
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.widgets.basics import Card, button, column
from glyphstudio.gui.widgets.figure import Figure, draw_tile
from glyphstudio.gui.widgets.pictures import draw_picture
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.sharing.plan import read_picture

_SMALLEST, _STEP = 4, 2
"""Percent of the picture: the least side of a crop, and how far a key moves it."""
_REACH, _HANDLE = 8, 4
"""Pixels: how near an edge the pointer takes hold of it, and half the side of a corner's handle."""
_LEFT, _TOP, _RIGHT, _BOTTOM = _ALL = range(4)
_CURSORS = {
    (_LEFT, _TOP): Qt.CursorShape.SizeFDiagCursor,
    (_RIGHT, _BOTTOM): Qt.CursorShape.SizeFDiagCursor,
    (_RIGHT, _TOP): Qt.CursorShape.SizeBDiagCursor,
    (_LEFT, _BOTTOM): Qt.CursorShape.SizeBDiagCursor,
    (_LEFT,): Qt.CursorShape.SizeHorCursor,
    (_RIGHT,): Qt.CursorShape.SizeHorCursor,
    (_TOP,): Qt.CursorShape.SizeVerCursor,
    (_BOTTOM,): Qt.CursorShape.SizeVerCursor,
    (*_ALL,): Qt.CursorShape.SizeAllCursor,
    (): Qt.CursorShape.CrossCursor,
}
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Cropper(Figure):
    edited = Signal()
    """At the end of a drag, or after a key."""

    def __init__(self) -> None:
        super().__init__("The original picture, and the part of it to keep")
        self.setToolTip(
            "Drag out the part to keep, then drag it, its edges or its corners.\n"
            "Shift with the arrows sizes it, the arrows move it, and Home keeps the whole picture."
        )
        self.setMouseTracking(True)
        self.picture: Bytes | None = None
        self.crop: Crop = WHOLE
        self._drag: tuple[QPointF, Crop, tuple[int, ...]] | None = None  # its start, and the edges

    def show_value(self, crop: Crop) -> None:
        if self._drag is None:
            self.crop = crop
            self.update()

    def reset(self) -> None:
        self.show_value(WHOLE)
        self.edited.emit()

    def place(self, crop: Crop = WHOLE) -> QRectF:
        """Where a part of the picture is in the widget."""
        height, width = (1, 1) if self.picture is None else self.picture.shape[:2]
        scale = min((self.width() - 2 * _HANDLE) / width, (self.height() - 2 * _HANDLE) / height)
        left, top, right, bottom = ((edge - 50) / 100 * scale for edge in crop)
        part = QRectF(QPointF(left * width, top * height), QPointF(right * width, bottom * height))
        return part.translated(self.width() / 2, self.height() / 2)

    def paint_figure(self, painter: QPainter) -> None:
        if self.picture is None:
            return
        colours, kept, outside = theme.colours(), self.place(self.crop), QPainterPath()
        outside.addRect(draw_picture(painter, self.place(), self.picture))
        outside.addRect(kept)
        painter.fillPath(outside, theme.wash("black", 0.55))
        painter.setPen(QPen(QColor(colours.accent), 3 if self.hasFocus() else 1.5))
        painter.drawRect(kept)
        handle = QRectF(-_HANDLE, -_HANDLE, 2 * _HANDLE, 2 * _HANDLE)
        for corner in (kept.topLeft(), kept.topRight(), kept.bottomLeft(), kept.bottomRight()):
            draw_tile(painter, handle.translated(corner), colours.accent, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.picture is not None:
            self._drag = self._percent(event), self.crop, self._edges_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is None:
            self.setCursor(_CURSORS[self._edges_at(event.position())])
            return
        (start, before, edges), now = self._drag, self._percent(event)
        if edges:
            self.crop = _moved(before, edges, now.x() - start.x(), now.y() - start.y())
        else:
            box = QRectF(start, now).normalized() & QRectF(0, 0, 100, 100)
            is_large = min(box.width(), box.height()) >= _SMALLEST
            drawn = box.left(), box.top(), box.right(), box.bottom()
            self.crop = _moved(drawn, (), 0, 0) if is_large else before
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = None
            self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            across, down = _ARROWS[event.key()]
            is_sizing = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            edges = (_RIGHT, _BOTTOM) if is_sizing else (*_ALL,)
            self.show_value(_moved(self.crop, edges, _STEP * across, _STEP * down))
            self.edited.emit()
        elif event.key() == Qt.Key.Key_Home:
            self.reset()
        else:
            event.ignore()

    def _percent(self, event: QMouseEvent) -> QPointF:
        whole = self.place()
        inside = (event.position() - whole.topLeft()) * 100
        return QPointF(inside.x() / whole.width(), inside.y() / whole.height())

    def _edges_at(self, point: QPointF) -> tuple[int, ...]:
        """Those that a drag from here would move. With none, it draws a new rectangle."""
        kept = self.place(self.crop)
        if not kept.adjusted(-_REACH, -_REACH, _REACH, _REACH).contains(point):
            return ()
        sides = kept.left(), kept.top(), kept.right(), kept.bottom()
        off = [abs(side - at) for side, at in zip(sides, 2 * (point.x(), point.y()), strict=True)]
        nearer = (min(pair, key=off.__getitem__) for pair in [(_LEFT, _RIGHT), (_TOP, _BOTTOM)])
        near = tuple(edge for edge in nearer if off[edge] <= _REACH)
        return near or (() if self.crop == WHOLE else (*_ALL,))


def _moved(crop: Crop, edges: tuple[int, ...], across: float, down: float) -> Crop:
    """With these edges moved as far as they can go, to a tenth of a percent."""
    new = list(crop)
    for low, high, step in [(_LEFT, _RIGHT, across), (_TOP, _BOTTOM, down)]:
        spare = max(crop[high] - crop[low] - _SMALLEST, 0)
        least = -crop[low] if low in edges else -spare
        most = 100 - crop[high] if high in edges else spare
        for edge in {low, high}.intersection(edges):
            new[edge] += min(max(step, least), most)
    left, top, right, bottom = (round(edge, 1) for edge in new)
    return left, top, right, bottom


class Original(Card):
    def __init__(self, panel: Panel) -> None:
        self.cropper, self._session = Cropper(), panel.session
        self._whole = button("Whole picture", self.cropper.reset, "Undo the crop (Home).", "link")
        content = column((self.cropper, 1), panel.make_form(SHARES, "brightness"), gap=4)
        super().__init__("Original", content, self._whole, remark="Drag to crop")
        self._reading = Latest(self._session.worker, "Reading the picture")
        self._path: str | None = None
        self.cropper.edited.connect(self._crop)
        self._session.files_changed.connect(self.read_again)

    def refresh(self) -> None:
        params = self._session[SHARES]
        self.setVisible(bool(params.image))
        self.cropper.show_value(params.crop)
        self._whole.setEnabled(params.crop != WHOLE)
        if params.image != self._path:
            self._path, self.cropper.picture = params.image, None
            self.read_again()

    def read_again(self) -> None:
        self._reading.cancel()
        if path := self._path:
            self._reading.ask(lambda _: np.asarray(read_picture(path)), self._show)

    def _show(self, job: Job) -> None:
        """A file that cannot be read cannot be dealt either, and the panel says why."""
        self.cropper.picture = job.result
        self.cropper.update()

    def _crop(self) -> None:
        self._session.edit(SHARES, crop=self.cropper.crop)

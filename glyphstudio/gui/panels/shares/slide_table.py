"""Slides on a lit table, in millimetres, with a whole number of device pixels to a cell."""

from collections.abc import Iterable
from dataclasses import astuple, replace

import numpy as np
from PIL import Image, ImageFilter
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent

from glyphstudio.compute.optics import DISPLAY_GAMMA, Optics
from glyphstudio.compute.sharing.alignment import Pose, Viewing
from glyphstudio.gui.widgets.figure import Figure
from glyphstudio.gui.widgets.paper import draw_marks
from glyphstudio.gui.widgets.pictures import to_image
from glyphstudio.printing.slides import Slide

_SNAP = 4.0
"""Millimetres from its place within which a dropped slide falls into it."""
_GAP = 1.04
_TO_LIGHT = [round(255 * (level / 255) ** DISPLAY_GAMMA) for level in range(256)]
_TO_LEVEL = [round(255 * (light / 255) ** (1 / DISPLAY_GAMMA)) for light in range(256)]
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class SlideTable(Figure):
    moved = Signal()
    """A slide has moved, or come or gone."""

    def __init__(self) -> None:
        super().__init__()
        self.slide: Slide | None = None
        """Any slide of the page that is shown."""
        self.poses: dict[int, Pose] = {}
        """By slide number, from the bottom to the top, which is the one that the keys move."""
        self.across = 1
        """How many slides there is room for, side by side."""
        self.optics, self.viewing = Optics(), Viewing()
        self.side = 1.0, 1.0
        self._films: tuple[object, dict[int, QImage]] = None, {}
        self._beneath: tuple[object, QImage] = None, QImage()
        self._grip: QPointF | None = None
        self._journeys: dict[int, tuple[Pose, Pose]] = {}
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=900)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._glide_to)
        self.setToolTip(
            "Drag a slide; near its place it snaps, unless Shift is held. The wheel turns it.\n"
            "Arrows move it 0.1 mm, or 1 mm with Shift. Space picks the next, Enter stacks all."
        )

    @property
    def top(self) -> int | None:
        return next(reversed(self.poses), None)

    def show_page(self, slide: Slide, side: tuple[float, float]) -> None:
        self.slide, self.side = slide, side
        self.update()

    def lay(self, numbers: Iterable[int]) -> None:
        """Have these slides on the table. Those that are there already stay as they lie."""
        self._glide.stop()
        self._settle({number: self.poses.get(number, Pose()) for number in numbers})

    def move_top(self, **changes: float) -> None:
        if top := self.top:
            self._glide.stop()
            self._settle(self.poses | {top: replace(self.poses[top], **changes)})

    def gather(self) -> None:
        self._send(dict.fromkeys(self.poses, Pose()))

    def spread(self, *, at_once: bool = False) -> None:
        """Side by side, or as a fan where the table is too narrow."""
        gaps, width = len(self.poses) - 1, self.side[0]
        room = self.width() * self.devicePixelRatioF() / self.pixels_per_mm - width
        step = min(_GAP * width, max(room, 0.25 * width) / max(gaps, 1))
        places = {n: Pose(round((i - gaps / 2) * step)) for i, n in enumerate(self.poses)}
        if at_once:
            self._glide.stop()
            self._settle(places)
        else:
            self._send(places)

    @property
    def pixels_per_mm(self) -> float:
        """In device pixels. Cells finer than a pixel are averaged, which leaves no moiré either."""
        assert self.slide is not None
        (width, height), cell = self.side, self.slide.of.cell
        fit = min(self.width() / (self.across * width * _GAP), self.height() / height)
        pixels = fit * self.devicePixelRatioF() * cell
        return (int(pixels) or pixels) / cell

    def paint_figure(self, painter: QPainter) -> None:
        if self.slide is not None:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.drawImage(0, 0, self.view())

    def view(self) -> QImage:
        """The table as the eye sees it. All but the top slide are kept from frame to frame."""
        ratio, poses = self.devicePixelRatioF(), list(self.poses.items())
        look = self.slide, self.pixels_per_mm, self.viewing.passes(self.optics)
        if look != self._films[0]:
            self._films = look, {}
        if (key := (look, self._pixels(), poses[:-1])) != self._beneath[0]:
            lamp = QImage(self._pixels(), QImage.Format.Format_RGB32)
            lamp.fill(Qt.GlobalColor.white)
            self._beneath = key, self._covered(lamp, poses[:-1])
        image = self._covered(self._beneath[1].copy(), poses[-1:])
        if (blur := self.viewing.blur * self.pixels_per_mm) > 0.6:
            image = _blurred(image, blur)
        image.setDevicePixelRatio(ratio)
        return image

    def _pixels(self) -> QSize:
        return self.size() * self.devicePixelRatioF()

    def _covered(self, image: QImage, poses: list[tuple[int, Pose]]) -> QImage:
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for number, pose in poses:
                painter.setTransform(self._placed(pose))
                painter.drawImage(0, 0, self._film(number))
        return image

    def _film_size(self) -> QSize:
        return QSize(*(round(length * self.pixels_per_mm) for length in self.side))

    def _placed(self, pose: Pose) -> QTransform:
        """From a film's pixels to the table's, by whole pixels for a slide in its place."""
        table, film, scale = self._pixels(), self._film_size(), self.pixels_per_mm
        x, y = film.width() // 2, film.height() // 2
        place = QTransform().translate(table.width() // 2, table.height() // 2)
        place.translate(pose.x * scale, pose.y * scale).rotate(pose.turn)
        return place.scale(abs(pose.factor), abs(pose.factor)).translate(-x, -y)

    def _film(self, number: int) -> QImage:
        """Black at opacity a, which multiplies the levels beneath it by 1 − a."""
        films, scale = self._films[1], self.pixels_per_mm
        if number in films:
            return films[number]
        assert self.slide is not None
        slide, size = replace(self.slide, number=number), self._film_size()
        clear, toner = (1 - p ** (1 / DISPLAY_GAMMA) for p in self.viewing.passes(self.optics))
        width, height = (round(length * scale) for length in slide.of.size)
        cells = Image.fromarray(slide.of.toner(number, slide.page) * np.uint8(255))
        area = to_image(np.asarray(cells.resize((width, height), Image.Resampling.BOX)), "black")
        films[number] = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        films[number].fill(round(255 * clear) << 24)
        with QPainter(films[number]) as painter:
            painter.setOpacity(toner)
            painter.drawImage((size.width() - width) // 2, (size.height() - height) // 2, area)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            draw_marks(painter, slide.frame(*self.side))
        return films[number]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        for number, pose in reversed(self.poses.items()):
            on_film = (
                self._placed(pose).inverted()[0].map(event.position() * self.devicePixelRatioF())
            )
            if QRectF(QPointF(), self._film_size()).contains(on_film):
                self.lay([*(other for other in self.poses if other != number), number])
                self._grip = self._in_mm(event.position()) - QPointF(pose.x, pose.y)
                return

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self.rect().contains(event.position().toPoint()):
            place = self._in_mm(event.position()) - self._grip
            self.move_top(x=round(place.x(), 2), y=round(place.y(), 2))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._grip = self._grip is not None, None
        if held and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            *others, top = self.poses.values()
            for other in others:
                if 0 < max(abs(top.x - other.x), abs(top.y - other.y)) < _SNAP:
                    self.move_top(x=other.x, y=other.y)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if top := self.top:
            self.move_top(turn=round(self.poses[top].turn - event.angleDelta().y() / 1200, 3))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, numbers = event.key(), list(self.poses)
        if key in _ARROWS and numbers:
            step = 1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0.1
            (across, down), pose = _ARROWS[key], self.poses[numbers[-1]]
            self.move_top(x=round(pose.x + step * across, 3), y=round(pose.y + step * down, 3))
        elif key == Qt.Key.Key_Space:
            self.lay(numbers[1:] + numbers[:1])
        elif key == Qt.Key.Key_Return:
            self.gather()
        else:
            event.ignore()

    def _in_mm(self, point: QPointF) -> QPointF:
        return point * self.devicePixelRatioF() / self.pixels_per_mm

    def _send(self, places: dict[int, Pose]) -> None:
        self._glide.stop()
        self._journeys = {number: (self.poses[number], pose) for number, pose in places.items()}
        self._glide.start()

    def _glide_to(self, share: float) -> None:
        def between(start: Pose, end: Pose) -> Pose:
            pairs = zip(astuple(start), astuple(end), strict=True)
            return Pose(*(round(b + (1 - share) * (a - b), 3) for a, b in pairs))

        self._settle({number: between(*ends) for number, ends in self._journeys.items()})

    def _settle(self, poses: dict[int, Pose]) -> None:
        self.poses = poses
        self.update()
        self.moved.emit()


def _blurred(image: QImage, pixels: float) -> QImage:
    """The eye averages light, not a screen's levels."""
    size = image.width(), image.height()
    levels = Image.fromarray(np.frombuffer(image.constBits(), np.uint8)[1::4].reshape(size[::-1]))
    seen = levels.point(_TO_LIGHT).filter(ImageFilter.GaussianBlur(pixels)).point(_TO_LEVEL)
    return QImage(seen.tobytes(), *size, size[0], QImage.Format.Format_Grayscale8).copy()

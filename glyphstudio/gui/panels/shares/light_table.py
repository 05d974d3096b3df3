"""Numbered films on a lit table: drag, turn, flip, snap, spread and stack them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import astuple, replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent

from glyphstudio.compute.optics import DISPLAY_GAMMA, Optics
from glyphstudio.compute.sharing.alignment import Pose, Viewing
from glyphstudio.gui.widgets.figure import Figure

_PITCH = 1.05  # from one spread film to the next, in films: a gap just wide enough to see
_GLIDE_MS = 700  # slow enough for the eye to follow each film
_WHEEL_NOTCH = 120  # as Qt reports it
_STACK = 1, 1  # columns and rows
_SHIFT, _LEFT = Qt.KeyboardModifier.ShiftModifier, Qt.MouseButton.LeftButton


class Film:
    """A kind of film: how its sheets are drawn, and how finely they move. Lengths are in mm."""

    size: tuple[float, float]
    room = 1.0, 1.0
    """How many films fit across and down the table, when it is not zoomed out."""
    steps: tuple[float, float]
    """How far an arrow key moves a film, without Shift and with it."""
    wheel_degrees: float
    snap_distance: float
    snap_degrees = 0.0
    """A film that snaps to another is also squared up with it, if it is no more askew than this."""
    can_flip = False

    def scale(self, most: float) -> float:
        """The pixels to a millimetre at which to draw it, given the most that would fit."""
        return most

    def paint(self, painter: QPainter, table: "LightTable[Any]") -> None:
        """Paint the lamp, and over it the films as they lie on the table."""
        raise NotImplementedError


F = TypeVar("F", bound=Film)


class LightTable(Figure, Generic[F]):
    """Pixels are the device's throughout. A glide is only drawn: the poses change at once."""

    moved = Signal()

    def __init__(self, tip: str = "") -> None:
        super().__init__()
        self.setToolTip(tip)
        self.film: F | None = None
        self.poses: dict[int, Pose] = {}
        """By number, from the bottom film to the top one, which is the one that the keys move."""
        self.flipped: set[int] = set()
        self.optics, self.viewing = Optics(), Viewing()
        self._grid = _STACK  # the columns and rows that the view holds
        self._grip: QPointF | None = None  # from a dragged film's middle to the pointer
        self._poses_before, self._scale_before = self.poses, 1.0
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(lambda: self.update())
        self.glide.setCurrentTime(_GLIDE_MS)

    @property
    def top(self) -> int:
        """0 if the table is empty."""
        return next(reversed(self.poses), 0)

    @property
    def is_stacked(self) -> bool:
        poses = set(self.poses.values())
        return len(poses) == 1 and poses.pop().turn == 0 and not self.flipped

    @property
    def is_spread(self) -> bool:
        """Whether the view is zoomed out, to hold films side by side."""
        return self._grid != _STACK

    @property
    def is_gliding(self) -> bool:
        return bool(self.glide.currentValue() < 1)

    def show_film(self, film: F) -> None:
        before, self.film = self.film, film
        if before and before.size != film.size and self.is_spread:
            self.spread(at_once=True)
        self.update()

    def lay(self, numbers: Iterable[int]) -> None:
        """Have these films on the table. A new one joins the spread, or else lies in the middle."""
        before = self.poses
        self._set_poses({number: before.get(number, Pose()) for number in numbers})
        if not self.poses:
            self._grid = _STACK
        elif self.is_spread and self.poses.keys() - before.keys():
            self.spread()

    def toggle(self, number: int) -> None:
        """Put a film on the table, or take it off."""
        others = [other for other in self.poses if other != number]
        self.lay(others if number in self.poses else [*others, number])

    def move_top(self, **changes: float) -> None:
        if top := self.top:  # rounded, so that steps there and back cancel
            pose = replace(self.poses[top], **{name: round(changes[name], 6) for name in changes})
            self._set_poses(self.poses | {top: pose})

    def turn(self, degrees: float = 90) -> None:
        if self.top:
            self.move_top(turn=math.remainder(self.poses[self.top].turn + degrees, 360))

    def flip(self) -> None:
        if self.top and self._film.can_flip:
            self.flipped ^= {self.top}
            self._set_poses(self.poses)

    def stack(self) -> None:
        if self.poses:
            self._arrange(dict.fromkeys(self.poses, Pose()), _STACK, at_once=False)

    def spread(self, *, at_once: bool = False) -> None:
        """Side by side, in the grid that shows them largest but has no more rows than columns."""
        if count := len(self.poses):
            grids = [(n, math.ceil(count / n)) for n in range(1, count + 1) if n * n >= count]
            columns, rows = max(grids, key=self._fit)
            (width, height), places = self._film.size, {}
            for index, number in enumerate(self.poses):
                x, y = index % columns - (columns - 1) / 2, index // columns - (rows - 1) / 2
                places[number] = Pose(x * _PITCH * width, y * _PITCH * height)
            self._arrange(places, (columns, rows), at_once)

    @property
    def scales(self) -> tuple[float, float]:
        """Pixels to a millimetre at the start of a glide, and at its end. At rest they agree."""
        end = self._film.scale(self._fit(self._grid))
        return self._scale_before if self.is_gliding else end, end

    @property
    def pixels_per_mm(self) -> float:
        return self._glided(*self.scales)

    @property
    def opacities(self) -> list[float]:
        """Of the black for clear film and for toner. Opacity a multiplies levels by 1 − a."""
        return [1 - light ** (1 / DISPLAY_GAMMA) for light in self.viewing.passes(self.optics)]

    def to_screen(self, number: int) -> QTransform:
        """From millimetres off a film's top left corner to the table's pixels."""
        pose, scale, (width, height) = self._drawn(number), self.pixels_per_mm, self._film.size
        table, size = self.size() * self.devicePixelRatioF(), 1 + pose.scale / 100
        place = QTransform.fromTranslate(table.width() // 2, table.height() // 2)
        place.scale(scale, scale).translate(pose.x, pose.y).rotate(pose.turn)
        place.scale(-size if number in self.flipped else size, size)
        return place.translate(-width / 2, -height / 2)

    def paint_figure(self, painter: QPainter) -> None:
        if self.film:
            self.film.paint(painter, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = event.position() * self.devicePixelRatioF()
        for number, pose in reversed(self.poses.items()):
            on_film = self.to_screen(number).inverted()[0].map(pixel)
            if event.button() == _LEFT and QRectF(0, 0, *self._film.size).contains(on_film):
                self.lay([*(other for other in self.poses if other != number), number])
                self._grip = self._pointer(event) - QPointF(pose.x, pose.y)
                return

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            middle = self._pointer(event) - self._grip
            self.move_top(x=round(middle.x(), 2), y=round(middle.y(), 2))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self.poses and not event.modifiers() & _SHIFT:
            self._snap()
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.flip()
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.film:
            self.turn(-self.film.wheel_degrees * event.angleDelta().y() / _WHEEL_NOTCH)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        def nudge(across: int, down: int) -> None:
            pose, step = self.poses[self.top], self._film.steps[bool(event.modifiers() & _SHIFT)]
            self.move_top(x=pose.x + across * step, y=pose.y + down * step)

        numbers = list(self.poses)
        actions: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Left: lambda: nudge(-1, 0),
            Qt.Key.Key_Right: lambda: nudge(1, 0),
            Qt.Key.Key_Up: lambda: nudge(0, -1),
            Qt.Key.Key_Down: lambda: nudge(0, 1),
            Qt.Key.Key_R: self.turn,
            Qt.Key.Key_F: self.flip,
            Qt.Key.Key_Return: self.stack,
            Qt.Key.Key_Space: lambda: self.lay(numbers[1:] + numbers[:1]),
            Qt.Key.Key_Delete: lambda: self.lay(numbers[:-1]),
        }
        if numbers and event.key() in actions:
            actions[event.key()]()
        else:
            event.ignore()

    @property
    def _film(self) -> F:
        assert self.film is not None, "show a film before laying any"
        return self.film

    def _fit(self, grid: tuple[int, int]) -> float:
        """The most pixels to a millimetre at which so many columns and rows are all in view."""
        (columns, rows), (width, height), (across, down) = grid, self._film.size, self._film.room
        width *= max(across, columns * _PITCH)
        height *= max(down, 1 + (rows - 1) * _PITCH)
        return min(self.width() / width, self.height() / height) * self.devicePixelRatioF()

    def _pointer(self, event: QMouseEvent) -> QPointF:
        """In millimetres. It stops at the table's edge, so that no film is dragged out of reach."""
        x = min(max(event.position().x(), 0), self.width())
        y = min(max(event.position().y(), 0), self.height())
        return QPointF(x, y) * self.devicePixelRatioF() / self.pixels_per_mm

    def _snap(self) -> None:
        *others, top = self.poses.values()
        for other in reversed(others):
            if max(abs(top.x - other.x), abs(top.y - other.y)) < self._film.snap_distance:
                self._set_poses(self.poses | {self.top: replace(top, x=other.x, y=other.y)})
                skew = math.remainder(top.turn - other.turn, 90)
                if abs(skew) <= self._film.snap_degrees:
                    self.turn(-skew)
                break
        if self.is_stacked and self.is_spread:
            self.stack()  # to zoom in again

    def _set_poses(self, poses: dict[int, Pose]) -> None:
        self.poses, self.flipped = poses, self.flipped & poses.keys()
        self.glide.setCurrentTime(_GLIDE_MS)  # which ends it
        self.update()
        self.moved.emit()

    def _arrange(self, poses: dict[int, Pose], grid: tuple[int, int], at_once: bool) -> None:
        self._poses_before = {number: self._drawn(number) for number in poses}
        self._scale_before, self._grid, self.flipped = self.pixels_per_mm, grid, set()
        self._set_poses(poses)
        if not at_once:
            self.glide.start()

    def _drawn(self, number: int) -> Pose:
        end = self.poses[number]
        start = self._poses_before.get(number, end)
        return Pose(*map(self._glided, astuple(start), astuple(end)))

    def _glided(self, start: float, end: float) -> float:
        return end + (1 - self.glide.currentValue()) * (start - end)

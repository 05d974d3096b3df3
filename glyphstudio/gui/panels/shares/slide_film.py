"""Slides on the light table, as an eye would see the printed ones."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from glyphstudio.arrays import Bytes
from glyphstudio.compute.optics import DISPLAY_GAMMA
from glyphstudio.gui.panels.shares.light_table import Film, LightTable
from glyphstudio.gui.panels.shares.slide_light import Grains, Pile, exposure
from glyphstudio.gui.widgets.figure import SMOOTH
from glyphstudio.gui.widgets.paper import draw_marks
from glyphstudio.printing.slides import Slide

SlideTable = LightTable["SlideFilm"]

_LEAST_BLUR = 0.6
"""In pixels. A smaller blur hardly shows, and would slow every frame."""
_MOST_GLIDING = 2
"""More piles than this are multiplied only at the screen's pixels while they glide."""


class SlideFilm(Film):
    controls = (
        "Drag a slide; near its place it snaps, unless Shift is held. The wheel turns it.\n"
        "Arrows move it 0.1 mm, or 1 mm with Shift. Space picks the next, Enter stacks all."
    )
    # Several steps to the 0.5 mm or 0.25° that a stack bears at the default tolerance.
    steps = 0.1, 1
    wheel_degrees = 0.1
    snap_distance = 4  # some eight pixels in a small window, which is easy to hit

    def __init__(self, slide: Slide, size: tuple[float, float]) -> None:
        """`slide` is any slide of the page to show."""
        self.slide, self.size = slide, size
        self._grains = lru_cache(maxsize=2)(
            lambda scale, toner: Grains(slide.of, slide.page, scale, toner)
        )
        self._exposure = lru_cache(maxsize=1)(partial(exposure, slide.of, slide.page))
        self._marks = cache(lambda number: replace(slide, number=number).frame(*size))
        self._pictures: dict[object, QImage] = {}  # of the piles in the last frame
        self._lower_films: tuple[object, QImage] = None, QImage()

    def exposure(self, table: SlideTable) -> float:
        """The eye adapts to a stack that shows something. Otherwise it is adapted to the lamp."""
        if table.is_gliding or table.is_spread or not self.slide.of.are_enough(table.poses):
            return 1
        return self._exposure(table.viewing.blur)

    def scale(self, most: float) -> float:
        """Bare cells get a whole number of pixels, which leaves them sharp and without moiré."""
        cell = self.slide.of.cell
        return most if self.slide.of.band else int(most * cell) / cell or most

    def paint(self, painter: QPainter, table: SlideTable) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(0, 0, self.view(table))

    def view(self, table: SlideTable) -> QImage:
        """A film's tint and its edge's marks go on last, so that no exposure bleaches them."""
        view = QImage(table.size() * table.devicePixelRatioF(), QImage.Format.Format_RGB32)
        view.fill(Qt.GlobalColor.white)
        with QPainter(view) as painter:
            self._paint_toner(painter, table)
        with QPainter(view) as painter:
            painter.drawImage(0, 0, self._films(table))
        view.setDevicePixelRatio(table.devicePixelRatioF())
        return view

    def _paint_toner(self, painter: QPainter, table: SlideTable) -> None:
        """Each pile's picture has in it all that lies beneath, so it simply covers them. Only the
        pictures that a move changes are made again."""
        (width, height), piles = self.size, list[tuple[Pile, QTransform]]()
        for place, numbers in groupby(table.poses, table.to_screen):
            piles.append(
                (tuple(sorted(numbers)), QTransform.fromTranslate(width / 2, height / 2) * place)
            )
        is_draft = table.is_gliding and len(piles) > _MOST_GLIDING
        scale = (min if is_draft else max)(table.scales)
        gain, blur = self.exposure(table), table.viewing.blur
        grains = self._grains(scale, table.viewing.passes(table.optics)[1])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if is_draft:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        before, self._pictures, area = self._pictures, {}, grains.area
        for level, (pile, place) in enumerate(piles):
            lower = [(other, at * place.inverted()[0]) for other, at in piles[:level]]
            beneath = [
                (p, at) for p, at in lower if not is_draft and at.mapRect(area).intersects(area)
            ]
            key = grains, gain, blur, pile, tuple((p, *_corners(at, area)) for p, at in beneath)
            if (picture := before.get(key)) is None:
                light = np.minimum(gain * grains.light(pile, beneath, blur), 1)
                levels = (255 * light ** np.float32(1 / DISPLAY_GAMMA) + 0.5).astype(np.uint8)
                picture = _grey_image(levels)
            self._pictures[key] = picture
            pixels = (area.size() * scale).toSize()  # from a whole pixel, or it would blur
            corner = QPointF(-(pixels.width() // 2), -(pixels.height() // 2))
            painter.setTransform(QTransform.fromScale(1 / scale, 1 / scale) * place)
            painter.drawImage(QRectF(corner, pixels), picture)

    def _films(self, table: SlideTable) -> QImage:
        """The shade of the films without their cells. All but the top one are kept."""
        numbers, size = list(table.poses), table.size() * table.devicePixelRatioF()
        key = size, table.opacities, [(n, table.to_screen(n)) for n in numbers[:-1]]
        if key != self._lower_films[0]:
            empty = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            empty.fill(0)
            self._lower_films = key, self._cover(empty, table, numbers[:-1])
        shade = self._cover(self._lower_films[1].copy(), table, numbers[-1:])
        blur = table.viewing.blur * table.pixels_per_mm
        return _blurred(shade, blur) if blur > _LEAST_BLUR else shade

    def _cover(self, shade: QImage, table: SlideTable, numbers: list[int]) -> QImage:
        clear, toner = table.opacities
        with QPainter(shade) as painter:
            painter.setRenderHints(SMOOTH)
            for number in numbers:
                painter.setTransform(table.to_screen(number))
                painter.setOpacity(clear)
                painter.fillRect(QRectF(0, 0, *self.size), Qt.GlobalColor.black)
                painter.setOpacity(toner)
                draw_marks(painter, self._marks(number))
        return shade


def _corners(place: QTransform, area: QRectF) -> list[float]:
    """Two are enough to tell one place of a film from another."""
    points = place.map(area.topLeft()), place.map(area.bottomRight())
    return [round(length, 4) for point in points for length in (point.x(), point.y())]


def _grey_image(levels: Bytes) -> QImage:
    height, width = levels.shape
    grey = QImage(levels.data, width, height, width, QImage.Format.Format_Grayscale8)
    return grey.convertToFormat(QImage.Format.Format_RGB32)


def _blurred(shade: QImage, pixels: float) -> QImage:
    """Shrinking and enlarging is blur enough for marks that are out of focus anyway."""
    keep, smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    return shade.scaled(shade.size() / (2 * pixels), keep, smooth).scaled(
        shade.size(), keep, smooth
    )

"""Slides on the light table: images with a whole number of pixels to a cell, that move finely."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from glyphstudio.compute.optics import DISPLAY_GAMMA
from glyphstudio.gui.panels.shares.light_table import Film, LightTable
from glyphstudio.gui.widgets.paper import draw_marks
from glyphstudio.gui.widgets.pictures import to_image
from glyphstudio.printing.slides import Slide

SlideTable = LightTable["SlideFilm"]

_LEAST_BLUR = 0.6
"""In pixels. A smaller blur hardly shows, and would make a frame five times as slow."""
_TO_LIGHT = [round(255 * (level / 255) ** DISPLAY_GAMMA) for level in range(256)]
_TO_LEVEL = [round(255 * (light / 255) ** (1 / DISPLAY_GAMMA)) for light in range(256)]


class SlideFilm(Film):
    controls = (
        "Drag a slide; near its place it snaps, unless Shift is held. The wheel turns it.\n"
        "Arrows move it 0.1 mm, or 1 mm with Shift. Space picks the next, Enter stacks all."
    )
    # Several steps to the 0.7 mm or 0.5° at which a typical stack loses half its contrast.
    steps = 0.1, 1
    wheel_degrees = 0.1
    snap_distance = 4  # some eight pixels in a small window, which is easy to hit

    def __init__(self, slide: Slide, size: tuple[float, float]) -> None:
        """`slide` is any slide of the page to show."""
        self.slide, self.size = slide, size
        self._images: tuple[object, dict[int, QImage]] = None, {}
        self._beneath: tuple[object, QImage] = None, QImage()

    def scale(self, most: float) -> float:
        """Cells finer than a pixel are averaged, which leaves no moiré either."""
        cell = self.slide.of.cell
        return int(most * cell) / cell or most

    def paint(self, painter: QPainter, table: SlideTable) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(0, 0, self.view(table))

    def view(self, table: SlideTable) -> QImage:
        """The table as the eye sees it. All but the top slide are kept from frame to frame."""
        numbers, look = list(table.poses), (table.pixels_per_mm, *table.opacities)
        size, ratio = table.size(), table.devicePixelRatioF()
        if look != self._images[0]:
            self._images = look, {}
        key = look, size * ratio, table.glide.currentValue(), list(table.poses.items())[:-1]
        if key != self._beneath[0]:
            lamp = QImage(size * ratio, QImage.Format.Format_RGB32)
            lamp.fill(Qt.GlobalColor.white)
            self._beneath = key, self._cover(lamp, table, numbers[:-1])
        view = self._cover(self._beneath[1].copy(), table, numbers[-1:])
        if (blur := table.viewing.blur * table.pixels_per_mm) > _LEAST_BLUR:
            view = _blurred(view, blur)
        view.setDevicePixelRatio(ratio)
        return view

    def _cover(self, view: QImage, table: SlideTable, numbers: list[int]) -> QImage:
        images, scale, (width, height) = self._images[1], table.pixels_per_mm, self.size
        with QPainter(view) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for number in numbers:
                if number not in images:
                    images[number] = self._draw(number, scale, *table.opacities)
                image = images[number]
                middle = table.to_screen(number).translate(width / 2, height / 2)
                painter.setTransform(middle.scale(1 / scale, 1 / scale))
                painter.drawImage(-(image.width() // 2), -(image.height() // 2), image)
        return view

    def _draw(self, number: int, scale: float, clear: float, toner: float) -> QImage:
        slide = replace(self.slide, number=number)
        cells = Image.fromarray(slide.of.toner(number, slide.page) * np.uint8(255))
        across, down = (round(length * scale) for length in slide.of.size)
        area = to_image(np.asarray(cells.resize((across, down), Image.Resampling.BOX)), "black")
        width, height = (round(length * scale) for length in self.size)
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(round(255 * clear) << 24)
        with QPainter(image) as painter:
            painter.setOpacity(toner)
            painter.drawImage((width - across) // 2, (height - down) // 2, area)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            draw_marks(painter, slide.frame(*self.size))
        return image


def _blurred(image: QImage, pixels: float) -> QImage:
    """The eye averages light, not a screen's levels."""
    size = image.width(), image.height()
    levels = Image.fromarray(np.frombuffer(image.constBits(), np.uint8)[1::4].reshape(size[::-1]))
    seen = levels.point(_TO_LIGHT).filter(ImageFilter.GaussianBlur(pixels)).point(_TO_LEVEL)
    return QImage(seen.tobytes(), *size, size[0], QImage.Format.Format_Grayscale8).copy()

"""Arrays on screen."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_text, draw_tile, elided
from glyphstudio.printing.palette import rgb

Picture = NDArray[Any]
"""(H, W) ink, as booleans or bytes, which takes the text's colour; or (H, W, 3 or 4) colours."""
StripItem = tuple[str, Picture] | str
_FORMATS = {3: QImage.Format.Format_RGB888, 4: QImage.Format.Format_RGBA8888}


def to_image(picture: Picture, colour: str | None = None) -> QImage:
    height, width = picture.shape[:2]
    if picture.ndim == 3:
        kind = _FORMATS[picture.shape[2]]
        pixels = np.ascontiguousarray(picture, np.uint8)
        image = QImage(pixels.data, width, height, pixels.strides[0], kind)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    ink = np.ascontiguousarray(
        picture * np.uint8(255) if picture.dtype == bool else picture, np.uint8
    )
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(colour or theme.colours().text))
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, QImage(ink.data, width, height, width, QImage.Format.Format_Alpha8))
    return image


def draw_picture(
    painter: QPainter, box: QRectF, picture: Picture, colour: str | None = None
) -> QRectF:
    """Draw a picture as large as fits in the middle of `box`, and give the place that it took."""
    image = to_image(picture, colour)
    place = QRectF(box)
    place.setSize(QSizeF(image.size()).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(box.center())
    device = painter.deviceTransform()
    if not device.isRotating():  # on whole device pixels, or it would blur
        place = device.inverted()[0].mapRect(QRectF(device.mapRect(place).toRect()))
    pixels = device.mapRect(place).size().toSize()
    if 0 < pixels.width() < image.width():  # the painter alone would skip pixels
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(pixels, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
    painter.drawImage(place, image)
    return place


def in_colours(layers: Sequence[Bools], colours: Sequence[str]) -> Bytes:
    """(H, W, 4): each layer of ink in its own #rrggbb colour, later ones on top."""
    picture = np.zeros((*layers[0].shape, 4), np.uint8)
    for number, layer in enumerate(layers):
        picture[layer] = [*rgb(colours[number % len(colours)]), 255]
    return picture


def difference(ink: Bools, stack: Bools) -> Bytes:
    """Blue where a stack lacks a glyph's ink, and orange where it has more."""
    colours = theme.colours()
    return in_colours([ink, ink & ~stack, stack & ~ink], [colours.line, *colours.series])


class Strip(Figure):
    """A few pictures side by side, each with a caption. They are asked for when painted, so that
    their colours follow the theme."""

    text_scale = 0.92
    _items: Callable[[], Sequence[StripItem]] = list

    def show_items(self, items: Callable[[], Sequence[StripItem]]) -> None:
        """`items()` gives (caption, picture) pairs, and plain strings for signs between them."""
        self._items = items
        self.update()

    def paint_figure(self, painter: QPainter) -> None:
        items, colours = self._items(), theme.colours()
        signs = sum(isinstance(item, str) for item in items)
        count, line, sign_width, gap = len(items) - signs, self.fontMetrics().height() + 4, 16, 6
        if not count:
            return
        room = self.width() - signs * sign_width - (len(items) - 1) * gap
        side = max(min(room / count, self.height() - line), 8)
        x, y = (room - side * count) / 2, (self.height() - line - side) / 2
        for item in items:
            if isinstance(item, str):
                draw_text(painter, QRectF(x, y, sign_width, side), item, colours.muted)
                x += sign_width + gap
                continue
            caption, picture = item
            below = QRectF(x - gap / 2, y + side, side + gap, line)
            draw_text(painter, below, elided(painter, caption, side + gap), colours.muted)
            box = QRectF(x, y, side, side)
            draw_tile(painter, box, colours.raised)
            draw_picture(painter, box.adjusted(3, 3, -3, -3), picture)
            x += side + gap

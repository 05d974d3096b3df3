"""A colour and a shape for each class, and a quick way to paint very many such points."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from glyphstudio.arrays import Floats, Ints
from glyphstudio.gui import theme
from glyphstudio.printing.charts import scale_colours
from glyphstudio.project.stages.colouring import Colouring

FADED = 0.2
PAD = 24
"""Pixels around the canvas, so that markers at its edge need no clipping."""


def _polygon(corners: int, turn: float, *reaches: float) -> QPolygonF:
    arms = np.resize(reaches, corners) * np.exp(2j * np.pi * (np.arange(corners) / corners + turn))
    return QPolygonF([QPointF(arm.imag, -arm.real) for arm in arms])


SHAPES = (
    _polygon(12, 0, 1),
    _polygon(3, 0, 1.4),
    _polygon(4, 1 / 8, 1.2),
    _polygon(8, 0, 1.5, 0.6),
    _polygon(3, 1 / 2, 1.4),
    _polygon(4, 0, 1.25),
    _polygon(8, 1 / 8, 1.6, 0.6),
)
"""With eight colours, seven shapes tell 56 classes apart."""


class Marker(NamedTuple):
    colour: str
    shape: int

    def draw(self, painter: QPainter, places: Floats, radius: float) -> None:
        """As vectors, at (n, 2) places."""
        outline = QPolygonF([corner * radius for corner in SHAPES[self.shape].toList()])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.colour))
        for x, y in places.tolist():
            if self.shape:
                painter.drawPolygon(outline.translated(x, y))
            else:
                painter.drawEllipse(QPointF(x, y), radius, radius)


def markers_for(colouring: Colouring | None) -> tuple[Marker, ...]:
    """Class c takes marker c modulo their number."""
    series = theme.colours().series
    if colouring is None:
        return (Marker(series[0], 0),)
    if colouring.ordered:
        return tuple(Marker(c, 0) for c in scale_colours(colouring.steps, len(colouring.names)))
    every = [Marker(colour, shape) for shape in range(len(SHAPES)) for colour in series]
    return tuple(every[: len(colouring.names)])


class Canvas:
    """Points stamped straight into an array of pixels, far faster than QPainter draws them."""

    def __init__(self, width: int, height: int, scale: float) -> None:
        self._scale = scale
        self._pad = round(PAD * scale)
        shape = (round(side * scale) + 2 * self._pad for side in (height, width))
        self._pixels = np.zeros(tuple(shape), np.uint32)

    def stamp(
        self,
        places: Floats,
        kinds: Ints,
        markers: tuple[Marker, ...],
        radius: float,
        opacity: float,
    ) -> None:
        """(n, 2) places inside the canvas, each with the index of its marker."""
        line = self._pixels.shape[1]
        xs, ys = ((places[:, axis] * self._scale).astype(np.intp) + self._pad for axis in (0, 1))
        centres, flat = ys * line + xs, self._pixels.ravel()
        down, across, colours = _sprites(markers, radius * self._scale, opacity)
        for offsets, colour in zip(down * line + across, colours, strict=True):
            flat[centres + offsets.take(kinds)] = colour.take(kinds)

    def paint(self, painter: QPainter) -> None:
        height, width = self._pixels.shape
        image = QImage(self._pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self._scale)
        painter.drawImage(QPointF(-1, -1) * (self._pad / self._scale), image)


@lru_cache(maxsize=32)
def _sprites(
    markers: tuple[Marker, ...], radius: float, opacity: float
) -> tuple[Ints, Ints, NDArray[np.uint32]]:
    """(K, markers): the rows, columns and colours of each marker's pixels.

    The faintest come first, so that solid pixels cover their neighbours' edges with no blending.
    """
    reach = int(1.6 * radius + 1)
    side = 2 * reach + 1
    pixels = np.zeros((len(markers), side * side), np.uint32)
    for marker, own in zip(markers, pixels, strict=True):
        image = QImage(own.data, side, side, QImage.Format.Format_ARGB32_Premultiplied)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(opacity)
            marker.draw(painter, np.full((1, 2), side / 2), radius)
    count = max(int((pixels >> 24 > 48 * opacity).sum(axis=1).max()), 1)
    order = pixels.argsort(axis=1)[:, -count:]
    down, across = np.divmod(order.T.copy(), side)
    return down - reach, across - reach, np.take_along_axis(pixels, order, axis=1).T.copy()

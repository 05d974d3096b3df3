"""The light that passes the toner of overlapping slides.

A screen has about two pixels to a cell, and a guard band is a fifth of one. Slides that were first
averaged to such pixels would pass light that their bands really stop. So they are multiplied at a
finer grain, in linear light, and only their product is reduced.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform
from scipy.ndimage import gaussian_filter

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.printing.page import BORDER

Pile = tuple[int, ...]
"""Slides that lie exactly on each other, and so can be multiplied cell by cell."""

_MOST_SAMPLES = 1_100_000
"""To a frame. Beyond it, grains are skipped. A sheet has 700,000 at the default tolerance."""
_LEAST_BLUR = 0.6
"""In pixels. A smaller blur hardly shows, and this much hides the beat of windows with pixels."""
_WIDEST_BLUR = 1.5
"""In pixels. A picture that would need more is made smaller instead, which is quicker."""
_LIT_LIGHT = 0.6
"""How bright the lit parts of a stack look on average, as a share of the screen's white."""
_MOST_EXPOSURE = 6
"""At this a sharp window is white, so more would only brighten what leaks through toner."""


def toner_layers(slides: SlideSet, page: int, numbers: Iterable[int]) -> Bytes:
    """(H, W): on how many of these slides each cell is toner."""
    return np.sum([slides.toner(number, page) for number in numbers], axis=0, dtype=np.uint8)


def exposure(slides: SlideSet, page: int, blur: float) -> float:
    """How many times brighter the light looks to an eye that has adapted to a banded stack, and
    blurs it by `blur` millimetres."""
    if not slides.band:
        return 1
    is_clear = toner_layers(slides, page, slides.least_group()) == 0
    is_lit = slides.secret(page) == slides.ink_is_lit
    light = is_clear[is_lit].sum() * (1 - 2 * slides.band / slides.cell) ** 2
    dilution = 2 * math.pi * (blur / (slides.cell - 2 * slides.band)) ** 2  # of a window's light
    most = _MOST_EXPOSURE * max(dilution, 1)
    return float(np.clip(_LIT_LIGHT * is_lit.sum() / light, 1, most)) if light else 1


class Grains:
    """One page's slides as fine images, for a view of `scale` pixels to a millimetre. `toner` is
    the share of light that toner passes."""

    def __init__(self, slides: SlideSet, page: int, scale: float, toner: float) -> None:
        self._slides, self._page, self._scale, self._toner = slides, page, scale, toner
        self._band = max(round(slides.band * scale), 1) if slides.band else 0
        """In grains, as are the next two. A whole number, so that windows have sharp edges."""
        self._cell = max(
            round(slides.cell * (self._band / slides.band if slides.band else scale)), 1
        )
        self._per_mm = self._cell / slides.cell
        self._border = round(BORDER * self._per_mm) if slides.band else 0
        width, height = (length + 2 * self._border / self._per_mm for length in slides.size)
        self.area = QRectF(-width / 2, -height / 2, width, height)
        """All that has toner, in millimetres from the slide's middle."""
        least = math.ceil(math.sqrt(width * height / _MOST_SAMPLES) * self._per_mm)
        # A stride with no factor in common with the cell visits every part of a cell in turn.
        self._stride = (
            next(n for n in count(least) if math.gcd(n, self._cell) == 1) if slides.band else 1
        )
        self._shade = lru_cache(maxsize=6)(self._draw_shade)

    def light(self, pile: Pile, beneath: Sequence[tuple[Pile, QTransform]], blur: float) -> Floats:
        """The share that comes through `area` of a pile, and through the piles beneath, whose
        millimetres are mapped to its own. The eye blurs it by `blur` millimetres."""
        light = (~self._shade(pile)[:: self._stride, :: self._stride]).astype(np.float32)
        if beneath:
            light *= self._through(beneath, *light.shape)
        pixels = math.hypot(blur * self._scale, _LEAST_BLUR * bool(self._band))
        shrink = max(pixels / _WIDEST_BLUR, 1)
        size = (self.area.size() * self._scale / shrink).toSize()
        kernel = Image.Resampling.BILINEAR if self._band else Image.Resampling.BOX
        small = Image.fromarray(light).resize((size.width() or 1, size.height() or 1), kernel)
        seen = np.asarray(small) / np.float32(255 * 255 if beneath else 255)
        return gaussian_filter(seen, pixels / shrink, truncate=3) if pixels >= _LEAST_BLUR else seen

    def _through(self, piles: Sequence[tuple[Pile, QTransform]], rows: int, columns: int) -> Bytes:
        lamp = QImage(columns, rows, QImage.Format.Format_RGB32)
        lamp.fill(Qt.GlobalColor.white)
        corner, grain = self.area.topLeft(), 1 / self._per_mm
        to_mm = QTransform.fromTranslate(corner.x(), corner.y()).scale(grain, grain)
        first = (1 - self._stride) / 2  # so that a sample's middle is that of a grain
        to_grains = QTransform.fromTranslate(first, first).scale(self._stride, self._stride)
        with QPainter(lamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for pile, place in piles:
                shade = self._shade(pile)
                height, width = shade.shape
                onto = to_mm * place * (to_grains * to_mm).inverted()[0]
                # Qt rounds a plain shift to whole pixels, but not one with the slightest stretch.
                painter.setTransform(onto.scale(1 + 1e-6, 1 + 1e-6))
                image = QImage(shade.data, width, height, width, QImage.Format.Format_Alpha8)
                painter.drawImage(QPointF(), image)
        return np.frombuffer(lamp.constBits(), np.uint8)[1::4].reshape(rows, columns).copy()

    def _draw_shade(self, pile: Pile) -> Bytes:
        """The light that a pile stops, out of 255."""
        stopped = np.rint(255 * (1 - self._toner ** np.arange(len(pile) + 1))).astype(np.uint8)
        cells = stopped[toner_layers(self._slides, self._page, pile)]
        lines = cells.repeat(self._cell, axis=1)
        on_band = np.minimum(np.arange(self._cell), np.arange(self._cell)[::-1]) < self._band
        lines[:, np.tile(on_band, cells.shape[1])] = stopped[-1]
        shade = lines.repeat(self._cell, axis=0)
        shade[np.tile(on_band, len(cells))] = stopped[-1]
        return np.pad(shade, self._border, constant_values=stopped[-1])

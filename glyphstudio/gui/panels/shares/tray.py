"""The slides of a set, small, to put on the light table or take off it."""

from functools import cache, partial

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from PySide6.QtWidgets import QWidget

from glyphstudio.arrays import Bytes
from glyphstudio.gui.panels.shares.slide_film import SlideTable
from glyphstudio.gui.panels.shares.wording import toner_use
from glyphstudio.gui.widgets.basics import Card, column, label
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.printing.slides import Slide
from glyphstudio.sharing.shares import Shares

_ROW_HEIGHT = 76
_NOISE_ROWS, _PARTS_ROWS = 45, 280
"""A thumbnail's least length: coarse enough to look like noise, or sharp on a screen at 200%."""
_COVER_BLUR = 1.6
"""In cells: enough to melt a block's cells together, so that only its tone is left."""


class Tray(Card):
    def __init__(self, table: SlideTable, *controls: QWidget) -> None:
        self.slides, self.toner = Grid(52, 170, tallest=1.4), label(role="muted")
        self.slides.setAccessibleName("Slides")
        self.slides.setMinimumHeight(_ROW_HEIGHT)
        self.slides.setToolTip("Click a slide to put it on the table, or to take it off.")
        super().__init__("Slides", column((self.slides, 1), self.toner, gap=2), *controls)
        self._table = table
        self.slides.picked.connect(lambda index: table.toggle(index + 1))
        table.moved.connect(self._mark)

    def show_page(self, shares: Shares, slide: Slide) -> None:
        """`slide` is any slide of the page."""
        dealt = slide.of
        self.slides.show_items(
            dealt.holders,
            cache(partial(thumbnail, slide, shares.params.scheme)),
            lambda index: dealt.name_of(index + 1) or str(index + 1),
        )
        self.remark.setText(f"Set {dealt.code}")
        self.toner.setText(toner_use(shares))

    def _mark(self) -> None:
        marked = sorted(number - 1 for number in self._table.poses)
        if marked != self.slides.marked:
            self.slides.highlight(self.slides.current if self.slides.hasFocus() else None, marked)


def thumbnail(slide: Slide, scheme: str, index: int) -> Bytes:
    """Sealed cells would average to a flat grey, so one of each few is shown. A cover differs from
    its ground by one cell in a block, so its contrast is stretched."""
    cells = slide.of.toner(index + 1, slide.page) * np.uint8(255)
    if scheme == "sealed":
        step = max(max(cells.shape) // _NOISE_ROWS, 1)
        sharp = _PARTS_ROWS // _NOISE_ROWS  # or enlarging would blur them
        return cells[::step, ::step].repeat(sharp, axis=0).repeat(sharp, axis=1)
    toner = Image.fromarray(cells)
    if scheme == "parts":
        return np.asarray(toner.reduce(max(toner.height // _PARTS_ROWS, 1)))
    tones = ImageOps.autocontrast(toner.filter(ImageFilter.GaussianBlur(_COVER_BLUR)), 2)
    return np.asarray(ImageOps.invert(tones).convert("RGB"))

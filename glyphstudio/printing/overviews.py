"""The picture of a result: its blocks set on one page, of which the part in use is kept.

Words are marks, as on any printed page, and pictures are pasted over them. Lengths are millimetres.
"""

import io
import math
from collections.abc import Sequence, Sized
from itertools import islice
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from glyphstudio.errors import counted
from glyphstudio.printing.legible import for_page
from glyphstudio.printing.page import PAPERS, Group, Line, Mark, Page
from glyphstudio.printing.pdf import page_image
from glyphstudio.printing.words import width_of, words, wrapped
from glyphstudio.results import MOST_TILES, Table, Tiles, View

PIXELS = 4
"""To a millimetre, which makes the page 840 wide: it fits a notebook's cell unscaled."""
MOST_ROWS, MOST_COLUMNS, MOST_NOTES = 12, 9, 3
_MARGIN, _GAP = 3.0, 2.0
_WIDTH, _HEIGHT = (side - 2 * _MARGIN for side in PAPERS["A4"])
_TEXT, _LINE = 3.4, 5.4
_TILE, _LARGEST_TILE = 12.75, 51.0
"""Sixteen of the one fill a row, or four of the other."""
_TALLEST_FIGURE, _ENLARGED = 170.0, 1.7
"""A chart is enlarged from its printed size, which brings its text to about that of the rest."""
_LONGEST_TEXT = 320
"""Characters. Longer texts are cut before they are shaped."""


def draw_overview(title: str, blocks: View, notes: Sequence[str] = ()) -> Image.Image:
    sheet = _Sheet()
    sheet.paragraph(title[:1].upper() + title[1:], bold=True)
    for block in blocks:
        sheet.y += _GAP
        match block:
            case Tiles():
                sheet.tiles(block)
            case Table():
                sheet.table(block)
            case bytes():
                sheet.figure(Image.open(io.BytesIO(block)))
            case str():
                sheet.paragraph(block)
    sheet.y += _GAP * bool(notes)
    for note in notes[:MOST_NOTES]:
        sheet.paragraph(note)
    if len(notes) > MOST_NOTES:
        sheet.paragraph(f"And {counted(len(notes) - MOST_NOTES, 'more note')}, in .notes.")
    return sheet.image()


class _Sheet:
    def __init__(self) -> None:
        self.y = 0.0
        self._marks: list[Mark] = []
        self._pictures: list[tuple[Image.Image, tuple[int, int]]] = []

    def paragraph(self, text: str, bold: bool = False) -> None:
        for line in wrapped(_cut(text), _TEXT, _WIDTH, bold=bold):
            self._marks.append(Group([line], 0, self.y + _TEXT * 1.15))
            self.y += _LINE

    def tiles(self, tiles: Tiles) -> None:
        count, shown = tiles.count or len(tiles.pictures), min(len(tiles.pictures), MOST_TILES)
        captions = [_cut(caption) for caption in tiles.captions[:shown]]
        widest = max((_width(caption) + _GAP for caption in captions), default=0)
        side = min(max(_WIDTH / max(shown, 1), _TILE), _LARGEST_TILE)
        across = int(_WIDTH / max(side, min(widest, 2 * _TILE)) + 1e-6)
        shown, step = min(shown, 3 * across), _WIDTH / across
        part = f"first {shown} of {count:,}" * (shown < count)
        if heading := ", ".join(filter(None, [tiles.title, part])):
            self.paragraph(heading[0].upper() + heading[1:])
        side = min(side, step)
        zoom = max(
            min(side / (2 * _TILE), step / (widest or 1)), 1
        )  # of captions, under large tiles
        height = side + zoom * _LINE * bool(captions)
        for n in range(shown):
            middle, top = (n % across + 0.5) * step, self.y + n // across * height
            picture = tiles.paint(tiles.pictures[n]) if tiles.paint else tiles.pictures[n]
            if isinstance(picture, str):
                text, size = _fitted(_cut(picture), 2 * step), 0.55 * side
                baseline = top + 0.72 * side
                self._marks.append(
                    words(text, middle, baseline, size, step - 1, align="centre", bold=False)
                )
            else:
                self._paste(_as_image(picture), middle, top + 0.5, side - 1, side - 1)
            if captions:
                text, baseline = _fitted(captions[n], step - 1), top + side + zoom * _TEXT
                self._marks.append(
                    words(text, middle, baseline, zoom * _TEXT, step, align="centre", bold=False)
                )
        self.y += math.ceil(shown / across) * height

    def table(self, table: Table) -> None:
        rows = list(islice(table.rows, MOST_ROWS))
        cells = [[_cell(value) for value in row[:MOST_COLUMNS]] for row in [table.header, *rows]]
        wanted = [max(map(_width, column)) * 1.1 + 2 * _GAP for column in zip(*cells, strict=True)]
        widths = _shared_out(wanted)
        for number, row in enumerate(cells):
            for cell, left, width in zip(row, np.cumsum([0, *widths]), widths, strict=False):
                text, baseline = _fitted(cell, width - _GAP), self.y + _TEXT * 1.15
                self._marks.append(words(text, left, baseline, _TEXT, width - 1, bold=not number))
            self.y += _LINE
            self._marks.append(Line([(0, self.y), (sum(widths), self.y)], 0.1, grey=0.85))
        count = len(table.rows) if isinstance(table.rows, Sized) else table.count
        more = {"more row": count - len(rows), "more column": len(table.header) - MOST_COLUMNS}
        if rest := [counted(number, what) for what, number in more.items() if number > 0]:
            self.paragraph(f"And {' and '.join(rest)}.")

    def figure(self, image: Image.Image) -> None:
        wanted = _ENLARGED * 25.4 / image.info["dpi"][0] if "dpi" in image.info else 1 / PIXELS
        scale = min(_WIDTH / image.width, _TALLEST_FIGURE / image.height, wanted)
        width, height = scale * image.width, scale * image.height
        self._paste(image.convert("RGB"), _WIDTH / 2, self.y, width, height)
        self.y += height

    def image(self) -> Image.Image:
        page = page_image(Page("A4", [Group(self._marks, _MARGIN, _MARGIN)]), 25.4 * PIXELS)
        for picture, corner in self._pictures:
            page.paste(picture, corner)
        return page.crop((0, 0, page.width, round((min(self.y, _HEIGHT) + 2 * _MARGIN) * PIXELS)))

    def _paste(
        self, image: Image.Image, middle: float, top: float, width: float, height: float
    ) -> None:
        scale = PIXELS * min(width / image.width, height / image.height)
        across, down = (max(round(side * scale), 1) for side in image.size)
        method = Image.Resampling.NEAREST if scale > 2 else Image.Resampling.LANCZOS
        left, above = (middle + _MARGIN) * PIXELS, (top + height / 2 + _MARGIN) * PIXELS
        corner = round(left - across / 2), round(above - down / 2)
        self._pictures.append((image.resize((across, down), method), corner))


def _as_image(picture: Any) -> Image.Image:
    array = np.asarray(picture)
    image = Image.fromarray(array * np.uint8(255) if array.dtype == bool else array)
    return image if array.ndim == 3 else ImageOps.colorize(image, "#f2f3f5", "black")


def _cell(value: object) -> str:
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else f"{value:.4g}"
    return "" if value is None else _cut(str(value))


def _cut(text: str) -> str:
    """On one line, and of a length that is quick to shape."""
    return for_page(" ".join(text[:_LONGEST_TEXT].split())) + "…" * (len(text) > _LONGEST_TEXT)


def _width(text: str) -> float:
    return _TEXT * width_of(text, bold=False)


def _fitted(text: str, width: float) -> str:
    """Without its middle, if it is too wide: the names of files differ at their ends."""
    short, kept = text, len(text)
    while kept > 2 and (excess := _width(short) / width) > 1:
        kept = max(min(int(kept / excess), kept - 1), 2)
        short = f"{text[: (kept + 1) // 2]}…{text[-(kept // 2) :]}"
    return short


def _shared_out(wanted: list[float]) -> list[float]:
    """The widths of columns. Where they are too wide together, the widest give way."""
    room = _WIDTH
    for done, width in enumerate(sorted(wanted)):
        if width > (even := room / (len(wanted) - done)):
            return [min(each, even) for each in wanted]
        room -= width
    return wanted

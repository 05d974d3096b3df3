"""Text in one font as positioned outlines, and those outlines as pixels."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import regex
import uharfbuzz as hb

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import OLD_FORM, VARIANT
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.fonts import Font, fonts_for
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet
from glyphstudio.progress import Report, silent

_JOINED_EMOJI = regex.compile(r"\p{Extended_Pictographic}.*\u200d")


class Box(NamedTuple):
    """In ems, with y upwards from the baseline."""

    left: float
    bottom: float
    right: float
    top: float


@dataclass(slots=True)
class Run:
    """Shaped text. Lengths are in ems, from the left end of its baseline."""

    font: Font
    glyphs: list[tuple[int, float, float]]
    """Each outline's number in the font, and its x and y."""
    advance: float
    box: Box | None
    """The bounds of its ink, if it has any."""
    clusters: list[int]
    """For each outline, where in the text the character that it belongs to starts."""
    boxes: list[Box]
    """The bounds of each outline."""

    def draw(
        self, height: int, width: int, x: float, y: float, em: float, tall: float = 1
    ) -> Bytes:
        """(height, width) coverage, with the run starting at pixel (x, y), `em` pixels to an em
        across, and `tall` times as many down."""
        scale = em / self.font.em
        if any(self.font.is_painted(glyph) for glyph, _, _ in self.glyphs):
            return self._paint(height, width, x, y, em, tall)
        raster = self.font.raster
        raster.extents = hb.RasterExtents(0, 0, width, height, width)
        for glyph, across, up in self.glyphs:
            raster.transform = (scale, 0, 0, -scale * tall, x + across * em, y - up * em * tall)
            raster.draw_glyph(self.font.shaper, glyph)
        return np.ndarray((height, width), np.uint8, raster.render().buffer)

    def outline(self) -> Outline:
        """In ems, with y downwards."""
        return Outline.of(font_outline(self.font, n).moved(x, -y) for n, x, y in self.glyphs)

    def _paint(self, height: int, width: int, x: float, y: float, em: float, tall: float) -> Bytes:
        """How dark a colour font makes white paper."""
        scale = em / self.font.em
        ink = np.zeros((height, width), np.uint8)
        for glyph, across, up in self.glyphs:
            raster = hb.RasterPaint()
            raster.extents = hb.RasterExtents(0, 0, width, height, 4 * width)
            raster.transform = (scale, 0, 0, -scale * tall, x + across * em, y - up * em * tall)
            raster.paint_glyph(self.font.shaper, glyph)
            bgra = np.ndarray((height, width, 4), np.uint8, raster.render().buffer)
            darkness = np.clip(bgra @ np.array([-0.114, -0.587, -0.299, 1]), 0, 255)
            ink = np.maximum(ink, darkness.astype(np.uint8))
        return ink


def font_outline(font: Font, glyph: int) -> Outline:
    """In ems from the glyph's origin, with y downwards."""
    layers = font.layers(glyph) or [glyph]
    drawn = (Outline.drawn(partial(font.shaper.draw_glyph_with_pen, layer)) for layer in layers)
    return Outline.of(drawn).scaled(1 / font.em, -1 / font.em)


def shape(
    text: str, font: Font, language: str | None = None, direction: str | None = None
) -> Run | None:
    """Shape text of one script and direction, or give None if the font lacks any of it."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = language or "und"  # never the machine's locale
    if direction:
        buffer.direction = direction
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer)
    glyphs, boxes, clusters, pen, em = [], [], [], 0, font.em
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyph = info.codepoint
        if glyph == 0:
            return None
        x, y = pen + position.x_offset, position.y_offset
        pen += position.x_advance
        if own := _bounds(font, glyph, x, y):
            boxes.append(own)
            glyphs.append((glyph, x / em, y / em))
            clusters.append(info.cluster)
    return Run(font, glyphs, pen / em, union(boxes) if boxes else None, clusters, boxes)


def _bounds(font: Font, glyph: int, x: int, y: int) -> Box | None:
    boxes, em = [], font.em
    for outline in font.layers(glyph) or [glyph]:
        extents = font.shaper.get_glyph_extents(outline)
        if extents and extents.width:
            left, top = x + extents.x_bearing, y + extents.y_bearing
            right, bottom = left + extents.width, top + extents.height
            boxes.append(Box(left / em, bottom / em, right / em, top / em))
    return union(boxes) if boxes else None


def is_faithful(character: str, run: Run) -> bool:
    """Whether the run is this very form. Where a font lacks it, HarfBuzz silently gives the
    ordinary form of a variant, or the members of a joined emoji in a row."""
    if len(character) > 1 and VARIANT.match(character[1]):
        return bool(run.font.shaper.get_variation_glyph(ord(character[0]), ord(character[1])))
    if OLD_FORM.match(character):
        return bool(run.font.shaper.get_nominal_glyph(ord(character[0])))
    if _JOINED_EMOJI.match(character):
        first = shape(character[0], run.font)
        return first is None or run.advance < 1.5 * first.advance  # nearer one wide than two
    return True


def union(boxes: Sequence[Box]) -> Box:
    if len(boxes) == 1:
        return boxes[0]
    left, bottom, right, top = zip(*boxes, strict=True)
    return Box(min(left), min(bottom), max(right), max(top))


def shape_each(
    characters: Sequence[str], drawing: Drawing, report: Report = silent
) -> list[Run | None]:
    """Each character in the first font that has ink for it, or None where none does."""
    runs: list[Run | None] = [None] * len(characters)
    waiting = list(range(len(characters)))
    fonts: Iterator[Font] = fonts_for(drawing)
    while waiting and (font := next(fonts, None)):
        for step, row in enumerate(waiting):
            if step % 64 == 0:
                report(1 - (len(waiting) - step) / len(characters))
            run = shape(characters[row], font, drawing.language)
            runs[row] = run if run and run.box and is_faithful(characters[row], run) else None
        waiting = [row for row in waiting if runs[row] is None]
    return runs


def shape_set(glyphs: GlyphSet) -> list[Run | None]:
    """Each glyph as its font drew it. All are None for pictures, or if that font is gone."""
    if glyphs.drawing and glyphs.frame:
        with suppress(UserError):  # a saved project outlives its font file
            return shape_each(glyphs.labels, glyphs.drawing)
    return [None] * len(glyphs)

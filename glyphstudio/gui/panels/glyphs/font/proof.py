"""Text in the new font, drawn from the very bytes that are saved."""

from collections.abc import Iterator

import regex
from PySide6.QtCore import QByteArray, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QRawFont

from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_text, draw_tile

_SIZES = 44, 36, 30, 24, 20, 16
"""Pixels to the em. The text gets the largest at which it fits."""
_EM = 100
_WORD = regex.compile(r"(?<!\S)\S{1,20}(?!\S)|.\p{Po}")
"""What is kept on one line."""


class Proof(Figure):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__("The text in the new font")
        self.text = ""
        self._font: QRawFont | None = None

    def set_font(self, truetype: bytes) -> None:
        self._font = QRawFont(QByteArray(truetype), _EM)
        self.update()

    def set_text(self, text: str) -> None:
        self.text = text
        self.update()

    def places(self) -> list[tuple[str, int, QRectF]]:
        """Each character that is in view, with its glyph's number and its share of the line."""
        for size in _SIZES:
            places = [*self._set(size)]
            if not places or places[-1][2].bottom() <= self.height():
                break
        return places

    def _set(self, size: int) -> Iterator[tuple[str, int, QRectF]]:
        if not (font := self._font):
            return
        scale, y = size / _EM, 0.0
        line = (font.ascent() + font.descent()) * scale
        for paragraph in self.text.expandtabs(4).splitlines():
            glyphs = [font.glyphIndexesForString(c)[0] for c in paragraph]
            widths = [step.x() * scale for step in font.advancesForGlyphIndexes(glyphs)]
            x = 0.0
            for n, (character, glyph) in enumerate(zip(paragraph, glyphs, strict=True)):
                word = _WORD.match(paragraph, n)
                if x and x + sum(widths[n : word.end() if word else n + 1]) > self.width():
                    x, y = 0, y + line
                width = widths[n] if glyph else size
                yield character, glyph, QRectF(x, y, width, line)
                x += width
                if y > self.height():
                    return
            y += line

    def paint_figure(self, painter: QPainter) -> None:
        if not (font := self._font):
            return
        colours = theme.colours()
        stand_in = theme.glyph_font()
        for character, glyph, box in self.places():
            if not glyph:
                stand_in.setPixelSize(round(0.65 * box.width()))
                painter.setFont(stand_in)
                draw_tile(painter, box.adjusted(1, 4, -1, -4), colours.danger_tint)
                draw_text(painter, box, character, colours.danger)
                continue
            scale = box.height() / (font.ascent() + font.descent())
            painter.save()
            painter.translate(box.topLeft() + QPointF(0, font.ascent() * scale))
            painter.scale(scale, scale)
            painter.fillPath(font.pathForGlyph(glyph), QColor(colours.text))
            painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for character, _, box in self.places():
            if box.contains(event.position()):
                self.picked.emit(character)

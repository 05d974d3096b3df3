"""The likeliest labels, each with a bar for its probability."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_text, draw_tile, elided

SHOWN = 4
NONE_OF_THESE = "None of these"


class Guesses(Figure):
    guesses: Sequence[tuple[str, float]] = ()
    unknown = False

    def show_guesses(self, guesses: Sequence[tuple[str, float]], unknown: bool) -> None:
        """For an `unknown` glyph, the first line says so and the guesses follow, muted."""
        self.guesses, self.unknown = guesses[: SHOWN - unknown], unknown
        lines = [f"{name} {share:.0%}" for name, share in self.guesses]
        self.setAccessibleDescription(", ".join([NONE_OF_THESE] * unknown + lines))
        self.update()

    def paint_figure(self, painter: QPainter) -> None:
        colours, line, third = theme.colours(), self.height() / SHOWN, self.width() / 3
        if self.unknown:
            painter.setFont(theme.glyph_font(1.8))
            draw_text(painter, QRectF(0, 0, self.width(), line), NONE_OF_THESE, colours.text)
        for rank, (name, share) in enumerate(self.guesses, self.unknown):
            ink, top = colours.muted if rank else colours.text, rank * line
            painter.setFont(theme.glyph_font(1.1 if len(name) > 3 else 1.8 if rank else 2.6))
            draw_text(painter, QRectF(0, top, third, line), elided(painter, name, third), ink)
            painter.setFont(self.font())
            draw_text(painter, QRectF(self.width() - 48, top, 48, line), f"{share:.0%}", ink)
            for length, colour in (1, colours.raised), (share, colours.series[0]):
                bar = QRectF(third, top + line / 2 - 5, length * (2 * third - 52), 10)
                draw_tile(painter, bar, colour, 3)

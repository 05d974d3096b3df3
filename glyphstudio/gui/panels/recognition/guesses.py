"""The likeliest labels, each with a bar for its probability."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure

SHOWN = 4


class Guesses(Figure):
    def __init__(self) -> None:
        super().__init__()
        self.guesses: Sequence[tuple[str, float]] = ()

    def show_guesses(self, guesses: Sequence[tuple[str, float]]) -> None:
        self.guesses = guesses
        self.setAccessibleDescription(", ".join(f"{name} {share:.0%}" for name, share in guesses))
        self.update()

    def paint_figure(self, painter: QPainter) -> None:
        colours, line, third = theme.colours(), self.height() / SHOWN, self.width() / 3
        centre = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        for rank, (name, share) in enumerate(self.guesses):
            painter.setPen(QColor(colours.muted if rank else colours.text))
            painter.setFont(theme.glyph_font(1.1 if len(name) > 3 else 1.8 if rank else 2.6))
            text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(third))
            painter.drawText(QRectF(0, rank * line, third, line), centre, text)
            painter.setFont(self.font())
            painter.drawText(
                QRectF(self.width() - 48, rank * line, 48, line), centre, f"{share:.0%}"
            )
            painter.setPen(Qt.PenStyle.NoPen)
            for length, colour in (1, colours.raised), (share, colours.series[0]):
                painter.setBrush(QColor(colour))
                bar = QRectF(third, (rank + 0.5) * line - 5, length * (2 * third - 52), 10)
                painter.drawRoundedRect(bar, 3, 3)

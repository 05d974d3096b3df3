"""For each method, where the turned copies lie among the distances to unrelated pictures."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from glyphstudio.arrays import Floats
from glyphstudio.compute.hashing.methods import NEVER, TITLES
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import LEFT, RIGHT, Figure, draw_text


class Gauges(Figure):
    """A tick is an unrelated picture. A copy's mark turns red once some tick is as close."""

    text_scale = 0.92
    unrelated: Mapping[str, Floats] = {}
    copies: Mapping[str, Floats] = {}

    def paint_figure(self, painter: QPainter) -> None:
        colours, text_width = theme.colours(), self.fontMetrics().horizontalAdvance
        names, number = max(map(text_width, TITLES.values())) + 16, text_width("● Loose") + 10
        line = self.height() / (len(TITLES) + 0.8)
        head = QRectF(names, 0, self.width() - names - 2 * number - 10, 0.8 * line)
        draw_text(painter, head, "Same", colours.muted, LEFT)
        draw_text(painter, head, "Ticks: other pictures", colours.muted, RIGHT)
        columns = [QRectF(self.width() - n * number, 0, number, head.height()) for n in (2, 1)]
        for column, title in zip(columns, ("● Loose", "○ Crop"), strict=True):
            draw_text(painter, column, title, colours.muted, RIGHT)

        for row, (method, others) in enumerate(self.unrelated.items()):
            track = QRectF(names, head.height() + row * line, head.width(), line)
            draw_text(
                painter, QRectF(0, track.top(), names, line), TITLES[method], colours.text, LEFT
            )
            copies = self.copies.get(method, np.empty(0))
            least = 1 if method == "disc" else 1e-6
            farthest = np.r_[others, copies[copies < NEVER]].max(initial=least)
            middle, per_unit = track.center().y(), track.width() / farthest
            painter.setPen(QPen(QColor(colours.line), 2))
            painter.drawLine(QPointF(track.left(), middle), QPointF(track.right(), middle))
            painter.setPen(QPen(theme.wash(colours.muted, 0.55), 1.2))
            for x in (track.left() + others * per_unit).tolist():
                painter.drawLine(QPointF(x, middle - line * 0.28), QPointF(x, middle + line * 0.28))
            for mode, distance in enumerate(copies.tolist()):
                lost = distance >= others.min(initial=NEVER)
                colour = QColor(colours.danger if lost else colours.accent)
                painter.setPen(QPen(colour, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush if mode else colour)
                size, x = 6 if mode else 3.5, track.left() + min(distance, farthest) * per_unit
                painter.drawEllipse(QPointF(x, middle), size, size)
                cell = QRectF(columns[mode].left(), track.top(), number, line)
                text = f"{round(distance, 3):.3g}" if distance < NEVER else "flat"
                painter.drawText(cell, RIGHT, text)

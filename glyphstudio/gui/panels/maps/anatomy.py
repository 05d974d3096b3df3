"""One glyph's skeleton, beside the ten structural features that are counted on it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from glyphstudio.arrays import Bytes
from glyphstudio.compute.features.structure import COUNTS, NAMES, Anatomy, dissect
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import LEFT, RIGHT, Figure, draw_text
from glyphstudio.gui.widgets.pictures import draw_picture, in_colours


def clearest_example(images: Bytes) -> int:
    """The row that shows the most kinds of mark, with the least tangled skeleton."""
    loops, *marks = dissect(images).features[:, :4].T
    return int(np.lexsort([loops + sum(marks), -np.count_nonzero(marks, axis=0)])[0])


class AnatomyView(Figure):
    text_scale = 0.85
    anatomy: Anatomy | None = None

    def show_glyph(self, image: Bytes) -> None:
        self.anatomy = dissect(image[None])
        self.setAccessibleDescription(", ".join(map(" ".join, self.readings())))
        self.update()

    def readings(self) -> list[tuple[str, str]]:
        values = self.anatomy.features[0] if self.anatomy else []
        return [(NAMES[n], f"{value:.{0 if n < COUNTS else 2}f}") for n, value in enumerate(values)]

    def paint_figure(self, painter: QPainter) -> None:
        if (found := self.anatomy) is None:
            return
        colours, line = theme.colours(), self.fontMetrics().height() + 1
        top = self.height() - len(NAMES) * line
        keys = dict(zip(NAMES[1:4], colours.series, strict=False))
        layers = [found.ink[0], found.skeleton[0], found.dots[0]]
        picture = in_colours(layers, [colours.line, colours.text, keys["Dots"]])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        place = draw_picture(painter, QRectF(0, 0, self.width(), top - 4), picture)
        painter.setPen(Qt.PenStyle.NoPen)
        for name, mask in ("End points", found.ends & ~found.dots), ("Junctions", found.junctions):
            painter.setBrush(QColor(keys[name]))
            for y, x in (np.argwhere(mask[0]) + 0.5) * place.width() / picture.shape[1]:
                painter.drawEllipse(place.topLeft() + QPointF(x, y), 2.8, 2.8)

        for number, (name, value) in enumerate(self.readings()):
            box = QRectF(0, top + number * line, self.width(), line)
            draw_text(painter, box, name, keys.get(name, colours.muted), LEFT)
            draw_text(painter, box, value, colours.text, RIGHT)

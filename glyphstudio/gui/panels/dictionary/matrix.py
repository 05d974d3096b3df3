"""A matrix as a picture, with named axes."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.figure import Figure, draw_text
from glyphstudio.gui.widgets.pictures import to_image

_MOST_CELLS = 256


class MatrixView(Figure):
    text_scale = 0.88

    def __init__(self, across: str, down: str) -> None:
        super().__init__()
        self._across, self._down = across, down
        self._cells: Bytes = np.zeros((1, 1), np.uint8)

    def show_matrix(self, matrix: Bools) -> None:
        """A large one is shown by the density of its blocks."""
        down, across = (-(-side // _MOST_CELLS) for side in matrix.shape)
        padded = np.pad(matrix, [(0, -matrix.shape[0] % down), (0, -matrix.shape[1] % across)])
        blocks = padded.reshape(-1, down, padded.shape[1] // across, across).sum(axis=(1, 3))
        self._cells = (np.sqrt(blocks / max(blocks.max(), 1)) * 255).astype(np.uint8)
        self.update()

    def paint_figure(self, painter: QPainter) -> None:
        colours, line = theme.colours(), self.fontMetrics().height() + 2
        box = QRectF(line, 0, self.width() - line, self.height() - line)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.fillRect(box, QColor(colours.raised))
        painter.drawImage(box, to_image(self._cells, colours.series[0]))
        draw_text(
            painter, QRectF(line, box.bottom(), box.width(), line), self._across, colours.muted
        )
        painter.rotate(-90)
        draw_text(painter, QRectF(-box.height(), 0, box.height(), line), self._down, colours.muted)

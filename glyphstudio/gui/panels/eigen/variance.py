"""The variance that the first components hold, with a cut-off to drag."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal

from glyphstudio.arrays import Floats
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.plot import Plot


class VarianceCurve(Plot):
    moved = Signal(int)

    def __init__(self) -> None:
        super().__init__("Eigen-glyphs", "Variance held (%)")
        self.line: Any = pg.InfiniteLine(movable=True)
        self.line.addMarker("<|>", position=0.15, size=12)
        self.line.sigDragged.connect(lambda: self.moved.emit(round(self.line.value())))
        self.item.addItem(self.line)
        self.item.setYRange(0, 100)
        self.restyle()

    def show_curve(self, cumulative: Floats, cutoff: int) -> None:
        count = len(cumulative)
        self.show_lines({"Variance": (np.arange(count + 1.0), np.append(0, 100 * cumulative))})
        self.item.setXRange(0, count, padding=0.05)
        self.line.setBounds((1, count))
        self.line.setValue(cutoff)

    def restyle(self) -> None:
        super().restyle()
        self.line.setPen(pg.mkPen(theme.colours().series[1], width=2))
        self.line.setHoverPen(pg.mkPen(theme.colours().series[1], width=4))

"""pyqtgraph in the house style. Importing it takes half a second: see `Deferred`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from glyphstudio.arrays import Floats
from glyphstudio.gui import theme
from glyphstudio.gui.widgets.basics import column
from glyphstudio.gui.widgets.figure import make_exportable

pg.setConfigOptions(imageAxisOrder="row-major", antialias=True)


class Plot(QWidget):
    """Labelled axes. `item` is the pyqtgraph PlotItem, for anything beyond lines.

    A subclass that adds items of its own extends `restyle` to give them their colours.
    """

    def __init__(self, x_label: str = "", y_label: str = "") -> None:
        super().__init__()
        self.view: Any = pg.PlotWidget(self, background=None, enableMenu=False)
        self.item: Any = self.view.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.legend: Any = self.item.addLegend(offset=(-6, 4), verSpacing=-6)
        # By default it keeps its size in device pixels, which is wrong in an export.
        self.legend.setFlag(self.legend.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self._lines: dict[str, Any] = {}
        self._labels = {"bottom": x_label, "left": y_label}
        for side in self._labels:
            axis = self.item.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickFont=theme.glyph_font(0.82), tickLength=3, maxTickLevel=1)
        self.view.setStyleSheet("background: transparent")
        column(self.view, into=self)
        self.setMinimumSize(120, 90)
        make_exportable(self)
        Plot.restyle(self)

    def set_labels(self, x_label: str, y_label: str) -> None:
        self._labels = {"bottom": x_label, "left": y_label}
        self.restyle()

    def show_lines(self, lines: Mapping[str, tuple[Floats, Floats]]) -> None:
        """Curves as (x, y) by name, in the series colours. Two or more get a legend."""
        if list(lines) != list(self._lines):
            for line in self._lines.values():
                self.item.removeItem(line)
            named = len(lines) > 1
            self._lines = {name: self.item.plot(name=name if named else None) for name in lines}
            self.restyle()
        for name, (x, y) in lines.items():
            self._lines[name].setData(np.asarray(x), np.asarray(y))

    def restyle(self) -> None:
        colours = self._styled_in = theme.colours()
        for side, text in self._labels.items():
            axis = self.item.getAxis(side)
            axis.setPen(QColor(colours.line))
            axis.setTextPen(QColor(colours.muted))
            axis.setLabel(text, color=colours.muted)
            axis.label.setFont(theme.glyph_font(0.88))
        self._set_pens(self.devicePixelRatioF())
        for _, name in self.legend.items:
            if name.opts.get("color") != colours.text:  # each change lays the legend out again
                name.setText(name.text, color=colours.text, size="8pt")

    def _set_pens(self, pixel_ratio: float) -> None:
        """pyqtgraph's widths are in device pixels, which are half as large at 200%."""
        series = theme.colours().series
        for number, line in enumerate(self._lines.values()):
            line.setPen(pg.mkPen(series[number % len(series)], width=2 * pixel_ratio))

    def paint_figure(self, painter: QPainter) -> None:
        items = [item for item in self.view.scene().items() if hasattr(item, "setExportMode")]
        self.restyle()
        self._set_pens(1)
        for item in items:
            item.setExportMode(True, {"antialias": True, "painter": painter, "resolutionScale": 1})
        self.view.scene().prepareForPaint()
        self.view.scene().render(painter, QRectF(self.rect()), QRectF(self.view.rect()))
        for item in items:
            item.setExportMode(False)
        self._set_pens(self.devicePixelRatioF())
        self.update()

    def paintEvent(self, event: object) -> None:
        if self._styled_in is not theme.colours():
            self.restyle()

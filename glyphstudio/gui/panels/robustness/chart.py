"""A `Lines` chart on screen, so that a panel shows what a command writes."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg

from glyphstudio.gui import theme
from glyphstudio.gui.widgets.plot import Plot
from glyphstudio.printing.charts import Lines

_DECADES = [(power, f"{10.0**power:g}") for power in range(-9, 10)]


class LinesPlot(Plot):
    def __init__(self) -> None:
        super().__init__()
        self.chart: Lines | None = None
        self._fills: list[tuple[int, Any, float]] = []
        self.legend.setParentItem(self.item)  # above the axes, where it hides no curve
        self.legend.anchor((1, 0), (1, 0), (0, -8))

    def show_chart(self, chart: Lines) -> None:
        self.chart, self._fills = chart, []
        self.show_lines({})
        self.item.clear()
        self.item.setLogMode(x=chart.log_x)
        self.item.getAxis("bottom").setTicks([_DECADES] if chart.log_x else None)
        self.show_lines({s.name: (s.x, s.y) for s in chart.series if not s.is_histogram})
        for number, series in enumerate(chart.series):
            if series.is_histogram:
                bars = self.item.plot(
                    series.x, series.y, stepMode="center", fillLevel=0, pen=None, name=series.name
                )
                self._fills.append((number, bars, 0.6))
            elif series.band:
                x = np.log10(series.x) if chart.log_x else series.x
                band = pg.FillBetweenItem(*(pg.PlotCurveItem(x, edge) for edge in series.band))
                self.item.addItem(band)
                self._fills.append((number, band, 0.18))
        count = len(chart.series)
        columns = max(count, 1) if count <= 3 else math.ceil(count / 2)
        lines = math.ceil(count / columns)
        self.legend.setColumnCount(columns)
        self.item.layout.setContentsMargins(1, 1 + 19 * lines, 1, 1)
        self.set_labels(chart.x_label, chart.y_label)

    def restyle(self) -> None:
        super().restyle()
        series = theme.colours().series
        for number, item, opacity in self._fills:
            item.setBrush(theme.wash(series[number % len(series)], opacity))

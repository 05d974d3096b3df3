"""The curves of a run of learning."""

from collections.abc import Iterator, Mapping

import numpy as np
from PySide6.QtWidgets import QWidget

from glyphstudio.arrays import Floats
from glyphstudio.gui.widgets.basics import column
from glyphstudio.gui.widgets.plot import Plot

_HEIGHT = 160


def _in_per_cent(name: str, values: Floats) -> tuple[str, Floats]:
    """Wrong pixels are a percentage everywhere else in the window."""
    return (f"{name} (%)", 100 * values) if name == "Wrong pixels" else (name, values)


class Curves(QWidget):
    """What is being minimised and, below it, any other curves."""

    def finish_building(self) -> Iterator[None]:
        self.loss = Plot("Step")
        yield
        self.others = Plot("Step", "How binary")
        self.others.legend.setOffset((-2, -1))
        self.others.legend.setColumnCount(2)
        self.others.item.setYRange(0.4, 1)
        for plot in (self.loss, self.others):
            plot.setFixedHeight(_HEIGHT)
        column(self.loss, self.others, into=self, gap=6)
        self.others.hide()

    def show_history(self, history: Mapping[str, Floats]) -> None:
        curves = (_in_per_cent(name, y) for name, y in history.items())
        lines = [(name, (np.arange(1.0, len(y) + 1), y)) for name, y in curves]
        self.loss.set_labels("Step", lines[0][0] if lines else "")
        few = len(lines[0][1][0]) if lines else 0
        ticks = [[(step, str(step)) for step in range(1, few + 1)]] if few < 8 else None
        self.loss.item.getAxis("bottom").setTicks(ticks)
        self.loss.show_lines(dict(lines[:1]))
        self.others.show_lines(dict(lines[1:]))
        self.others.setVisible(len(lines) > 1)

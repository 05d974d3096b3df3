"""Charts as plain data, and as PNG without a window.

chart_bytes([Lines("Loss", "Step", "Wrong pixels", [Series("Paper", x, y)])])
"""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Floats
from glyphstudio.assets import bundled_fonts
from glyphstudio.glyphs.order import natural_key
from glyphstudio.printing.palette import SERIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMES = 60
"""More names than this would overlap, so a legend or an axis leaves them out."""


@dataclass(frozen=True, eq=False)
class Series:
    """A curve. With one more x than y, it is a histogram, and x holds the edges of its bins."""

    name: str
    x: Floats
    y: Floats
    band: tuple[Floats, Floats] | None = None
    """The lower and upper edge of a spread about the curve."""

    @property
    def is_histogram(self) -> bool:
        return len(self.x) == len(self.y) + 1


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x_label: str
    y_label: str

    def draw(self, axes: "Axes") -> None:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Lines(Chart):
    """Curves or histograms, in the house colours."""

    series: Sequence[Series]
    log_x: bool = False

    def draw(self, axes: "Axes") -> None:
        marks: list[Any] = []
        for number, each in enumerate(self.series):
            colour = SERIES[number % len(SERIES)]
            if each.is_histogram:
                marks.append(axes.stairs(each.y, each.x, fill=True, color=colour, alpha=0.6))
            else:
                marks += axes.plot(each.x, each.y, color=colour)
            if each.band:
                axes.fill_between(each.x, *each.band, color=colour, alpha=0.18, linewidth=0)
        axes.set_xscale("log" if self.log_x else "linear")
        if self.log_x:
            axes.xaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
        if len(marks) > 1:
            axes.legend(marks, [each.name for each in self.series])


@dataclass(frozen=True, eq=False)
class Scatter(Chart):
    """(N, 2) points on equal scales, coloured by label."""

    points: Floats
    labels: Sequence[str] | None = None

    def draw(self, axes: "Axes") -> None:
        from matplotlib import colormaps
        from matplotlib.lines import Line2D

        labels = [""] * len(self.points) if self.labels is None else self.labels
        names = sorted(dict.fromkeys(labels), key=natural_key)
        places = {name: place for place, name in enumerate(names)}
        classes = [places[label] for label in labels]
        few = len(names) <= len(SERIES)
        colours = np.array(SERIES) if few else colormaps["turbo"](np.linspace(0, 1, len(names)))
        size = min(max(20_000 / len(self.points), 1), 24)
        x, y = self.points.T
        axes.scatter(x, y, s=size, c=colours[classes], linewidths=0)
        axes.set_aspect("equal", "datalim")
        if 1 < len(names) <= _MOST_NAMES:
            dots = [Line2D([], [], color=c, marker="o", ls="") for c in colours[: len(names)]]
            columns = math.ceil(len(names) / 15)
            axes.legend(dots, names, ncols=columns, loc="upper left", bbox_to_anchor=(1, 1))


@dataclass(frozen=True, eq=False)
class HeatMap(Chart):
    """A matrix, with its first row at the top."""

    values: NDArray[Any]
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()

    def draw(self, axes: "Axes") -> None:
        axes.figure.colorbar(axes.imshow(self.values, "Blues", interpolation="nearest"), ax=axes)
        for axis, names in (axes.yaxis, self.rows), (axes.xaxis, self.columns):
            if 0 < len(names) <= _MOST_NAMES:
                axis.set_ticks(range(len(names)), names, fontsize=min(8, 200 / len(names)))
        if any(len(name) > 3 for name in self.columns):
            axes.tick_params("x", labelrotation=90)


def chart_bytes(charts: Sequence[Chart], inches: tuple[float, float] = (4.8, 3.6)) -> bytes:
    """A PNG of charts in two columns, each `inches` wide and high. No label is read as markup."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    columns = min(2, len(charts))
    rows = math.ceil(len(charts) / columns)
    stream = io.BytesIO()
    with rc_context(_style()):
        figure = Figure((inches[0] * columns, inches[1] * rows), layout="constrained")
        for place, chart in enumerate(charts, 1):
            axes = figure.add_subplot(rows, columns, place)
            axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label)
            chart.draw(axes)
        figure.savefig(stream, format="png", dpi=200)
    return stream.getvalue()


@cache
def _style() -> dict[Any, Any]:
    from matplotlib.font_manager import FontProperties, fontManager

    for path in bundled_fonts():
        fontManager.addfont(path)
    bundled = [FontProperties(fname=path).get_name() for path in bundled_fonts()]
    return {
        "font.family": ["DejaVu Sans", *bundled],
        "font.size": 9,
        "text.parse_math": False,
        "text.usetex": False,
        "axes.edgecolor": "#646a73",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 10,
        "legend.frameon": False,
        "legend.fontsize": 8,
    }

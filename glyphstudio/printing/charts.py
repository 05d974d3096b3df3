"""Charts as plain data, and as PNG, SVG or PDF without a window.

chart_bytes([Lines("Loss", "Step", "Wrong pixels", [Series("Paper", x, y)])])
"""

import io
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.order import natural_key
from glyphstudio.printing.legible import chart_families, for_chart
from glyphstudio.printing.palette import SERIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLUMN_INCHES = 85 / 25.4
"""The width of a journal's column. Each chart is laid out for it."""
SMALLEST_POINTS = 7
"""The smallest text that journals commonly accept."""
MOST_TICKS = 22
"""Names along an axis at that size."""
RAMP = ("#5b3f9e", "#3f63b0", "#2787a8", "#1fa187", "#5fb84f", "#b5bd1f", "#f0a30a")
"""Steps of a scale. After viridis, without the ends that vanish on white and on black."""
_GREY, _PALE = "#9aa0a8", "#b9d7e8"
_MOST_NAMES = 60
"""A legend with more names than this is left out."""
_LONGEST_WRITTEN = 8
_LINE = 52
"""About how many characters fit across a column."""
_SHAPES = "o^s*vDXP"


def scale_colours(steps: int, count: int) -> list[str]:
    """For `count` classes, of which the first `steps` are on a scale."""
    ramp = [RAMP[step] for step in np.linspace(0, len(RAMP) - 1, steps).round().astype(int)]
    return ramp + [_GREY] * (count - steps)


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

    @property
    def legend_lines(self) -> int:
        """How many lines it needs below its axes."""
        return 0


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
    order: Sequence[str] = ()
    """Of the labels in the legend, if not the natural one."""
    steps: int = 0
    """How many of those are steps of a scale."""
    marked: Floats | None = None
    """(M, 2): further points, drawn as crosses."""
    written: Sequence[str] = ()
    """If points have names of their own, as many of those as fit are written over them."""

    def thinned(self, most: int = 20_000) -> Self:
        """With a sample of its points, if there are more than a small picture can show."""
        if len(self.points) <= most:
            return self
        rows = np.random.default_rng(0).choice(len(self.points), most, replace=False)
        labels = self.labels and [self.labels[row] for row in rows]
        title = f"{self.title}\nA sample of {most:,}".strip()
        written = self.written and [self.written[row] for row in rows]
        return replace(self, title=title, points=self.points[rows], labels=labels, written=written)

    @cached_property
    def _names(self) -> Sequence[str]:
        return self.order or sorted(set(self.labels or [""]), key=natural_key)

    @cached_property
    def _legend(self) -> tuple[list[str], int]:
        """Its entries, and how many stand side by side."""
        names = [name if len(name) < 40 else f"{name[:38]}…" for name in self._names]
        across = max(_LINE // (max(map(len, names)) + 5), 1)
        return names if 1 < len(names) <= _MOST_NAMES else [], across

    @property
    def legend_lines(self) -> int:
        return math.ceil(len(self._legend[0]) / self._legend[1])

    def draw(self, axes: "Axes") -> None:
        from matplotlib.lines import Line2D

        places = {name: place for place, name in enumerate(self._names)}
        classes = np.array([places[label] for label in self.labels or [""] * len(self.points)])
        count = len(self._names)
        palette = scale_colours(self.steps, count) if self.steps else SERIES
        colours = np.resize(np.array([_PALE] if self.written else palette), count)
        shapes = np.arange(count) // len(palette) % len(_SHAPES)
        size = min(max(5000 / len(self.points), 0.5), 12)
        # In an order by lot, so that no class lies on top of the others.
        rows = np.random.default_rng(0).permutation(len(classes))
        for shape in np.unique(shapes):
            own = rows[shapes[classes[rows]] == shape]
            x, y = self.points[own].T
            axes.scatter(x, y, size, colours[classes[own]], marker=_SHAPES[shape], linewidths=0)
        if self.written:
            self._write(axes)
        if self.marked is not None:
            axes.plot(*self.marked.T, "kx", ms=5)
        axes.set_aspect("equal", "datalim")
        axes.set_axis_off()
        names, across = self._legend
        dots = [
            Line2D([], [], color=colours[n], marker=_SHAPES[shapes[n]], ls="", ms=4, mew=0)
            for n in range(len(names))
        ]
        if names:
            axes.legend(dots, names, ncols=across, loc="upper center", bbox_to_anchor=(0.5, 0))

    def _write(self, axes: "Axes") -> None:
        """In order, each name that keeps clear of those before it."""
        longest = min(max(map(len, self.written)), _LONGEST_WRITTEN)
        room = np.ptp(self.points, axis=0).max() / MOST_TICKS * np.array([0.5 + 0.5 * longest, 1])
        free = np.ones(len(self.points), bool)
        while free.any():
            point = self.points[row := int(free.argmax())]
            name = self.written[row]
            name = name if len(name) <= longest else f"…{name[1 - longest :]}"
            axes.text(point[0], point[1], name, ha="center", va="center")
            free &= (np.abs(self.points - point) > room).any(axis=1)


def chart_bytes(
    charts: Sequence[Chart], inches: tuple[float, float] = (4.8, 3.6), kind: str = "png"
) -> bytes:
    """Charts two abreast, each a column wide. `inches` give their shape, and a PNG's pixels at 200
    to the inch. No label is read as markup."""
    from matplotlib import style
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    columns = min(2, len(charts))
    rows = math.ceil(len(charts) / columns)
    legend = max(chart.legend_lines for chart in charts) * 1.7 * SMALLEST_POINTS / 72
    size = COLUMN_INCHES * columns, (COLUMN_INCHES * inches[1] / inches[0] + legend) * rows
    stream = io.BytesIO()
    with style.context(["default", _style()]):  # whatever style a notebook has set
        figure = Figure(size, layout="constrained")
        for place, chart in enumerate(charts, 1):
            axes = figure.add_subplot(rows, columns, place)
            title = "\n".join(textwrap.fill(line, _LINE - 6) for line in chart.title.split("\n"))
            axes.set(title=title, xlabel=chart.x_label, ylabel=chart.y_label)
            chart.draw(axes)
        for text in figure.findobj(Text):
            words = for_chart(text.get_text())
            text.set(text=words, fontfamily=chart_families(words))
        figure.savefig(stream, format=kind, dpi=200 * inches[0] / COLUMN_INCHES)
    return stream.getvalue()


@cache
def _style() -> dict[Any, Any]:
    return {
        "font.family": chart_families(),
        "font.size": SMALLEST_POINTS,
        "lines.linewidth": 1.1,
        "text.parse_math": False,
        "text.usetex": False,
        "axes.edgecolor": "#646a73",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 8,
        "legend.frameon": False,
        "legend.handlelength": 1,
        "legend.handletextpad": 0.4,
        "legend.columnspacing": 1.2,
    }

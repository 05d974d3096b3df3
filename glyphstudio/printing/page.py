"""A page as a list of marks. The PDF, the printer and the light table all draw these same marks.

Lengths are millimetres from the top left corner. Grey runs from 0, black, to 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.glyphs.curves import Outline

Paper = Literal["A4", "Letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"A4": (210, 297), "Letter": (215.9, 279.4)}
Align = Literal["left", "centre", "right"]
SHARE_BEFORE: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
"""How much of the width of a text is to the left of its x."""

LEFT, TOP, RIGHT, BOTTOM = 12.0, 12.0, 198.0, 267.0
"""Artwork stays within these, so it fits both papers, in one position, at true size."""
BORDER = 1.5
"""Of toner round cells that have a guard band. It keeps the lamp's glare from the outer letters."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Closed (K, 2) polygons, filled together by the even-odd rule, scaled and moved to (x, y)."""

    polygons: Sequence[Floats]
    x: float = 0
    y: float = 0
    scale: float = 1
    grey: float = 0


@dataclass(frozen=True, eq=False)
class Curves:
    """An outline, filled, scaled and moved to (x, y)."""

    outline: Outline
    x: float = 0
    y: float = 0
    scale: float = 1
    grey: float = 0


@dataclass(frozen=True, eq=False)
class Cells:
    """(H, W) toner in squares of `side`, filled as one path, so that no seam shows between them."""

    toner: Bools
    x: float
    y: float
    side: float
    band: float = 0
    """With a guard band, all is toner but a window in each clear cell, that far from its sides."""

    def windows(self) -> tuple[Floats, Ints, float]:
        """With a band, in cells from the first window's corner: the x, y, width and height of the
        black ground, the (N, 2) corners of the windows in it, and their side."""
        inset, border = self.band / self.side, BORDER / self.side
        ground = [-border - inset] * 2 + [length + 2 * border for length in self.toner.shape[::-1]]
        return np.array(ground), np.argwhere(~self.toner)[:, ::-1], 1 - 2 * inset


@dataclass(frozen=True)
class Line:
    points: Sequence[tuple[float, float]]
    width: float = 0.2
    dash: float = 0
    grey: float = 0


@dataclass(frozen=True)
class Text:
    """Western European text, on a baseline at y. `printing.words` draws any other."""

    text: str
    x: float
    y: float
    size: float = 3
    align: Align = "left"
    bold: bool = False
    grey: float = 0


@dataclass(frozen=True, eq=False)
class Group:
    """Marks measured from (x, y)."""

    marks: Sequence["Mark"]
    x: float = 0
    y: float = 0


Mark = Shape | Curves | Cells | Line | Text | Group


@dataclass(frozen=True, eq=False)
class Page:
    paper: Paper
    marks: list[Mark] = field(default_factory=list)


def rectangle(x: float, y: float, width: float, height: float, dash: float = 0) -> Line:
    right, bottom = x + width, y + height
    return Line([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)], 0.15, dash)


def cross(x: float, y: float, arm: float = 1.8) -> Group:
    return Group([Line([(-arm, 0), (arm, 0)]), Line([(0, -arm), (0, arm)])], x, y)


def corner_marks(left: float, top: float, right: float, bottom: float, arm: float) -> list[Mark]:
    """Four crosses to line up by. The top left one is boxed, so a turned or flipped film shows."""
    crosses = [cross(x, y, arm) for y in (top, bottom) for x in (left, right)]
    return [rectangle(left - arm, top - arm, 2 * arm, 2 * arm), *crosses]


def ruler(x: float, y: float, length: int = 100) -> Group:
    """A scale to check with a real ruler that the page was not shrunk to fit."""
    marks: list[Mark] = [Line([(0, 0), (length, 0)])]
    for tick in range(length + 1):
        height = 2.6 if tick % 10 == 0 else 1.8 if tick % 5 == 0 else 1.1
        marks.append(Line([(tick, 0), (tick, -height)], 0.12))
        if tick % 10 == 0:
            marks.append(Text(str(tick), tick, 2.8, 2.2, "centre"))
    marks.append(Text(f"mm. Print at 100%: this line is {length} mm long.", length + 3, 2.8, 2.2))
    return Group(marks, x, y)

"""Ink as closed curves, which can be moved, scaled, joined and drawn at any size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import pathops
from fontTools.pens.basePen import BasePen

from glyphstudio.arrays import Bytes, Floats, Ints

_CHORDS = 8
"""To a curve, where it is measured. Drawing takes more as the picture grows."""
_SCANLINES = 4
"""To a row of pixels."""
_SKIA_SCALE = 16
"""Skia's tolerances are absolute, and suit the size of a font's units better than a cell's."""


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(middle: Floats, size: Floats) -> "Bounds":
        return Bounds(*(middle - size / 2), *(middle + size / 2))

    @property
    def middle(self) -> Floats:
        return self.corner + self.size / 2

    @property
    def corner(self) -> Floats:
        return np.array(self[:2], float)

    @property
    def size(self) -> Floats:
        """Width and height."""
        return np.array(self[2:], float) - self.corner


@dataclass(frozen=True, eq=False)
class Outline:
    """Ink is wherever the loops wind, so outlines may overlap. x runs right and y down."""

    loops: tuple[Floats, ...] = ()
    """Each is (K, 4, 2): cubic Bézier curves, end to end, with ink on their right. A straight
    line has its handles on its ends."""

    @staticmethod
    def drawn(draw: Callable[[Any], object]) -> "Outline":
        """What `draw` draws with a fontTools pen."""
        draw(pen := _LoopPen())
        outline = Outline(tuple(pen.loops))
        return outline if outline.area >= 0 else outline._reversed()

    @staticmethod
    def of(outlines: Iterable["Outline"]) -> "Outline":
        """All of them, one over another. `merged` removes the overlaps."""
        return Outline(tuple(loop for outline in outlines for loop in outline.loops))

    def __bool__(self) -> bool:
        return bool(self.loops)

    @cached_property
    def polygons(self) -> list[Floats]:
        """(P, 2) points along each loop."""
        return [points_along(loop, _CHORDS) for loop in self.loops]

    @cached_property
    def bounds(self) -> Bounds:
        if not self:
            return Bounds(0, 0, 0, 0)
        return Bounds(*extent(points_along(np.concatenate(self.loops), _CHORDS)).ravel().tolist())

    @cached_property
    def area(self) -> float:
        """Overlaps count twice."""
        return sum(map(signed_area, self.polygons))

    @cached_property
    def length(self) -> float:
        """Of all its strokes, which is half that of their edges."""
        return sum(np.hypot(*(following(points) - points).T).sum() for points in self.polygons) / 2

    @property
    def stroke_width(self) -> float:
        """On average."""
        return self.area / self.length if self.length else 0

    def moved(self, x: float, y: float) -> "Outline":
        return Outline(tuple(loop + np.array([x, y]) for loop in self.loops))

    def scaled(self, across: float, down: float | None = None) -> "Outline":
        """About the origin, strokes and all. `glyphs.weight` keeps their weight."""
        factors = np.array([across, across if down is None else down])
        scaled = Outline(tuple(loop * factors for loop in self.loops))
        return scaled._reversed() if factors.prod() < 0 else scaled

    def fitted(self, box: Bounds) -> "Outline":
        """Stretched to fill the box."""
        factors = box.size / np.maximum(self.bounds.size, 1e-9)
        return self.scaled(*factors).moved(*box.corner - self.bounds.corner * factors)

    def merged(self) -> "Outline":
        """The same ink, with no loops that cross or overlap."""
        return self._combined(Outline(), pathops.PathOp.UNION)

    def __and__(self, other: "Outline") -> "Outline":
        return self._combined(other, pathops.PathOp.INTERSECTION)

    def __sub__(self, other: "Outline") -> "Outline":
        return self._combined(other, pathops.PathOp.DIFFERENCE)

    def steps(self) -> Iterator[tuple[str, list[float]]]:
        """As SVG names them: M, L, C or Z, each with its x and y in turn."""
        for loop in self.loops:
            yield "M", loop[0, 0].tolist()
            for curve in loop.reshape(-1, 8).tolist():
                is_line = curve[:2] == curve[2:4] and curve[4:6] == curve[6:]
                yield ("L", curve[6:]) if is_line else ("C", curve[2:])
            yield "Z", []

    def draw(self, pen: Any) -> None:
        """With a fontTools pen."""
        verbs = {"M": pen.moveTo, "L": pen.lineTo, "C": pen.curveTo, "Z": pen.closePath}
        for verb, xy in self.steps():
            verbs[verb](*zip(xy[::2], xy[1::2], strict=True))

    def image(self, height: int, width: int) -> Bytes:
        """(height, width) with bright ink, at one pixel to a unit."""
        if not self:
            return np.zeros((height, width), np.uint8)
        chords = max(_CHORDS, int(max(height, width) ** 0.5))
        x, y = points_along(np.concatenate(self.loops), chords).T
        y, lines = y * _SCANLINES - 0.5, height * _SCANLINES
        after = successors([chords * len(loop) for loop in self.loops])
        below = np.ceil(y).clip(0, lines).astype(int)
        crossed, last = abs(below[after] - below), np.maximum(below[after], below)
        edge = np.repeat(np.arange(len(x)), crossed)
        line = (last - crossed.cumsum())[edge] + np.arange(len(edge))
        rise = (y[after] - y)[edge]
        crossing = (x[edge] + (line - y[edge]) / rise * (x[after] - x)[edge]).clip(0, width)
        # Each crossing changes the winding from there on, and its own pixel by a share of that.
        column, sign = crossing.astype(int), -np.sign(rise)
        place, share = line * (width + 2) + column, crossing - column
        places, steps = np.concatenate([place, place + 1]), [sign * (1 - share), sign * share]
        changes = np.bincount(places, np.concatenate(steps), lines * (width + 2))
        winding = changes.astype(np.float32).reshape(height, _SCANLINES, -1).cumsum(axis=2)
        cover = np.abs(winding, out=winding).clip(0, 1, out=winding).sum(axis=1)
        return (cover[:, :width] * (255 / _SCANLINES) + 0.5).astype(np.uint8)

    def _reversed(self) -> "Outline":
        return Outline(tuple(loop[::-1, ::-1] for loop in self.loops))

    def _combined(self, other: "Outline", operation: Any) -> "Outline":
        """Skia gives up on some curves that all but coincide. Another rounding gets past that, and
        if none does, the ink is left as it is."""
        for scale in (_SKIA_SCALE, _SKIA_SCALE * 1.37, _SKIA_SCALE / 2.3):
            paths = pathops.Path(), pathops.Path()
            for outline, path in zip((self, other), paths, strict=True):
                outline.scaled(scale).draw(path.getPen())
            with suppress(pathops.PathOpsError):
                found = pathops.op(*paths, operation, keep_starting_points=False)
                return Outline.drawn(found.draw).scaled(1 / scale)
        return self


def points_along(curves: Floats, count: int) -> Floats:
    """(K * count, 2): so many points of each of (K, 4, 2) curves, from its start."""
    return (_bernstein(count) @ curves).reshape(-1, 2)


@cache
def _bernstein(count: int) -> Floats:
    t = np.arange(count)[:, None] / count
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


def extent(points: Floats | Ints) -> Floats:
    """(2, 2): the least x and y of (n, 2) points, and the greatest."""
    x, y = points.T  # NumPy takes several times as long over both columns at once
    return np.array([[x.min(), y.min()], [x.max(), y.max()]])


def successors(lengths: Sequence[int] | Ints) -> Ints:
    """For loops of so many points, laid end to end: the number of the point after each."""
    ends = np.cumsum(lengths, dtype=int)
    after = np.arange(1, sum(lengths) + 1)
    after[ends - 1] = ends - lengths
    return after


def following(points: Floats) -> Floats:
    """For each point of a loop, the next."""
    return np.concatenate([points[1:], points[:1]])


def evenly(closed: Floats, step: float, least: int) -> tuple[Floats, Floats]:
    """At least so many points round a polygon that ends where it starts, about a step apart.
    First comes the place of each, where 2.5 is halfway along the third side."""
    lengths = np.concatenate([[0], np.hypot(*(closed[1:] - closed[:-1]).T).cumsum()])
    count = max(int(lengths[-1] / step), least)
    wanted = np.arange(count) * (lengths[-1] / count)
    places, x, y = (np.interp(wanted, lengths, of) for of in (np.arange(len(closed)), *closed.T))
    return places, np.column_stack([x, y])


def turns(points: Floats, steps: int) -> Floats:
    """In radians at each point of a loop, between the points so many steps before and after.
    A turn is positive in an inward corner."""
    behind = np.arange(-steps, len(points) - steps)
    ahead = (points.take(behind + 2 * steps, axis=0, mode="wrap") - points) @ np.array([1, 1j])
    return np.angle(ahead.take(behind, mode="wrap") * ahead.conj())


def signed_area(polygon: Floats) -> float:
    """Positive round ink, and negative round a hole."""
    ahead = following(polygon)
    return float(polygon[:, 0] @ ahead[:, 1] - polygon[:, 1] @ ahead[:, 0]) / 2


class _LoopPen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.loops: list[Floats] = []
        self._curves: list[tuple[Any, ...]] = []

    def _moveTo(self, point: Any) -> None:
        self._curves = []

    def _lineTo(self, point: Any) -> None:
        if point != (start := self._getCurrentPoint()):
            self._curves.append((start, start, point, point))

    def _curveToOne(self, *points: Any) -> None:
        self._curves.append((self._getCurrentPoint(), *points))

    def _closePath(self) -> None:
        if self._curves:
            self._lineTo(self._curves[0][0])
            self.loops.append(np.array(self._curves, float))

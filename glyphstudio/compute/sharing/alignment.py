"""What becomes of a stack's contrast when its slides do not line up."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.optics import Optics
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.params import Params, param

_SAMPLE_POINTS = 15_000
_EYE_BLUR = math.radians(1 / 60)
"""The standard deviation of the eye's blur. An assumption: one minute of arc."""


class Viewing(Params):
    lighting: Literal["backlight", "paper"] = param(
        "backlight",
        "Seen against",
        "On white paper, light crosses every film twice.",
        labels={"backlight": "A backlight", "paper": "White paper"},
        advanced=True,
    )
    distance: float = param(
        0.5,
        "Seen from",
        "From further off the cells melt together, and a faint message is easier to read.",
        unit="m",
        slider=True,
        ge=0.5,
        le=10,
    )

    @property
    def blur(self) -> float:
        """In millimetres on the slide."""
        return 1000 * self.distance * _EYE_BLUR

    def passes(self, optics: Optics) -> tuple[float, float]:
        """The share of light that one film lets reach the eye, and that its toner then does."""
        crossings = 2 if self.lighting == "paper" else 1
        return optics.transmittance**crossings, (1 - optics.opacity) ** crossings


@dataclass(frozen=True)
class Pose:
    """A slide's error about its middle: millimetres right and down, degrees, and percent."""

    x: float = 0
    y: float = 0
    turn: float = 0
    scale: float = 0

    @property
    def factor(self) -> complex:
        """The turn and the scale, as a multiplier of x + iy."""
        return (1 + self.scale / 100) * np.exp(1j * math.radians(self.turn))


@dataclass(frozen=True)
class Tolerance:
    """The error of one slide that loses half of the contrast that it brings."""

    shift: float
    turn: float
    scale: float


class Meter:
    """Measures one page's contrast at fixed points, spread evenly over cells and within them."""

    def __init__(self, slides: SlideSet, page: int = 1) -> None:
        self._slides, self._page = slides, page
        secret = slides.secret(page)
        self._middle = complex(*slides.size) / 2
        steps = np.arange(_SAMPLE_POINTS)
        across, down = steps * 0.7548776662466927 % 1, steps * 0.5698402909980532 % 1
        rows, columns = (down * len(secret)).astype(int), (across * slides.columns).astype(int)
        self._points = across * slides.size[0] + 1j * down * slides.size[1] - self._middle
        self._is_lit = secret[rows, columns] == slides.ink_is_lit

    def contrast(self, poses: Mapping[int, Pose], film: float = 1, toner: float = 0) -> float:
        """The light through the secret's lit parts, less that through its dark, as a share of the
        lamp's. The secret lies where the first slide does. See `Viewing.passes`."""
        if not poses or self._is_lit.all() or not self._is_lit.any():
            return 0
        first = next(iter(poses.values()))
        on_table = self._points * first.factor + complex(first.x, first.y)
        light: Floats = np.full(_SAMPLE_POINTS, film ** len(poses))
        for slide, pose in poses.items():
            own = (on_table - complex(pose.x, pose.y)) / pose.factor + self._middle
            cells = np.pad(self._slides.toner(slide, self._page), 1)
            places = np.array([own.imag, own.real]) / self._slides.cell
            rows, columns = np.clip(places + 1, 0, np.array(cells.shape)[:, None] - 1).astype(int)
            on_band = (abs(places % 1 - 0.5) > 0.5 - self._slides.band / self._slides.cell).any(0)
            light *= np.where(cells[rows, columns] | on_band, toner, 1)
        return float(light[self._is_lit].mean() - light[~self._is_lit].mean())

    def tolerance(self) -> Tolerance:
        *still, moved = self._slides.least_group()
        others = dict.fromkeys(still, Pose())
        half = (self.contrast(others) + self.contrast({**others, moved: Pose()})) / 2

        def largest_error(pose: Callable[[float], Pose]) -> float:
            low, high = 0.0, 0.1
            while high < 10 and self.contrast({**others, moved: pose(high)}) > half:
                low, high = high, 2 * high
            for _ in range(5):
                middle = (low + high) / 2
                holds = self.contrast({**others, moved: pose(middle)}) > half
                low, high = (middle, high) if holds else (low, middle)
            return (low + high) / 2

        return Tolerance(
            min(largest_error(lambda mm: Pose(x=mm)), largest_error(lambda mm: Pose(y=mm))),
            largest_error(lambda degrees: Pose(turn=degrees)),
            largest_error(lambda percent: Pose(scale=-percent)),
        )

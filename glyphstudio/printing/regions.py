"""The picture of where look-alikes differ: a set's map and regions over each of its glyphs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.pixels import resample
from glyphstudio.compute.recognition.regions import LookAlikes, Regions
from glyphstudio.printing.charts import Chart, chart_bytes
from glyphstudio.printing.palette import SERIES, rgb

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def overlay(
    group: LookAlikes, member: int, side: int, colours: tuple[str, str, str], zoom: int = 8
) -> Bytes:
    """(32 · zoom, 32 · zoom, 4): one glyph, the map and the regions of that `side`, each in one of
    three #rrggbb `colours`."""
    cell = len(group.map)
    places = (np.arange(cell * zoom) + 0.5) / zoom
    layers = np.array([group.typical[member], group.map])
    ink, weight = resample(layers, places[None], places[None], blur=1.3 * zoom)
    ink = np.clip(5 * (ink / (ink.max() + 1e-6) - 0.3), 0, 1)
    heat = 0.85 * weight**0.6
    frames = np.zeros_like(ink)
    for row, column in group.centres:
        reach = np.maximum.outer(np.abs(places - row), np.abs(places - column))
        frames = np.maximum(frames, np.abs(reach - side / 2) < max(0.14, 0.51 / zoom))

    paint: Floats = np.zeros((*ink.shape, 4), np.float32)
    for cover, colour in zip((ink, heat, frames), colours, strict=True):
        solid = np.array([*rgb(colour), 255], np.float32)
        paint += cover[..., None] * (solid - paint)
    paint[..., :3] *= 255 / np.maximum(paint[..., 3:], 1)
    return paint.round().astype(np.uint8)


@dataclass(frozen=True, eq=False)
class _SetChart(Chart):
    group: LookAlikes
    side: int

    def draw(self, axes: "Axes") -> None:
        members, colours = range(len(self.group.labels)), ("#1e2126", SERIES[1], SERIES[0])
        pictures = [overlay(self.group, member, self.side, colours) for member in members]
        axes.imshow(np.hstack(pictures), extent=(-0.5, len(members) - 0.5, 0, 1))
        axes.set_xticks(members, self.group.labels)
        axes.set(yticks=[], frame_on=False, anchor="W")


def regions_png(regions: Regions) -> bytes:
    charts = [_SetChart("", "", "", group, regions.side) for group in regions.sets]
    return chart_bytes(charts, inches=(4.8, 1.25))

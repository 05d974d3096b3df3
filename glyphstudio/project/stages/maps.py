"""From glyphs to features to a map."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.embedding.maps import GlyphMap, MapParams, check_size, make_map
from glyphstudio.compute.features.mix import FeatureParams, Features, describe_glyphs
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.curation import keep_rows
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.item_tables import item_table
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import param
from glyphstudio.printing.charts import Scatter, chart_bytes
from glyphstudio.progress import Report, previewing, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import DataChoice, choice_stage, example_stage
from glyphstudio.results import Result, View
from glyphstudio.text_files import columns_text

MAP_EXAMPLE = example_stage(
    "map-example", lambda _: GlyphParams(source="urdu-all", synthetic_writers=60)
)
UNKNOWN = "Unknown"
QUICK_GLYPHS, QUICK_COMPONENTS = 10_000, 333
"""Up to this many glyphs, a map follows the controls: the second, if it must learn components."""


class MapData(DataChoice):
    rows: tuple[int, ...] | None = param(None, "Rows", "Map only these rows of the set.")
    rows_of: int = param(
        0, "Rows of", "The `fingerprint` of their set. Another set is mapped whole."
    )

    def rows_in(self, whole: GlyphSet) -> tuple[int, ...] | None:
        return self.rows if self.rows and self.rows_of == fingerprint(whole) else None


def fingerprint(glyphs: GlyphSet) -> int:
    return zlib.crc32("\0".join(glyphs.items).encode(errors="replace"))


def _choose_glyphs(params: MapData, whole: GlyphSet, report: Report) -> GlyphSet:
    return keep_rows(whole, params.rows_in(whole))


MAP_GLYPHS = choice_stage("map-glyphs", MapData, MAP_EXAMPLE, _choose_glyphs)


@dataclass(frozen=True, eq=False)
class Described:
    """Glyphs, each with a vector in a mix of feature spaces."""

    glyphs: GlyphSet
    features: Features
    params: FeatureParams
    dictionary: Dictionary | None = None
    """Learned from the glyphs, if the mix has component usage."""

    @property
    def is_own(self) -> bool:
        """Whether the vectors came with the set."""
        return not self.features.spaces

    @cached_property
    def _squares(self) -> Floats:
        return np.einsum("ij,ij->i", self.features.vectors, self.features.vectors)

    @one_blas_thread()
    def neighbours(self, vector: Floats, count: int) -> Ints:
        """The rows nearest to one vector, nearest first."""
        scores = self._squares - 2 * (self.features.vectors @ vector)
        best = scores.argpartition(min(count, len(scores)) - 1)[:count]
        return best[scores[best].argsort()]


def describe(params: FeatureParams, glyphs: GlyphSet, report: Report = silent) -> Described:
    """A set's own features, where it has them, are the best."""
    check_size(len(glyphs))
    if (own := glyphs.features) is not None and params.features == "best":
        if not np.ptp(own, axis=0).any():
            raise UserError("A map needs glyphs that differ, and these all have the same features.")
        return Described(glyphs, Features(own - own.mean(axis=0), ()), params)
    if not glyphs.pictured:
        raise UserError(
            f"The features called {params.features} come from images, and this set has none. "
            "Choose best, which is the set's own."
        )
    dictionary = None
    if "components" in params.weights():
        dictionary = components.learn(glyphs.ink, report=span(report, 0, 0.9))
        report = span(report, 0.9, 1)
    usage = dictionary.usage if dictionary else None
    features = describe_glyphs(glyphs.images, params, usage, report)
    return Described(glyphs, features, params, dictionary)


FEATURES = Stage(
    "features",
    FeatureParams,
    Described,
    describe,
    "Describing glyphs",
    inputs=(MAP_GLYPHS,),
    takes_features=True,
    quick=lambda params, glyphs: (
        len(glyphs) <= (QUICK_COMPONENTS if "components" in params.weights() else QUICK_GLYPHS)
    ),
)


@dataclass(frozen=True, eq=False)
class Mapped(Result):
    """Glyphs, and where each lies on a map."""

    described: Described
    chart: GlyphMap
    params: MapParams

    def __post_init__(self) -> None:
        if self.coordinates.shape != (len(self.glyphs), 2):
            raise UserError("The map does not fit its glyphs.")

    @property
    def glyphs(self) -> GlyphSet:
        return self.described.glyphs

    @property
    def coordinates(self) -> Floats:
        return self.chart.coordinates

    @property
    def notes(self) -> tuple[str, ...]:
        own = ["Mapped by the set's own features."] * self.described.is_own
        return *self.glyphs.notes, *own, *self.chart.notes

    def describe(self) -> str:
        return f"{counted(len(self.glyphs), 'glyph')} by {self.chart.title}: {self.chart.scores()}"

    def overview(self, marked: Floats | None = None) -> View:
        """Labels that are too many for a legend, or do not repeat, are written on the map."""
        chart = replace(self.figure(""), title="", marked=marked)
        if not chart.legend_lines and self.glyphs.labelled and len(set(self.glyphs.labels)) > 1:
            chart = replace(chart, labels=None, written=self.glyphs.labels)
        return [chart_bytes([chart.thinned()], inches=(4, 3.6))]

    def facts(self) -> dict[str, Any]:
        return {
            "method": self.params.method,
            "features": "own" if self.described.is_own else self.described.params.features,
            "glyphs": len(self.glyphs),
            "perplexity": self.chart.perplexity,
            "iterations": self.chart.iterations,
            "neighbour_accuracy": self.chart.accuracy,
            "neighbour_recall": self.chart.recall,
            "kl_divergence": self.chart.divergence,
        }

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """Write map.csv and map.png."""
        picture = chart_bytes([self.figure(self.chart.title)], inches=(8, 6))
        report(0.8)
        table = columns_text(table_of(self.glyphs, self.coordinates))
        return write_files(folder, {"map.csv": table.encode(), "map.png": picture})

    def figure(self, title: str) -> Scatter:
        named = [label or UNKNOWN for label in self.glyphs.labels]
        labels = None if self.chart.accuracy is None else named
        return Scatter(f"{title}\n{self.chart.scores()}", "", "", self.coordinates, labels)


def table_of(glyphs: GlyphSet, coordinates: Floats) -> dict[str, Sequence[Any]]:
    """A column that the glyphs lack reads as blank, so that two sets' tables can be joined."""
    xs, ys = coordinates.astype(float).round(6).T.tolist()
    blank, carried = [""] * len(glyphs), glyphs.carried
    carried.pop("writer", None)
    own = {"label": glyphs.labels, "writer": glyphs.writers or blank, "x": xs, "y": ys}
    return defaultdict(lambda: blank, item_table(glyphs.items, glyphs.rows, own, carried))


def map_glyphs(params: MapParams, described: Described, report: Report = silent) -> Mapped:
    def mapped(chart: GlyphMap) -> Mapped:
        return Mapped(described, chart, params)

    vectors, labels = described.features.vectors, described.glyphs.labels
    return mapped(make_map(vectors, labels, params, previewing(report, mapped)))


MAP = Stage(
    "map",
    MapParams,
    Mapped,
    map_glyphs,
    "Mapping",
    inputs=(FEATURES,),
    quick=lambda params, described: len(described.glyphs) <= QUICK_GLYPHS,
    keeps_partial=True,
)

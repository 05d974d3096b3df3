"""Several maps of the same glyphs, side by side."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from glyphstudio.compute.embedding.maps import MapParams
from glyphstudio.compute.features.mix import FeatureName, FeatureParams
from glyphstudio.files import StrPath, write_files
from glyphstudio.params import Params, param
from glyphstudio.printing.charts import chart_bytes
from glyphstudio.progress import (
    Report,
    previewing,
    silent,
    span,
    with_reports,
)
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.maps import (
    FEATURES,
    QUICK_GLYPHS,
    Described,
    Mapped,
    describe,
    map_glyphs,
)
from glyphstudio.text_files import table_text

MOST_MAPS = 4
FUSION: dict[FeatureName, str] = {
    "raw": "Standard, 784 pixels",
    "joined": "Standard, 794 joined",
    "fused": "Fused distances",
}
"""The three t-SNEs of Husnain et al.: two baselines (section 5.1), and their own (section 5.2)."""


class ComparisonParams(Params):
    """Which maps stand side by side."""

    vary: Literal["methods", "perplexities", "features", "fusion"] = param(
        "methods",
        "Compare",
        "What differs from map to map.",
        labels={"fusion": "Joined or fused"},
    )
    perplexities: str = param(
        "30 50 70 100",
        "Perplexities",
        f"Up to {MOST_MAPS} numbers. These four are the paper's.",
        when={"vary": ("perplexities",)},
        max_length=60,
    )
    paper: bool = param(
        False,
        "Use the paper's schedule",
        "1,000 iterations at a learning rate of 100.",
        when={"vary": ("perplexities", "features", "fusion")},
        advanced=True,
    )
    seed: int = param(0, "Seed", "Another seed gives other layouts.", advanced=True, ge=0)

    @model_validator(mode="after")
    def _readable(self) -> Self:
        if not 1 <= len(self._perplexities()) <= MOST_MAPS:
            raise ValueError(f"Give 1 to {MOST_MAPS} perplexities, such as 10 30 100.")
        for perplexity in self._perplexities():
            MapParams(perplexity=perplexity)
        return self

    def _perplexities(self) -> list[float]:
        return [float(word) for word in re.findall(r"-?\d+(?:\.\d+)?", self.perplexities)]

    def variants(self, features: FeatureParams) -> list[tuple[FeatureParams, MapParams]]:
        base = MapParams(seed=self.seed, schedule="paper" if self.paper else "fast")
        if self.vary == "features":
            names: list[FeatureName] = ["pixels", "structure", "fused", "best"]
            return [(FeatureParams(features=name), base) for name in names]
        if self.vary == "fusion":
            return [(FeatureParams(features=name), base) for name in FUSION]
        if self.vary == "methods":
            ways = [{"method": "pca"}, {"method": "autoencoder"}, {}, {"schedule": "paper"}]
            return [(features, MapParams(seed=self.seed).replace(**way)) for way in ways]
        return [(features, base.replace(perplexity=p)) for p in self._perplexities()]


@dataclass(frozen=True, eq=False)
class Comparison:
    maps: tuple[Mapped, ...]
    params: ComparisonParams

    def title(self, mapped: Mapped) -> str:
        features = mapped.described.params.features
        if self.params.vary == "fusion":
            return FUSION[features]
        return features.capitalize() if self.params.vary == "features" else mapped.chart.title

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """Write comparison.csv and comparison.png."""
        facts = [{"map": self.title(mapped)} | mapped.facts() for mapped in self.maps]
        table = table_text(list(facts[0]), [list(row.values()) for row in facts])
        charts = [mapped.figure(self.title(mapped)) for mapped in self.maps]
        contents = {
            "comparison.csv": table.encode(),
            "comparison.png": chart_bytes(charts, inches=(7, 5)),
        }
        report(0.9)
        return write_files(folder, contents)


def compare_maps(
    params: ComparisonParams, described: Described, report: Report = silent
) -> Comparison:
    maps: list[Mapped] = []
    relay = previewing(report, lambda latest: Comparison((*maps, latest), params))
    for (features, settings), step in with_reports(params.variants(described.params), relay):
        own = described
        if features != described.params:
            own, step = describe(features, described.glyphs, span(step, 0, 0.2)), span(step, 0.2, 1)
        maps.append(map_glyphs(settings, own, step))
    return Comparison(tuple(maps), params)


COMPARISON = Stage(
    "map-comparison",
    ComparisonParams,
    Comparison,
    compare_maps,
    "Mapping",
    inputs=(FEATURES,),
    # Several maps are made, so half as many glyphs as for one.
    quick=lambda params, described: len(described.glyphs) <= QUICK_GLYPHS / 2,
    keeps_partial=True,
)

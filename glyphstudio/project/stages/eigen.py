"""The eigen-glyphs of a set, and the files that they are written as."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.eigen import Eigenglyphs, EigenParams, find_eigenglyphs
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.inputs import as_path
from glyphstudio.npz import write_arrays
from glyphstudio.params import Params, param
from glyphstudio.printing.charts import Lines, Series, chart_bytes
from glyphstudio.printing.palette import signed
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.project.stages.glyphs import DataChoice, choice_stage, example_stage
from glyphstudio.results import Result, Tiles, View
from glyphstudio.text_files import table_text

QUICK_WORK = 2e10
"""Up to this many pixels x components, it follows the controls. Under 100 cost as much as 100."""
EIGEN_EXAMPLE = example_stage("eigen-example", lambda _: GlyphParams(source="joyo", size=72))
EIGEN_GLYPHS = choice_stage("eigen-glyphs", DataChoice, EIGEN_EXAMPLE)


@dataclass(frozen=True, eq=False)
class Analysed(Eigenglyphs, Result):
    """Glyphs, with their eigen-glyphs."""

    glyphs: GlyphSet
    blended: Bools | None = None
    composed: Bools | None = None
    """(M, H, W) new characters, where they were asked for."""

    def __post_init__(self) -> None:
        count, *cell = self.glyphs.images.shape
        found = len(self.explained_variance_ratio)
        if (self.components.shape, self.weights.shape) != ((found, *cell), (count, found)):
            raise UserError("The eigen-glyphs do not fit their glyphs.")

    @property
    def cumulative(self) -> Floats:
        return self.explained_variance_ratio.cumsum().clip(max=1)

    def describe(self) -> str:
        hold = "holds" if len(self.components) == 1 else "hold"
        return (
            f"{counted(len(self.components), 'eigen-glyph')} {hold} {self.cumulative[-1]:.1%} "
            f"of the variance of {self.glyphs.describe()}"
        )

    def overview(self) -> View:
        shares = [f"{share:.1%}" for share in self.explained_variance_ratio]
        new = {"Blended": self.blended, "Composed": self.composed}
        made: View = [Tiles(ink, title=title) for title, ink in new.items() if ink is not None]
        return [
            Tiles(self.components, shares, paint=signed),
            *(made or [self._variance_png((4, 1.8))]),
        ]

    def _variance_png(self, inches: tuple[float, float] = (4.8, 3.6)) -> bytes:
        curve = Series("", np.arange(1.0, len(self.components) + 1), 100 * self.cumulative)
        return chart_bytes([Lines("", "Eigen-glyphs", "Variance held (%)", [curve])], inches)

    def facts(self) -> dict[str, Any]:
        return {
            "glyphs": len(self.glyphs),
            "components": len(self.components),
            "explained_variance": float(self.cumulative[-1]),
        }

    def save(self, path: StrPath, report: Report = silent) -> None:
        names = ("mean", "components", "explained_variance_ratio", "weights", "blended", "composed")
        arrays = {name: array for name in names if (array := getattr(self, name)) is not None}
        write_arrays(path, arrays | {"labels": np.array(self.glyphs.labels)}, report)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """Write eigen.npz, variance.csv and variance.png."""
        numbers = np.arange(1, len(self.components) + 1)
        rows = zip(numbers, self.explained_variance_ratio, self.cumulative, strict=True)
        contents = {
            "variance.csv": table_text(["component", "variance", "cumulative"], rows).encode(),
            "variance.png": self._variance_png(),
        }
        self.save(arrays := as_path(folder) / "eigen.npz", report)
        return [arrays, *write_files(folder, contents)]


def analyse(params: EigenParams, glyphs: GlyphSet, report: Report = silent) -> Analysed:
    found = find_eigenglyphs(glyphs.images, params, report)
    return Analysed(**vars(replace(found, notes=glyphs.notes + found.notes)), glyphs=glyphs)


EIGEN = Stage(
    "eigen",
    EigenParams,
    Analysed,
    analyse,
    "Finding eigen-glyphs",
    inputs=(EIGEN_GLYPHS,),
    effort=2,
    quick=lambda params, glyphs: glyphs.images.size * max(params.components, 100) <= QUICK_WORK,
)


class EigenView(Params):
    """What the panels show of the eigen-glyphs."""

    cutoff: int = param(
        100, "Cut-off", "How many eigen-glyphs to rebuild with. Or drag the line.", ge=1, le=2000
    )
    glyph: int = param(3, "Glyph", "The row that is rebuilt, and that a morph starts from.", ge=0)
    target: int = param(12, "Target", "The row that a morph ends at.", ge=0)
    morph: int = param(
        0,
        "Morph",
        "How far from the first glyph to the second.",
        unit="%",
        slider=True,
        ge=0,
        le=100,
    )


EIGEN_VIEW = Section("eigen-view", EigenView)

"""Map the glyphs in two dimensions, similar ones side by side."""

from pathlib import Path

from glyphstudio.commands._command import Flag, Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.errors import UserError, listed
from glyphstudio.files import StrPath, writing
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.printing.charts import chart_bytes
from glyphstudio.progress import Report, span
from glyphstudio.project.project import Project
from glyphstudio.project.stages.colouring import (
    COLUMN,
    ColourParams,
    colour_choices,
    colour_glyphs,
    origin_choice,
)
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.maps import FEATURES, MAP, MAP_GLYPHS
from glyphstudio.project.stages.placing import PLACING, Embedding

_FIGURES = ".png", ".svg", ".pdf"


class Embed(RecipeCommand):
    goal = PLACING
    sections = {
        FEATURES: flags_of("Features", FEATURES.params),
        MAP: flags_of("Map", MAP.params),
        PLACING: flags_of("Placing", PLACING.params),
    }
    fixed = {MAP_GLYPHS: {"data": "glyphs"}}
    extras = [Flag("colour_by", str | None, None, "The column that colours a figure.", "Map")]
    out = Output(
        "An .npz, a .csv, or a .png, .svg or .pdf.", "map.csv", (".npz", ".csv", *_FIGURES)
    )

    def check(self, out: StrPath | None) -> None:
        super().check(out)
        if "colour_by" in self.given and not _is_figure(out):
            raise UserError("--colour-by is for a figure. End --out in .png, .svg or .pdf.")

    def compute(self, report: Report) -> Embedding:
        """A column that the set lacks is refused before the map is made."""
        choices = colour_choices(self.project.compute(MAP_GLYPHS, span(report, 0, 0.05)))
        by = self.given.get("colour_by") or origin_choice(self.project.recipe[GLYPHS])
        if "colour_by" in self.given and choices.keys().isdisjoint({by, COLUMN + by}):
            names = listed([name.removeprefix(COLUMN) for name in choices], 20, ", ")
            raise UserError(f"There is no {by} to colour by. Choose from {names}.")
        self.colours = ColourParams(by=COLUMN + by if COLUMN + by in choices else by)
        return super().compute(span(report, 0.05, 1))

    def write(self, result: Embedding, out: StrPath, report: Report) -> Embedding:
        if not _is_figure(out):
            return super().write(result, out, report)
        figure = colour_glyphs(self.colours, result.described).figure(result)
        with writing(out) as stream:
            stream.write(chart_bytes([figure], (8, 7), Path(out).suffix[1:].lower()))
        return result

    @classmethod
    def source_in(cls, project: Project) -> GlyphParams | None:
        """Where a selection alone is mapped, its rows."""
        source = super().source_in(project)
        if source is None or not project.recipe[MAP_GLYPHS].rows:
            return source
        if (mapped := project.result(MAP_GLYPHS)) is None:
            raise UserError("The glyphs have not been read yet, so their rows are not known.")
        return source if mapped.rows is None else source.replace(rows=mapped.rows.tolist())


def _is_figure(out: StrPath | None) -> bool:
    return Path(out or "").suffix.lower() in _FIGURES

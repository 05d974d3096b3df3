"""Map the glyphs in two dimensions, similar ones side by side."""

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.errors import UserError
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.project import Project
from glyphstudio.project.stages.maps import FEATURES, MAP, MAP_GLYPHS
from glyphstudio.project.stages.placing import PLACING


class Embed(RecipeCommand):
    goal = PLACING
    sections = {
        FEATURES: flags_of("Features", FEATURES.params),
        MAP: flags_of("Map", MAP.params),
        PLACING: flags_of("Placing", PLACING.params),
    }
    fixed = {MAP_GLYPHS: {"data": "glyphs"}}
    out = Output("An .npz or a .csv.", "map.csv", (".npz", ".csv"))

    @classmethod
    def source_in(cls, project: Project) -> GlyphParams | None:
        """Where a selection alone is mapped, its rows."""
        source = super().source_in(project)
        if source is None or not project.recipe[MAP_GLYPHS].rows:
            return source
        if (mapped := project.result(MAP_GLYPHS)) is None:
            raise UserError("The glyphs have not been read yet, so their rows are not known.")
        return source if mapped.rows is None else source.replace(rows=mapped.rows.tolist())

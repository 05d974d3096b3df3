"""Draw or read a set of glyphs."""

from typing import Any

from glyphstudio.commands._command import Flag, Output
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.files import StrPath, check_empty
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.progress import Report
from glyphstudio.project.stages.glyphs import GLYPHS


class Render(RecipeCommand):
    goal = GLYPHS
    extras = [Flag("folders_by", str | None, None, "A sub-folder for each value of this column.")]
    out = Output(
        "An .npz, a contact sheet (.png), its columns (.csv), or a folder for PNGs.",
        "glyphs.npz",
        (".npz", ".png", ".csv"),
        (),
        effort=0.4,
    )

    def check(self, out: StrPath | None) -> None:
        super().check(out)
        if out is not None:
            check_empty(out)

    def write(self, result: GlyphSet, out: StrPath, report: Report) -> GlyphSet:
        export_glyphs(result, out, report, by=self.given.get("folders_by"))
        return result

    def facts(self, result: GlyphSet) -> dict[str, Any]:
        axes = result.drawing.axes if result.drawing else {}
        return result.facts() | {"shape": result.images.shape, "fonts": result.fonts, "axes": axes}

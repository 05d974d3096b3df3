"""Find the principal components of the glyphs' pixels."""

from glyphstudio.commands._command import Flag, Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.files import StrPath
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS, Analysed
from glyphstudio.project.stages.invention import BLENDS, INVENTED

_NEW = Flag(
    "new", int | None, None, "Also blend and compose this many new characters.", "New characters"
)


class Eigen(RecipeCommand):
    goal = EIGEN
    sections = {
        EIGEN: flags_of("Components", EIGEN.params),
        BLENDS: [_NEW, *flags_of(_NEW.heading, BLENDS.params, "seed", "smoothing", "strokes")],
    }
    fixed = {EIGEN_GLYPHS: {"data": "glyphs"}}
    idle_without = "--new"
    out = Output("An .npz of the mean, the components and their variance.", "eigen.npz", (".npz",))

    def goal_stage(self) -> AnyStage:
        return INVENTED if "new" in self.given else EIGEN

    def summary(self, result: Analysed, out: StrPath | None) -> str:
        if result.composed is None:
            return super().summary(result, out)
        made = f"Blended {self.given['new']:,} and composed {len(result.composed):,}"
        return f"{result.describe()}. {made}. Wrote {out}."

"""New images read by the recogniser, which stays trained on its own samples meanwhile."""

from dataclasses import dataclass

from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params, param
from glyphstudio.project.recipe import Recipe, Stage
from glyphstudio.project.stages.glyphs import make_glyphs
from glyphstudio.project.stages.recognition import RECOGNISER, Recognised
from glyphstudio.project.stages.samples import SAMPLES


class ReadingParams(Params):
    always_label: bool = param(
        False,
        "Always give a label",
        'Give even a scribble its likeliest label. Otherwise "none of these" is an empty label.',
    )


NEW_IMAGES = Stage("new-images", GlyphParams, GlyphSet, make_glyphs, "Reading images", effort=3)
RECOGNISED = Stage(
    "reading",
    ReadingParams,
    Recognised,
    lambda params, glyphs, trained, report: trained.recognise(glyphs, report, **dict(params)),
    "Recognising",
    (NEW_IMAGES, RECOGNISER),
)


def has_new_images(recipe: Recipe) -> bool:
    return recipe[NEW_IMAGES].is_on_disk


@dataclass(frozen=True, eq=False)
class Captioned:
    """New glyphs and what they were read as or, while there are none, the samples."""

    glyphs: GlyphSet
    found: Recognised | None = None

    def caption(self, row: int) -> str:
        if self.found is None:
            return self.glyphs.labels[row]
        if self.found.is_unknown(row):
            return "none"
        label = self.found.labels[row]
        return f"\u200e{label}\u200e {self.found.confidence[row]:.0%}" if label else "blank"


CAPTIONED = Stage(
    "captioned",
    Params,
    Captioned,
    lambda params, *inputs, report: Captioned(*inputs),
    "Gathering",
    lambda recipe: (NEW_IMAGES, RECOGNISED) if has_new_images(recipe) else (SAMPLES,),
    stored=False,
)

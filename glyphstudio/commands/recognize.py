"""Label glyphs of any size with a trained recogniser."""

from glyphstudio.commands._command import REQUIRED, Flag, Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.project.stages.reading import NEW_IMAGES, RECOGNISED
from glyphstudio.project.stages.recognition import RECOGNISER


class Recognize(RecipeCommand):
    goal = RECOGNISED
    source = NEW_IMAGES
    sections = {
        RECOGNISER: [Flag("model", str, REQUIRED, "A file that train wrote.")],
        RECOGNISED: flags_of("Reading", RECOGNISED.params),
    }
    in_memory = {"model": RECOGNISER}
    out = Output("A CSV file of item, label and confidence.", "labels.csv", (".csv",))

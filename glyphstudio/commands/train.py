"""Train a recogniser on labelled glyphs."""

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.compute.recognition.methods import MethodParams
from glyphstudio.project.stages.look_alikes import SETS
from glyphstudio.project.stages.recognition import RECOGNISER
from glyphstudio.project.stages.samples import SAMPLES


class Train(RecipeCommand):
    goal = RECOGNISER
    sections = {
        RECOGNISER: flags_of("Training", MethodParams),
        SETS: flags_of("Regions", SETS.params),
    }
    fixed = {SAMPLES: {"data": "glyphs"}}
    out = Output("A model file (.npz).", "model.npz", (".npz",))

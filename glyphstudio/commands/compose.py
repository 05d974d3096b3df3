"""Make a character from named components, such as ⿰木青."""

from dataclasses import replace
from typing import Any

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import REQUIRED, Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.project.project import Project
from glyphstudio.project.stages.composing import COMPOSITION

_IDS, *_OTHERS = flags_of(
    "Drawing", COMPOSITION.params, "ids", "font", "face", "axes", "language", "size"
)


class Compose(RecipeCommand):
    goal = COMPOSITION
    source = None
    sweepable = False
    sections = {COMPOSITION: [replace(_IDS, default=REQUIRED, place="one"), *_OTHERS]}
    out = Output("An SVG of its outline, or a PNG.", "new.svg", (".svg", ".png"))

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        options = super().call(project, **more).options
        return Call(cls.name(), (options.pop("ids"),), options)

"""List the characters to write for a font, most useful first."""

from dataclasses import replace
from typing import Any

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.choosing import CHOICE, WritingList

_SOURCE, *_OTHERS = flags_of("Choice", CHOICE.params)
_STEPS, _BAR = 10, 40
"""Lines of the curve that is printed, and the length of a full one."""


class Choose(RecipeCommand):
    goal = CHOICE
    source = None
    sweepable = False
    sections = {CHOICE: [replace(_SOURCE, place="one"), *_OTHERS]}
    out = Output(
        "The list as text, or a CSV with the share that each count completes.",
        "list.txt",
        (".txt", ".csv"),
    )

    def recipe(self) -> Recipe:
        if {"source", "text"} <= self.given.keys():
            raise UserError("Give either a set or --text, not both.")
        return super().recipe()

    def summary(self, result: WritingList, out: StrPath | None) -> str:
        total = len(result.characters)
        counts = sorted({max(total * step // _STEPS, 1) for step in range(1, _STEPS + 1)})
        curve = (
            f"{n:6,} {result.share_after(n):>6} {'#' * int(_BAR * result.coverage[n - 1])}"
            for n in counts
        )
        return "\n".join([super().summary(result, out), *curve])

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        options = super().call(project, **more).options
        source = options.pop("source", project.recipe[CHOICE].source)
        return Call(cls.name(), () if "text" in options else (source,), options)

"""Measure recognisers on glyphs that they have not seen."""

from typing import Any

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.project.project import Project
from glyphstudio.project.stages.evaluated import Evaluated
from glyphstudio.project.stages.evaluation import EVALUATION, TEST_LABELS, TEST_SET
from glyphstudio.project.stages.look_alikes import SETS
from glyphstudio.project.stages.samples import SAMPLES

_FILES = "accuracy.csv", "predictions.csv", "leaks.csv", "confusion.csv", "confusion.png"


class Evaluate(RecipeCommand):
    goal = EVALUATION
    sections = {
        EVALUATION: flags_of("Methods", EVALUATION.params),
        SETS: flags_of("Regions", SETS.params),
    }
    fixed = {SAMPLES: {"data": "glyphs"}, EVALUATION: {"compare": ()}}
    in_memory = {"test": TEST_SET}
    out = Output("A folder for the report.", "report", folder=_FILES)

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        if project.recipe[EVALUATION].test and project.recipe[TEST_LABELS].labels:
            raise UserError("No command names your corrections of a test set. Run the project.")
        return super().call(project, **more)

    def summary(self, result: Evaluated, out: StrPath | None) -> str:
        header, rows = result.table()
        widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows)]
        return "\n".join([super().summary(result, out), *table])

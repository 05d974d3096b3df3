"""Write a saved project's tables and figures, without a window."""

from typing import Any

from glyphstudio.commands._command import REQUIRED, Command, Flag, Output
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, Written
from glyphstudio.progress import Report
from glyphstudio.project.replay import replay
from glyphstudio.project.storage import open_project


class Run(Command):
    result = Written
    doing = "Running"
    sweepable = False
    extras = [
        Flag("project", str, REQUIRED, "A .gstudio file.", python=StrPath, place="one"),
        Flag("recompute", bool, False, "Compute stored results afresh. Slides stay as dealt."),
    ]
    out = Output("A folder, which gets one for each stage.", "results", folder=())

    def prepare(self) -> None:
        self.project = open_project(self.given["project"])
        self.inputs = [self.given["project"], *self.project.recipe.files_named()]

    def check(self, out: StrPath | None) -> None:
        if out is None:
            raise UserError("Name a folder to write into, as out.")
        super().check(out)
        self.folder = out

    def compute(self, report: Report) -> Written:
        return replay(self.project, self.folder, self.given.get("recompute", False), report)

    def write(self, result: Written, out: StrPath, report: Report) -> Written:
        return result

    def summary(self, result: Written, out: StrPath | None) -> str:
        return "\n".join([f"{result.describe()}:", *map(str, result)])

    def facts(self, result: Written) -> dict[str, Any]:
        return {"files": result}

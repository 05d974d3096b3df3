"""Lay slides over each other."""

from collections.abc import Sequence
from typing import Any

from glyphstudio.commands._command import Command, Flag, Output, flags_of, paths_in
from glyphstudio.errors import counted
from glyphstudio.files import StrPath
from glyphstudio.glyphs.images import write_png
from glyphstudio.printing.stacking import Stack as Stacked
from glyphstudio.printing.stacking import StackParams, stack_files
from glyphstudio.progress import Report


class Stack(Command):
    result = Stacked
    doing = "Stacking"
    sweepable = False
    extras = [
        Flag(
            "files",
            str,
            (),
            "Slides, as PDF, PNG, SVG or HTML.",
            python=StrPath | Sequence[StrPath],
            place="many",
        ),
        *flags_of("Stacking", StackParams),
    ]
    out = Output("A PNG.", "stack.png", (".png",))

    def prepare(self) -> None:
        self.inputs = paths_in(self.given.pop("files", ()))
        self.params = StackParams(**self.given)

    def compute(self, report: Report) -> Stacked:
        return stack_files(self.inputs, self.params, report)

    def write(self, result: Stacked, out: StrPath, report: Report) -> Stacked:
        write_png(out, result)
        return result

    def summary(self, result: Stacked, out: StrPath | None) -> str:
        return f"Stacked {counted(len(self.inputs), 'slide')}. Wrote {out}."

    def facts(self, result: Stacked) -> dict[str, Any]:
        return {"slides": len(self.inputs), "shape": result.shape}

"""Run an experiment of the five sources, and say whether its findings held."""

from pathlib import Path

from glyphstudio.commands._command import REQUIRED, Command, Flag, Output, as_flag
from glyphstudio.commands._recipe import GLYPH_FLAGS
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report
from glyphstudio.project.experiments import BY_NAME, experiment_named
from glyphstudio.project.experiments.findings import HEADER, Outcome
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.text_files import table_text

_SOURCE = "Your own data: a text file, a folder of images or an .npz. Default: our stand-in."


class Reproduce(Command):
    result = Outcome
    doing = "Reproducing"
    sweepable = False
    extras = [
        Flag("experiment", str, REQUIRED, f"One of {', '.join(BY_NAME)}.", place="one"),
        Flag("source", str | None, None, _SOURCE, python=StrPath | None, place="one"),
        *GLYPH_FLAGS,
    ]
    out = Output(
        "A folder for findings.csv, and the experiment's tables and figures.",
        "findings",
        folder=("findings.csv",),
        optional=True,
        effort=0.05,
    )

    def prepare(self) -> None:
        data = dict(self.given)
        experiment = experiment_named(data.pop("experiment"))
        if not isinstance(data.get("source", ""), str):
            raise UserError("Give the source as the name of a file or a folder.")
        if {"source", "text"} <= data.keys():
            raise UserError("Give either a source or --text, not both.")
        if data.keys() & {"source", "text"}:
            experiment = experiment.on(GlyphParams(**data))
        elif data:
            raise UserError(f"{as_flag(min(data))} is for your own data. Give a source or --text.")
        self.experiment = experiment.with_installed_font()
        self.project = Project(self.experiment.applied_to(Recipe()), stamped=False)
        self.inputs = self.project.recipe.files_named()

    def compute(self, report: Report) -> Outcome:
        return self.experiment.outcome(self.project, report)

    def write(self, result: Outcome, out: StrPath, report: Report) -> Outcome:
        write_files(out, {"findings.csv": table_text(HEADER, result.rows()).encode()})
        stage = self.experiment.stage
        if stage.export or hasattr(stage.result, "export"):
            stage.write(self.project.compute(stage), self.project.recipe, Path(out), report)
        return result

    def summary(self, result: Outcome, out: StrPath | None) -> str:
        return f"{result.describe()}\n" + ("" if out is None else f"\nWrote {out}.")

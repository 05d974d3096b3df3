"""Run a command at every combination of some settings and seeds, into one table."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import glyphstudio
from glyphstudio.commands import COMMANDS, command_named
from glyphstudio.commands._call import Call
from glyphstudio.commands._command import REQUIRED, Command, Flag, Output
from glyphstudio.commands._function import keywords_of
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.progress import Report
from glyphstudio.project.sweeping import Sweep as Swept
from glyphstudio.project.sweeping import run_sweep

_MOST_LISTED = 30
_GRID = "A flag of the command and its values, as rank=8,16,auto. Repeatable. In Python, a dict."


class Sweep(Command):
    result = Swept
    doing = "Sweeping"
    sweepable = False
    other_keywords = "Settings that go to every run."
    extras = [
        Flag(
            "command", str, REQUIRED, "Any but share, stack, run, reproduce and sweep.", place="one"
        ),
        Flag("sources", str, (), "The command's SOURCE.", python=StrPath, place="many"),
        Flag(
            "grid", tuple[str, ...] | None, None, _GRID, python=Mapping[str, Sequence[Any]] | None
        ),
        Flag("seeds", int | None, None, "Repeat each run with this many seeds, from 0."),
        Flag("jobs", int | None, None, "Runs at once. Default: one a core."),
        Flag("scheduler", str | None, None, "The address of a Dask cluster."),
    ]
    out = Output(
        "A folder for summary.csv and runs.csv. It keeps finished runs, so the same call resumes.",
        "sweep",
        folder=("summary.csv", "runs.csv"),
    )

    def prepare(self) -> None:
        given, own = self.given, {flag.name for flag in self.extras}
        if given["command"] not in COMMANDS or not command_named(given["command"]).sweepable:
            names = ", ".join(name for name in COMMANDS if command_named(name).sweepable)
            raise UserError(f"Cannot sweep {given['command']!r}. Choose from {names}.")
        if given.get("jobs", 1) < 1:
            raise UserError("Jobs should be at least 1.")
        grid = given.get("grid", {})
        axes = {name: [value] for name, value in given.items() if name not in own}
        axes |= grid if isinstance(grid, Mapping) else dict(map(_axis, grid))
        if "seeds" in given:
            axes["seed"] = list(range(given["seeds"]))
        for name, values in axes.items():
            if name == "out":
                raise UserError(
                    "The runs of a sweep write no files of their own, so out cannot vary."
                )
            if isinstance(values, str):
                raise UserError(f"The grid needs a list of values for {name}.")
        self.axes = {name: list(map(_plain, values)) for name, values in axes.items()}
        self.sources = list(given.get("sources", ()))
        words = [*self.sources, *(value for values in self.axes.values() for value in values)]
        self.inputs = [word for word in words if isinstance(word, str)]

    def check(self, out: StrPath | None) -> None:
        super().check(out)
        self.folder = out

    def compute(self, report: Report) -> Swept:
        """A setting that only some methods have may stand in a grid over methods."""
        name, varied = self.given["command"], {n for n, vs in self.axes.items() if len(vs) > 1}
        tolerated = [f.name for f in command_named(name).flags() if varied & {*f.depends_on}]
        return run_sweep(
            partial(_facts, name, self.sources, tolerated),
            [glyphstudio.__version__, name, *self.sources],
            self.axes,
            self.folder,
            jobs=self.given.get("jobs"),
            scheduler=self.given.get("scheduler"),
            report=report,
        )

    def write(self, result: Swept, out: StrPath, report: Report) -> Swept:
        result.export(out)
        return result

    def summary(self, result: Swept, out: StrPath | None) -> str:
        lines = map(_describe, result.summary()[:_MOST_LISTED])
        wrote = f"Wrote {Path(out or '', 'summary.csv')} and runs.csv."
        return "\n".join([*lines, f"{result.describe()}. {wrote}"])

    @classmethod
    def calls(cls, *runs: Call, seeds: int) -> list[Call]:
        """The sweeps that make just these runs of one command, each with some further seeds."""
        calls = []
        for number, run in enumerate(runs, 1):
            grid = {name: [value] for name, value in run.options.items() if name != "out"}
            first = run.options.get("seed", 0)
            options = {
                "grid": grid | {"seed": [*range(first, first + seeds)]},
                "out": f"sweep-{number}",
            }
            calls.append(Call("sweep", (run.name, *run.arguments), options))
        return calls


def _facts(name: str, sources: list[str], tolerated: list[str], point: dict[str, Any]) -> Any:
    command = command_named(name)
    return command(keywords_of(command, sources, point), tolerated).run().facts()


def _axis(words: str) -> tuple[str, list[Any]]:
    name, sign, values = words.partition("=")
    if not sign:
        raise UserError(f"Write --grid as a name and its values, such as rank=8,16, not {words}.")
    name = name.strip("- ").replace("-", "_")
    if not values.startswith("["):
        return name, [None if word == "auto" else word for word in re.split(r" *, *", values)]
    try:
        return name, json.loads(values)
    except ValueError:
        raise UserError(f"The values of {name} start with [ but are not a JSON list.") from None


def _plain(value: Any) -> Any:
    return (
        str(value) if isinstance(value, Path) else value.item() if hasattr(value, "item") else value
    )


def _describe(row: dict[str, Any]) -> str:
    def cell(name: str, value: Any) -> str:
        spread = row.get(f"{name}_sd")
        text = f"{value:.4g}" if isinstance(value, float) else "auto" if value is None else value
        return f"{name} {text}" + (f" ± {spread:.2g}" if spread else "")

    return ", ".join(cell(name, value) for name, value in row.items() if not name.endswith("_sd"))

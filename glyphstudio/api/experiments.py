import inspect
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import glyphstudio
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.progress import Report, silent
from glyphstudio.project.project import Project
from glyphstudio.project.replay import replay
from glyphstudio.project.sweep import Sweep, run_sweep

SWEEPABLE = (
    *("render", "scan", "learn", "encode", "decompose", "deck"),
    *("hash", "match", "robustness", "eigen", "embed", "train", "recognize", "evaluate"),
)
"""The functions whose results have `facts()`."""


def run(
    project: StrPath, *, out: StrPath, recompute: bool = False, report: Report = silent
) -> list[Path]:
    """Write a saved project's tables and figures, each stage into a folder of its own.

    Stored results are used as they are, unless `recompute` asks for them afresh.
    """
    return replay(Project.open(project), out, recompute, report)


def sweep(
    command: str,
    *sources: StrPath,
    grid: Mapping[str, Sequence[Any]] | None = None,
    seeds: int | None = None,
    out: StrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: Report = silent,
    **options: Any,
) -> Sweep:
    """Run a command at every combination of the `grid`'s values, with the seeds 0 to `seeds` − 1.

    Other keywords go to every run. `out` gets summary.csv and runs.csv, and keeps finished runs,
    so that the same call resumes. `scheduler` is the address of a Dask cluster.
    """
    if command not in SWEEPABLE:
        raise UserError(f"Cannot sweep {command!r}. Choose from {', '.join(SWEEPABLE)}.")
    if jobs is not None and jobs < 1:
        raise UserError("Jobs should be at least 1.")
    axes = {name: [value] for name, value in options.items()} | dict(grid or {})
    if seeds is not None:
        axes["seed"] = range(seeds)
    for name, values in axes.items():
        if name == "out":
            raise UserError("The runs of a sweep write no files of their own, so out cannot vary.")
        if isinstance(values, str):
            raise UserError(f"The grid needs a list of values for {name}.")
    plain = {name: [_plain(value) for value in values] for name, values in axes.items()}
    function, arguments = getattr(glyphstudio, command), [os.fspath(s) for s in sources]
    try:
        inspect.signature(function).bind(*arguments, **plain)
    except TypeError as error:
        raise UserError(f"{command} cannot be called so: {error}.") from None
    done = run_sweep(
        function,
        arguments,
        plain,
        out,
        version=glyphstudio.__version__,
        jobs=jobs,
        scheduler=scheduler,
        report=report,
    )
    if out is not None:
        done.export(out)
    return done


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if hasattr(value, "item") else value

import json
import re
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import experiments as api
from glyphstudio.cli.common import Json, OutFolder, progress_bar, summarise
from glyphstudio.errors import UserError, counted

_MOST_LISTED = 30


def run(
    project: Annotated[Path, Parameter(help="A .gstudio file.")],
    /,
    *,
    out: OutFolder,
    recompute: Annotated[bool, Parameter(help="Compute stored results afresh.")] = False,
    as_json: Json = False,
) -> None:
    with progress_bar("Running") as report:
        files = api.run(project, out=out, recompute=recompute, report=report)
    summarise(
        as_json, "\n".join([f"Wrote {counted(len(files), 'file')}:", *map(str, files)]), files=files
    )


def sweep(
    command: Annotated[str, Parameter(help=f"One of: {', '.join(api.SWEEPABLE)}.")],
    /,
    *sources: Annotated[str, Parameter(help="The command's SOURCE.")],
    grid: Annotated[
        tuple[str, ...],
        Parameter(help="A flag of the command and its values, as rank=8,16,auto. Repeat for more."),
    ] = (),
    seeds: Annotated[int | None, Parameter(help="Repeat each run with this many seeds.")] = None,
    out: OutFolder,
    jobs: Annotated[int | None, Parameter(help="Runs at once. Default: one a core.")] = None,
    scheduler: Annotated[str | None, Parameter(help="The address of a Dask cluster.")] = None,
    as_json: Json = False,
) -> None:
    axes = dict(map(_axis, grid))
    with progress_bar("Sweeping") as report:
        done = api.sweep(
            command,
            *sources,
            grid=axes,
            seeds=seeds,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            report=report,
        )
    summary = done.summary()
    lines = [_describe(row) for row in summary[:_MOST_LISTED]]
    before = f", {done.resumed} of them finished before" if done.resumed else ""
    lines.append(
        f"{counted(len(done.runs), 'run')}{before}. Wrote {out / 'summary.csv'} and runs.csv."
    )
    notes = [f"Failed: {error}" for error in dict.fromkeys(run["error"] for run in done.failed)]
    summarise(
        as_json, "\n".join(lines), notes, runs=len(done.runs), resumed=done.resumed, summary=summary
    )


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


def _describe(row: dict[str, Any]) -> str:
    def cell(name: str, value: Any) -> str:
        spread = row.get(f"{name}_sd")
        text = f"{value:.4g}" if isinstance(value, float) else "auto" if value is None else value
        return f"{name} {text}" + (f" ± {spread:.2g}" if spread else "")

    return ", ".join(cell(name, value) for name, value in row.items() if not name.endswith("_sd"))

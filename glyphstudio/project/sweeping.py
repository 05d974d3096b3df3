"""One command over a grid of settings, into one table. Finished runs are kept, so it resumes."""

import hashlib
import itertools
import json
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath, writing
from glyphstudio.inputs import stamp
from glyphstudio.progress import Report, silent
from glyphstudio.results import Result, Table, View
from glyphstudio.text_files import read_text, write_csv

MOST_RUNS = 100_000

Row = dict[str, Any]


@dataclass(frozen=True)
class Sweep(Result):
    settings: tuple[str, ...]
    """The names of what was varied."""
    runs: list[Row]
    """In the grid's order: each run's settings, with its figures or its `error`."""
    resumed: int
    """How many of them had finished before."""

    @property
    def failed(self) -> list[Row]:
        return [run for run in self.runs if "error" in run]

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f"Failed: {run['error']}" for run in self.failed))

    def describe(self) -> str:
        before = f", {self.resumed} of them finished before" if self.resumed else ""
        return f"{counted(len(self.runs), 'run')}{before}"

    def overview(self) -> View:
        rows = self.summary()
        header = [name for name in _columns(rows) if any(row.get(name) is not None for row in rows)]
        return [Table(header, [[row.get(name) for name in header] for row in rows])]

    def facts(self) -> dict[str, Any]:
        return {"runs": len(self.runs), "resumed": self.resumed, "summary": self.summary()}

    def summary(self) -> list[Row]:
        """A row for each setting but the seed, with each figure's mean and standard deviation."""
        names = [name for name in self.settings if name != "seed"]
        groups: dict[str, list[Row]] = {}
        for run in self.runs:
            groups.setdefault(repr([run[name] for name in names]), []).append(run)
        rows = []
        for runs in groups.values():
            done = [run for run in runs if "error" not in run]
            row = {name: runs[0][name] for name in names} | {"runs": len(done)}
            for figure in _columns(done):
                values = [run.get(figure) for run in done]
                numbers = [v for v in values if type(v) in (int, float) and v is not None]
                if figure not in self.settings and len(numbers) == len(values):
                    row[figure] = statistics.fmean(numbers)
                    row[f"{figure}_sd"] = statistics.stdev(numbers) if len(numbers) > 1 else None
            rows.append(row)
        return rows

    def export(self, folder: StrPath) -> list[Path]:
        tables = {Path(folder, "summary.csv"): self.summary(), Path(folder, "runs.csv"): self.runs}
        for path, rows in tables.items():
            header = _columns(rows)
            write_csv(path, header, ([row.get(name) for name in header] for row in rows))
        return list(tables)


def run_sweep(
    function: Callable[[Row], Row],
    arguments: Sequence[str],
    grid: Mapping[str, Sequence[Any]],
    folder: StrPath | None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: Report = silent,
) -> Sweep:
    """Gather the figures that a function gives at every point of the grid. `arguments` are all
    else that they depend on."""
    from joblib import Parallel, delayed

    count = 1
    for name, values in grid.items():
        count *= len(values)
        if not 0 < count <= MOST_RUNS:
            raise UserError(
                f"With {name}, the grid has {count:,} runs. It may have 1 to {MOST_RUNS:,}."
            )
    points = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    stamps = {
        v: stamp(v).contents
        for v in itertools.chain(arguments, *grid.values())
        if isinstance(v, str)
    }

    def record(point: Row) -> Path | None:
        """Named by all that the run depends on, so that nothing out of date is resumed."""
        files = [stamps[v] for v in (*arguments, *point.values()) if isinstance(v, str)]
        key = json.dumps([arguments, point, files], sort_keys=True)
        name = hashlib.sha256(key.encode()).hexdigest()[:24]
        return None if folder is None else Path(folder, "finished", f"{name}.json")

    records = list(map(record, points))
    facts = {n: json.loads(read_text(r)) for n, r in enumerate(records) if r and r.exists()}
    resumed = len(facts)
    waiting = [delayed(_one_run)(n, function, p) for n, p in enumerate(points) if n not in facts]
    if waiting:
        with _workers(scheduler):
            pool = Parallel(jobs or -1, batch_size=1, return_as="generator_unordered")
            for number, found in pool(waiting):
                facts[number] = json.loads(found)
                if (path := records[number]) and "error" not in facts[number]:
                    with writing(path) as stream:
                        stream.write(found.encode())
                report(len(facts) / len(points))
    runs = [
        point | {k: v for k, v in facts[n].items() if k not in point}
        for n, point in enumerate(points)
    ]
    sweep = Sweep(tuple(grid), runs, resumed)
    if len(sweep.failed) == len(runs):
        raise UserError(runs[0]["error"])
    return sweep


def _one_run(number: int, function: Callable[[Row], Row], point: Row) -> tuple[int, str]:
    try:
        facts = function(point)
    except UserError as error:
        facts = {"error": str(error)}
    return number, json.dumps(facts, default=lambda value: value.tolist())


@contextmanager
def _workers(scheduler: str | None) -> Iterator[None]:
    """This machine's cores, or the Dask cluster at an address."""
    from joblib import parallel_config

    if scheduler is None:
        # The desktop bundle has no interpreter for joblib's worker processes to start.
        with parallel_config("threading" if getattr(sys, "frozen", False) else "loky"):
            yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise UserError(
            "--scheduler needs Dask: install Glyph Studio with its cluster extra."
        ) from None
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client, parallel_config("dask"):
        yield


def _columns(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))

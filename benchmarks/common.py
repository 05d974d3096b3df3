"""Timing and tables for the benchmarks."""

import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

QUICK = "--quick" in sys.argv


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[T, float]:
    """The last result, and the median time on the clock in seconds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return result, statistics.median(times)


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def data_file(name: str) -> Path | None:
    """A file of the public test data, or None, with a word why, where there is none."""
    folder = os.environ.get("GLYPHSTUDIO_TEST_DATA")
    if folder and (path := Path(folder, "data", name)).exists():
        return path
    print(f"\nSkipped: {name} is not under GLYPHSTUDIO_TEST_DATA.")
    return None


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"

"""How a long function reports, and how it is stopped.

It takes a `report` callback and calls it at least every 50 ms or so. Once the job is cancelled,
the callback raises `Cancelled`, which unwinds the function.
"""

from collections.abc import Callable, Collection, Iterator
from functools import wraps
from itertools import accumulate, pairwise
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

Preview = Callable[[], object]
"""Builds the result so far. Called at once or never, so it costs nothing unless it is shown."""


class Cancelled(BaseException):
    """Raised by `report` in a stopped job. Like KeyboardInterrupt, it passes `except Exception`."""


class Report(Protocol):
    def __call__(self, fraction: float, preview: Preview | None = None) -> None: ...


class Counted(Protocol[T_co]):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T_co]: ...


def silent(fraction: float, preview: Preview | None = None) -> None:
    """The report of a job that nobody watches."""


def span(report: Report, start: float, end: float) -> Report:
    """A report for one step of a job, which fills `start` to `end` of the whole."""

    def step(fraction: float, preview: Preview | None = None) -> None:
        report(start + (end - start) * fraction, preview)

    return step


def split_report(report: Report, *lengths: float) -> list[Report]:
    """A report for each step of a job, given their relative lengths."""
    whole = sum(lengths) or 1
    ends = [end / whole for end in accumulate(lengths, initial=0)]
    return [span(report, start, end) for start, end in pairwise(ends)]


def tracked(items: Counted[T], report: Report) -> Iterator[T]:
    """The items, reporting before each."""
    for done, item in enumerate(items):
        report(done / len(items))
        yield item


def with_reports(items: Collection[T], report: Report) -> Iterator[tuple[T, Report]]:
    """The items, each with a report for its equal share of the job."""
    for done, item in enumerate(items):
        yield item, span(report, done / len(items), (done + 1) / len(items))


def batches(count: int, size: int, report: Report = silent) -> Iterator[slice]:
    """Slices that cover `count` items, reporting before each."""
    size = max(size, 1)
    for start in range(0, count, size):
        report(start / count)
        yield slice(start, min(start + size, count))


def cached_table(build: Callable[..., T]) -> Callable[..., T]:
    """Like `functools.cache`, for a function that takes its key and then a keyword `report`.
    The job that first needs a table can be stopped while it is built, and its bar stands still."""
    tables: dict[tuple[object, ...], T] = {}

    @wraps(build)
    def table(*key: object, report: Report = silent) -> T:
        if key not in tables:
            tables[key] = build(*key, report=span(report, 0, 0))
        return tables[key]

    return table


def previewing(report: Report, wrap: Callable[[Any], object]) -> Report:
    """A report whose previews are first made into the result of the whole job."""

    def relay(fraction: float, preview: Preview | None = None) -> None:
        report(fraction, preview and (lambda: wrap(preview())))

    return relay

"""Sharing batches of work among the cores."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from glyphstudio.compute.threads import THREADS, thread_pool
from glyphstudio.progress import Report, batches, silent, tracked

T = TypeVar("T")
FEWEST_BATCHES = 4
"""Fewer are done sooner than threads can be started."""


def in_batches(
    work: Callable[[slice], T], count: int, size: int, report: Report = silent
) -> Iterator[T]:
    """The work's result for each batch of `count` items, in order."""
    slices = list(batches(count, size))
    if THREADS == 1 or len(slices) < FEWEST_BATCHES:
        yield from map(work, tracked(slices, report))
        return
    with thread_pool() as pool:
        results = pool.map(work, slices)
        for _ in tracked(slices, report):
            yield next(results)


def for_batches(
    work: Callable[[slice], None], count: int, size: int, report: Report = silent
) -> None:
    """`in_batches`, for work that writes its own rows of an array."""
    for _ in in_batches(work, count, size, report):
        pass

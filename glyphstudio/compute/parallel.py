"""Pieces of one job on several cores, with one report and one Stop."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import TypeVar

from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.threads import THREADS, thread_pool
from glyphstudio.progress import Cancelled, Preview, Report, batches, silent, with_reports

T = TypeVar("T")
R = TypeVar("R")
SECONDS_BETWEEN_REPORTS = 0.02
AHEAD = 2 * THREADS
"""The most pieces in hand, which bounds the memory that waiting results take."""


def in_parallel(
    work: Callable[[T, Report], R], pieces: Sequence[T], report: Report = silent
) -> Generator[R]:
    """`work(piece, its own report)` for each piece, in order. Only the calling thread reports."""
    if len(pieces) < 2:
        yield from (work(piece, step) for piece, step in with_reports(pieces, report))
        return
    shares, stopped = [0.0] * len(pieces), threading.Event()

    def note(number: int, fraction: float, preview: Preview | None = None) -> None:
        if stopped.is_set():
            raise Cancelled
        shares[number] = fraction

    with thread_pool() as pool:
        tasks: deque[Future[R]] = deque()
        try:
            for done in range(len(pieces)):
                for number in range(done + len(tasks), min(done + AHEAD, len(pieces))):
                    tasks.append(pool.submit(work, pieces[number], partial(note, number)))
                while True:
                    report((done + sum(shares[done : done + AHEAD])) / len(pieces))
                    if wait([tasks[0]], SECONDS_BETWEEN_REPORTS).done:
                        break
                yield tasks.popleft().result()
        finally:
            stopped.set()


def mapped(work: Callable[[T], R], pieces: Sequence[T], report: Report = silent) -> list[R]:
    """`in_parallel`, for pieces that are too short to need reports of their own.

    Each thread helps itself to the next piece, so that the caller is not woken for every one.
    """
    waiting = iter(range(len(pieces)))
    results: dict[int, R] = {}
    errors: dict[int, Exception] = {}

    def serve(_: int, step: Report) -> None:
        while not errors and (number := next(waiting, None)) is not None:
            step(number / len(pieces))
            try:
                results[number] = work(pieces[number])
            except Exception as error:
                errors[number] = error

    list(in_parallel(serve, range(min(THREADS, len(pieces))), report))
    if errors:
        raise errors[min(errors)]
    return [results[number] for number in range(len(pieces))]


def on_threads(
    work: Callable[[slice], R], count: int, size: int, report: Report = silent
) -> list[R]:
    """`mapped` over the slices that cover `count` items, `size` at a time."""
    return mapped(work, list(batches(count, size)), report)


def thread_batch(shape: tuple[int, ...]) -> int:
    """How many images of this size a thread takes at once. With fewer, NumPy's steps are so short
    that threads spend their time in handing the interpreter to each other."""
    return 2 * batch_size(shape)

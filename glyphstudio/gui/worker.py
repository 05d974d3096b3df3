"""Jobs on worker threads: run, report, cancel, join.

A job holds no QObject and calls no Qt. It leaves its progress in plain attributes, which a timer
on the window's thread reads.
"""

import gc
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog

from glyphstudio.errors import UserError
from glyphstudio.gui.imports import import_in_turn
from glyphstudio.progress import Cancelled, Preview, Report

_PREVIEW_SECONDS = 0.1
_TURN = 0.01
"""Seconds of delivering results, after which the rest wait for the window to paint."""
_YOUNG_OBJECTS = 20_000
"""So many take a few milliseconds to collect. An import can make ten times as many."""
_GIVING_WAY = 0.1
"""The most seconds for which jobs wait for the window."""
_window_is_free = threading.Event()
_window_is_free.set()


@contextmanager
def window_first() -> Iterator[None]:
    """Meanwhile, jobs wait at their next report. Most calls into Qt let go of the interpreter, so
    beside two busy jobs the window would take three times as long."""
    is_outermost = _window_is_free.is_set()
    _window_is_free.clear()
    try:
        yield
    finally:
        if is_outermost:
            _window_is_free.set()


class Job:
    def __init__(self, doing: str, work: Callable[[Report], Any], ended: Callable[["Job"], object]):
        self.doing = doing
        self.ended = ended
        self.fraction = 0.0
        self.preview: Any = None
        self.result: Any = None
        self.error: str | None = None
        self.cancelled = False
        self.is_export = False
        """Whether it writes files that the user asked for, so that closing must wait for it."""
        self.started = time.perf_counter()
        self._next_preview = self.started + _PREVIEW_SECONDS / 2
        self.thread = threading.Thread(target=self._run, args=[work], name=doing)

    def wait(self, report: Report) -> None:
        """Until it ends, passing its progress on."""
        while self.thread.is_alive():
            report(self.fraction)
            self.thread.join(_TURN)

    def _run(self, work: Callable[[Report], Any]) -> None:
        try:
            self._report(0)
            self.result = work(self._report)
        except Cancelled:
            pass
        except UserError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "Out of memory. Try a smaller size or set."
        except Exception as error:
            logging.getLogger(__name__).exception("%s failed", self.doing)
            self.error = f"{self.doing} failed through a fault in Glyph Studio: {error!r}"

    def _report(self, fraction: float, preview: Preview | None = None) -> None:
        if not _window_is_free.is_set() and not _window_is_free.wait(_GIVING_WAY):
            _window_is_free.set()  # it is waiting itself, as for an answer in a dialog
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction
        if preview and (now := time.perf_counter()) >= self._next_preview:
            self.preview = preview()
            cost = time.perf_counter() - now
            self._next_preview = now + max(_PREVIEW_SECONDS, 10 * cost)


class Worker(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        import_in_turn()
        self.jobs: list[Job] = []
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._deliver)
        # Collecting on a worker could destroy a QObject there, so only this thread collects.
        gc.disable()
        self._collections = self._modules = 0
        self._collector = QTimer(self, interval=500)
        self._collector.timeout.connect(self._collect)
        self._collector.start()
        # Each call from Qt into Python waits this long for a busy job to let go.
        sys.setswitchinterval(0.0005)

    def start(
        self, doing: str, work: Callable[[Report], Any], ended: Callable[[Job], object]
    ) -> Job:
        """Run `work`, then call `ended` on this thread, unless the job was cancelled."""
        job = Job(doing, work, ended)
        self.jobs.append(job)
        job.thread.start()
        self._poll.start()
        return job

    def later(self, then: Callable[[], object]) -> None:
        """Call `then` once the window has had a turn. Until then it counts as a job."""
        self.start("Preparing", lambda _: None, lambda _: then())

    def finish(self, job: Job) -> None:
        """Wait for a job, and deliver its result."""
        job.thread.join()
        self._hand_over(job)

    def join(self) -> None:
        for job in self.jobs:
            job.cancelled = True
        for job in self.jobs:
            job.thread.join()
        self.jobs.clear()
        self._poll.stop()
        self._collector.stop()
        gc.enable()

    def _deliver(self) -> None:
        if isinstance(QApplication.activeModalWidget(), QProgressDialog):  # see `wait_for`
            return
        with window_first():
            due = time.perf_counter() + _TURN
            for job in [job for job in self.jobs if not job.thread.is_alive()]:
                self._hand_over(job)
                if time.perf_counter() > due:
                    break
            else:
                if gc.get_count()[0] > _YOUNG_OBJECTS:
                    self._collect()
            if not self.jobs:
                self._poll.stop()
            self.progressed.emit()

    def _hand_over(self, job: Job) -> None:
        if job in self.jobs:
            self.jobs.remove(job)
            if not job.cancelled:
                job.ended(job)

    def _collect(self) -> None:
        self._collections += 1
        gc.collect(2 if self._collections % 60 == 0 else 0)
        if len(sys.modules) > self._modules:
            self._modules = len(sys.modules)
            gc.freeze()  # libraries stay for good, and walking them all would stall the window


class Latest:
    """A stream of jobs, of which only the newest matters."""

    def __init__(self, worker: Worker, doing: str, *, interim: bool = False) -> None:
        """A job that is overtaken is cancelled. With `interim` it ends and is delivered while
        the newest waits, so that a long drag shows something on the way."""
        self._worker, self._doing, self._interim = worker, doing, interim
        self._running: Job | None = None
        self._waiting: tuple[Callable[[Report], Any], Callable[[Job], None]] | None = None

    def ask(self, work: Callable[[Report], Any], ended: Callable[[Job], None]) -> None:
        if not self._interim:
            self.cancel()
        self._waiting = work, ended
        if self._running not in self._worker.jobs:
            self._start()

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.cancelled, self._running = True, None

    def _start(self) -> None:
        if self._waiting:
            (work, ended), self._waiting = self._waiting, None

            def deliver(job: Job) -> None:
                self._start()
                ended(job)

            self._running = self._worker.start(self._doing, work, deliver)

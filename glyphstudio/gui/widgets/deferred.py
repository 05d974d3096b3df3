"""A widget whose module is slow to import: it loads on a worker, so the window stays alive."""

import time
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from glyphstudio.gui.widgets.basics import append, column, label
from glyphstudio.gui.worker import Job, Worker

_TURN = 0.015
"""Seconds of creating Qt's types, after which the window has its turn."""
_uncreated = [(module, name) for module in (QtWidgets, QtGui, QtCore) for name in dir(module)]
"""PySide creates each type on first use, and lets other threads run half way through. If that use
is an import on a worker, the window can meet the unfinished type, and crash."""


class Deferred(QWidget):
    built = Signal()

    def __init__(self, worker: Worker, home: str, *arguments: Any) -> None:
        """`home` is "module:Class", which is made with `arguments` when this is first shown.
        A class that is slow to make can leave the rest to a generator `finish_building`."""
        super().__init__()
        self._worker, self._arguments = worker, arguments
        self._module, self._name = home.split(":")
        self._is_wanted = False
        self._steps = self._building()
        self.content: Any = None
        self._waiting = label("Preparing…", "muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(self._waiting, into=self)

    def showEvent(self, event: QShowEvent) -> None:
        if self.content is None and not self._is_wanted:
            self._is_wanted = True
            self._load()

    def build(self) -> Any:
        """The content, loaded now if need be."""
        while self._step():
            pass
        return self.content

    def _step(self) -> bool:
        """Build a little more, and give whether there is more to do."""
        return self.content is None and next(self._steps, False)

    def _building(self) -> Iterator[bool]:
        """The window has a turn at each `yield`, since each step goes through many widgets."""
        made = getattr(import_module(self._module), self._name)(*self._arguments)
        yield True
        if hasattr(made, "finish_building"):
            yield from (True for _ in made.finish_building())
        made.setParent(self)
        yield True
        self.content = made
        self._waiting.hide()
        append(self, made)
        made.show()
        self.built.emit()

    def _load(self) -> None:
        due, module = time.perf_counter() + _TURN, self._module
        while _uncreated and time.perf_counter() < due:
            getattr(*_uncreated.pop())
        if _uncreated:
            self._worker.later(self._load)
        else:
            self._worker.start("Preparing", lambda _: import_module(module), self._loaded)

    def _loaded(self, job: Job) -> None:
        if job.error:
            self._waiting.setText(job.error)
        else:
            self._go_on()

    def _go_on(self) -> None:
        if self._step():
            self._worker.later(self._go_on)

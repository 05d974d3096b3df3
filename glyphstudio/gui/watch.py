"""Keeping one stage's result in view: computed, previewed, and dimmed while it is out of date."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from glyphstudio.gui import theme
from glyphstudio.gui.session import Session
from glyphstudio.gui.worker import Job
from glyphstudio.project.recipe import AnyStage

_PATIENCE = 0.2
"""Seconds before work shows as such. Anything quicker would only flicker."""


def is_slow(job: Job) -> bool:
    return time.perf_counter() - job.started > _PATIENCE


class Watch:
    def __init__(
        self,
        session: Session,
        stage: AnyStage,
        show: Callable[[Any], None],
        preview: Callable[[Any], None] | None,
        dimmed: Iterable[QWidget],
    ) -> None:
        self.stage, self._session, self._show, self._preview = stage, session, show, preview
        self._veils = [_Veil(widget) for widget in dimmed]
        self._shown: Any = None

    def follow(self) -> None:
        """Start the stage if need be, and show its result if that is new."""
        self._session.follow(self.stage)
        result = self._session.result(self.stage)
        if result is not None and result is not self._shown:
            self._shown = result
            self._show(result)

    def show_progress(self) -> Job | None:
        """Show a preview, or else dim what is stale. It gives the job that is under way."""
        job, stale = self._session.job(self.stage), self._session.result(self.stage) is None
        if job:
            preview = job.preview
            is_ours = self._session.project.next_step(self.stage) is self.stage
            fits = self._preview is not None or isinstance(preview, self.stage.result)
            is_live = is_ours and fits and preview is not None
            if is_live and preview is not self._shown:
                self._shown = preview
                (self._preview or self._show)(preview)
            stale = not is_live and is_slow(job)
        for veil in self._veils:
            if stale == veil.isHidden():
                veil.setVisible(stale)
                veil.raise_()
        return job


class _Veil(QWidget):
    """Dims a picture that is out of date."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(10_000, 10_000)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.wash(theme.colours().window, 0.62))

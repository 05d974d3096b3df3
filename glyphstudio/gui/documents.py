"""New, open and save, the recent files, and asking before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from glyphstudio.files import StrPath
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.worker import Job
from glyphstudio.project.project import Project
from glyphstudio.project.storage import SUFFIX, holds_made_things, open_project, save_project

KINDS = f"Glyph Studio project (*{SUFFIX})"
_MOST_RECENT = 8


class Documents(QObject):
    failed = Signal(str)
    recent_changed = Signal()

    def __init__(self, window: QWidget, session: Session, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._session, self._settings = window, session, settings
        self.path: Path | None = None
        self.saving: Job | None = None

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Untitled"

    @property
    def recent(self) -> list[str]:
        return [line for line in str(self._settings.value("recent", "")).split("\n") if line]

    def forget(self, path: str) -> None:
        self._set_recent([other for other in self.recent if other != path])

    def new(self) -> None:
        self.when_safe(lambda: self.adopt(Project(), None))

    def open(self, path: StrPath | None = None) -> None:
        chosen = Path(path).resolve() if path else dialogs.ask_open(self._window, "Open", KINDS)
        if chosen is not None:
            self.load(chosen, lambda project: self.adopt(project, chosen))

    def load(self, path: Path, use: Callable[[Project], object]) -> None:
        """Read a project and, if that works and nothing would be lost, use it."""

        def loaded(job: Job) -> None:
            if job.error:
                self.failed.emit(job.error)
            else:
                self.when_safe(lambda: use(job.result))

        self._session.worker.start("Opening", partial(open_project, path), loaded)

    def save(self, *, rename: bool = False, then: Callable[[], object] = lambda: None) -> None:
        path = None if rename else self.path
        path = path or dialogs.ask_save(self._window, "Save", self.name + SUFFIX, KINDS)
        if path is None:
            return

        def looked(job: Job) -> None:
            choices = QMessageBox.StandardButton
            question = (
                f"{path.name} holds slides or corrections, which cannot be made again. Replace it?"
            )
            if not job.result or choices.Yes == QMessageBox.warning(
                self._window, "Save", question, choices.Yes | choices.Cancel, choices.Cancel
            ):
                self._save_to(path, then)

        if path != self.path and path.exists():
            self._session.worker.start("Looking", lambda _: holds_made_things(path), looked)
        else:
            self._save_to(path, then)

    def _save_to(self, path: Path, then: Callable[[], object]) -> None:
        if self.saving:
            self._session.worker.finish(self.saving)  # an older state must not land last
        project = self._session.project
        snapshot, state = project.snapshot(), self._session.state
        snapshot.secrets_left_out = False

        def saved(job: Job) -> None:
            self.saving = None
            if job.error:
                self.failed.emit(job.error)
            elif self._session.project is project:
                self._remember(path)
                self._session.mark_saved(state)
                then()

        self.saving = self._session.worker.start(
            "Saving", partial(save_project, snapshot, path), saved
        )

    def when_safe(self, proceed: Callable[[], object]) -> None:
        """Go on once nothing would be lost: at once, after a save, or with the user's consent."""
        if self.saving:
            self._session.worker.finish(self.saving)
        if not self._session.modified:
            proceed()
            return
        choices = QMessageBox.StandardButton
        answer = QMessageBox.warning(
            self._window,
            "Unsaved work",
            "Save the changes to this project?",
            choices.Save | choices.Discard | choices.Cancel,
            choices.Save,
        )
        if answer == choices.Save:
            self.save(then=proceed)
        elif answer == choices.Discard:
            proceed()

    def adopt(self, project: Project, path: Path | None, *, saved: bool = True) -> None:
        self._remember(path)
        self._session.open(project, saved=saved)

    def _remember(self, path: Path | None) -> None:
        self.path = path
        if path:
            self._set_recent(list(dict.fromkeys([str(path), *self.recent]))[:_MOST_RECENT])

    def _set_recent(self, paths: list[str]) -> None:
        self._settings.setValue("recent", "\n".join(paths))
        self.recent_changed.emit()

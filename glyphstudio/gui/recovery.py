"""Unsaved work, kept aside as it changes and offered back after a crash. It holds no secrets."""

import secrets
import time
from functools import partial
from pathlib import Path

from platformdirs import user_state_path
from PySide6.QtCore import QLockFile, QObject, QTimer

from glyphstudio.gui.documents import Documents
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Notice
from glyphstudio.gui.worker import Job
from glyphstudio.project.project import Project
from glyphstudio.project.storage import SUFFIX, save_project

PAUSE_MS = 3000
_LEFT_OUT = (
    "Your work is restored, but secrets are never kept for a crash: any secret message, its slides "
    "and any hash key were left out. Slides that you saved are still in their own project."
)


class Recovery(QObject):
    """Each window has a copy of its own, and a lock on it. One with no live lock was orphaned."""

    def __init__(self, session: Session, documents: Documents, offer: Notice) -> None:
        super().__init__(session)
        self._session, self._documents, self._offer = session, documents, offer
        self.path = user_state_path("glyphstudio") / "unsaved" / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = _lock_on(self.path)
        self._kept: object = None
        self._job: Job | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.keep)
        session.changed.connect(self._changed)
        offer.dismiss.clicked.connect(self._decline)
        self._orphan: Path | None = None
        self._offer_newest()

    def keep(self) -> None:
        session = self._session
        if self._job in session.worker.jobs:
            self._pause.start()
        elif not session.modified:
            self._kept = None
            self._remove()
        elif session.state != self._kept:
            self._kept, snapshot = session.state, session.project.without_secrets()
            try:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError:  # with a read-only home, there is nowhere to keep anything
                return
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            self._job = session.worker.start(
                "Keeping a copy", partial(save_project, snapshot, self.path), lambda job: None
            )

    def end(self) -> None:
        """After a clean exit there is nothing to recover."""
        self._pause.stop()
        self._remove()
        self._lock.unlock()

    def _remove(self) -> None:
        if self._lock.isLocked():
            self.path.unlink(missing_ok=True)

    def _changed(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def _offer_newest(self) -> None:
        copies = sorted(self.path.parent.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
        self._orphan = next((path for path in copies if _lock_on(path).tryLock(0)), None)
        if self._orphan:
            when = time.strftime("%d %B, %H:%M", time.localtime(self._orphan.stat().st_mtime))
            self._offer.dismiss.setText("Discard")
            self._offer.tell(
                f"Glyph Studio closed unexpectedly. Its unsaved work of {when} was kept.",
                remedy=("Restore", self._restore),
                dismiss=True,
            )

    def _decline(self) -> None:
        if self._orphan:
            self._orphan.unlink(missing_ok=True)
        self._offer_newest()

    def _restore(self) -> None:
        orphan = self._orphan
        assert orphan is not None

        def adopt(project: Project) -> None:
            self._documents.adopt(project, None, saved=False)
            if self._lock.isLocked() or self._lock.tryLock(0):
                orphan.replace(self.path)
            self._orphan = None
            self._offer.dismiss.setText("Dismiss")
            self._offer.tell(_LEFT_OUT if project.secrets_left_out else None, dismiss=True)

        self._documents.load(orphan, adopt)


def _lock_on(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone, however old
    return lock

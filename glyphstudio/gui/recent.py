"""The start page's recent projects. It shows names and folders, and never looks inside a file."""

import os.path
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from glyphstudio.gui.documents import Documents
from glyphstudio.gui.widgets.basics import Card, button, label, literal, row, tooltip
from glyphstudio.gui.worker import Job, Latest, Worker

_NONE_YET = "Projects that you save will be listed here. You can also drop one on the window."
_MISSING = "Not found. Was it moved, or is its drive unplugged?"
_NAME_WIDTH = 220


class RecentProjects(Card):
    def __init__(self, documents: Documents, worker: Worker) -> None:
        self._list = QWidget()
        opening = button("Open a project…", documents.open, role="link")
        super().__init__("Recent projects", self._list, opening)
        self._documents, self._looking = documents, Latest(worker, "Looking for projects")
        self._missing: set[str] = set()
        self._shown: object = None
        self._grid = QGridLayout(self._list)
        self._grid.setContentsMargins(0, 0, 0, 2)
        self._grid.setHorizontalSpacing(24)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        documents.recent_changed.connect(self._refresh)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._refresh()
        return super().event(event)

    def _refresh(self) -> None:
        """The files are looked for on the worker, because a network drive can take long."""
        if self.isVisible():
            self._fill()
            if paths := self._documents.recent:
                self._looking.ask(
                    lambda _: {*paths} - {*filter(os.path.isfile, paths)}, self._looked
                )

    def _looked(self, job: Job) -> None:
        self._missing = job.result or set()
        self._fill()

    def _fill(self) -> None:
        paths = self._documents.recent
        if (paths, self._missing) == self._shown:  # a click or the focus may be on an entry
            return
        self._shown = paths, self._missing
        for old in self._list.findChildren(
            QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
        ):
            old.hide()
            old.deleteLater()
        for number, path in enumerate(paths):
            self._grid.addWidget(entry := self._entry(path), *divmod(number, 2))
            entry.show()  # at once, so that the list never blinks
        if not paths:
            self._grid.addWidget(hint := label(_NONE_YET, "muted"), 0, 0, 1, 2)
            hint.show()

    def _entry(self, path: str) -> QWidget:
        documents, file = self._documents, Path(path)
        name = self.fontMetrics().elidedText(file.stem, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH)
        opening = button(literal(name), partial(documents.open, path), role="link")
        if path in self._missing:
            opening.setEnabled(False)
            remove = button(
                "Remove", partial(documents.forget, path), "Take it off this list.", "link"
            )
            entry = row(opening, label(_MISSING, "muted"), remove, None, gap=4)
        else:
            entry = row(opening, (label(str(file.parent), "muted"), 1), gap=4)
        entry.setToolTip(tooltip(path))
        return entry

"""A panel's narrow column: its settings, with more folded away, then progress and buttons."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QScrollArea, QSizePolicy, QWidget

from glyphstudio.gui.widgets.basics import SETTINGS_GAP, append, button, column, label, row
from glyphstudio.gui.worker import Job

_WIDTH = 292


class SettingsColumn(QFrame):
    def __init__(self, stop: Callable[[], object]) -> None:
        super().__init__()
        self._basic, self._advanced, self._buttons = (column(gap=SETTINGS_GAP) for _ in range(3))
        self._fold = button("Advanced…", self._toggle_advanced, "More settings.", "link")
        self._advanced.hide()
        self._fold.hide()
        self._figures = column()
        self._figures.hide()
        settings = column(self._basic, row(self._fold, None), self._advanced, None, self._figures)
        settings.setProperty("role", "plain")
        settings.setContentsMargins(12, 12, 12, 0)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(settings)

        self._doing = label(role="muted")
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.stop_button = button("Stop", stop, "Stop the work in progress (Esc).")
        self._progress = row((column(self._doing, self._bar), 1), self.stop_button)
        self._progress.hide()
        foot = column(self._progress, self._buttons, margins=(12, 0, 12, 12))

        self.setProperty("role", "card")
        self.setFixedWidth(_WIDTH)
        column((scroller, 1), foot, into=self, gap=6)

    def add(self, widget: QWidget, *, advanced: bool = False) -> None:
        append(self._advanced if advanced else self._basic, widget)
        if advanced:
            self._fold.show()

    def add_figure(self, widget: QWidget) -> None:
        append(self._figures, widget)
        self._figures.show()

    def add_buttons(self, *buttons: QPushButton) -> None:
        for each in buttons:  # as tall as a primary button beside it
            each.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        append(self._buttons, row(*buttons))

    def show_job(self, job: Job | None) -> None:
        self._progress.setVisible(job is not None)
        if job:
            self._doing.setText(f"{job.doing}…" if job.fraction else "Preparing…")
            self._bar.setUpdatesEnabled(False)  # or it would paint the whole window at once
            self._bar.setValue(round(1000 * job.fraction))
            self._bar.setUpdatesEnabled(True)

    def _toggle_advanced(self) -> None:
        self._advanced.setVisible(self._advanced.isHidden())
        self._fold.setText("Advanced…" if self._advanced.isHidden() else "Hide advanced")

"""Work that only the window's thread can do, such as painting a widget for export."""

import time
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QWidget

from glyphstudio.errors import UserError
from glyphstudio.progress import Cancelled, Preview, Report

_TURN = 0.02
"""Seconds of work, after which the window has its turn."""


def wait_for(parent: QWidget, doing: str, work: Callable[[Report], object]) -> None:
    """Each `report` keeps the window alive, behind a bar with Stop. `Worker` delivers nothing
    meanwhile, so no picture changes half way."""
    dialog = QProgressDialog(f"{doing}…", "Stop", 0, 1000, parent)
    dialog.setWindowTitle("Glyph Studio")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setAutoReset(False)
    due = time.perf_counter() + _TURN

    def report(fraction: float, preview: Preview | None = None) -> None:
        nonlocal due
        if time.perf_counter() >= due:
            dialog.show()
            dialog.setValue(round(1000 * fraction))
            QApplication.processEvents()
            if dialog.wasCanceled():
                raise Cancelled
            due = time.perf_counter() + _TURN

    try:
        with suppress(Cancelled):
            work(report)
    except UserError as error:
        box = QMessageBox(QMessageBox.Icon.Warning, doing, str(error), parent=parent)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.open()
    finally:
        dialog.hide()
        dialog.deleteLater()

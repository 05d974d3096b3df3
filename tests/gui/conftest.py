import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from glyphstudio.gui.window import Window


@pytest.fixture
def window(qtbot):
    window = Window()
    window.show()
    qtbot.waitExposed(window)
    yield window
    window.session.mark_saved(window.session.state)
    assert window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def settle(qtbot, window):
    """Wait until the window has nothing left to compute."""

    def wait():
        qtbot.wait(1)
        while window.session.worker.jobs:
            qtbot.waitUntil(lambda: not window.session.worker.jobs, timeout=180_000)
            qtbot.wait(1)

    return wait


@pytest.fixture
def atoms_panel(window, settle):
    panel = window.panel("atoms")
    settle()
    return panel


@pytest.fixture
def message_panel(window, settle):
    panel = window.panel("message")
    settle()
    return panel

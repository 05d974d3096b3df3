"""Crashes, and long runs of careless use."""

import os
import random
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from glyphstudio.gui.panels import RAIL
from glyphstudio.gui.widgets.editors import Choice, Number, Slider, Switch
from glyphstudio.gui.window import Window
from glyphstudio.project.stages.dictionary import DICTIONARY

CRASH = """
import os
from PySide6.QtWidgets import QApplication
from glyphstudio.gui.window import Window
from glyphstudio.project.stages.dictionary import DICTIONARY
app, window = QApplication([]), Window()
window.session.edit(DICTIONARY, rank=5, method="paper")
window.session.project.compute(DICTIONARY)
window.recovery.keep()
window.session.worker.jobs[-1].thread.join()
os._exit(1)
"""


@pytest.fixture
def crashed():
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", CRASH], env=environment).returncode == 1


def test_unsaved_work_is_offered_back_after_a_crash(crashed, window, settle):
    assert "closed unexpectedly" in window.offer.message.text()
    window.offer.remedy.click()
    settle()
    assert len(window.session.result(DICTIONARY).atoms) == 5
    assert window.isWindowModified()


def test_a_running_window_s_work_is_not_offered_and_a_clean_exit_leaves_none(window, settle):
    window.session.edit(DICTIONARY, rank=5)
    window.recovery.keep()
    settle()
    other = Window()
    assert other.offer.isHidden()
    other.close()
    assert window.recovery.path.exists()
    window.session.mark_saved(window.session.state)
    window.close()
    assert not list(window.recovery.path.parent.iterdir())


def nudge(editor, choices):
    match editor:
        case Choice():
            editor.setCurrentIndex(choices.randrange(editor.count()))
            editor.edited.emit()
        case Number():
            editor.stepBy(choices.choice([-1, 1, 3]))
        case Slider():
            editor.bar.setValue(choices.randint(0, editor.bar.maximum()))
        case Switch():
            editor.click()


def careless_step(window, choices):
    panel, session = window.current, window.session
    action = choices.choice(["edit", "edit", "edit", "start", "stop", "undo", "redo", "switch"])
    if action == "switch" or panel is None:
        window.panel(choices.choice([tab.name for feature in RAIL for tab in feature.tabs]))
    elif action == "edit" and panel.forms:
        nudge(choices.choice(list(choices.choice(panel.forms).editors.values())), choices)
    elif action == "start" and panel._watches:
        session.start(choices.choice(panel._watches).stage)
    elif action == "stop":
        panel.stop()
    elif action in ("undo", "redo"):
        getattr(session, action)()


@pytest.mark.parametrize("batch", range(4))
def test_200_random_runs_never_crash_hang_or_leak(qtbot, monkeypatch, batch):
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Discard)
    threads = {thread for thread in threading.enumerate() if not thread.daemon}
    for seed in range(50 * batch, 50 * batch + 50):
        choices, window = random.Random(seed), Window()
        window.show()
        for _ in range(8):
            careless_step(window, choices)
            qtbot.wait(choices.choice([0, 1, 1, 30]))
        assert window.close(), seed
        assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads, seed
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

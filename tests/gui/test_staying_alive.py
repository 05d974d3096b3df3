"""Slow pictures and long exports leave the window free to answer."""

import threading
import time
from importlib import import_module

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QInputDialog, QPushButton

from glyphstudio.errors import UserError
from glyphstudio.gui import imports
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.deferred import Deferred
from glyphstudio.gui.widgets.figure import ask_and_export
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.stages.shares import SHARES

INK = np.ones((8, 8), bool)


@pytest.fixture
def slow_grid(qtbot):
    """Its `asked` lists the cells whose pictures it has asked for."""

    def picture(index):
        grid.asked.append(index)
        time.sleep(0.01)
        return INK

    grid = Grid()
    qtbot.addWidget(grid)
    grid.asked = []
    grid.resize(400, 300)
    grid.show_items(12, picture)
    return grid


def test_slow_pictures_fill_in_over_several_frames_and_are_drawn_once(qtbot, slow_grid):
    slow_grid.grab()
    assert 0 < len(slow_grid.asked) < 12
    slow_grid.show()
    qtbot.waitUntil(lambda: len({*slow_grid.asked}) == 12)
    slow_grid.asked.clear()
    shown = slow_grid.grab().toImage()
    assert not slow_grid.asked
    assert shown.pixelColor(slow_grid.cell(11).center().toPoint()).lightness() < 60
    slow_grid.redraw()
    qtbot.waitUntil(lambda: len({*slow_grid.asked}) == 12)


@pytest.mark.parametrize("is_stopped", [False, True])
def test_an_export_can_be_stopped_and_no_result_arrives_during_it(
    window, settle, slow_grid, tmp_path, monkeypatch, is_stopped
):
    def meanwhile():
        if is_stopped:
            QApplication.activeModalWidget().findChild(QPushButton).click()

    monkeypatch.setattr(dialogs, "_ask", lambda *_: [tmp_path / "grid.png"])
    monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (40, True))
    arrived = []
    window.session.worker.later(lambda: arrived.append(True))
    QTimer.singleShot(0, meanwhile)
    ask_and_export(slow_grid)
    assert is_stopped or not arrived
    assert [path.name for path in tmp_path.iterdir()] == ["grid.png"] * (not is_stopped)
    settle()
    assert arrived


def test_two_jobs_can_enter_a_package_by_different_doors(window, settle, tmp_path, monkeypatch):
    (package := tmp_path / "two_doors").mkdir()
    (package / "__init__.py").write_text(
        "import time\ntime.sleep(0.2)\nfrom two_doors.back import KEY\n"
    )
    (package / "back.py").write_text("import two_doors\nKEY = 1\n")
    (tmp_path / "late_visitor.py").write_text(
        "import time\ntime.sleep(0.1)\nfrom two_doors.back import KEY\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    jobs = [
        window.session.worker.start("Importing", lambda _, n=n: import_module(n).KEY, id)
        for n in ("two_doors", "late_visitor")
    ]
    settle()
    assert [job.result for job in jobs] == [1, 1]


@pytest.mark.parametrize("ending", ["written", "failed", "stopped"])
def test_closing_waits_for_an_export(window, atoms_panel, settle, tmp_path, ending):
    may_end = threading.Event()

    def write(path, report):
        while not may_end.wait(0.005):
            report(0.5)
        if ending == "failed":
            raise UserError("The disk is full.")
        path.touch()

    def meanwhile():
        if bar := QApplication.activeModalWidget():
            bar.findChild(QPushButton).click() if ending == "stopped" else may_end.set()

    window.session.mark_saved(window.session.state)
    atoms_panel.write(write, tmp_path / "atoms.npz")
    timer = QTimer(interval=5, timeout=meanwhile)
    timer.start()
    assert window.close() == (ending == "written")
    timer.stop()
    settle()
    assert (tmp_path / "atoms.npz").exists() == (ending == "written")
    assert window.notice.isVisible() == (ending == "failed")


def test_a_file_dropped_on_a_panel_that_is_still_being_built_goes_to_it(window, settle, tmp_path):
    Image.fromarray(np.eye(32, dtype=bool)).save(tmp_path / "secret.png")
    window.show_panel("message")
    assert window.current is None
    window.take_files([tmp_path / "secret.png"])
    settle()
    assert window.showing == "message"
    assert window.session[SHARES].image


def test_a_panel_can_wait_in_a_dialog_as_soon_as_it_is_built(window, qtbot):
    """The turn that was to go on building it arrives meanwhile, and finds nothing to do."""
    holder = Deferred(window.session.worker, "PySide6.QtWidgets:QWidget")
    qtbot.addWidget(holder)
    holder.built.connect(lambda: qtbot.waitUntil(lambda: not window.session.worker.jobs))
    holder.show()
    assert holder.build() is holder.content is not None


def test_the_window_opens_on_a_python_that_imports_in_another_way(monkeypatch):
    monkeypatch.setattr(imports, "import_module", lambda name: object())
    imports.import_in_turn.__wrapped__()

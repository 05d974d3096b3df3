"""Slow pictures and long exports leave the window free to answer."""

import time

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QInputDialog, QPushButton

from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.figure import ask_and_export
from glyphstudio.gui.widgets.grid import Grid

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

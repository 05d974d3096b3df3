"""A collector's whole journey, by mouse and keyboard."""

import csv

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

import glyphstudio
from benchmarks._sheets import Capture, print_form, write
from glyphstudio.commands._recipe import glyph_params
from glyphstudio.gui.widgets import dialogs
from glyphstudio.project.stages.recognition import RECOGNISER
from tests.gui.test_map_panel import LEFT, lasso

LETTERS = "AEKOTZ"


def test_from_scans_by_way_of_a_map_to_predictions(window, settle, qtbot, tmp_path, monkeypatch):
    def press(text, answer=None):
        monkeypatch.setattr(dialogs, "_ask", lambda *_: [answer])
        (found,) = (b for b in window.current.findChildren(QPushButton) if b.text() == text)
        qtbot.mouseClick(found, LEFT)
        settle()
        return window.current

    blank = print_form(glyphstudio.form(text=LETTERS, repeats=2), dpi=100)
    hands = glyphstudio.render(text=LETTERS, synthetic_writers=8).images.reshape(4, 2, 6, 40, 40)
    sheets = hands.swapaxes(1, 2).reshape(4, 12, 40, 40).copy()
    sheets[1, 0] = glyphstudio.render(text="O", size=40).images[0]  # in a box for A
    for writer, folder in enumerate(["scans", "scans", "scans", "new"]):
        (tmp_path / folder).mkdir(exist_ok=True)
        page = write(*blank, sheets[writer], seed=writer)
        Capture(angle=90 * writer + 2)(page).save(tmp_path / folder / f"{writer}.jpg")
    window.session.edit(RECOGNISER, copies=1)

    window.panel("handwriting")
    assert "36 glyphs by 3 writers" in press("Open a folder…", tmp_path / "scans").sentence.text()
    explore = press("Map all")
    lasso(qtbot, explore.view, np.flatnonzero(np.array(explore.glyphs.labels) == "O"))
    review = press("Correct…")
    place = review.grid.cell(review.rows.tolist().index(12)).center().toPoint()
    qtbot.mouseClick(review.grid.viewport(), LEFT, Qt.KeyboardModifier.NoModifier, place)
    review.label.selectAll()
    qtbot.keyClicks(review.label, "O\r")
    assert glyph_params(window.session.project).relabel == {12: "O"}

    assert "36 samples of 6 labels" in press("Train on all").sentence.text()
    press("Read a folder…", tmp_path / "new")
    press("Save these labels…", tmp_path / "labels.csv")
    rows = csv.DictReader((tmp_path / "labels.csv").read_text("utf-8-sig").splitlines())
    assert "".join(row["label"] for row in rows) == "AAEEKKOOTTZZ"

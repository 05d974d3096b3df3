import shlex
import shutil

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

import glyphstudio
from benchmarks._sheets import SCANNER, draw_form, print_form, write
from glyphstudio.commands._call import as_command
from glyphstudio.commands._recipe import glyph_params
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.handwriting import BLANK_FORM, REVIEW
from glyphstudio.project.stages.maps import MAP_GLYPHS
from glyphstudio.project.storage import open_project, save_project

LETTERS = "ABEFGJKLPQRT"


@pytest.fixture
def scans(tmp_path):
    """Two writers, of whom the first left the last box empty."""
    letters, folder = glyphstudio.render(text=LETTERS), tmp_path / "scans"
    blank = print_form(glyphstudio.form(letters), dpi=110)
    folder.mkdir()
    for writer in range(2):
        page = write(*blank, letters.images[: 11 + writer], seed=writer)
        SCANNER(page).save(folder / f"{writer}.jpg")
    return folder


def click(qtbot, grid, cell, modifier=Qt.KeyboardModifier.NoModifier):
    place = grid.cell(cell).center().toPoint()
    qtbot.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, modifier, place)


def test_from_a_folder_of_scans_to_a_corrected_set(window, settle, qtbot, scans, command, tmp_path):
    session = window.session
    window.take_files([scans])
    settle()
    assert window.showing == "handwriting"
    panel = window.panel("handwriting")
    settle()
    assert "24 glyphs by 2 writers: 1 empty" in panel.sentence.text()
    assert panel.grid.badge(11) == "empty"
    panel.tidy_button.click()

    # The 12th glyph on the map is the source's 13th, now that one is excluded.
    session.edit(MAP_GLYPHS, data="glyphs")
    explore = window.panel("map")
    settle()
    explore.select(np.isin(np.arange(23), [2, 11, 14, 20]))
    explore.use_button.click()
    window.panel("handwriting")
    assert panel.rows.tolist() == [2, 12, 15, 21]
    click(qtbot, panel.grid, 0)
    panel.label.selectAll()
    qtbot.keyClicks(panel.label, "Z\r")
    click(qtbot, panel.grid, 1)
    click(qtbot, panel.grid, 3, Qt.KeyboardModifier.ShiftModifier)
    click(qtbot, panel.grid, 2, Qt.KeyboardModifier.ControlModifier)
    panel.exclude_button.click()
    assert glyph_params(window.session.project).exclude == (11, 12, 21)
    panel.undo_button.click()
    assert (
        glyph_params(window.session.project).exclude,
        glyph_params(window.session.project).relabel,
    ) == ((11,), {2: "Z"})
    session.redo()
    panel.show_all.click()

    expected = list("ABZFGJKLPQR" + "BEFGJKLPRT")
    command(*shlex.split(as_command(panel.calls()))[1:])
    command(*shlex.split(as_command(window.panel("glyphs").calls()))[1:])
    shutil.rmtree(scans)  # nothing is read again
    settle()
    glyphs = session.result(GLYPHS)
    assert list(glyphs.labels) == expected
    for name in ("scans.npz", "glyphs.npz"):
        assert list(np.load(name)["labels"]) == expected
        assert np.array_equal(np.load(name)["images"], glyphs.images)

    save_project(session.project, tmp_path / "saved.gstudio")
    command("run", "saved.gstudio", "--out", "results")
    assert list(np.load("results/glyphs/glyphs.npz")["labels"]) == expected
    project = open_project(tmp_path / "saved.gstudio")
    assert list(project.result(GLYPHS).labels) == expected
    project.recipe = project.recipe.set(GLYPHS, project.recipe[GLYPHS].whole())
    assert len(project.compute(GLYPHS)) == 24
    assert project.compute(REVIEW).empty.sum() == 1


def test_more_scans_keep_the_corrections(window, settle, scans):
    panel = window.panel("handwriting")
    window.take_files([scans / "1.jpg"])
    settle()
    panel.grid.pick(3)
    panel.exclude()
    window.take_files([scans / "0.jpg"])
    settle()
    assert panel.review.glyphs.writers[::12] == ("1.jpg", "0.jpg")
    assert glyph_params(window.session.project).exclude == (3,)
    panel.view.show_value("flagged")
    panel.view.edited.emit()
    assert panel.rows.tolist() == [23]


def test_another_form_asks_for_its_rows_and_columns(window, settle, tmp_path, command):
    write(*draw_form(3, 4), glyphstudio.render(text=LETTERS).images).save(tmp_path / "table.png")
    panel = window.panel("handwriting")
    window.take_files([tmp_path / "table.png"])
    settle()
    assert "“Rows” and “Columns”: it seems to have 3 rows of 4" in panel.status.message.text()
    editors = panel.sheets[0].editors
    editors["rows"].setValue(3)
    editors["columns"].setValue(4)
    editors["text"].setText(LETTERS)
    editors["text"].edited.emit()
    settle()
    panel.export(tmp_path / "set.npz")
    settle()
    command(*shlex.split(as_command(window.panel("glyphs").calls()))[1:])
    assert (
        "".join(np.load("set.npz")["labels"]) == "".join(np.load("glyphs.npz")["labels"]) == LETTERS
    )


def test_a_folder_of_glyphs_is_reviewed_as_it_is(window, settle, tmp_path):
    glyphstudio.render(text="abc", out=tmp_path / "glyphs")
    panel = window.panel("handwriting")
    window.take_files([tmp_path / "glyphs"])
    settle()
    panel.grid.select([1, 2])
    panel.exclude()
    assert panel.exclude_button.text() == "Restore"
    window.panel("glyphs").take_files(sorted((tmp_path / "glyphs").iterdir())[:2])
    settle()
    assert window.session.result(GLYPHS).labels == ("a",)


def test_glyphs_as_large_as_a_page_are_not_taken_for_forms(window, settle, tmp_path):
    glyphstudio.render(text="田国a", size=300, out=tmp_path / "glyphs")
    panel = window.panel("handwriting")
    window.take_files([tmp_path / "glyphs"])
    settle()
    assert panel.review.glyphs.labels == ("田", "国", "a")
    assert "not forms" in panel.notice.message.text()


def test_the_exported_form_reads_back(window, settle, tmp_path):
    buttons = window.panel("handwriting").findChildren(QPushButton)
    next(button for button in buttons if button.text() == "Blank form…").click()
    settle()
    panel = window.current.step
    window.session.edit(BLANK_FORM, repeats=4)
    settle()
    panel.next.click()
    panel.export(tmp_path / "form.pdf")
    settle()
    assert len(panel.spread.pages) == 1
    assert not panel.next.isEnabled()
    labels = glyphstudio.scan(tmp_path / "form.pdf").labels
    assert labels[::4] == window.session.result(GLYPHS).labels

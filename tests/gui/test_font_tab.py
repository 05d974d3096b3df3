"""From a list to a font, through the window."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

import glyphstudio
from benchmarks._sheets import SCANNER
from benchmarks._writer import photograph
from glyphstudio.gui.widgets import dialogs
from glyphstudio.project.migrations import MIGRATIONS
from glyphstudio.project.stages.font import FONT, WANTED
from glyphstudio.project.stages.font_form import NEXT_FORM, SAMPLE, TO_WRITE
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.storage import PROJECT_FILE, holds_made_things, open_project, save_project

WRITTEN, MADE = "枝技伎吧把好仔咕姑", "妓杷估"


@pytest.fixture
def tab(window, tmp_path):
    (tmp_path / "wanted.txt").write_text(f"{WRITTEN}{MADE}鼠", encoding="utf-8")
    window.session.edit(WANTED, complete=tmp_path / "wanted.txt")
    return window.panel("font")


@pytest.fixture
def trying(window, settle, tab, tmp_path):
    np.savez(tmp_path / "set.npz", **glyphstudio.render(text=WRITTEN, size=64).arrays())
    window.session.edit(GLYPHS, source=tmp_path / "set.npz")
    tab.show_step("trying")
    settle()
    return tab.trying


def press(widget, text):
    next(each for each in widget.findChildren(QPushButton) if each.text() == text).click()


def test_pages_come_a_few_at_a_time_and_failed_boxes_come_back(window, settle, tab, tmp_path):
    session = window.session
    tab.show_step("printing")
    settle()
    form = session.result(NEXT_FORM)
    assert {*"，。枝鼠"} <= {*form.prompts.labels}
    glyphs = dict(zip(form.prompts.labels, form.prompts.images, strict=True))
    slips = {"枝": "empty", "好": "cross"}
    window.take_files([photograph(form, 0, glyphs, tmp_path / "1.jpg", slips, SCANNER)])
    settle()
    assert tab.step is tab.scanning
    assert "2 to write again" in tab.scanning.sentence.text()
    tab.show_step("printing")
    settle()
    form = session.result(NEXT_FORM)
    assert {*form.prompts.labels} == {*"枝好"}
    window.take_files([photograph(form, 0, glyphs, tmp_path / "2.jpg", capture=SCANNER)])
    settle()
    assert tab.scanning.grid.count == len(glyphs)


def test_text_shows_in_the_font_and_what_it_lacks_goes_on_the_form(qtbot, window, settle, trying):
    window.session.edit(SAMPLE, text="妓好鼠")
    places = trying.proof.places()
    assert [bool(glyph) for _, glyph, _ in places] == [True, True, False]
    doubts = [trying.hand.made[character].doubt for character in trying.listed]
    assert {*trying.listed} == {*MADE}
    assert doubts == sorted(doubts, reverse=True)
    qtbot.mouseClick(trying.proof, Qt.MouseButton.LeftButton, pos=places[2][2].center().toPoint())
    trying.inspector.write_it.click()
    assert window.session.project.compute(TO_WRITE).characters[0] == "鼠"
    window.session.undo()
    assert not window.session[TO_WRITE].asked


def test_edits_are_undone_saved_and_written(qtbot, window, settle, trying, tmp_path, monkeypatch):
    session, inspector = window.session, trying.inspector
    trying.inspect("妓")
    before, pieces = trying.hand, inspector.pieces
    grip = pieces.boxes()[1].center().toPoint()
    qtbot.mousePress(pieces, Qt.MouseButton.LeftButton, pos=grip)
    qtbot.mouseRelease(pieces, Qt.MouseButton.LeftButton, pos=grip + QPoint(0, 12))
    settle()
    old, new = (font.made["妓"].pieces[1] for font in (before, trying.hand))
    assert new.box[1] - old.box[1] == pytest.approx(12 / pieces.cell.width() * 64, abs=0.3)
    assert trying.hand.truetype != before.truetype
    inspector.donors.pick(1)
    settle()
    assert trying.hand.made["妓"].pieces[1].donor not in (old.donor, "")
    session.undo()
    assert trying.hand.made["妓"].pieces[1].donor == old.donor
    session.redo()

    trying.add("⿰口子")
    session.edit(FONT, name="Mine")
    settle()
    monkeypatch.setattr(dialogs, "ask_save", lambda *_: tmp_path / "mine.ttf")
    press(trying, "Save the font…")
    settle()
    assert 0xE000 in TTFont(tmp_path / "mine.ttf").getBestCmap()
    save_project(session.project, tmp_path / "work.gstudio")
    assert holds_made_things(tmp_path / "work.gstudio")
    glyphstudio.run(tmp_path / "work.gstudio", out=tmp_path / "run")
    assert next((tmp_path / "run").rglob("hand.ttf")).read_bytes() == trying.hand.truetype


def test_a_project_saved_on_the_blank_form_opens_on_it(window, settle, tmp_path, monkeypatch):
    def on_the_old_tab(content):
        return MIGRATIONS[0](content | {"panel": "blank-form"})

    format = replace(PROJECT_FILE, migrations=(on_the_old_tab, *MIGRATIONS[1:]))
    monkeypatch.setattr("glyphstudio.project.storage.PROJECT_FILE", format)
    window.session.open(open_project(Path(__file__).parents[1] / "samples/project-1.gstudio"))
    settle()
    assert {*window.current.step.form.prompts.labels} == {*window.session.result(GLYPHS).labels}


def test_the_list_is_the_commands_and_follows_a_texts_frequencies(window, settle, tab, tmp_path):
    (text := tmp_path / "prose.txt").write_text("林沐木あ" + "鳥" * 7, encoding="utf-8")
    window.session.edit(WANTED, complete=text)
    window.session.edit(TO_WRITE, count=1)
    settle()
    listed = window.session.result(TO_WRITE).characters
    assert listed == glyphstudio.choose(text, count=1, prose=True).characters
    assert listed[-1] == "鳥" and {*"。あア"} < {*listed}


def test_a_new_font_can_be_started_beside_glyphs_without_labels(window, settle, tab, tmp_path):
    np.savez(tmp_path / "bare.npz", images=np.eye(16, dtype=bool)[None].repeat(3, axis=0))
    window.session.edit(GLYPHS, source=tmp_path / "bare.npz")
    settle()
    assert not tab.choosing.primary.isEnabled()
    press(tab, "Start a new font")
    settle()
    assert tab.choosing.afresh.isHidden()
    tab.choosing.primary.click()
    settle()
    assert "枝" in tab.step.form.prompts.labels
    assert any(each[GLYPHS].is_on_disk for each in window.session.project.recipe.each_set)

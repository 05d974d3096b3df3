"""Taking glyphs apart, and putting their cuts right."""

import csv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt

import glyphstudio
from glyphstudio.project.stages.cuts import CUTS
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.parts import CUT_GLYPHS, FIXED_PARTS, PARTS
from glyphstudio.project.storage import open_project, save_project

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def panel(window, settle):
    window.session.edit(CUT_GLYPHS, text="湖好", size=100)
    panel = window.panel("parts")
    settle()
    return panel


def descriptions(path):
    return [row["ids"] for row in csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())]


def test_a_typed_character_is_exploded_and_named(qtbot, panel):
    panel.editors["text"].insertPlainText("吧")
    qtbot.waitUntil(lambda: panel.corrector.card.title.text() == "吧", timeout=20_000)
    assert panel.corrector.card.remark.text() == "⿰口巴"
    assert ((panel.cut.parts > 0) == panel.cut.glyphs.ink).all()


def test_another_cut_is_kept_exported_and_undone(qtbot, window, settle, panel, command):
    figure, choices = panel.corrector.figure, panel.corrector.choices
    qtbot.mouseClick(figure, LEFT, pos=figure.boxes()[2].center().toPoint())
    settle()
    qtbot.mouseClick(choices.viewport(), LEFT, pos=choices.cell(1).center().toPoint())
    settle()
    assert panel.cut.ids == ["⿰氵⿰古月", "⿰女子"]

    panel.export(Path("parts.csv"))
    settle()
    save_project(window.session.project, "p.gstudio")
    command("run", "p.gstudio", "--out", "run")
    assert descriptions("parts.csv") == descriptions("run/parts/parts.csv") == panel.cut.ids
    other = open_project("p.gstudio")
    other.recipe = other.recipe.edit(GLYPHS, text="江湖", size=64).edit(PARTS, own_set=True)
    assert other.compute(FIXED_PARTS).corrected == (1,)

    window.session.undo()
    settle()
    assert (panel.cut.ids[0], panel.cut.corrected) == ("⿰氵胡", ())


def test_a_stroke_is_clicked_and_ink_is_dragged_into_another_part(qtbot, window, settle, panel):
    corrector, figure, before = panel.corrector, panel.corrector.figure, panel.cut.parts[0]
    figure.pick(2)
    corrector.paint.click()
    qtbot.waitUntil(lambda: figure._opening.currentValue() == 0)
    dot = np.argwhere(before == 1)[10]
    qtbot.mouseClick(figure, LEFT, pos=figure.point_of(*dot).toPoint())
    settle()
    moved = panel.cut.parts[0] != before
    assert moved[*dot]
    assert 0.15 < moved.sum() / (before == 1).sum() < 0.4

    figure.pick(0)
    corrector.new_part.click()
    qtbot.waitUntil(lambda: figure._opening.currentValue() == 0)
    qtbot.mousePress(figure, LEFT, pos=figure.point_of(0, 88).toPoint())
    qtbot.mouseMove(figure, figure.point_of(99, 88).toPoint())
    qtbot.mouseRelease(figure, LEFT, pos=figure.point_of(99, 88).toPoint())
    settle()
    after = panel.cut.parts[0]
    assert set(after[:, 88]) == {0, 3}
    assert not (after[:, :80] == 3).any()
    assert np.array_equal(after > 0, before > 0)

    corrector.restore.click()
    settle()
    assert np.array_equal(panel.cut.parts[0], before)
    assert not window.session[CUTS].cuts


def test_a_part_keeps_the_name_that_it_was_given(qtbot, settle, panel):
    corrector = panel.corrector
    corrector.figure.pick(1)
    corrector.name.selectAll()
    qtbot.keyClicks(corrector.name, "water\r")
    settle()
    corrector.figure.pick(2)
    settle()
    corrector.choices.pick(1)
    settle()
    assert panel.cut.ids[0] == "⿰{water}⿰古月"


def test_dropped_images_are_named_and_typing_can_be_returned_to(window, settle, panel, tmp_path):
    paths = [tmp_path / "a.png", tmp_path / "b.png"]
    images = [*glyphstudio.render(text="清").images, np.zeros((100, 100), np.uint8)]
    for path, image in zip(paths, images, strict=True):
        Image.fromarray(255 - image).save(path)
    window.take_files(paths)
    settle()
    assert panel.cut.ids == ["⿰氵青", ""]
    panel.grid.pick(1)
    assert not panel.corrector.paint.isEnabled()
    panel.source.setCurrentText("Typed characters")
    panel.source.edited.emit()
    settle()
    assert panel.cut.glyphs.labels == ("湖", "好")


def test_it_turns_once_to_the_dictionary_that_was_learned(window, settle):
    window.session.edit(GLYPHS, text="吱枝吧杷", size=48)
    window.panel("atoms")
    settle()
    panel = window.panel("parts")
    settle()
    assert panel.cut.glyphs.labels == tuple("吱枝吧杷")
    assert len(panel.cut.atoms) < 9
    window.session.undo()
    assert window.session[PARTS].dictionary is None

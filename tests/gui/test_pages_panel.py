"""From pages to counts, a map and components, in the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt

from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.panels import RAIL
from glyphstudio.project.stages import section_named
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.pages import TRANSCRIPT
from glyphstudio.project.storage import holds_made_things, open_project, save_project
from tests.printed_pages import LINES, print_page

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
COUNT = 2 * len("".join(LINES))


@pytest.fixture
def panel(window, settle, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book").mkdir()
    print_page()[0].save("book/1.png")
    print_page(in_columns=False)[0].save("book/2.png")
    window.session.use_glyphs(GlyphParams(source=tmp_path / "book", pages=True))
    window.panel("pages")
    settle()
    assert len(window.session.project.compute(GLYPHS)) == COUNT
    return window.current


def test_boxes_are_joined_split_deleted_and_drawn(panel, window, settle, qtbot):
    canvas, session = panel.editor.canvas, window.session
    first, second, third = canvas.boxes[:3]
    qtbot.mouseClick(canvas, LEFT, pos=canvas.on_screen(first).center().toPoint())
    qtbot.mouseClick(canvas, LEFT, SHIFT, pos=canvas.on_screen(second).center().toPoint())
    panel.editor.join_button.click()
    assert canvas.boxes[1] == third
    panel.editor.split_button.click()
    assert abs(canvas.boxes[0][3] - first[3]) < 5 and canvas.boxes[2] == third
    canvas.select([third])
    panel.editor.delete_button.click()
    settle()
    assert len(session.project.compute(GLYPHS)) == COUNT - 1

    place = canvas.on_screen(third).toRect()
    qtbot.mousePress(canvas, LEFT, pos=place.topLeft())
    qtbot.mouseRelease(canvas, LEFT, pos=place.bottomRight() + QPoint(1, 1))
    settle()
    assert session.project.compute(GLYPHS).columns["boxes"][2] == pytest.approx(third, abs=2)
    session.undo()
    assert len(canvas.boxes) == COUNT // 2 - 1


def test_labels_and_boxes_outlast_edits_saving_and_a_move(panel, window, settle, qtbot, command):
    session, characters = window.session, panel.characters
    assert len(characters.group.rows) == 6  # 天
    panel.editor.canvas.select(panel.editor.canvas.boxes[1:2])
    panel.editor.delete()
    characters.choose(0)  # before the groups have caught up
    qtbot.keyClicks(characters.label, "<sky>\r")
    assert len(characters.group.rows) == 4
    settle()
    assert session.result(TRANSCRIPT).counts()[0] == ("<sky>", 6, 6, 2)
    panel.export(Path("text.txt"))
    settle()
    assert Path("text.txt").read_text("utf-8").count("<sky>") == 6

    save_project(session.project, "book.gstudio")
    assert holds_made_things("book.gstudio")
    command("run", "book.gstudio", "--out", "results")
    assert "<sky>,6,6,2" in Path("results/transcript/counts.csv").read_text("utf-8")
    moved = Path("book").rename("moved").absolute()
    session.open(open_project("book.gstudio"))
    settle()
    characters.choose(1)
    characters.apply("earth")
    panel.open(moved)
    settle()
    assert len(glyphs := session.project.compute(GLYPHS)) == COUNT - 1
    assert glyphs.labels.count("<sky>") == 6 and "earth" in glyphs.labels


def test_a_glyph_on_the_map_by_page_shows_its_place(panel, window, settle):
    panel.accept_all()
    settle()
    assert window.session.project.compute(GLYPHS).labelled
    window.session.edit(section_named("map"), method="pca")
    panel.map_by_page()
    settle()
    assert window.session.result(section_named("colouring")).names == ("1.png", "2.png")
    window.current.pick(COUNT - 1)
    window.current.on_page.click()
    assert (window.showing, panel.editor.page.name) == ("pages", "2.png")
    assert panel.editor.canvas.selection == panel.editor.canvas.boxes[-1:]


def test_a_dropped_page_takes_the_examples_place(window, settle, tmp_path):
    panel = window.panel("pages")
    settle()
    assert len(panel.editor.canvas.boxes) == 80
    panel.editor.canvas.select(panel.editor.canvas.boxes[:1])
    panel.editor.delete()
    assert not window.session[GLYPHS].is_corrected
    print_page()[0].save(tmp_path / "page.png")
    window.show_start()
    window.take_files([tmp_path / "page.png"])
    settle()
    assert (window.showing, len(panel.editor.canvas.boxes)) == ("pages", COUNT // 2)


def test_panels_that_share_a_tab_keep_their_names(window):
    assert sum(len(feature.tabs) for feature in RAIL) <= 22
    window.show_panel("copies")
    assert window.views.buttons["copies"].isChecked()
    window.views.buttons["look-up"].click()
    assert window.showing == "look-up"


def test_groups_are_labelled_by_keys_straight_from_their_grid(panel, window, settle, qtbot):
    characters = panel.characters
    suggestion = characters.label.text()
    qtbot.keyClick(characters.grid, Qt.Key.Key_Return)
    settle()
    qtbot.keyClick(characters.grid, "x")
    assert window.focusWidget() is characters.label
    qtbot.keyClicks(characters.label, "y\r")
    settle()
    assert {group.label for group in window.session.result(TRANSCRIPT).groups if group.label} == {
        suggestion,
        "xy",
    }

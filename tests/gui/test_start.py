"""The start page: its doors, its recent projects, and the ways off it and back."""

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

import glyphstudio
from glyphstudio.assets import bundled_fonts
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.widgets import dialogs
from glyphstudio.project.project import Project
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import save_project


@pytest.fixture
def press(qtbot, window):
    def press(text):
        buttons = window.findChildren(QAbstractButton)
        (found,) = (each for each in buttons if each.text() == text and each.isVisible())
        qtbot.mouseClick(found, Qt.MouseButton.LeftButton)

    return press


def words_on(page):
    widgets = [*page.findChildren(QLabel), *page.findChildren(QAbstractButton)]
    return "\n".join(widget.text() for widget in widgets if widget.isVisible())


def test_the_window_opens_on_the_start_page_and_computes_nothing(window, settle):
    settle()
    assert window.start.isVisible()
    assert not window.session.project.entries
    assert window.start.verticalScrollBar().maximum() == 0
    assert window.start.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Write a message", "message"),
        ("Make a deck of cards", "deck"),
        ("Take one apart", "parts"),
        ("Start a font", "font"),
        ("Browse the components", "components"),
    ],
)
def test_a_door_leads_to_its_panel_and_the_rail_leads_back(window, press, text, name):
    press(text)
    assert (window.showing, window.start.isVisible()) == (name, False)
    press("Start")
    assert window.start.isVisible()
    assert window.session.project.panel == name


def test_one_click_starts_the_lesson(window, press, settle):
    press("Start the lesson")
    settle()
    assert window.current.lesson.isFullScreen()
    window.current.lesson.close()


def test_the_lesson_does_not_start_for_someone_who_left_while_it_loaded(window, press, settle):
    press("Start the lesson")
    press("Start")
    settle()
    press("Write a message")
    assert not window.current.lesson.isVisible()


def test_preparing_a_class_asks_for_the_class_list(window, press, monkeypatch):
    panel, asked = window.panel("message"), []
    monkeypatch.setattr(panel, "show_class_list", lambda: asked.append(window.showing))
    press("Start")
    press("Prepare a class")
    assert asked == ["message"]


@pytest.mark.parametrize(("text", "count"), [("Open images…", 2), ("A folder…", 3)])
def test_own_images_become_the_glyph_set(window, press, settle, tmp_path, monkeypatch, text, count):
    glyphstudio.render(text="abc", size=16, out=tmp_path)
    chosen = [tmp_path] if "folder" in text else sorted(tmp_path.rglob("*.png"))[:2]
    answers = iter([[], chosen])
    monkeypatch.setattr(dialogs, "_ask", lambda *_: next(answers))
    press(text)  # and cancel
    assert window.start.isVisible()
    press(text)
    settle()
    assert window.current.grid.count == count


@pytest.mark.parametrize(("font", "letter"), [(0, "好"), (1, "ก")])
def test_a_font_opens_on_characters_that_it_has(window, press, settle, monkeypatch, font, letter):
    monkeypatch.setattr(dialogs, "_ask", lambda *_: [bundled_fonts()[font]])
    press("A font…")
    settle()
    assert letter in window.current.glyphs.labels
    assert window.session[GLYPHS].font == str(bundled_fonts()[font])


def test_a_file_that_is_no_font_is_refused_by_name(window, press, settle, tmp_path, monkeypatch):
    (tmp_path / "broken.ttf").write_text("no font")
    monkeypatch.setattr(dialogs, "_ask", lambda *_: [tmp_path / "broken.ttf"])
    press("A font…")
    settle()
    assert "broken.ttf" in window.current.notice.message.text()
    assert not window.isWindowModified()


def test_a_recent_project_shows_no_secret_opens_and_may_go_missing(window, press, settle, tmp_path):
    project, path = Project(), tmp_path / "<b>7 & 8.gstudio"
    project.recipe, project.panel = project.recipe.edit(SHARES, message="swordfish"), "glyphs"
    save_project(project, path)
    window.documents.open(path)
    settle()
    press("Start")
    window.documents.new()
    settle()
    assert str(tmp_path) in words_on(window.start)
    assert "swordfish" not in words_on(window.start)
    press("<b>7 && 8")
    settle()
    assert (window.showing, window.session[SHARES].message) == ("glyphs", "swordfish")

    path.unlink()
    press("Start")
    settle()
    assert "Not found" in words_on(window.start)
    assert window.documents.recent == [str(path)]
    press("Remove")
    settle()
    assert window.documents.recent == []
    assert "will be listed here" in words_on(window.start)


def test_a_project_that_names_no_panel_still_leaves_the_start_page(window, settle, tmp_path):
    save_project(Project(), tmp_path / "scripted.gstudio")
    window.take_files([tmp_path / "scripted.gstudio"])
    settle()
    assert window.showing == "atoms"


def test_a_font_starts_at_its_first_step_whatever_glyphs_are_open(window, press, settle, tmp_path):
    Image.new("L", (16, 16)).save(tmp_path / "blot.png")
    window.session.use_glyphs(GlyphParams(source=tmp_path))
    assert window.panel("font").step is window.current.trying
    window.show_start()
    press("Start a font")
    settle()
    assert window.current.step is window.current.choosing

"""Jobs, undo, files and what every panel shares."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox, QPushButton

from glyphstudio.assets import bundled_fonts
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.figure import export_figure
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.maps import MAP_GLYPHS
from glyphstudio.project.stages.robustness import BENCH
from glyphstudio.project.storage import open_project, save_project

Answer = QMessageBox.StandardButton


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))


def type_into(qtbot, editor, text):
    editor.selectAll()
    qtbot.keyClicks(editor, text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)


def test_cheap_settings_are_followed_and_undo_finds_the_old_result(
    qtbot, window, settle, atoms_panel
):
    panel, first = atoms_panel, window.session.result(DICTIONARY)
    type_into(qtbot, panel.editors["rank"], "9")
    settle()
    assert panel.atoms.count == 9
    assert window.isWindowModified()
    window.session.undo()
    assert panel.learned is first
    assert panel.editors["rank"].text().startswith("Auto")
    assert not window.isWindowModified()
    window.session.redo()
    assert panel.atoms.count == 9


def test_a_costly_run_waits_shows_its_atoms_live_and_stops(qtbot, window, settle, atoms_panel):
    panel, session = atoms_panel, window.session
    session.edit(DICTIONARY, method="paper", rank=5, iterations=100_000, tries=100)
    assert not session.job(DICTIONARY)
    assert "out of date" in panel.status.message.text()
    panel.primary.click()
    qtbot.waitUntil(lambda: panel.atoms.count == 5 and panel.stop_button.isVisible())
    panel.stop_button.click()
    settle()
    assert session.result(DICTIONARY) is None
    assert not panel.stop_button.isVisible()


def test_a_superseded_job_never_lands(window, settle, atoms_panel):
    for size in (200, 120, 32):
        window.session.edit(GLYPHS, size=size)
    settle()
    assert atoms_panel.learned.atoms.shape[1:] == (32, 32)


def test_a_dropped_font_shows_its_coverage_and_the_remedy(window, settle, tmp_path):
    (tmp_path / "list.txt").write_text("กข好", encoding="utf-8")
    drop(window, tmp_path / "list.txt", bundled_fonts()[1])
    settle()
    panel = window.current
    assert panel.font_choice.coverage.text() == "Covers 2 of 3 characters."
    assert "好" in panel.status.message.text()
    assert "--" not in panel.status.message.text()
    panel.font_choice.leave_out.click()
    settle()
    assert panel.grid.count == 2
    assert panel.status.isHidden()


def test_the_grid_paints_only_what_is_in_view(qtbot, window, settle, tmp_path):
    np.savez(tmp_path / "many.npz", images=np.eye(8, dtype=bool)[None].repeat(50_000, axis=0))
    drop(window, tmp_path / "many.npz")
    settle()
    grid, asked = window.current.grid, set()
    assert grid.count == 50_000
    grid.show_items(50_000, lambda index: asked.add(index) or np.eye(8, dtype=bool))
    qtbot.keyClick(grid, Qt.Key.Key_End)
    grid.grab()
    assert 49_999 in asked
    assert len(asked) < 300


def test_work_is_saved_on_request_and_opens_without_computing(
    qtbot, window, settle, atoms_panel, tmp_path, monkeypatch
):
    window.session.edit(DICTIONARY, rank=7)
    settle()
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: Answer.Cancel)
    assert not window.close()

    monkeypatch.setattr(QMessageBox, "warning", lambda *_: Answer.Save)
    monkeypatch.setattr(dialogs, "ask_save", lambda *_: tmp_path / "work.gstudio")
    window.documents.new()
    qtbot.waitUntil(lambda: window.session[DICTIONARY].rank is None)
    assert len(open_project(tmp_path / "work.gstudio").result(DICTIONARY).atoms) == 7

    drop(window, window.documents.recent[0])
    qtbot.waitUntil(lambda: window.windowTitle().startswith("work"))
    assert window.current.atoms.count == 7


def test_a_failed_save_or_open_loses_nothing(window, settle, tmp_path, monkeypatch):
    (tmp_path / "bad.gstudio").write_text("not a project")
    window.session.edit(DICTIONARY, rank=7)
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: Answer.Save)
    monkeypatch.setattr(dialogs, "ask_save", lambda *_: tmp_path / "bad.gstudio" / "under.gstudio")
    window.close()
    settle()
    assert "Cannot write" in window.notice.message.text()
    drop(window, tmp_path / "bad.gstudio")
    settle()
    assert "bad.gstudio is not a Glyph Studio project" in window.notice.message.text()
    assert window.isVisible()
    assert window.session[DICTIONARY].rank == 7


def test_a_saved_dictionary_opens_in_place_of_learning(window, settle, atoms_panel, tmp_path):
    window.session.edit(DICTIONARY, rank=7)
    settle()
    atoms_panel.export(tmp_path / "d.npz")
    window.session.undo()
    settle()
    atoms_panel.open_dictionary(tmp_path / "d.npz")
    settle()
    assert window.current.atoms.count == 7


@pytest.mark.parametrize("which", ["grid", "plot"])
def test_pictures_export_on_white_at_the_chosen_width(window, settle, atoms_panel, tmp_path, which):
    window.set_theme("dark")
    settle()
    widget = atoms_panel.atoms if which == "grid" else atoms_panel.curves.content.loss
    for suffix in ("png", "svg", "pdf"):
        export_figure(widget, tmp_path / f"figure.{suffix}", 127)
    window.set_theme("light")
    png = np.asarray(Image.open(tmp_path / "figure.png").convert("L"))
    pdf = next(pdf_pages(tmp_path / "figure.pdf", 300))
    for picture in (png, pdf):
        assert picture.shape[1] == pytest.approx(1500, abs=3)
        assert np.median(picture) > 240
        assert (picture < 128).mean() > 0.002
    assert 'width="127mm"' in (tmp_path / "figure.svg").read_text()


def test_a_project_opens_on_the_panel_that_it_was_saved_from(window, settle, tmp_path):
    window.show_panel("parts")
    save_project(window.session.project, tmp_path / "work.gstudio")
    window.show_panel("glyphs")
    window.documents.open(tmp_path / "work.gstudio")
    settle()
    assert window.showing == "parts"


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("atoms", "Save…", "dictionary.npz"),
        ("parts", "Export parts…", "parts.png"),
        ("look-up", "Save the set's hashes…", "hashes.npz"),
        ("bench", "Export tables and charts…", "error-rates.csv"),
        ("paper-figures", "Export table and chart…", "figure-8.csv"),
        ("map", "Coordinates…", "map.csv"),
    ],
)
@pytest.mark.usefixtures("few_angles", "undrawn_charts")
def test_an_export_button_offers_a_name_and_writes_there(
    window, settle, tmp_path, monkeypatch, name, text, written
):
    monkeypatch.setattr(dialogs, "ask_save", lambda parent, title, name, kinds: tmp_path / name)
    monkeypatch.setattr(dialogs, "ask_folder", lambda *_: tmp_path)
    window.session.edit(GLYPHS, text="吱枝好")
    window.session.edit(BENCH, attacks="gamma 1")
    window.session.edit(MAP_GLYPHS, data="glyphs")
    panel = window.panel(name)
    settle()
    next(button for button in panel.findChildren(QPushButton) if button.text() == text).click()
    settle()
    assert (tmp_path / written).exists()
    assert panel.notice.message.text().startswith("Wrote")


def test_a_list_of_sources_asks_for_a_file_and_then_names_it(window, settle, tmp_path, monkeypatch):
    (tmp_path / "mine.txt").write_text("好吧", encoding="utf-8")
    answers = iter([[], [tmp_path / "mine.txt"]])
    monkeypatch.setattr(dialogs, "ask_open_many", lambda *_: next(answers))
    source = window.panel("glyphs").source
    for shown in (source.currentText(), "mine.txt"):  # the first dialog is cancelled
        source.setCurrentText("A file…")
        source.activated.emit(source.currentIndex())
        settle()
        assert source.currentText() == shown
    assert window.session.result(GLYPHS).labels == ("好", "吧")

"""What a user made, through the real window."""

import os
import shutil

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QMessageBox

import glyphstudio
from glyphstudio.assets import bundled_fonts
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.window import Window
from glyphstudio.project import project as project_module
from glyphstudio.project.experiments import EXPERIMENTS
from glyphstudio.project.glyph_sets import set_name
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.evaluation import EVALUATION
from glyphstudio.project.stages.glyphs import GLYPHS, NAMING
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.inspection import LOOK_UP
from glyphstudio.project.stages.samples import SAMPLES
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS
from glyphstudio.project.storage import open_project


@pytest.fixture
def reopen(window, settle, tmp_path):
    """Save as the user does, let something happen meanwhile, and open the file again."""

    def again(meanwhile=lambda: None):
        window.documents.path = tmp_path / "work.gstudio"
        window.documents.save()
        settle()
        meanwhile()
        window.documents.open(tmp_path / "work.gstudio")
        settle()
        return window.session.project

    return again


def choose(menu, *starts):
    menu.aboutToShow.emit()
    for start in starts:
        action = next(action for action in menu.actions() if action.text().startswith(start))
        menu = action.menu()
    action.trigger()


def test_exported_slides_stay_until_the_user_removes_them(
    window, settle, reopen, tmp_path, monkeypatch
):
    session, panel = window.session, window.panel("message")
    session.edit(SHARES, message="A\n---\nB", slide="quarter")
    session.edit(SLIDE_SHEETS, format="png")
    settle()
    session.mark_saved(session.state)
    panel.export(tmp_path / "first")
    settle()
    assert session.modified
    printed = panel.shares.codes
    session.edit(SHARES, message="A\n---\nX\n---\nC", tone="halftone")
    settle()
    assert panel.shares.codes[0] == printed[0]
    assert printed[1] in panel.notes.message.text()

    reopen()
    choose(panel.sets_menu, "Exported", "Bring back")
    settle()
    panel.export(tmp_path / "again")
    settle()
    for path in (tmp_path / "first").iterdir():
        assert (tmp_path / "again" / path.name).read_bytes() == path.read_bytes()

    session.undo()
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    choose(panel.sets_menu, "Exported", "Remove")
    assert all(printed[1] not in kept.result.codes for kept in reopen().kept)


def test_one_group_is_dealt_again_and_undo_brings_it_back(window, settle):
    panel = window.panel("message")
    window.session.edit(SHARES, groups=2)
    settle()
    first = panel.shares.codes
    choose(panel.sets_menu, "Deal group 1")
    settle()
    assert [a == b for a, b in zip(first, panel.shares.codes, strict=True)] == [False, True]
    window.session.undo()
    assert panel.shares.codes == first


def test_a_save_while_dealing_holds_the_slides_that_then_show(window, settle, tmp_path):
    panel = window.panel("message")
    settle()
    window.session.edit(SHARES, message="noon", groups=30)
    window.documents.path = tmp_path / "p.gstudio"
    window.documents.save()
    settle()
    assert open_project(tmp_path / "p.gstudio").result(SHARES).codes == panel.shares.codes
    assert not window.session.modified


def test_corrections_stay_on_their_glyphs_when_the_folder_grows(window, settle, reopen, tmp_path):
    glyphstudio.render(text="abc", out=tmp_path / "set")
    panel = window.panel("handwriting")
    window.take_files([tmp_path / "set"])
    settle()
    panel.grid.select([0])
    panel.exclude()
    panel.grid.select([1])
    panel.label.setText("Z")
    panel.relabel()
    Image.fromarray(np.eye(100, dtype=bool)).save(tmp_path / "set" / "00000 new.png")
    window.session.edit(GLYPHS, size=40)
    settle()
    assert reopen().compute(GLYPHS).labels == ("new", "Z", "c")


def test_a_new_source_keeps_the_work_on_the_last(window, settle, reopen, tmp_path, monkeypatch):
    monkeypatch.setattr(project_module, "STALE_BYTES", 0)
    session = window.panel("atoms").session
    session.edit(DICTIONARY, rank=5)
    session.edit(NAMING, name="Mine")
    settle()
    atoms, panel = session.result(DICTIONARY).atoms, window.panel("glyphs")
    for source in ("kana", "thai"):  # a set that was only looked at makes way for the next
        panel.source.show_value(source)
        panel.source.edited.emit()
        settle()
    session.edit(DICTIONARY, rank=7)
    project = reopen()
    assert list(map(set_name, project.recipe.each_set)) == ["Mine", "Thai consonants"]
    written = glyphstudio.run(tmp_path / "work.gstudio", out=tmp_path / "run")
    assert tmp_path / "run/sets/1 Mine/dictionary/dictionary.npz" in written

    panel.set_choice.sets.show_value(0)
    panel.set_choice.sets.edited.emit()
    assert (session.result(DICTIONARY).atoms == atoms).all()
    panel.set_choice.remove.click()
    assert list(map(set_name, project.recipe.each_set)) == ["Thai consonants"]


def test_a_folder_that_moved_or_was_restored_loses_nothing(window, settle, reopen, tmp_path):
    glyphstudio.render(text="abc", size=32, out=(old := tmp_path / "old"))
    panel = window.panel("handwriting")
    window.take_files([old])
    settle()
    panel.grid.select([0])
    panel.exclude()
    window.panel("atoms")
    settle()

    def restore():
        (old / "notes.txt").touch()
        for file in old.iterdir():
            os.utime(file, (5, len(file.name)))

    assert reopen(restore).result(DICTIONARY) is not None
    window.panel("glyphs").take_files([old.rename(tmp_path / "new")])
    settle()
    assert window.session.result(GLYPHS).labels == ("b", "c")


def test_the_window_replaces_neither_an_input_nor_other_slides(
    window, settle, tmp_path, monkeypatch
):
    glyphstudio.render(text="abc", out=(source := tmp_path / "d.npz"))
    glyphstudio.share("a", save=(other := tmp_path / "class.gstudio"))
    before = source.read_bytes(), other.read_bytes()
    panel = window.panel("glyphs")
    panel.take_files([source])
    window.session.edit(GLYPHS, size=20)
    settle()
    panel.export(source)
    monkeypatch.setattr(dialogs, "ask_save", lambda *_: other)
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Cancel)
    window.documents.save()
    settle()
    assert "also an input" in panel.notice.message.text()
    assert (source.read_bytes(), other.read_bytes()) == before


def test_an_experiment_leaves_the_users_corrections_alone(window, settle):
    panel = window.panel("handwriting")
    settle()
    panel.grid.select([0])
    panel.exclude()
    mine = window.session[GLYPHS]
    window.reproduce(next(iter(EXPERIMENTS.values()))[0])
    assert [each[GLYPHS] for each in window.session.project.recipe.each_set] == [mine, mine.whole()]


def test_recovery_says_what_it_left_out_and_holds_no_secret(qtbot, window, settle):
    window.panel("message")
    window.session.edit(SHARES, message="swordfish", holders=3)
    window.session.edit(HASH_SETTINGS, key="sesame")
    window.panel("dial")
    settle()
    window.recovery.keep()
    settle()
    manifest = str(np.load(window.recovery.path)["manifest"])
    assert "swordfish" not in manifest and "sesame" not in manifest
    shutil.copy(window.recovery.path, window.recovery.path.with_stem("orphan"))

    other = Window()
    other.offer.remedy.click()
    qtbot.waitUntil(lambda: "left out" in other.offer.message.text())
    restored = other.session[SHARES]
    assert (restored.message, restored.holders, other.session[HASH_SETTINGS].key) == ("", 3, "")
    other.session.mark_saved(other.session.state)
    other.close()


def test_photographs_that_swapped_names_are_hashed_again(window, settle, reopen, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for name, noise in zip("ab", np.random.default_rng(0).random((2, 9, 9)), strict=True):
        Image.fromarray(np.uint8(255 * noise)).resize((90, 90)).save(folder / f"{name}.bmp")
        os.utime(folder / f"{name}.bmp", (1, 1))
    query = shutil.copy(folder / "a.bmp", tmp_path / "query.bmp")
    panel = window.panel("look-up")
    window.take_files([folder])
    window.session.edit(LOOK_UP, file=query)
    settle()
    assert panel.found.nearest[0].name == "a.bmp"

    def swap():
        for old, new in ["ac", "ba", "cb"]:
            (folder / f"{old}.bmp").rename(folder / f"{new}.bmp")

    reopen(swap)
    assert panel.found.nearest[0].name == "b.bmp"
    assert "photos" in window.notice.message.text()


def test_a_rewritten_test_file_is_evaluated_again(window, settle, tmp_path):
    session, test = window.session, tmp_path / "test.npz"
    session.edit(GLYPHS, text="LTO", synthetic_writers=3, size=32)
    session.edit(SAMPLES, data="glyphs")
    window.panel("evaluate")
    for text in ("LTO", "LT"):
        glyphstudio.render(text=text, out=test)
        session.edit(EVALUATION, test=test, compare=(), copies=0)
        settle()
        session.start(EVALUATION)
        settle()
        assert session.result(EVALUATION).tested.labels == tuple(text)


def test_the_window_refuses_unlabelled_images_as_train_does(window, settle, tmp_path):
    np.savez(tmp_path / "bare.npz", images=glyphstudio.render(text="abc").images)
    panel = window.panel("write")
    window.take_files([tmp_path / "bare.npz"])
    settle()
    assert "no array called labels" in panel.status.message.text()


@pytest.mark.usefixtures("undrawn_charts")
def test_run_needs_no_font_whichever_panels_were_open(window, settle, reopen, tmp_path):
    font = shutil.copy(bundled_fonts()[0], tmp_path / "mine.otf")
    window.session.edit(GLYPHS, font=font, size=32, text="吱枝吧杷")
    for name, choice in {"invent": "data", "components": "dictionary", "deck": None}.items():
        if editor := choice and window.panel(name).forms[0].editors[choice]:
            editor.setCurrentIndex(1)
            editor.edited.emit()
        window.panel(name)
        settle()
    reopen(lambda: font.unlink())
    written = glyphstudio.run(tmp_path / "work.gstudio", out=tmp_path / "run")
    assert {"cards.pdf", "variance.csv"} <= {path.name for path in written}
    assert not written.notes

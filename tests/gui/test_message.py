import io
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt

from glyphstudio.compute.sharing.alignment import Pose
from glyphstudio.gui.widgets.paper import print_pages, printer_for
from glyphstudio.gui.widgets.sharing.lesson import STEPS
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.project import Project
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS, VIEWING


@pytest.fixture
def panel(window, settle):
    panel = window.panel("message")
    settle()
    return panel


def levels(table):
    image = table.view().convertToFormat(table.view().Format.Format_RGB32)
    return np.array(image.constBits())[1::4].reshape(image.height(), image.width())


def area(table):
    rows, columns = table.slide.of.secret().shape
    step, view = round(table.pixels_per_mm * table.slide.of.cell), levels(table)
    top, left = len(view) // 2 - rows * step // 2, view.shape[1] // 2 - columns * step // 2
    cells = view[top : top + rows * step, left : left + columns * step]
    return cells.reshape(rows, step, columns, step)


def test_what_is_previewed_is_exported_and_a_saved_project_shows_it_again(
    qtbot, window, panel, settle, tmp_path
):
    before = panel.shares
    panel.message.setPlainText("swordfish")
    qtbot.waitUntil(lambda: panel.shares is not before)
    assert panel.shares.group().code != before.group().code
    window.session.edit(SLIDE_SHEETS, format="png")
    panel.export(tmp_path)
    settle()
    clear = np.logical_and(*(np.asarray(Image.open(tmp_path / f"slide-{n}.png")) for n in (1, 2)))
    cells = area(panel.table)
    assert ((cells > 128) == clear[:, None, :, None]).all()
    assert (np.ptp(cells, axis=(1, 3)) == 0).all()

    window.session.project.save(tmp_path / "p.gstudio")
    window.documents.adopt(Project(), None)
    settle()
    window.documents.adopt(Project.open(tmp_path / "p.gstudio"), None)
    settle()
    assert (area(panel.table) == cells).all()
    panel.export(tmp_path / "again", top=True)
    settle()
    (again,) = (tmp_path / "again").iterdir()
    assert again.read_bytes() == (tmp_path / "slide-2.png").read_bytes()


def test_the_copied_command_asks_for_the_secret(window, panel, settle, command, monkeypatch):
    window.session.edit(
        SHARES, message="swordfish", scheme="parts", holders=4, needed=3, cover=("x",)
    )
    call = panel.as_call()
    assert "swordfish" not in call.as_command() + call.as_python() + window.windowTitle()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"swordfish")))
    assert "the 4 slides" in command(*shlex.split(call.as_command())[1:])
    window.take_files([Path("swordfish.png")])
    settle()
    assert "swordfish" not in panel.as_call().as_command() + panel.status.message.text()


def test_the_copy_kept_for_a_crash_has_no_secret(window, panel, settle):
    window.session.edit(SHARES, message="swordfish")
    settle()
    window.recovery.keep()
    settle()
    kept = Project.open(window.recovery.path)
    assert kept.recipe[SHARES].message != "swordfish"
    assert SHARES not in kept.results


def test_misalignment_by_keys_mouse_and_numbers_costs_contrast(qtbot, panel):
    table, reading = panel.table, panel.alignment.remark
    qtbot.waitUntil(lambda: "100% of its best" in reading.text())
    qtbot.waitUntil(lambda: " mm off" in panel.alignment.bears.text())
    for _ in range(5):
        qtbot.keyClick(table, Qt.Key.Key_Right)
    assert table.poses[2] == Pose(x=0.5)
    qtbot.waitUntil(lambda: "100%" not in reading.text())
    assert 58 <= int(reading.text().split(", ")[1].split("%")[0]) <= 74

    middle = table.rect().center()
    for move, snaps in [(QPoint(40, 0), False), (QPoint(-38, 2), True)]:
        qtbot.mousePress(table, Qt.MouseButton.LeftButton, pos=middle)
        qtbot.mouseMove(table, middle + move)
        qtbot.mouseRelease(table, Qt.MouseButton.LeftButton, pos=middle + move)
        assert (table.poses[2] == Pose()) == snaps
    aligned = levels(table)
    panel.alignment.errors["turn"].setValue(2)
    assert table.poses[2].turn == 2
    assert (levels(table) != aligned).mean() > 0.1


def test_distance_melts_the_cells_and_paper_darkens_the_stack(window, panel):
    paper = ~panel.table.slide.of.secret()
    near = area(panel.table).mean(axis=(1, 3))[paper]
    window.session.edit(VIEWING, lighting="paper")
    assert area(panel.table).mean(axis=(1, 3))[paper].max() < near.max() - 10
    window.session.edit(VIEWING, distance=8)
    assert area(panel.table).mean(axis=(1, 3))[paper].std() < near.std() / 4


def test_the_attack_follows_the_slides_that_are_picked(window, panel, settle):
    window.session.edit(SHARES, message="图书馆", holders=3)
    settle()
    assert panel.giveaway.attack.success < 0.5
    panel.slides.pick(0)
    panel.slides.pick(2)
    panel.giveaway.held.show_value("all")
    panel.giveaway.refresh()
    settle()
    assert "slide 2 + 3 the attack reads 3 of 3" in panel.giveaway.verdict.text()
    window.session.edit(SHARES, needed=5, holders=8)
    settle()
    assert "nearest that works" in panel.status.message.text()


def test_the_printer_gets_the_previewed_cells(window, panel, settle, monkeypatch, tmp_path):
    def to_file(parent, pages):
        printer = printer_for(pages)
        printer.setOutputFileName(str(tmp_path / "job.pdf"))
        print_pages(printer, pages)

    monkeypatch.setattr("glyphstudio.gui.panels.message.preview_and_print", to_file)
    window.session.edit(SLIDE_SHEETS, base_on_paper=True)
    assert "1 sheet of film and 1 of paper" in panel.sentence.text()
    panel.print("film")
    settle()
    (page,) = pdf_pages(tmp_path / "job.pdf", 254)
    assert ((page[217:2490:15, 157:1950:15] < 128) == panel.shares.group().toner(2)).all()


def test_the_lesson_goes_from_one_character_to_the_users_own_slides(qtbot, panel, settle):
    lesson = panel.lesson
    lesson.begin()
    settle()
    assert lesson.isFullScreen()
    said = []
    for _ in STEPS[:-2]:
        assert lesson.table.slide.of is not panel.shares.group()
        said.append(lesson.title.text() + lesson.words.text())
        qtbot.keyClick(lesson, Qt.Key.Key_PageDown)
    assert "口 + 支 = 吱" in said[1]
    assert "reads 9 of 9" in said[3]
    assert "reads 9 of 9" not in said[5]
    assert lesson.table.slide == panel.table.slide
    assert abs(lesson.table.poses[1].x - lesson.table.poses[2].x) > 40
    qtbot.keyClick(lesson, Qt.Key.Key_Right)
    qtbot.waitUntil(lambda: set(lesson.table.poses.values()) == {Pose()})
    qtbot.keyClick(lesson, Qt.Key.Key_Escape)
    assert not lesson.isVisible()

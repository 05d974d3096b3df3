import io
import itertools
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton

from glyphstudio.commands._call import as_command, as_python
from glyphstudio.compute.sharing.alignment import Pose
from glyphstudio.gui.widgets.paper import print_pages, printer_for
from glyphstudio.printing.page import RIGHT
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.project import Project
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS, VIEWING
from glyphstudio.project.storage import open_project, save_project


@pytest.fixture
def panel(message_panel):
    return message_panel


def levels(table):
    image = table.film.view(table).convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits())[1::4].reshape(image.height(), image.width())


def area(table):
    rows, columns = table.film.slide.of.secret().shape
    step, view = round(table.pixels_per_mm * table.film.slide.of.cell), levels(table)
    top, left = len(view) // 2 - rows * step // 2, view.shape[1] // 2 - columns * step // 2
    cells = view[top : top + rows * step, left : left + columns * step]
    return cells.reshape(rows, step, columns, step)


def test_what_is_previewed_is_exported_and_a_saved_project_shows_it_again(
    qtbot, window, panel, settle, tmp_path
):
    window.session.edit(SHARES, look="textbook")  # whose cells are whole pixels
    settle()
    before = panel.shares
    panel.message.setPlainText("swordfish")
    qtbot.waitUntil(lambda: panel.shares is not before)
    assert panel.shares.group().code != before.group().code
    window.session.edit(SLIDE_SHEETS, format="png")
    panel.export(tmp_path)
    settle()
    panel.notice.dismiss.click()
    settle()
    clear = np.logical_and(*(np.asarray(Image.open(tmp_path / f"slide-{n}.png")) for n in (1, 2)))
    cells = area(panel.table)
    assert ((cells > 128) == clear[:, None, :, None]).all()
    assert (np.ptp(cells, axis=(1, 3)) == 0).all()

    save_project(window.session.project, tmp_path / "p.gstudio")
    window.documents.adopt(Project(), None)
    settle()
    window.documents.adopt(open_project(tmp_path / "p.gstudio"), None)
    settle()
    assert (area(panel.table) == cells).all()
    panel.export(tmp_path / "again", only=2)
    settle()
    (again,) = (tmp_path / "again").iterdir()
    assert again.read_bytes() == (tmp_path / "slide-2.png").read_bytes()


def test_a_teacher_prints_a_class_set_and_the_next_day_one_lost_slide(
    qtbot, window, panel, settle, monkeypatch, tmp_path
):
    def click(words):
        (found,) = (b for b in panel.findChildren(QAbstractButton) if b.text() == words)
        assert found.isVisible()
        found.click()
        settle()

    def choose(menu, words):
        menu.aboutToShow.emit()
        return next(action for action in menu.actions() if action.text() == words)

    folders = iter([tmp_path / "first", tmp_path / "again"])
    monkeypatch.setattr("glyphstudio.gui.widgets.dialogs.ask_folder", lambda *_: next(folders))
    window.session.edit(SHARES, message="Noon", holders=3, groups=10)
    settle()
    for words in ("Add the handout", "Add the answer key", "Export slides…"):
        click(words)
    written = sorted(path.stem for path in (tmp_path / "first").iterdir())
    assert written == ["answer-key", "handout", "slide-1", "slide-2", "slide-3"]

    save_project(window.session.project, tmp_path / "class.gstudio")
    window.documents.adopt(Project(), None)
    settle()
    window.documents.open(tmp_path / "class.gstudio")
    settle()
    for _ in range(6):
        qtbot.keyClick(panel.groups, Qt.Key.Key_Down)
    lost = choose(panel.print_menu, "A lost slide of group 7, to a file")
    choose(lost.menu(), "Slide 1…").trigger()
    settle()
    (again,) = pdf_pages(tmp_path / "again/group-7-slide-1.pdf", 50)
    assert (again == list(pdf_pages(tmp_path / "first/slide-1.pdf", 50))[6]).all()


def test_undo_brings_back_printed_slides_and_no_two_messages_share_a_pad(window, panel, settle):
    dealt = []
    for message in ("noon", "moon", "soon"):
        window.session.set_recipe(window.session.project.recipe.edit(SHARES, message=message))
        settle()
        dealt.append(panel.shares.group())
        if message == "moon":
            window.session.undo()
            settle()
            assert panel.shares.group() is dealt[0]
    for one, other in itertools.combinations(dealt, 2):
        assert (one.toner(1) == other.toner(1)).mean() == pytest.approx(0.5, abs=0.04)


def test_the_copied_command_asks_for_the_secret(window, panel, settle, command, monkeypatch):
    window.session.edit(
        SHARES, message="swordfish", scheme="parts", holders=4, needed=3, cover=("x",)
    )
    call = panel.calls()
    assert "swordfish" not in as_command(call) + as_python(call) + window.windowTitle()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"swordfish")))
    assert "the 4 slides" in command(*shlex.split(as_command(call))[1:])
    window.take_files([Path("swordfish.png")])
    settle()
    assert "swordfish" not in as_command(panel.calls()) + panel.status.message.text()


def test_the_copy_kept_for_a_crash_has_no_secret(window, panel, settle):
    window.session.edit(SHARES, message="swordfish")
    settle()
    window.recovery.keep()
    settle()
    kept = open_project(window.recovery.path)
    assert kept.recipe[SHARES].message == ""
    assert kept.result(SHARES) is None


def test_misalignment_by_keys_mouse_and_numbers_costs_contrast(qtbot, panel):
    table, reading = panel.table, panel.alignment.remark
    qtbot.waitUntil(lambda: "100% of its best" in reading.text())
    qtbot.waitUntil(lambda: "No light strays up to 0.5 mm off" in panel.alignment.bears.text())
    for _ in range(5):
        qtbot.keyClick(table, Qt.Key.Key_Right)
    assert table.poses[2] == Pose(x=0.5)
    qtbot.waitUntil(lambda: "100%" not in reading.text())
    assert 28 <= int(reading.text().split(", ")[1].split("%")[0]) <= 38  # a third of each window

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


def assert_side_by_side(table):
    boxes = [table.to_screen(n).mapRect(QRectF(0, 0, *table.film.size)) for n in table.poses]
    assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))
    assert all(QRectF(table.rect()).adjusted(-1, -1, 1, 1).contains(box) for box in boxes)


@pytest.mark.parametrize("holders", [2, 3, 30])
def test_spread_slides_are_all_in_view_and_none_overlap(qtbot, window, panel, settle, holders):
    window.session.edit(SHARES, holders=holders, slide="half", message="A")
    window.resize(window.minimumSizeHint())
    settle()
    table = panel.table
    table.lay(range(1, max(holders, 3)))
    table.spread(at_once=True)
    table.lay(range(1, holders + 1))
    qtbot.waitUntil(lambda: table.glide.currentValue() == 1)
    assert_side_by_side(table)
    window.session.edit(SHARES, slide="sheet")
    settle()
    assert_side_by_side(table)


def test_spread_slides_stay_exact_and_the_view_returns_when_they_are_stacked(
    qtbot, window, panel, settle
):
    window.session.edit(SHARES, look="textbook")
    settle()
    table, stacked = panel.table, levels(panel.table)
    table.spread(at_once=True)
    rows = levels(table)[table.height() // 2 - 20 :][:40]
    assert (np.bincount(rows.ravel()) > 100).sum() == 3  # the lamp, clear film and toner
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert (levels(table) != stacked).any()  # it glides
    qtbot.waitUntil(lambda: table.glide.currentValue() == 1)
    assert (levels(table) == stacked).all()

    table.spread(at_once=True)
    left, right = (table.to_screen(number).map(QPoint(50, 50)) for number in (1, 2))
    qtbot.mousePress(table, Qt.MouseButton.LeftButton, pos=right)
    qtbot.mouseMove(table, left)
    qtbot.mouseRelease(table, Qt.MouseButton.LeftButton, pos=left)
    qtbot.waitUntil(lambda: (levels(table) == stacked).all().item())


def test_the_slides_fill_the_room_that_the_readings_leave(panel):
    assert panel.tray.slides.cell(0).width() > 120
    assert panel.giveaway.geometry().bottom() == panel.giveaway.parent().rect().bottom()


def test_distance_melts_the_cells_and_paper_darkens_the_stack(window, panel, settle):
    window.session.edit(SHARES, look="textbook")
    settle()
    paper = ~panel.table.film.slide.of.secret()
    near = area(panel.table).mean(axis=(1, 3))[paper]
    window.session.edit(VIEWING, lighting="paper")
    assert area(panel.table).mean(axis=(1, 3))[paper].max() < near.max() - 10
    window.session.edit(VIEWING, distance=8)
    assert area(panel.table).mean(axis=(1, 3))[paper].std() < near.std() / 4


def test_the_attack_follows_the_slides_that_are_picked(window, panel, settle):
    window.session.edit(SHARES, message="图书馆", holders=3)
    panel.giveaway.ask.click()
    settle()
    assert panel.giveaway.attack.success < 0.5
    panel.tray.slides.pick(0)
    panel.tray.slides.pick(2)
    panel.giveaway.held.show_value("all")
    panel.giveaway.refresh()
    settle()
    assert "slide 2 + 3 the attack reads 3 of 3" in panel.giveaway.verdict.text()
    window.session.edit(SHARES, needed=5, holders=8)
    settle()
    assert "nearest that works" in panel.status.message.text()


@pytest.mark.parametrize("name", ["answer_key", "handout", "calibration"])
def test_printed_text_keeps_to_the_page_whatever_fonts_the_system_has(panel, tmp_path, name):
    pages = panel.shares.document(name)
    printer = printer_for(pages)
    printer.setOutputFileName(str(tmp_path / "job.pdf"))
    print_pages(printer, pages)
    for page in pdf_pages(tmp_path / "job.pdf", 50.8):
        assert np.flatnonzero((page < 200).any(axis=0))[-1] / 2 <= RIGHT + 1


def test_the_printer_gets_the_previewed_cells(window, panel, settle, monkeypatch, tmp_path):
    def to_file(parent, pages):
        printer = printer_for(pages)
        printer.setOutputFileName(str(tmp_path / "job.pdf"))
        print_pages(printer, pages)

    monkeypatch.setattr("glyphstudio.gui.panels.shares.message.preview_and_print", to_file)
    window.session.edit(SLIDE_SHEETS, base_on_paper=True)
    assert "1 sheet of film and 1 of paper" in panel.sentence.text()
    panel.print("film")
    settle()
    (page,) = pdf_pages(tmp_path / "job.pdf", 254)
    slides = panel.shares.group()
    down, across = (
        np.rint(10 * (middle - length / 2 + np.arange(slides.cell / 2, length, slides.cell)))
        for middle, length in zip((135, 105), slides.size[::-1], strict=True)
    )
    assert ((page[np.ix_(down.astype(int), across.astype(int))] < 128) == slides.toner(2)).all()

"""Text, pictures and QR codes, and the settings beside them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontDatabase, QTextLayout
from PySide6.QtWidgets import QPushButton, QScrollArea

from glyphstudio.assets import message_font
from glyphstudio.compute.sharing.pictures import WHOLE
from glyphstudio.gui.panels.shares import message_fonts
from glyphstudio.printing.svg import svg_bytes
from glyphstudio.project.project import Project
from glyphstudio.project.stages.shares import SHARES

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def panel(message_panel):
    return message_panel


@pytest.fixture
def picture(tmp_path):
    image = Image.radial_gradient("L").convert("RGB")
    ImageDraw.Draw(image).rectangle((20, 20, 100, 100), "red")
    image.save(tmp_path / "a.png")
    image.rotate(90).save(tmp_path / "b.png")
    return tmp_path / "a.png"


def test_switching_between_the_three_loses_nothing(
    qtbot, window, panel, settle, picture, monkeypatch
):
    box, session, answers = panel.settings.secret, window.session, iter([None, picture])
    monkeypatch.setattr("glyphstudio.gui.widgets.dialogs.ask_open", lambda *_: next(answers))

    def switch(kind):
        box.kinds[kind].click()
        settle()
        return session[SHARES].image, session[SHARES].qr

    with qtbot.waitSignal(box.message.edited):
        box.message.setPlainText("noon")
    assert switch("picture") == (None, None)  # the user cancels
    assert box.kinds["text"].isChecked()
    switch("qr")
    with qtbot.waitSignal(box.qr.edited):
        box.qr.setPlainText("https://a.example")
        switch("text")  # before the typing has paused
    assert session[SHARES].qr is None
    for _ in range(2):
        assert switch("picture") == (str(picture), None)
        assert (panel.original.isVisible(), panel.giveaway.isVisible()) == (True, False)
        assert switch("qr") == (None, "https://a.example")
        assert panel.shares.params.qr == "https://a.example"
        assert switch("text") == (None, None)
        assert panel.shares.params.message == box.message.current() == "noon"
    assert panel.giveaway.attack is None
    panel.giveaway.ask.click()
    settle()
    assert panel.giveaway.attack is not None
    session.undo()
    assert box.kinds["qr"].isChecked()
    window.documents.adopt(Project(), None)
    assert "a.example" not in switch("qr")[1]


def test_a_picture_is_cropped_by_mouse_and_keys(qtbot, window, panel, settle, picture):
    window.take_files([picture])
    settle()
    cropper, whole = panel.original.cropper, panel.shares.group().secret()

    def drag(*percents):
        box = cropper.place(percents)
        qtbot.mousePress(cropper, LEFT, pos=box.topLeft().toPoint())
        qtbot.mouseMove(cropper, box.bottomRight().toPoint())
        qtbot.mouseRelease(cropper, LEFT, pos=box.bottomRight().toPoint())
        settle()
        return pytest.approx(panel.shares.params.crop, abs=1.5)

    assert (cropper.picture == np.asarray(Image.open(picture))).all()
    assert drag(20, 20, 60, 70) == (20, 20, 60, 70)
    assert (panel.shares.group().secret() != whole).any()
    assert drag(40, 40, 99, 30) == (60, 10, 100, 60)  # it stops at the edge
    assert drag(60, 10, 30, 20) == (30, 20, 100, 60)
    qtbot.keyClick(cropper, Qt.Key.Key_Home)
    assert window.session[SHARES].crop == WHOLE
    qtbot.keyClick(cropper, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    for _ in range(2):
        qtbot.keyClick(cropper, Qt.Key.Key_Right)
    settle()
    assert panel.shares.params.crop == (2, 0, 100, 100)

    dark = panel.shares.group().secret().sum()
    panel.editors["brightness"].bar.setValue(150)
    settle()
    assert panel.shares.group().secret().sum() < dark
    window.take_files([picture.with_name("b.png")])
    settle()
    assert (cropper.crop, window.session[SHARES].brightness) == (WHOLE, 0)
    assert (cropper.picture == np.asarray(Image.open(picture.with_name("b.png")))).all()


def test_the_basic_settings_fit_and_calibration_needs_no_slides(window, panel, settle, monkeypatch):
    window.session.edit(SHARES, rule="Teacher and 2 of (Ann, Ben, Chen)")
    settle()
    assert window.size().toTuple() == (1280, 720)
    assert panel.primary.mapTo(window, QPoint(0, panel.primary.height())).y() <= 720
    assert panel.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    assert panel.editors["tolerance"].isVisible()
    assert not panel.editors["look"].isVisible()

    printed = []
    name = "glyphstudio.gui.panels.shares.message.preview_and_print"
    monkeypatch.setattr(name, lambda _, pages: printed.extend(pages))
    window.session.edit(SHARES, message="")
    settle()
    next(b for b in panel.findChildren(QPushButton) if "find out" in b.text()).click()
    settle()
    assert b"Calibration" in svg_bytes(printed[0], "")


@pytest.mark.parametrize("text", ["مرحبا", "שלום", "नमस्ते", "안녕", "Γειά", "🎉🦉"])
def test_the_boxes_show_every_script_with_no_font_installed(panel, text):
    for box in (panel.message, panel.editors["cover"], panel.settings.rule.text, panel.tray.slides):
        font = box.font()
        font.setFamilies([name for name in font.families() if name.startswith("Slide-")])
        layout = QTextLayout(text, font)
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        runs = layout.glyphRuns()
        assert runs
        assert all(0 not in run.glyphIndexes() for run in runs)


def test_fonts_are_unpacked_where_qt_cannot_read_them(window, panel, settle, monkeypatch):
    monkeypatch.setattr(message_fonts, "_loaded", set())
    monkeypatch.setattr(message_fonts, "message_fonts", lambda: [message_font("hebrew")])
    monkeypatch.setattr(QFontDatabase, "addApplicationFont", lambda _: -1)
    message_fonts.load_message_fonts(window.session.worker)
    settle()
    assert message_fonts._loaded == {message_font("hebrew")}

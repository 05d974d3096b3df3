import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

import glyphstudio
from glyphstudio.gui.panels.shares.sent_slides import open_slides
from glyphstudio.gui.panels.shares.slide_film import SlideFilm
from glyphstudio.printing.slide_codes import slide_code
from glyphstudio.printing.slides import Slide, SlideSheets, slide_side


@pytest.fixture(scope="module")
def made():
    return glyphstudio.share("好", holders=3, needed=3, slide="half")


def levels(table):
    view = table.film.view(table)
    return np.frombuffer(view.constBits(), np.uint8)[::4].astype(int)


def test_slides_in_any_format_stack_as_the_dealt_ones_do(window, settle, made, tmp_path):
    pdf, svg = (made.printed(SlideSheets(format=kind)).export(tmp_path) for kind in ("pdf", "svg"))
    settle()
    before = window.session.state
    dialog = open_slides(window, window.session, [pdf[0]])
    assert open_slides(window, window.session, [svg[1]]) is dialog
    settle()
    assert "slide 1, slide 2. That is not enough" in dialog.verdict.text()
    QApplication.clipboard().setText(slide_code(Slide(made.group(), 3)))
    dialog.paste.click()
    settle()
    assert "That is enough" in dialog.verdict.text()
    assert dialog.notice.isHidden()
    seen = levels(dialog.table)
    dialog.table.show_film(SlideFilm(Slide(made.group(), 1), slide_side("half")))
    assert np.abs(seen - levels(dialog.table)).mean() < 1
    assert window.session.state == before
    dialog.reject()
    assert not open_slides(window, window.session).table.poses


def test_strangers_repeats_and_damage_are_named(window, settle, made, tmp_path):
    ours = made.printed(SlideSheets(format="html")).export(tmp_path)
    (tmp_path / "holiday.png").write_bytes(b"not a slide")
    dialog = open_slides(window, window.session)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path) for path in (tmp_path / "holiday.png", ours[0])])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dialog.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons))
    settle()
    assert "holiday.png holds no slide" in dialog.notice.message.text()
    assert list(dialog.table.poses) == [1]
    code = slide_code(Slide(made.group(), 1))
    for text, words in [
        (code, "Slide 1 is already here"),
        (code[:-20], "damaged"),
        ("hello", "no slide's code"),
        (slide_code(Slide(glyphstudio.share("好").group(), 2)), "different sets"),
    ]:
        dialog.add_code(text)
        settle()
        assert words in dialog.notice.message.text()
    assert dialog.choice.count() == 2

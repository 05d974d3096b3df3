import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import glyphstudio
from glyphstudio.project.stages.composing import COMPOSITION, PALETTE
from glyphstudio.project.stages.eigen import EIGEN_GLYPHS
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.invention import BLENDS, COMPOSITIONS

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def panel(window, settle):
    window.session.edit(GLYPHS, size=48)
    window.session.edit(EIGEN_GLYPHS, data="glyphs")
    window.session.edit(BLENDS, new=1)
    window.session.edit(COMPOSITION, ids="⿰木青")
    panel = window.panel("invent")
    settle()
    return panel


def test_components_are_dragged_onto_the_character(panel, qtbot, settle, monkeypatch, tmp_path):
    session, canvas, palette = panel.session, panel.canvas, panel.components
    assert "棈" in panel.origins.text()

    def drag(component, point):
        def carry(dragged, action):  # in place of the window system
            for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
                QApplication.sendEvent(canvas, kind(point, action, dragged.mimeData(), LEFT, PLAIN))

        monkeypatch.setattr(QDrag, "exec", carry)
        start = palette.cell(session.result(PALETTE).labels.index(component)).center()
        qtbot.mousePress(palette.viewport(), LEFT, pos=start.toPoint())
        qtbot.mouseMove(palette.viewport(), (start + QPointF(0, 30)).toPoint())
        qtbot.mouseRelease(palette.viewport(), LEFT)
        settle()
        return session[COMPOSITION].ids

    assert drag("氵", canvas.box((0,)).center()) == "⿰氵青"
    assert drag("艹", QPointF(canvas.width() / 2, canvas.box(()).top() - 5)) == "⿱艹⿰氵青"
    assert drag("辶", canvas.box(()).center()) == "⿺辶⿱艹⿰氵青"

    panel.export(tmp_path / "window.svg")
    settle()
    call = panel.calls()[0]
    glyphstudio.compose(*call.arguments, **call.options | {"out": tmp_path / "call.svg"})
    assert (tmp_path / "window.svg").read_bytes() == (tmp_path / "call.svg").read_bytes()


def test_a_character_is_composed_by_keyboard_and_from_the_gallery(panel, qtbot, settle):
    session = panel.session
    panel.components.pick(session.result(PALETTE).labels.index("心"))
    qtbot.keyClick(panel.canvas, Qt.Key.Key_Left)
    qtbot.keyClick(panel.components, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert session[COMPOSITION].ids == "⿰木⿱青心"
    settle()
    qtbot.keyClick(panel.canvas, Qt.Key.Key_Right)
    qtbot.keyClick(panel.canvas, Qt.Key.Key_Delete)
    assert session[COMPOSITION].ids == "⿱青心"

    panel.description.clear()
    panel.description.insert("⿰木")
    qtbot.keyClick(panel.description, Qt.Key.Key_Return)
    settle()
    assert "lacks a part" in panel.status.message.text()
    panel.compositions.pick(0)
    settle()
    assert session.result(COMPOSITION).ids == session.result(COMPOSITIONS).ids[0]
    assert panel.status.isHidden()

import shlex

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from glyphstudio.commands._call import as_command
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS, EIGEN_VIEW
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.invention import BLENDS, COMPOSITIONS
from glyphstudio.project.storage import open_project, save_project


@pytest.fixture
def open_on_demo(window, settle):
    def open_panel(name, **drawing):
        window.session.edit(GLYPHS, size=48, **drawing)
        window.session.edit(BLENDS, new=4)
        window.session.edit(EIGEN_GLYPHS, data="glyphs")
        panel = window.panel(name)
        settle()
        return panel

    return open_panel


def test_opens_on_joyo_and_the_cut_off_can_be_dragged(window, settle, qtbot):
    panel = window.panel("eigen")
    settle()
    assert (len(panel.analysed.glyphs), panel.gallery.count) == (2136, 101)
    curve = panel.curve.build()
    qtbot.wait(20)

    def at(components):
        return curve.view.mapFromScene(curve.item.vb.mapViewToScene(QPointF(components, 50)))

    surface = curve.view.viewport()
    qtbot.mouseMove(surface, at(100))
    qtbot.mousePress(surface, Qt.MouseButton.LeftButton, pos=at(100))
    for components in (80, 60, 40):
        qtbot.wait(20)
        qtbot.mouseMove(surface, at(components))
    qtbot.mouseRelease(surface, Qt.MouseButton.LeftButton, pos=at(40))
    assert panel.cutoff == pytest.approx(40, abs=1)
    assert f"{panel.analysed.cumulative[panel.cutoff - 1]:.1%}" in panel.curve_card.remark.text()

    panel.picker.search.setText("𠮟")
    panel.picker.search.edited.emit()
    assert panel.analysed.glyphs.labels[window.session[EIGEN_VIEW].glyph] == "𠮟"


def test_morph_and_sliders_move_the_weights(open_on_demo):
    panel = open_on_demo("morph")
    weights = panel.analysed.weights
    panel.start.grid.pick(1)
    panel.end.grid.pick(8)
    panel.session.edit(EIGEN_VIEW, morph=25)
    np.testing.assert_allclose(panel.weights, 0.75 * weights[1] + 0.25 * weights[8], atol=0.01)
    before = panel.result.grab().toImage()
    panel.sliders[2].bar.setValue(panel.sliders[2].bar.maximum())
    assert panel.weights[2] == pytest.approx(4.5 * weights[:, 2].std())
    assert panel.result.grab().toImage() != before


def test_new_characters_match_their_command_and_are_saved(open_on_demo, settle, command, tmp_path):
    panel = open_on_demo("invent")
    session, first = panel.session, panel.session.result(BLENDS).ink
    session.edit(BLENDS, strokes="eroded")
    panel.make_others()
    settle()
    assert not np.array_equal(session.result(BLENDS).ink, first)

    command(*shlex.split(as_command(panel.calls()[1:]))[1:])
    saved, composed = np.load("eigen.npz"), session.result(COMPOSITIONS).ink
    np.testing.assert_array_equal(saved["blended"], session.result(BLENDS).ink)
    np.testing.assert_array_equal(saved["composed"], composed)

    panel.export_galleries(tmp_path / "new.npz")
    settle()
    assert list(np.load("new.npz")["labels"]).count("composed") == len(composed)
    save_project(session.project, tmp_path / "p.gstudio")
    again = open_project(tmp_path / "p.gstudio")
    np.testing.assert_array_equal(again.result(EIGEN).components, saved["components"])


@pytest.mark.parametrize("name", ["eigen", "morph", "invent"])
def test_two_glyphs_are_enough_and_one_gets_a_message(open_on_demo, settle, name):
    panel = open_on_demo(name, text="一丨")
    assert panel.status.isHidden()
    assert not panel.grab().isNull()
    panel.session.edit(GLYPHS, text="一")
    settle()
    assert "two glyphs that differ" in panel.status.message.text()

import numpy as np
import pytest
from PySide6.QtCore import Qt

import glyphstudio
from glyphstudio.project.stages.evaluation import EVALUATION
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.samples import SAMPLES
from glyphstudio.project.stages.suspects import SUSPECTS
from glyphstudio.project.storage import holds_made_things, open_project, save_project


@pytest.fixture
def panel(window, settle, tmp_path):
    """Row 4 is a T labelled O, and row 9 an L labelled T."""
    arrays = glyphstudio.render(text="LTO", synthetic_writers=8).arrays()
    arrays["labels"][[4, 9]] = "O", "T"
    np.savez(tmp_path / "set.npz", **arrays)
    window.session.edit(GLYPHS, source=tmp_path / "set.npz")
    window.session.edit(SAMPLES, data="glyphs")
    window.session.edit(EVALUATION, method="hog", compare=(), folds=2)
    panel = window.panel("evaluate")
    window.activateWindow()
    settle()
    return panel


def test_one_key_accepts_and_a_rejection_lasts(panel, settle, qtbot, tmp_path):
    session = panel.session
    panel.review_button.click()
    settle()
    taken, kept = panel.corrections.doubts[:2]
    assert {taken, kept} == {(4, "O", "T"), (9, "T", "L")}
    assert panel.comparison.grids[1].count == 6
    qtbot.keyClick(panel.samples, Qt.Key.Key_Return)
    qtbot.keyClick(panel.samples, Qt.Key.Key_Delete)
    settle()
    labels = session.result(GLYPHS).labels
    assert (labels[taken.row], labels[kept.row]) == (taken.suggested, kept.label)
    assert panel.samples.decided[:3] == [True, True, False]

    save_project(session.project, tmp_path / "work.gstudio")
    again = open_project(tmp_path / "work.gstudio").compute(SUSPECTS)
    assert (again.facts()["suspects"], again.rows[-1]) == (0, kept.row)
    session.undo()
    assert panel.samples.decided[:2] == [True, False]


def test_a_mistake_is_corrected_where_it_is_shown(panel, settle, qtbot):
    panel.primary.click()
    settle()
    panel.samples.pick([doubt.row for doubt in panel.corrections.doubts].index(4))
    qtbot.keyClicks(panel.corrections.label, "tee")
    qtbot.keyClick(panel.corrections.label, Qt.Key.Key_Return)
    settle()
    assert panel.session.result(GLYPHS).labels[4] == "tee"
    panel.session.edit(GLYPHS, text="XY", source="demo")
    assert not panel.corrections.accept_button.isEnabled()


def test_a_mistake_of_a_separate_test_set_is_corrected_too(panel, settle, tmp_path):
    session, new = panel.session, glyphstudio.render(text="OLT", size=40)
    np.savez(tmp_path / "test.npz", images=new.images, labels=[*"OLO"])
    session.edit(EVALUATION, test=tmp_path / "test.npz", folds=None)
    panel.primary.click()
    settle()
    assert panel.corrections.doubts == [(2, "O", "T")]
    panel.corrections.accept_button.click()
    assert panel.samples.decided == [True] and not session[GLYPHS].is_corrected
    save_project(session.project, tmp_path / "work.gstudio")
    assert holds_made_things(tmp_path / "work.gstudio")
    assert open_project(tmp_path / "work.gstudio").compute(EVALUATION).accuracy == 1
    session.undo()
    assert panel.samples.decided == [False]

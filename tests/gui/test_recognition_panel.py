import json
import shlex

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

import glyphstudio
from glyphstudio.commands._call import as_command
from glyphstudio.gui.widgets.figure import export_figure
from glyphstudio.project.stages.evaluation import CONTROLS, EVALUATION
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.look_alikes import LOOK_ALIKES, SETS
from glyphstudio.project.stages.reading import CAPTIONED
from glyphstudio.project.stages.recognition import RECOGNISER
from glyphstudio.project.stages.samples import SAMPLES
from glyphstudio.project.storage import open_project, save_project

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def open_panel(window, settle):
    def on(name, text):
        window.session.edit(GLYPHS, text=text, synthetic_writers=6)
        window.session.edit(SAMPLES, data="glyphs")
        panel = window.panel(name)
        settle()
        return panel

    return on


def write(qtbot, pad, *corners):
    first, *others = (QPoint(*corner) for corner in corners)
    qtbot.mousePress(pad, LEFT, pos=first)
    for corner in others:
        qtbot.mouseMove(pad, corner)
    qtbot.mouseRelease(pad, LEFT, pos=others[-1])


def test_it_opens_on_thai_that_is_labelled_synthetic(window, qtbot):
    panel = window.panel("look-alikes")
    qtbot.waitUntil(lambda: panel.sets.count == 12, timeout=60_000)
    assert "synthetic" in panel.sentence.text()
    assert panel.detail.title.text().split() == list("กถภ")
    window.session.edit(SAMPLES, example="tai-tham")
    qtbot.waitUntil(lambda: panel.sets.count == 13, timeout=60_000)


def test_sets_can_be_edited_and_their_control_is_shown(
    window, open_panel, settle, command, tmp_path
):
    window.session.edit(CONTROLS, folds=2)
    panel = open_panel("look-alikes", "กถภบป")
    session = panel.session
    assert [row[0] for row in panel.table.rows][:2] == ["Look-alike regions", "Random regions"]
    panel.edit_button.click()
    assert session[SETS].sets == "กถภ บป"
    session.edit(SETS, sets="กภ x")
    settle()
    assert "each of 2 to 12 labels" in panel.status.message.text()
    session.edit(SETS, sets="กภ")
    settle()
    assert panel.sets.count == 1
    export_figure(panel.strip, tmp_path / "set.svg", 100)
    assert "ภ" in (tmp_path / "set.svg").read_text("utf-8")
    facts = json.loads(command(*shlex.split(as_command(panel.calls()))[1:], "--json"))
    assert facts["accuracy_random_regions"] == session.result(CONTROLS).scores[1].accuracy
    assert len(session.result(LOOK_ALIKES).export(tmp_path)) == 2


def test_the_pad_reads_looks_up_and_refuses_as_you_write(open_panel, settle, qtbot, qapp):
    panel = open_panel("write", "LTEFOHVXZN")
    write(qtbot, panel.pad, (100, 40), (100, 200), (200, 200))
    settle()
    assert panel.guesses.guesses[0][0] == "L" and not panel.guesses.unknown
    write(qtbot, panel.pad, (100, 40), (200, 40))
    write(qtbot, panel.pad, (100, 120), (190, 120))
    settle()
    assert panel.guesses.guesses[0][0] == "E"
    panel.clear_button.click()
    settle()
    assert not panel.guesses.guesses

    write(qtbot, panel.pad, (100, 40), (100, 200), (200, 200))
    write(qtbot, panel.pad, *np.random.default_rng(0).integers(40, 200, (12, 2)).tolist())
    settle()
    assert panel.guesses.accessibleDescription().startswith("None of these, ")

    panel.clear_button.click()
    write(qtbot, panel.pad, (50, 90), (190, 85))
    write(qtbot, panel.pad, (120, 30), (120, 210))
    write(qtbot, panel.pad, (118, 92), (90, 145), (40, 185))
    write(qtbot, panel.pad, (124, 92), (155, 145), (205, 180))
    settle()
    panel.copy_button.click()
    assert qapp.clipboard().text() == "木"


def test_size_and_place_on_the_pad_decide_between_twins(window, settle, qtbot):
    window.session.edit(GLYPHS, text="-_LT")
    window.session.edit(SAMPLES, data="glyphs")
    panel = window.panel("write")
    settle()
    assert panel.pad.shows_cell
    cell, glyphs = panel.pad.cell(), window.session.result(SAMPLES)
    for label, ink in zip("-_", glyphs.ink, strict=False):
        places = (np.argwhere(ink)[:, ::-1] + 0.5) / len(ink) * cell.width() + [cell.x(), cell.y()]
        xs, y = places[:, 0].astype(int), int(places[:, 1].mean())
        panel.pad.clear()
        write(qtbot, panel.pad, (xs.min(), y), (xs.max(), y))
        settle()
        assert panel.guesses.guesses[0][0] == label


def test_a_model_is_saved_opened_and_labels_the_set(window, open_panel, settle, tmp_path):
    window.session.edit(RECOGNISER, method="hog")
    panel = open_panel("write", "LTO")
    panel.export(tmp_path / "model.npz")
    settle()
    panel.session.edit(GLYPHS, text="OL", synthetic_writers=0)
    panel.open_model(tmp_path / "model.npz")
    settle()
    assert panel.session.result(RECOGNISER).labels == tuple("LTO")
    panel.label_glyphs(tmp_path / "labels.csv")
    settle()
    assert [line[:3] for line in (tmp_path / "labels.csv").read_text().split()[1:]] == [
        "O,O",
        "L,L",
    ]


def test_a_cell_of_the_confusion_matrix_opens_its_samples(
    window, open_panel, settle, qtbot, tmp_path
):
    window.session.edit(EVALUATION, method="hog", compare=(), folds=3)
    panel = open_panel("evaluate", "ฎฏกข")
    panel.rivals["random-regions"].click()
    panel.primary.click()
    settle()
    assert [row[0] for row in panel.table.rows] == ["HOG alone", "Random regions"]
    panel.table.selectRow(1)
    result = panel.session.result(EVALUATION)
    assert panel.samples.count == (~result.scores[1].right).sum()
    qtbot.mouseClick(panel.confusion, LEFT, pos=panel.confusion.cell(0, 0).center().toPoint())
    assert panel.samples.count == result.scores[1].predicted.count("ก") == 6
    qtbot.keyClick(panel.confusion, Qt.Key.Key_Right)
    assert panel.confusion.current == (1, 1)

    save_project(panel.session.project, tmp_path / "work.gstudio")
    kept = open_project(tmp_path / "work.gstudio").result(EVALUATION)
    assert kept.table() == result.table()
    assert np.array_equal(kept.tested.images, result.tested.images)
    written = glyphstudio.run(tmp_path / "work.gstudio", out=tmp_path / "run")
    assert "accuracy.csv" in [path.name for path in written]
    panel.export(tmp_path / "report")
    settle()
    assert (tmp_path / "report/confusion-random-regions.png").exists()


def test_a_dropped_set_becomes_the_samples(window, settle, tmp_path):
    glyphstudio.render(text="LT", synthetic_writers=3, out=tmp_path / "set.npz")
    window.session.edit(RECOGNISER, method="hog")
    panel = window.panel("write")
    window.take_files([tmp_path / "set.npz"])
    settle()
    assert window.current is panel
    assert panel.trained.labels == ("L", "T")


def test_the_example_is_lighter_and_its_command_says_so(window, settle, command):
    panel = window.panel("evaluate")
    settle()
    facts = json.loads(command(*shlex.split(as_command(panel.calls()))[1:], "--json"))
    assert (facts["split"], facts["accuracy"]) == ("2 folds by writer", panel.result.accuracy)
    assert window.panel("look-alikes").calls()[0].options["folds"] == 2
    assert window.panel("write").calls()[0].options["copies"] == 3
    window.session.edit(SAMPLES, data="glyphs")
    assert not {"copies", "folds"} & {*panel.calls()[0].options}


def test_new_images_are_read_without_training_again(window, open_panel, settle, command, tmp_path):
    window.session.edit(RECOGNISER, method="hog")
    panel = open_panel("write", "LTO")
    trained = panel.trained
    glyphstudio.render(text="OL", out=tmp_path / "new")
    window.take_files(sorted((tmp_path / "new").iterdir()))
    settle()
    assert panel.trained is trained
    assert panel.session.result(CAPTIONED).found.labels == ("O", "L")
    save_project(panel.session.project, tmp_path / "work.gstudio")
    command("run", "work.gstudio", "--out", "run")

    panel.export(tmp_path / "model.npz")
    settle()
    panel.open_model(tmp_path / "model.npz")
    settle()
    command(*shlex.split(as_command(panel.calls()))[1:])
    assert (tmp_path / "labels.csv").read_text() == (
        tmp_path / "run/reading/labels.csv"
    ).read_text()
    panel.back_button.click()
    settle()
    assert panel.samples.count == 18

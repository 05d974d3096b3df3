"""Crashes, and long runs of careless use."""

import os
import random
import subprocess
import sys
import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

import glyphstudio
from benchmarks._careless import PANELS, SETTINGS, careless_action
from glyphstudio.glyphs.picks import by_identity, by_row
from glyphstudio.gui.window import Window
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS, make_glyphs
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project, save_project

RUNS = int(os.environ.get("GLYPHSTUDIO_RANDOM_RUNS", 60)) // 2
CRASH = """
import os
from PySide6.QtWidgets import QApplication
from glyphstudio.gui.window import Window
from glyphstudio.project.stages.dictionary import DICTIONARY
app, window = QApplication([]), Window()
window.session.edit(DICTIONARY, rank=5, method="paper")
window.session.project.compute(DICTIONARY)
window.recovery.keep()
window.session.worker.jobs[-1].thread.join()
os._exit(1)
"""


@pytest.fixture
def crashed():
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", CRASH], env=environment).returncode == 1


def test_unsaved_work_is_offered_back_after_a_crash(crashed, window, settle):
    assert "closed unexpectedly" in window.offer.message.text()
    window.offer.remedy.click()
    settle()
    assert len(window.session.result(DICTIONARY).atoms) == 5
    assert window.isWindowModified()
    assert window.showing == "atoms"


def test_a_running_window_s_work_is_not_offered_and_a_clean_exit_leaves_none(window, settle):
    window.session.edit(DICTIONARY, rank=5)
    window.recovery.keep()
    settle()
    other = Window()
    assert other.offer.isHidden()
    other.close()
    assert window.recovery.path.exists()
    window.session.mark_saved(window.session.state)
    window.close()
    assert not list(window.recovery.path.parent.iterdir())


def careless_step(window, choices):
    if window.current is None or choices.random() < 1 / 8:
        window.panel(choices.choice(PANELS))
    else:
        careless_action(window, choices, SETTINGS).do()


def make_things(window, folder):
    """Export some slides, and correct some glyphs of a folder, as the panels do."""
    session, project = window.session, window.session.project
    source = session[GLYPHS].with_source(source=folder)
    whole = make_glyphs(source)
    session.use_glyphs(by_identity(source, whole, exclude=(1,), relabel={2: "Z"}))
    session.edit(SHARES, message="A\n---\nB", slide="quarter")
    session.keep(SHARES, project.compute(SHARES), "Exported")
    session.open(project)  # so that no undo goes back to before them
    return {slides.code: slides.toner_bits.copy() for slides in project.result(SHARES).sets}


def meddle(window, folder, choices):
    """What else a user may do that once lost or moved them."""
    session = window.session
    match choices.randrange(4):
        case 0:
            session.edit(SHARES, message="A\n---\n" + choices.choice(["B", "C", "B\n---\nD"]))
        case 1:
            session.use_glyphs(session[GLYPHS].with_source(text=choices.choice(["ab", "cde"])))
        case 2:
            noise = np.random.default_rng(choices.randrange(99)).random((16, 16)) < 0.3
            Image.fromarray(noise).save(folder / f"0 {choices.random()}.png")
            session.check_files()


def assert_nothing_changed(project, printed):
    held = {s.code: s.toner_bits for kept in project.kept for s in kept.result.sets}
    assert all(np.array_equal(held[code], bits) for code, bits in printed.items())
    (params,) = (each[GLYPHS] for each in project.recipe.each_set if each[GLYPHS].is_on_disk)
    if not params.synthetic_writers:  # whose glyphs are others
        whole = make_glyphs(params.whole())
        rows = by_row(params, whole)
        assert [whole.labels[row] for row in rows.exclude] == ["b"]
        assert {whole.labels[row]: new for row, new in rows.relabel.items()} == {"c": "Z"}


@pytest.mark.parametrize("batch", range(2))
def test_random_runs_never_crash_hang_leak_or_lose(qtbot, monkeypatch, tmp_path, batch):
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Discard)
    monkeypatch.setattr("glyphstudio.project.project.STALE_BYTES", 0)
    threads = {thread for thread in threading.enumerate() if not thread.daemon}
    for seed in range(RUNS * batch, RUNS * batch + RUNS):
        choices, window, folder = random.Random(seed), Window(), tmp_path / str(seed)
        glyphstudio.render(text="abcdefgh", size=16, out=folder)
        printed = make_things(window, folder)
        window.show()
        for _ in range(8):
            careless_step(window, choices)
            meddle(window, folder, choices)
            qtbot.wait(choices.choice([0, 1, 1, 30]))
        save_project(window.session.project.snapshot(), tmp_path / "p.gstudio")
        assert_nothing_changed(open_project(tmp_path / "p.gstudio"), printed)
        assert window.close(), seed
        assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads, seed
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

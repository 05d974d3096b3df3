import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from glyphstudio.gui.panels import RAIL
from glyphstudio.project.experiments import BY_NAME, EXPERIMENTS
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS

ALL = [experiment for experiments in EXPERIMENTS.values() for experiment in experiments]


def test_every_experiment_is_a_valid_recipe_of_its_own_on_a_real_panel():
    recipes = [experiment.applied_to(Recipe()) for experiment in ALL]
    assert len({r.key(e.stage) for r, e in zip(recipes, ALL, strict=True)}) == len(ALL)
    assert len(BY_NAME) == len(ALL)
    assert {e.panel for e in ALL} <= {tab.name for feature in RAIL for tab in feature.panels}


@pytest.mark.parametrize(
    "experiment",
    [experiments[0] for experiments in EXPERIMENTS.values()][:3],
    ids=lambda e: e.panel,
)
def test_an_experiment_runs_from_the_menu_and_gives_its_verdicts(window, settle, experiment):
    action = next(a for a in window.findChildren(QAction) if a.text() == experiment.title)
    action.trigger()
    settle()
    assert window.showing == experiment.panel
    assert window.session.result(experiment.stage) is not None
    card = window.verdicts
    assert experiment.ours in card.notes.text()
    shown = {each.text() for each in card.findChildren(QLabel) if each.isVisible()}
    assert card.outcome.findings
    assert {cell for row in card.outcome.rows() for cell in row} <= shown


def test_a_verdict_shows_only_beside_the_run_that_it_judged(window, settle):
    window.reproduce(BY_NAME["nmf-as-printed"])
    settle()
    card = window.verdicts
    assert f"{window.session.result(DICTIONARY).wrong_pixels:.1%}" in card.outcome.findings[1].ours
    window.session.edit(DICTIONARY, rank=3)
    assert not card.isVisible()
    window.session.undo()
    assert card.isVisible()
    window.show_start()
    assert not card.isVisible()


def test_an_experiment_runs_on_the_users_glyphs_and_files(window, settle, tmp_path):
    window.session.edit(GLYPHS, text="好吧仔", size=24)
    card = window.verdicts
    card.run_on_current(BY_NAME["kanji-variance"])
    settle()
    assert card.outcome.findings[0].ours == "100.0% in 2 components"
    (path := tmp_path / "mine.txt").write_text("abcde")
    card.run_on_files(path)
    settle()
    assert card.outcome.findings[0].ours == "100.0% in 4 components"
    assert "mine.txt" in card.notes.text()


def test_undo_takes_an_experiment_back(window):
    window.session.edit(DICTIONARY, rank=5)
    window.reproduce(ALL[1])
    assert window.session[DICTIONARY].start == "binary"
    window.session.undo()
    assert window.session[DICTIONARY].changed() == {"rank": 5}

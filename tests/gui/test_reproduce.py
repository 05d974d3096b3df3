import pytest
from PySide6.QtGui import QAction

from glyphstudio.gui.panels import RAIL
from glyphstudio.project.experiments import EXPERIMENTS
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.dictionary import DICTIONARY

ALL = [experiment for experiments in EXPERIMENTS.values() for experiment in experiments]


def test_every_experiment_is_a_valid_recipe_of_its_own_on_a_real_panel():
    recipes = [experiment.applied_to(Recipe()) for experiment in ALL]
    assert len({r.key(e.stage) for r, e in zip(recipes, ALL, strict=True)}) == len(ALL)
    assert {e.panel for e in ALL} <= {tab.name for feature in RAIL for tab in feature.tabs}


@pytest.mark.parametrize(
    "experiment",
    [experiments[0] for experiments in EXPERIMENTS.values()][:3],
    ids=lambda e: e.panel,
)
def test_an_experiment_runs_from_the_menu_and_says_what_is_ours(window, settle, experiment):
    action = next(a for a in window.findChildren(QAction) if a.text() == experiment.title)
    action.trigger()
    settle()
    assert window.showing == experiment.panel
    assert window.session.result(experiment.stage) is not None
    assert experiment.ours in window.notice.message.text()


def test_undo_takes_an_experiment_back(window):
    window.session.edit(DICTIONARY, rank=5)
    window.reproduce(ALL[1])
    assert window.session[DICTIONARY].start == "binary"
    window.session.undo()
    assert window.session[DICTIONARY].changed() == {"rank": 5}

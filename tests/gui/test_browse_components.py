"""Finding characters by their components, and naming those."""

import pytest

from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.parts import CUT_GLYPHS, FIXED_PARTS, NAMED_LIBRARY, PARTS
from glyphstudio.project.storage import open_project, save_project


def find(panel, text):
    panel.search.clear()
    panel.search.insert(text)
    panel.search.editingFinished.emit()
    return set(panel.text.split())


@pytest.fixture
def panel(window, settle):
    window.session.edit(GLYPHS, size=48)
    window.panel("atoms")
    settle()
    panel = window.panel("components")
    settle()
    return panel


def test_the_bundled_characters_are_found_by_one_component_or_two(window, settle):
    panel = window.panel("components")
    settle()
    assert set("清请情") <= find(panel, "青") < set(panel.library.catalogue.glyphs.labels) - {"地"}
    assert find(panel, "氵青") == find(panel, "青 水") == {"清"}
    assert find(panel, "no such") == set()
    assert [component.name for component in panel.library.components[:3]] == list("口亻氵")
    found = find(panel, "木")
    assert len(panel.chosen) > 1, "木 has a form at the left, and one at the foot"
    panel.primary.click()
    assert set(window.session[GLYPHS].text.split()) == found


def test_a_new_name_is_found_saved_used_for_parts_and_undone(
    qtbot, window, settle, panel, tmp_path
):
    mouths = find(panel, "口")
    users = {panel.library.catalogue.glyphs.labels[n] for n in panel.library.users(*panel.chosen)}
    panel.name.selectAll()
    qtbot.keyClicks(panel.name, "Open mouth\r")
    settle()
    assert "吧" in find(panel, "open mouth") == users
    assert find(panel, "口") == mouths

    save_project(window.session.project, tmp_path / "p.gstudio")
    project = open_project(tmp_path / "p.gstudio")
    assert "Open mouth" in project.compute(NAMED_LIBRARY).names
    project.recipe = project.recipe.edit(PARTS, dictionary="learned").edit(CUT_GLYPHS, text="吧")
    assert project.compute(FIXED_PARTS).ids == ["⿰{Open mouth}巴"]

    window.session.undo()
    settle()
    assert "Open mouth" not in panel.library.names


def test_two_components_are_merged_and_one_form_is_restored(settle, panel):
    before = panel.library.components
    either = find(panel, "扌") | find(panel, "木")
    panel.merge.click()
    panel.components.pick([component.name for component in before].index("扌"))
    settle()
    assert len(panel.library.components) == len(before) - 1
    assert set(panel.text.split()) == either
    panel.forms_grid.pick(panel.chosen.index(*panel.library.given))
    panel.restore.click()
    settle()
    assert panel.library.components == before

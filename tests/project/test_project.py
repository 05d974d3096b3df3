import json
import shutil

import numpy as np
import pytest

from glyphstudio import UserError
from glyphstudio.assets import bundled_fonts
from glyphstudio.project import project as module
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages import every_section, section_named
from glyphstudio.project.stages.deck import CARD_SHEETS, DECK
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.storage import open_project, save_project


def test_an_edit_makes_stale_only_what_depends_on_it():
    project = Project()
    learned, before = project.compute(DICTIONARY), project.recipe
    project.recipe = before.edit(DICTIONARY, rank=8)
    assert project.result(GLYPHS) is not None
    assert project.result(DICTIONARY) is None
    assert project.next_step(DECK) is DICTIONARY
    project.recipe = before
    assert project.result(DICTIONARY) is learned


def test_stale_results_are_let_go_but_current_ones_never(monkeypatch):
    monkeypatch.setattr(module, "STALE_BYTES", 0)
    project = Project()
    project.compute(GLYPHS)
    project.recipe = Recipe().edit(GLYPHS, size=32)
    assert project.compute(GLYPHS).images.shape == (30, 32, 32)
    project.recipe = Recipe()
    assert project.result(GLYPHS) is None


def test_a_project_opens_whole_without_its_font(tmp_path):
    font = shutil.copy(bundled_fonts()[0], tmp_path / "mine.otf")
    project = Project(Recipe().edit(GLYPHS, font=str(font)).edit(CARD_SHEETS, paper="Letter"))
    deck = project.compute(DECK)
    save_project(project, tmp_path / "lesson.gstudio")
    font.unlink()

    opened = open_project(tmp_path / "lesson.gstudio")
    assert opened.recipe == project.recipe
    assert (opened.result(DECK).cards == deck.cards).all()
    assert opened.result(GLYPHS).labels == project.result(GLYPHS).labels
    opened.recipe = opened.recipe.edit(DICTIONARY, method="paper")
    assert opened.compute(DICTIONARY).wrong_pixels < 0.23
    assert len(opened.compute(DECK).cards)


def test_a_newer_file_is_refused_as_such(tmp_path):
    manifest = json.dumps({"format": "glyphstudio project", "version": 99, "content": {}})
    np.savez(tmp_path / "new.npz", manifest=manifest)
    with pytest.raises(UserError, match="newer Glyph Studio"):
        open_project(tmp_path / "new.npz")


@pytest.mark.parametrize("name", sorted(every_section()))
def test_every_section_is_listed_under_its_name_and_survives_a_save(tmp_path, name):
    section = section_named(name)
    assert section.name == name
    save_project(Project(Recipe({section: section.params()})), tmp_path / "one.gstudio")
    assert open_project(tmp_path / "one.gstudio").recipe.sections[section] == section.params()

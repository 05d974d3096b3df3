"""What the Atoms panel says of levels."""

import numpy as np

from glyphstudio.dictionaries.given_names import GivenNames
from glyphstudio.dictionaries.learned import NO_SHARED_PARTS
from glyphstudio.project.stages.cuts import NAMES
from glyphstudio.project.stages.glyphs import GLYPHS


def learned_from(text, window, settle):
    panel = window.panel("atoms")
    window.session.edit(GLYPHS, text=text, size=64)
    settle()
    return panel


def test_an_atom_shows_what_it_is_made_of(window, settle):
    panel = learned_from("相想湘箱霜厢缃村枝杜柏眼睛盯睡", window, settle)
    levels = panel.learned.dictionary.levels
    compound = int(np.argmax(levels.parts[:, 0] >= 0))
    first, second = levels.made_of(compound)
    panel.atoms.pick(compound)
    assert f"made of atoms {first + 1} and {second + 1}" in panel.detail.remark.text()
    assert NO_SHARED_PARTS not in panel.sentence.text()


def test_atoms_show_the_names_of_their_shapes_and_then_the_users(window, settle):
    panel = learned_from("吱枝吧杷", window, settle)
    names = [panel.caption(atom).split()[-1] for atom in range(len(panel.learned.atoms))]
    assert set(names) == set("口木支巴")
    given = GivenNames().with_name("snake", panel.learned.atoms[[names.index("巴")]], "巴")
    window.session.set_recipe(window.session.project.recipe.set(NAMES, given))
    settle()
    assert panel.caption(names.index("巴")).endswith(" snake")


def test_glyphs_without_shared_parts_are_said_to_have_none(window, settle):
    assert NO_SHARED_PARTS in learned_from("0123456789", window, settle).sentence.text()

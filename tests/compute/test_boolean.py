"""The Boolean search for atoms that stay in place."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.compute.dictionary import boolean
from glyphstudio.compute.dictionary.methods import METHODS, LearnParams
from glyphstudio.compute.dictionary.model import Dictionary, stack_atoms, wrong_pixels
from glyphstudio.compute.dictionary.stacks import Stacks
from glyphstudio.errors import UserError
from glyphstudio.progress import silent


@pytest.fixture(scope="module")
def planted():
    """Overlapping bars, and 300 stacks of them."""
    atoms = np.zeros((12, 24, 30), bool)
    for bar in range(6):
        atoms[bar, 4 * bar : 4 * bar + 3] = atoms[6 + bar, :, 5 * bar : 5 * bar + 3] = True
    usage = np.random.default_rng(0).random((300, 12)) < 0.25
    return atoms, usage, stack_atoms(atoms, usage)


def test_planted_atoms_are_recovered(planted):
    atoms, _, ink = planted
    found = boolean.learn(ink, rank=12)
    assert {atom.tobytes() for atom in found.atoms} == {atom.tobytes() for atom in atoms}
    assert (found.reconstruction == ink).all()


def test_encoding_finds_the_planted_usage(planted):
    atoms, usage, ink = planted
    assert (boolean.encode(ink, atoms) == usage).all()
    known = Dictionary(atoms, usage, ink)
    with pytest.raises(UserError, match="30 x 24"):
        METHODS["boolean"].encode(ink[:, :20], known, LearnParams(), silent)


def test_it_beats_thresholded_nmf():
    glyphs = glyphstudio.render("gb2312", size=32).subset(np.arange(600))
    ours, nmf = (glyphstudio.learn(glyphs, method=m, rank=64) for m in ("boolean", "nmf"))
    assert ours.wrong_pixels < 0.95 * nmf.wrong_pixels


def test_no_atom_lies_idle_while_like_glyphs_share_one():
    glyphs = glyphstudio.render(text="你好他们妈吗", size=48)
    assert glyphstudio.learn(glyphs, method="boolean").wrong_pixels == 0


@settings(max_examples=8)
@given(st.integers(1, 70), st.integers(1, 12), st.integers(1, 5), st.integers(0, 99))
def test_the_result_is_what_stacking_shows(count, side, rank, seed):
    ink = np.random.default_rng(seed).random((count, side, 9)) < 0.4
    ink[0, 0, 0] = True
    found = boolean.learn(ink, rank=rank, seed=seed)
    assert found.atoms.shape == (rank, side, 9)
    assert (found.reconstruction == stack_atoms(found.atoms, found.usage)).all()
    wrong = wrong_pixels(ink, found.reconstruction)
    assert found.history["Wrong pixels"][-1] == pytest.approx(wrong) and wrong <= 1


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(1, 150), st.integers(1, 20), st.integers(1, 40), st.integers(0, 99))
def test_counts_held_as_bits_agree_with_plain_counting(glyphs, side, rank, seed):
    random = np.random.default_rng(seed)
    ink = random.random((glyphs, side * side)) < 0.8
    stacks = Stacks(ink.reshape(glyphs, side, side), rank, silent)
    atoms = random.random((rank, side * side)) < random.random()
    users = (random.random(stacks.users.shape) < random.random()) & stacks.real
    for atom in range(rank):
        stacks.add(atom, np.flatnonzero(atoms[atom]), users[atom])
    for atom in range(1, rank):
        stacks.remove(atom)
    gains = np.where(ink, 1, -1) * ~np.outer(users[0, :glyphs], atoms[0])
    everywhere = np.arange(side * side)
    assert (stacks.user_gains(everywhere)[:glyphs] == gains.sum(1)).all()
    assert (stacks.pixel_gains(everywhere, users[-1]) == users[-1, :glyphs] @ gains).all()
    wrong = ink != np.outer(users[0, :glyphs], atoms[0])
    assert (stacks.wrong_in_each()[:glyphs] == wrong.sum(1)).all()
    assert (stacks.inked(users[-1]) == ink[users[-1, :glyphs]].sum(0)).all()

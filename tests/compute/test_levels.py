"""Atoms that are made of atoms."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.components import kinds, nearby, shapes
from glyphstudio.compute.pixels import boxes
from glyphstudio.dictionaries.learned import NO_SHARED_PARTS, Learned
from glyphstudio.dictionaries.shipped import Catalogue, shipped
from glyphstudio.glyphs.glyphset import GlyphSet

SYLLABLES = list(product("口木人山工女", "卜丁小子", "日巾又力田大王"))
"""As in Hangul: a letter at the left, one at the right and one at the foot."""


def spelled(syllables):
    images = np.zeros((len(syllables), 64, 64), np.uint8)
    letters = glyphstudio.render(text="".join(map("".join, syllables)), size=28)
    for image, syllable in zip(images, syllables, strict=True):
        for letter, (top, left) in zip(syllable, ((2, 2), (2, 33), (34, 18)), strict=True):
            image[top : top + 28, left : left + 28] = letters.images[letters.labels.index(letter)]
    return GlyphSet(images, tuple(map("".join, syllables)))


def best_atom(usage, holders):
    f1 = 2 * usage[holders].sum(0) / (usage.sum(0) + holders.sum())
    return f1.argmax(), f1.max()


@pytest.fixture(scope="module")
def blocks():
    return glyphstudio.learn(spelled(SYLLABLES))


def test_syllables_reach_their_letters(blocks):
    letters = np.array(SYLLABLES).T
    scores = [best_atom(blocks.usage, row == n)[1] for row in letters for n in np.unique(row)]
    assert np.mean(scores) > 0.9
    assert blocks.dictionary.shares_parts and not blocks.notes


@pytest.mark.parametrize(("rank", "parts"), [(1, 1), (20, 4)])
def test_a_rank_counts_every_level(blocks, rank, parts):
    found = components.learn(blocks.glyphs.ink[:, ::2, ::2], rank=rank, parts=parts)
    assert len(found.atoms) == rank and found.usage.any(1).all()


def test_an_atom_is_made_of_atoms_that_its_glyphs_hold(blocks):
    levels, usage = blocks.dictionary.levels, blocks.usage
    compounds = [atom for atom in range(len(blocks.atoms)) if levels.made_of(atom)]
    assert len(compounds) >= 12
    held = [usage[usage[:, atom]][:, levels.made_of(atom)].mean() for atom in compounds]
    assert np.mean(held) > 0.9


def test_levels_are_saved_and_mark_new_glyphs(blocks, tmp_path):
    blocks.save(tmp_path / "blocks.npz")
    opened = Learned.open(tmp_path / "blocks.npz").dictionary
    new = spelled(["木卜月", "山卜月"])
    atom, _ = best_atom(blocks.usage, np.array(SYLLABLES)[:, 0] == "木")
    written = components.encode(new.ink, opened)
    assert written.usage[:, atom].tolist() == [True, False]


def test_every_atom_of_a_glyph_has_its_ink(blocks):
    catalogue = Catalogue.of(blocks)
    for glyph, atom in np.argwhere(blocks.usage & ~blocks.dictionary.stacked)[::9]:
        ink = catalogue.ink_of(atom, glyph)
        assert ink.any() and blocks.glyphs.ink[glyph][ink].all()


def test_a_component_is_one_atom_wherever_it_stands():
    catalogue = shipped().catalogue()
    labels = np.array(catalogue.glyphs.labels)
    common = catalogue.usage[np.isin(labels, list("村枝架柴想"))].all(0)
    (wood, *_) = np.flatnonzero(common & ~catalogue.usage[np.isin(labels, list("打吧江"))].any(0))
    (box,) = boxes(catalogue.ink_of(wood, catalogue.glyphs.labels.index("想"))[None])
    assert (box[:, 1] < 0.7 * catalogue.atoms.shape[1]).all()


def test_a_set_without_shared_parts_is_said_to_have_none(command, tmp_path):
    out = tmp_path / "digits.npz"
    assert NO_SHARED_PARTS in command("learn", "--text", "๐๑๒๓๔๕๖๗๘๙", "--out", out)


@given(st.integers(0, 99), st.integers(1, 40), st.floats(0, 0.9))
def test_kinds_are_those_of_average_linkage(seed, count, alike):
    from scipy.cluster.hierarchy import fcluster, linkage

    vectors = shapes.unit(np.random.default_rng(seed).normal(size=(count + 1, 4)))
    found = kinds.link(vectors, np.arange(len(vectors)), alike)
    expected = fcluster(linkage(vectors, "average", "cosine"), 1 - alike, "distance")
    assert ((found[:, None] == found) == (expected[:, None] == expected)).all()


def test_repeats_are_found_without_comparing_every_pair():
    random = np.random.default_rng(0)
    centres = random.normal(size=(20, shapes.LENGTH)).repeat(100, 0)
    many = shapes.unit(centres + 0.1 * random.normal(size=centres.shape)).astype(np.float32)
    assert (nearby.repeats(many, many, 0.9) == 100).mean() > 0.95

"""Fixed cards from components: no recipe may stack into the wrong character."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import glyphstudio
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.model import stack_atoms
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.errors import UserError
from glyphstudio.project.stages.deck import DeckParams, make_deck


@pytest.fixture(scope="module")
def demo():
    return glyphstudio.render("demo")


@pytest.fixture(scope="module")
def font():
    return glyphstudio.render("gb2312")


@pytest.fixture(scope="module")
def deck(demo, font):
    return components.cards_for(demo.ink, components.learn(demo.ink), font.ink, 16)


def reads_as(stacks, glyphs):
    """The nearest glyph to each stack, by the plainest means."""
    nearest = [np.count_nonzero(glyphs.ink != stack, axis=(1, 2)).argmin() for stack in stacks]
    return [glyphs.labels[row] for row in nearest]


def test_sixteen_clean_cards_spell_the_demo(demo, font, deck):
    assert len(deck.cards) == 16
    assert (deck.recipes.sum(1) == 2).all()
    stacks = stack_atoms(deck.cards, deck.recipes)
    assert components.legible(demo.ink, stacks, font.ink).all()
    everything = glyphstudio.render(text="杷" + "".join(font.labels))
    assert reads_as(stacks[::3], everything) == list(demo.labels[::3])
    for card in deck.cards:
        assert np.bincount(ndimage.label(card)[0].ravel()).min() > 30


@pytest.mark.parametrize(("asked", "given"), [(4, 16), (None, 16), (20, 20), (500, 60)])
def test_a_deck_has_the_size_that_works(demo, asked, given):
    deck = components.cards_for(demo.ink, components.learn(demo.ink, rank=asked), None, asked)
    assert len(deck.cards) == given
    assert reads_as(stack_atoms(deck.cards, deck.recipes), demo) == list(demo.labels)


def test_lookalike_components_get_cards_of_their_own(font):
    glyphs = glyphstudio.render(text="妹味抹沫杜仕杆汗扦纤")
    deck = components.cards_for(glyphs.ink, shipped_dictionary(), font.ink, 4)
    recipe = dict(zip(glyphs.labels, deck.recipes, strict=True))
    for first, second in ("妹抹", "味沫", "杜仕", "汗纤"):
        assert not (recipe[first] & recipe[second]).any(), (first, second)


@settings(max_examples=10)
@given(st.integers(0, 2**16))
def test_any_glyphs_make_a_legible_deck(seed):
    random = np.random.default_rng(seed)
    ink = np.kron(random.random((6, 5, 6)) < 0.4, np.ones((6, 6), bool))
    ink[1], ink[2], ink[3] = ink[0], ink[0], False
    ink[2, 0, 0] ^= True
    deck = components.cards_for(ink, components.learn(ink, rank=3), None, 3)
    inked = ink.any((1, 2))
    assert (deck.recipes.any(1) == inked).all()
    assert components.legible(ink, stack_atoms(deck.cards, deck.recipes))[inked].all()


def test_a_tie_is_not_legible_but_a_copy_is_no_rival():
    ink = np.zeros((3, 8, 8), bool)
    ink[:2, 0, 0] = ink[2, 1, 1] = True
    assert components.legible(ink, ink, ink).all()
    assert components.legibility(ink, np.zeros_like(ink)) == 0


def test_a_deck_makes_other_characters_but_not_their_lookalikes(demo, font, deck):
    recipes = components.spell(deck.cards, font.ink)
    made = set(np.array(font.labels)[recipes.any(1)])
    assert made - set(demo.labels) == {"妓"}
    assert len(made) > 20


def test_the_designer_finds_cards_that_share_the_work():
    glyphs = glyphstudio.render(text="江红扛汗杆肝海悔梅消悄梢捎哨推唯维惟椎国问想草病这熊")
    deck = components.design(glyphs.ink, shipped_dictionary(), 6)
    made = np.flatnonzero(deck.recipes.any(1))
    assert len(deck.cards) == 6 and len(made) >= 7
    stacks = stack_atoms(deck.cards, deck.recipes[made])
    assert reads_as(stacks, glyphs) == [glyphs.labels[row] for row in made]
    with pytest.raises(UserError, match="more cards"):
        components.design(glyphs.ink, shipped_dictionary(), 1)


def test_the_user_is_told_when_a_deck_grows_or_loses_characters(demo):
    grown = make_deck(DeckParams(), glyphstudio.learn(demo, rank=8))
    assert len(grown.glyphs) == 30 and "the deck has 16" in grown.notes[0]
    assert grown.extras.glyphs.labels == ("妓",)
    poor = make_deck(DeckParams(), glyphstudio.learn(demo, method="nmf", rank=8))
    dropped = set(demo.labels) - set(poor.glyphs.labels)
    assert dropped and dropped <= set(poor.notes[0])
    assert reads_as(poor.stacks, demo) == list(poor.glyphs.labels)


def test_a_deck_is_designed_from_chosen_rows():
    learned = glyphstudio.learn("demo", rows=range(10), size=48)
    assert len(make_deck(DeckParams(design=10), learned).glyphs)

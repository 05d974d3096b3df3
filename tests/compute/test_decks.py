"""Fixed cards from components: no recipe may teach a false part or the wrong character."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import glyphstudio
from glyphstudio.compute.dictionary import components
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.taught_parts import card_pieces, name_in, roles_of, true_owners
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.progress import silent
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.cuts import CUTS
from glyphstudio.project.stages.deck import DECK, DeckParams, make_deck
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project, save_project

TWO_PARTS = np.array([1, 2, -1, -1])


@pytest.fixture(scope="module")
def demo():
    return glyphstudio.render("demo")


def deck_of(glyphs, **params):
    return make_deck(DeckParams(**params), glyphs, FixedCuts())


def alone(glyphs):
    """As bare images, for which no rivals are drawn."""
    return GlyphSet(glyphs.images, glyphs.labels)


def sums(deck):
    return {label: deck.sum_of(deck.cards_of(row)) for row, label in enumerate(deck.glyphs.labels)}


def reads_as(stacks, glyphs):
    """The nearest glyph to each stack, by the plainest means."""
    nearest = [np.count_nonzero(glyphs.ink != stack, axis=(1, 2)).argmin() for stack in stacks]
    return [glyphs.labels[row] for row in nearest]


def cut_across(glyphs, row):
    """A correction that no table would make: the top half, and the bottom half."""
    lower = np.arange(glyphs.ink.shape[1])[:, None] >= glyphs.ink.shape[1] // 2
    owners = (glyphs.ink[row] * (1 + lower)).astype(np.uint8)
    return FixedCuts().with_cut(glyphs, row, owners, TWO_PARTS)


def test_sixteen_clean_cards_spell_the_demo_and_one_more(demo):
    deck = deck_of(demo)
    assert len(deck.cards) == 16
    assert (deck.recipes.sum(1) == 2).all()
    rivals = glyphstudio.render(text="".join(demo.labels) + "歧岐吃叶沽抬怕柑社杠昧抹")
    assert reads_as(deck.stacks, rivals) == list(demo.labels)
    for card in deck.cards:
        assert np.bincount(ndimage.label(card)[0].ravel()).min() > 30
    assert deck.extras.glyphs.labels == ("妓",)
    assert deck.sum_of(deck.extras.cards_of(0)) == "女 + 支"


def test_known_characters_are_cut_into_their_components():
    glyphs = glyphstudio.render(text="你没谢茶菜这国木")
    deck = deck_of(alone(glyphs))
    assert sums(deck) == {
        "你": "亻 + 尔",
        "没": "氵 + 殳",
        "谢": "讠 + 射",
        "茶": "艹 + 人 + 朩",
        "菜": "艹 + 采",
        "这": "辶 + 文",
        "国": "囗 + 玉",
        "木": "木",
    }
    assert "木" in deck.notes[0]
    assert [*map(name_in, roles_of("한"))] == ["ㅎ", "ㅏ", "ㄴ"]
    water, words, grass = (deck.cards[deck.names.index(name)] for name in "氵讠艹")
    assert ndimage.label(water)[1] == 3
    assert not words[:, 40:].any() and not grass[35:].any()


@pytest.mark.parametrize("labelled", [True, False])
def test_lookalike_components_get_cards_of_their_own(labelled):
    glyphs = glyphstudio.render(text="妹味抹沫杜仕杆汗扦纤")
    deck = deck_of(replace(alone(glyphs), labelled=labelled))
    assert any(deck.names) == labelled
    recipe = dict(zip(glyphs.labels, deck.recipes, strict=True))
    for first, second in ("妹抹", "味沫", "杜仕", "汗纤"):
        assert not (recipe[first] & recipe[second]).any(), (first, second)


def test_a_deck_has_the_size_that_works(demo):
    pieces = card_pieces(demo)
    decks = (components.cards_for(demo.ink, pieces, None, asked) for asked in (4, 20, 500))
    assert [len(deck.cards) for deck in decks] == [16, 20, 60]


@settings(max_examples=5)
@given(st.integers(0, 2**16))
def test_any_glyphs_make_a_legible_deck(seed):
    random = np.random.default_rng(seed)
    ink = np.kron(random.random((6, 5, 6)) < 0.4, np.ones((6, 6), bool))
    ink[1], ink[2], ink[3] = ink[0], ink[0], False
    ink[2, 0, 0] ^= True
    deck = deck_of(GlyphSet(ink * np.uint8(255), (*"a好好好cd",)))
    assert deck.glyphs.rows.tolist() == np.flatnonzero(ink.any((1, 2))).tolist()
    assert components.legible(deck.glyphs.ink, deck.stacks).all()


def test_a_tie_is_not_legible_but_a_copy_is_no_rival():
    ink = np.zeros((3, 8, 8), bool)
    ink[:2, 0, 0] = ink[2, 1, 1] = True
    assert components.legible(ink, ink, ink).all()
    assert components.legibility(ink, np.zeros_like(ink)) == 0


def test_the_designer_finds_cards_that_share_the_work():
    glyphs = alone(glyphstudio.render(text="江红扛汗杆肝海悔梅消悄梢捎哨推唯维惟椎国问想草病这熊"))
    deck = deck_of(glyphs, design=6)
    assert len(deck.cards) == 6 and len(deck.glyphs) >= 7
    assert reads_as(deck.stacks, glyphs) == list(deck.glyphs.labels)
    with pytest.raises(UserError, match="more cards"):
        deck_of(alone(glyphstudio.render(text="木水")), design=2)


def test_the_user_is_told_when_a_deck_grows_or_loses_characters(demo):
    grown = deck_of(glyphstudio.learn(alone(demo), rank=8))
    assert len(grown.glyphs) == 30 and "the deck has 16" in grown.notes[0]
    poor = deck_of(glyphstudio.learn(alone(demo), method="nmf", rank=8))
    dropped = set(demo.labels) - set(poor.glyphs.labels)
    assert dropped and dropped <= set(poor.notes[0])
    assert reads_as(poor.stacks, demo) == list(poor.glyphs.labels)


def test_a_deck_is_designed_from_chosen_rows():
    assert len(deck_of(glyphstudio.render("demo", rows=[0, 1], size=40), design=4).glyphs) > 2


def test_large_glyphs_give_the_same_recipes_from_small_pictures():
    deck = deck_of(alone(glyphstudio.render(text="你他", size=600)))
    assert sums(deck) == {"你": "亻 + 尔", "他": "亻 + 也"}
    assert deck.cards.shape == (3, 160, 160)


def test_a_deck_follows_a_corrected_cut_and_names_only_what_is_a_component():
    project = Project(Recipe().edit(GLYPHS, text="好妈", size=64))
    glyphs, before = project.compute(GLYPHS), project.compute(DECK)
    project.recipe = project.recipe.set(CUTS, cut_across(glyphs, 0))
    deck = project.compute(DECK)
    top, bottom = deck.cards[list(deck.cards_of(0))]
    assert not top[32:].any() and not bottom[:32].any()
    assert [deck.name(card) for card in deck.cards_of(0)] == ["", ""]
    assert sums(deck)["妈"] == sums(before)["妈"] == "女 + 马"

    (owners,) = true_owners(glyphs.ink[:1], "好", 2, silent)
    owners[:8] = (owners[:8] > 0) * 2
    touched_up = FixedCuts().with_cut(glyphs, 0, owners, TWO_PARTS)
    assert sums(make_deck(DeckParams(), glyphs, touched_up))["好"] == "女 + 子"
    renamed = touched_up.with_name(glyphs, 0, 2, "孑")
    assert [name_in(piece.role) for piece in card_pieces(glyphs, renamed)[0]] == ["女", "孑"]


def test_slides_of_parts_hold_true_components_unless_the_cut_was_corrected(tmp_path):
    def spans(axis):
        page = np.array([project.compute(SHARES).sets[0].toner(slide) for slide in (1, 2)])
        whole = np.ptp(np.nonzero(page.any(0))[axis])
        return sorted(np.ptp(np.nonzero(slide)[axis]) / whole for slide in page)

    project = Project(Recipe().edit(SHARES, scheme="parts", message="谢", keep_parts=True))
    narrow, wide = spans(1)
    assert narrow < 0.35 < 0.6 < wide
    glyphs, dealt = glyphstudio.render(text="谢好"), project.compute(SHARES)
    project.recipe = project.recipe.set(CUTS, cut_across(glyphs, 1))
    assert project.result(SHARES) is dealt
    project.recipe = project.recipe.set(CUTS, cut_across(glyphs, 0))
    assert max(spans(0)) < 0.6
    save_project(project, tmp_path / "p.gstudio")
    assert open_project(tmp_path / "p.gstudio").result(SHARES).codes == project.result(SHARES).codes

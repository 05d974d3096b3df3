"""Learning components, writing new glyphs with them, and taking glyphs apart."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.compute.dictionary import boolean, components
from glyphstudio.compute.dictionary.components import learning
from glyphstudio.compute.dictionary.levels import usage_of
from glyphstudio.compute.dictionary.model import wrong_pixels
from glyphstudio.compute.pixels import resample
from glyphstudio.dictionaries.shipped import shipped, shipped_dictionary
from glyphstudio.errors import UserError
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.progress import Cancelled, silent

COMPONENTS = {
    "口": "吱吧咕叮哈吐味",
    "木": "枝杷枯朴柏杜",
    "扌": "技把打扑拍拾",
    "亻": "伎仔估仆伯",
    "支": "吱枝技伎肢",
    "巴": "吧杷把肥",
    "古": "咕枯估姑",
    "月": "肢肥肚",
    "女": "好姑妹",
    "卜": "朴扑仆",
    "白": "柏拍伯",
    "土": "吐杜肚",
    "子": "好仔",
    "丁": "叮打",
    "合": "哈拾",
    "未": "味妹",
}


@pytest.fixture(scope="module")
def demo():
    return glyphstudio.render("demo")


@pytest.fixture(scope="module")
def learned(demo):
    return components.learn(demo.ink)


def users(glyphs, usage):
    return {"".join(np.array(glyphs.labels)[column]) for column in usage.T}


@st.composite
def scribbles(draw):
    """Bars and specks in a cell of any shape, with a blank and a copy among them."""
    random = np.random.default_rng(draw(st.integers(0, 2**16)))
    count, height, width = (draw(st.integers(*span)) for span in ((1, 5), (8, 70), (8, 70)))
    ink = random.random((count, height, width)) < draw(st.sampled_from([0, 0.01, 0.5, 1]))
    for glyph in ink:
        for top, left, down, across in random.integers([height, width, height, 6], size=(3, 4)):
            glyph[top : top + down + 1, left : left + across + 1] = True
    return np.concatenate([ink, np.zeros_like(ink[:1]), ink[:1]])


@pytest.mark.parametrize("seed", range(2))
def test_it_finds_the_sixteen_components_of_the_demo(demo, seed):
    found = components.learn(demo.ink, seed=seed)
    assert len(found.atoms) == 16
    assert users(demo, found.usage) == set(COMPONENTS.values())
    assert (np.diff(found.usage.sum(0)) <= 0).all()
    wrong = wrong_pixels(demo.ink, found.reconstruction)
    assert wrong == found.history["Wrong pixels"][-1] < 0.04


def test_a_wrong_atom_cannot_be_bent_into_a_glyph(demo, learned):
    strangers = glyphstudio.render(text="海院熊懂跳绿鸭题")
    written = components.encode(strangers.ink, learned)
    assert wrong_pixels(strangers.ink, written.reconstruction) > 0.5


@pytest.mark.parametrize("size", [48, 100, 256])
def test_new_characters_of_any_size_are_written_with_known_atoms(demo, learned, size):
    new = glyphstudio.render(text="妓", size=size)
    written = components.encode(new.ink, learned)
    woman, branch = (
        next(a for a, use in enumerate(learned.usage.T) if users(demo, use[:, None]) == {wanted})
        for wanted in (COMPONENTS["女"], COMPONENTS["支"])
    )
    assert [atom for atom, _ in written.pieces(0)] == [woman, branch]
    assert written.atoms.shape == (16, size, size)
    assert wrong_pixels(new.ink, written.reconstruction) < 0.2


def test_unrelated_characters_are_taken_apart_too():
    glyphs = glyphstudio.render(text="海院熊懂跳绿鸭题国问这想", size=64)
    found = components.learn(glyphs.ink)
    assert np.bincount(found.placements.glyph).min() >= 2
    assert wrong_pixels(glyphs.ink, found.reconstruction) < 0.05


@pytest.mark.parametrize("rank", [1, 5, 24])
def test_a_given_rank_is_kept(demo, rank):
    assert len(components.learn(demo.ink[:, ::2, ::2], rank=rank).atoms) == rank


def test_glyphs_beyond_the_sample_are_written_with_its_atoms(demo, monkeypatch):
    monkeypatch.setattr(learning, "MOST_EXAMPLES", 27)
    monkeypatch.setattr(learning, "GLYPHS_AT_ONCE", 2)
    found = components.learn(demo.ink, rank=16)
    assert found.reconstruction.any((1, 2)).all()
    assert wrong_pixels(demo.ink, found.reconstruction) < 0.06


def test_the_last_glyphs_of_a_large_set_are_not_cut_alone(demo, monkeypatch):
    monkeypatch.setattr(learning, "GLYPHS_AT_ONCE", 29)
    encoder = learning.Encoder.of(shipped_dictionary())
    chunks = encoder.match_chunks(demo.ink, np.arange(30), 1, 4, silent)
    assert [len(glyphs) for glyphs, *_ in chunks] == [15, 15]


def test_previews_fit_the_glyphs_and_a_job_can_be_stopped(demo, monkeypatch):
    monkeypatch.setattr(learning, "PREVIEW_SIZE", 5)
    fractions, previews = [], []

    def watch(fraction, preview=None):
        fractions.append(fraction)
        if preview:
            previews.append(preview())

    def stop(fraction, preview=None):
        raise Cancelled

    components.learn(demo.ink, report=watch)
    assert np.diff(fractions).min() > -1e-9 and fractions[-1] <= 1
    errors = [wrong_pixels(demo.ink, preview.reconstruction) for preview in previews]
    assert errors[-1] < errors[1] < errors[0] < 1
    with pytest.raises(Cancelled):
        components.learn(demo.ink, report=stop)


@settings(max_examples=10)
@given(scribbles(), st.sampled_from([None, 1, 3, 40]), st.integers(1, 4))
def test_a_reconstruction_is_its_placed_atoms_and_nothing_else(ink, rank, parts):
    found = components.learn(ink, rank=rank, parts=parts)
    assert 1 <= len(found.atoms) <= (rank or 512)
    for glyph, stack in enumerate(found.reconstruction):
        pieces = found.pieces(glyph)
        assert len(pieces) <= parts and bool(pieces) == ink[glyph].any()
        assert {atom for atom, _ in pieces} == set(np.flatnonzero(found.stacked[glyph]))
        assert (np.any([piece for _, piece in pieces], axis=0) == stack).all()
    assert found.usage[found.stacked].all() and (found.usage[0] == found.usage[-1]).all()
    assert (found.reconstruction[0] == found.reconstruction[-1]).all()


@settings(max_examples=10)
@given(scribbles(), st.sampled_from([None, 1, 2, 3, 4]))
def test_parts_cover_the_ink_exactly(learned, ink, parts):
    found = components.decompose(ink, learned, parts=parts)
    assert ((found.owners > 0) == ink).all()
    for glyph, owners in enumerate(found.owners):
        count = np.count_nonzero(found.atoms[glyph] >= 0)
        assert set(np.unique(owners)) - {0} == set(range(1, count + 1))
        assert str(found.tree(glyph)).count(",") == max(count - 1, 0) < (parts or 4)


@pytest.fixture(scope="module")
def names():
    return glyphstudio.render(text="女子相心囗玉门口疒丙辶文言吾艹早")


@pytest.mark.parametrize(
    ("character", "first", "second"),
    ["好女子", "想相心", "国囗玉", "问门口", "病疒丙", "这辶文", "語言吾", "草艹早"],
)
def test_the_shipped_dictionary_cuts_at_the_top_level(names, character, first, second):
    ink = glyphstudio.render(text=character).ink
    owners = components.decompose(ink, shipped_dictionary(), parts=2).owners[0]
    shapes = components.shapes.describe(np.stack([owners == 1, owners == 2]))
    nearest = (shapes @ components.shapes.describe(names.ink).T).argmax(1)
    found = "".join(names.labels[row] for row in nearest)
    assert found.replace("囗", "口") == (first + second).replace("囗", "口")


def test_parts_nest_as_a_tree():
    ink = glyphstudio.render(text="想湖木").ink
    three = components.decompose(ink, shipped_dictionary(), parts=3)
    assert [three.tree(0), three.tree(1)] == [((1, 2), 3), (1, (2, 3))]
    assert components.decompose(ink, shipped_dictionary()).tree(2) == 1


def test_the_shipped_dictionary_is_that_of_this_method_and_font():
    found = shipped()
    ink = draw_characters(list(found.characters[:100]), found.drawing).ink
    stacks = found.placements.take(found.placements.glyph < 100).stack(ink.shape)
    assert wrong_pixels(ink, stacks) < 0.15
    usage = usage_of(len(found.characters), found.placements, found.levels)
    water = usage[:, np.array(found.names) == "氵"].any(1)
    assert sum(water[found.characters.index(character)] for character in "江河湖海洋汉汁没泳酒") > 8
    shapes = components.shapes.describe(ink)
    assert np.median((shapes @ shipped_dictionary().lexicon[:, :-1].T).max(1)) > 0.99


def test_atoms_that_stay_in_place_can_take_glyphs_apart(demo, learned):
    fixed = boolean.learn(demo.ink[:, ::2, ::2], rank=100)
    found = components.decompose(demo.ink, fixed, parts=2)
    expected = components.decompose(demo.ink, learned, parts=2)
    agreement = (found.owners == expected.owners)[demo.ink].mean()
    assert agreement > 0.85 and (found.owners.max((1, 2)) == 2).all()


def test_mistakes_are_named(demo, learned):
    with pytest.raises(UserError, match="blank"):
        components.learn(np.zeros((3, 30, 30), bool))
    with pytest.raises(UserError, match="1 to 4 parts"):
        components.decompose(demo.ink, learned, parts=5)
    with pytest.raises(UserError, match="damaged"):
        components.decompose(demo.ink, replace(learned, lexicon=learned.lexicon[:, :9]))
    assert not components.encode(np.zeros((2, 30, 30), bool), learned).usage.any()


@given(st.integers(4, 40), st.integers(2, 6))
def test_shrinking_by_a_whole_factor_averages_blocks(size, factor):
    image = np.random.default_rng(size).random((1, size * factor, size * factor), np.float32)
    centres = (np.arange(size)[None] + 0.5) * factor
    blocks = image.reshape(1, size, factor, size, factor).mean((2, 4))
    assert np.allclose(resample(image, centres, centres), blocks, atol=1e-5)


@given(st.integers(1, 70), st.integers(1, 70), st.integers(-60, 30))
def test_images_read_at_shared_places_are_as_if_each_were_read_alone(height, width, start):
    images = np.random.default_rng(height).random((3, height, width), np.float32)
    rows, columns = start + 1.7 * np.arange(37)[None], start + 0.6 * np.arange(50)[None]
    alone = np.concatenate([resample(image[None], rows, columns) for image in images])
    assert np.allclose(resample(images, rows, columns), alone, atol=1e-5)


def test_splits_of_a_strange_font_agree_with_its_stroke_data(shared):
    with np.load(shared / "data" / "hanzi-components.npz") as data:
        rows = np.flatnonzero(data["layout"] != "")[1::16]
        ink, truth = data["images"][rows] >= 128, data["owner"][rows]
    owners = components.decompose(ink, shipped_dictionary(), parts=2).owners
    right = ((owners == truth) & (truth > 0)).sum((1, 2)) / (truth > 0).sum((1, 2))
    assert (np.maximum(right, 1 - right) >= 0.95).mean() > 0.85

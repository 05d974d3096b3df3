from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.compute.recognition.copies import find_copies
from glyphstudio.compute.recognition.evaluation import interval
from glyphstudio.compute.recognition.splits import folded, held_out
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet


def rescanned(images):
    noise = np.random.default_rng(0).normal(0, 8, images.shape)
    return np.clip(0.8 * np.roll(images, (1, -2), (1, 2)) + noise, 0, 255).astype(np.uint8)


def test_copies_and_rescans_are_found_and_nothing_else(hands):
    known, new = hands
    images = new.images.copy()
    images[:3], images[3:9] = known.images[:3], rescanned(known.images[3:9])
    split = held_out(known, replace(new, images=images))
    assert split.twin.tolist() == [*range(9), *[-1] * 39]
    assert np.flatnonzero(split.exact).tolist() == [0, 1, 2]
    assert split.fair.sum() == 39


@given(st.lists(st.integers(0, 71), max_size=30), st.integers(2, 10), st.booleans())
def test_no_writer_or_copy_straddles_a_fold(hands, repeats, count, by_writer):
    rows = np.array([*range(72), *repeats], int)
    glyphs = hands[0].subset(rows)
    glyphs.images[72::2] = rescanned(glyphs.images[72::2])
    writers = np.array([*hands[0].writers, *["a copyist"] * len(repeats)])
    rounds = folded(replace(glyphs, writers=tuple(writers) if by_writer else None), count, 0).rounds
    assert len(rounds) == count
    assert sorted(np.concatenate([tested for _, tested in rounds])) == list(range(len(rows)))
    for known, tested in rounds:
        assert set(rows[known]).isdisjoint(rows[tested])
        if by_writer:
            assert set(writers[known]).isdisjoint(writers[tested])
        else:
            assert len({glyphs.labels[row] for row in tested}) == 6


@pytest.mark.parametrize("method", ["gradient", "look-alike", "tsne"])
def test_nothing_is_learned_from_the_glyphs_under_test(method):
    """Random labels on noise: a step fitted to every glyph would lift accuracy far above chance."""
    images = np.random.default_rng(0).integers(0, 255, (80, 16, 16), np.uint8)
    noise = GlyphSet(images, tuple("abcd" * 20))
    own = {"gradient": {"copies": 1}, "look-alike": {"sets": "ab cd"}}.get(method, {})
    result = glyphstudio.evaluate(noise, method=method, folds=2, **own)
    assert all(score.accuracy < 0.45 for score in result.scores)


def test_the_interval_is_wilsons_and_widens_when_mistakes_cluster():
    right = np.arange(100) >= 10
    assert interval(right, np.zeros(100, int)) == pytest.approx((0.9, 0.8256, 0.9448), abs=1e-4)
    assert interval(right, np.arange(100) % 10) == interval(right, np.zeros(100, int))
    assert interval(right, np.arange(100) // 10)[1] < 0.7


def test_previews_count_only_what_has_been_tested(hands):
    previews = []
    result = glyphstudio.evaluate(
        hands[0],
        method="hog",
        folds=3,
        report=lambda _, show=None: show and previews.append(show()),
    )
    assert [p.facts()["tested"] for p in previews] == [24, 48, 72]
    assert previews[0].protocol == "3 folds by writer, so far"
    assert previews[-1].accuracy == result.accuracy


def test_splits_that_cannot_be_fair_are_refused(hands):
    with pytest.raises(UserError, match="Every test glyph is a copy"):
        held_out(hands[0], hands[0])
    with pytest.raises(UserError, match="Label both sets in the same way"):
        held_out(hands[0], replace(hands[1], labels=("x",) * 48))
    with pytest.raises(UserError, match="only one sample"):
        folded(hands[0].subset([0, 1, 2, 0, 1, 2]), 5, 0)


def test_the_leaks_of_the_published_urdu_digits(shared):
    facts = glyphstudio.evaluate(shared / "data/urdu-digits-raw.npz", method="hog").facts()
    assert facts["exact_copies"] == 487
    assert facts["tested"] == 1414 - facts["leaked"]
    assert facts["accuracy"] < facts["accuracy_with_leaks"]


def test_real_thai_by_writer(shared):
    thai = glyphstudio.render(shared / "data/thai-consonants.npz")
    assert len(set(find_copies([thai.images], thai.labels).near)) == len(thai)
    thai = thai[np.isin(thai.labels, sorted(set(thai.labels))[:22])]
    methods = {"method": "look-alike", "compare": ("gradient",)}
    result = glyphstudio.evaluate(thai, **methods, copies=0, folds=2)
    look_alike, _, hog, default = (score.accuracy for score in result.scores)
    assert look_alike > hog + 0.04
    assert default > 0.9

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glyphstudio
from glyphstudio.glyphs.glyphset import GlyphSet


def with_label(glyphs, row, label):
    return replace(glyphs, labels=(*glyphs.labels[:row], label, *glyphs.labels[row + 1 :]))


@pytest.fixture(scope="module")
def hands():
    return glyphstudio.render(text="กจบอLT", synthetic_writers=8)


def test_the_wrong_label_comes_first_under_its_own_row(command, hands):
    np.savez("set.npz", **with_label(hands, 13, "L").arrays())
    assert "1 probably wrong" in command("review", "set.npz", "--exclude", 2, "--out", "out.csv")
    first, *rest = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert list(first)[:5] == ["row", "item", "label", "suggested", "score"]
    assert (first["row"], first["label"], first["suggested"]) == ("13", "L", "จ")
    assert len(rest) == 46


def test_three_glyphs_to_a_label_are_enough(hands):
    found = glyphstudio.review(with_label(hands[:18], 7, "T"))
    assert (found.rows[0], found.suggested[0]) == (7, "จ")


def test_lone_characters_are_checked_against_print():
    found = glyphstudio.review(with_label(glyphstudio.render(text="永和国語學"), 3, "猫"))
    assert (found.rows[0], found.suggested[0], found.facts()["suspects"]) == (3, "語", 1)


def test_a_set_with_nothing_to_go_by_is_refused(hands):
    for labels in ("one", "two", "three"), ("same",) * 3:
        with pytest.raises(glyphstudio.UserError, match="nothing to check"):
            glyphstudio.review(GlyphSet(hands.images[:3], labels))


@settings(max_examples=10)
@given(st.lists(st.tuples(st.integers(0, 7), st.sampled_from(["aa", "bb", "cc"])), max_size=8))
def test_every_glyph_is_ranked_once(hands, more):
    rows, labels = zip(*[(0, "aa"), (6, "aa"), (1, "bb"), *more], strict=True)
    images = hands.images[list(rows)] * (np.array(rows) != 7)[:, None, None]
    found = glyphstudio.review(GlyphSet(images, labels))
    assert sorted(found.rows) == list(range(len(rows)))
    assert (np.diff([1, *found.scores, 0]) <= 0).all()
    assert all(map(str.__ne__, found.labels, found.suggested))

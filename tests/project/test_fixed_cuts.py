import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.recutting import Pieces
from glyphstudio.errors import UserError
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet

TWO = np.array([1, 2, -1, -1])


def drawn(text, **settings):
    return draw_characters(list(text), Drawing(**settings))


def halves(ink):
    return (ink * (1 + (np.arange(ink.shape[1]) >= ink.shape[1] / 2))).astype(np.uint8)


def fixed_in_halves(glyphs, row=0):
    return FixedCuts().with_cut(glyphs, row, halves(glyphs.ink[row]), TWO)


@pytest.mark.parametrize("size", [32, 64, 100, 200, 500])
def test_a_cut_follows_its_character_to_another_set_size_and_frame(size):
    fixed = fixed_in_halves(drawn("林", size=200))
    others = drawn("好林", size=size, margin=0.1, language="zh-Hans")
    owners = fixed.owners(others, 1)
    assert np.array_equal(owners > 0, others.ink[1])
    assert (owners != halves(others.ink[1])).sum() < 0.04 * others.ink[1].sum()
    assert fixed.owners(others, 0) is None


def test_another_regional_form_keeps_its_own_cut():
    chinese, japanese = drawn("直", size=200), drawn("直", size=200, language="ja")
    fixed = fixed_in_halves(chinese)
    assert fixed.owners(japanese, 0) is None
    both = fixed.with_cut(japanese, 0, halves(japanese.ink[0]), TWO)
    assert both.without(japanese, 0) == fixed


def test_an_image_is_known_by_its_pixels_and_not_its_row_or_label():
    images = drawn("林好").images
    fixed = fixed_in_halves(GlyphSet(images, ("0", "1")))
    swapped = GlyphSet(images[::-1], ("0", "1"))
    assert fixed.owners(swapped, 0) is None
    assert np.array_equal(fixed.owners(swapped, 1), halves(swapped.ink[1]))


def test_a_damaged_cut_is_refused():
    (cut,) = fixed_in_halves(drawn("林")).model_dump()["cuts"]
    for damage in ({"pixels": "AAAA"}, {"slots": (1, 5)}, {"width": 10**6}):
        with pytest.raises(UserError, match="damaged"):
            FixedCuts(cuts=[cut | damage])


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 11), st.integers(1, 12)), max_size=8))
def test_any_painting_leaves_a_cut_that_stacks_to_the_glyph_and_can_be_kept(strokes):
    glyphs = GlyphSet(np.full((1, 12, 12), 255, np.uint8), ("square",))
    pieces = Pieces({0: glyphs.ink[0]})
    for part, start, width in strokes:
        stroke = np.zeros((12, 12), bool)
        stroke[:, start : start + width] = True
        targets = [*pieces.leaves, None][:4]
        pieces = pieces.painted(stroke, targets[part % len(targets)])
        assert len(np.unique(pieces.owners[stroke])) == 1
    assert (np.sum(list(pieces.leaves.values()), axis=0) == 1).all()
    fixed = FixedCuts().with_cut(glyphs, 0, pieces.owners, pieces.slots)
    assert np.array_equal(fixed.owners(glyphs, 0), pieces.owners)

"""Corrections follow their glyphs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import glyphstudio
from glyphstudio.glyphs.picks import by_identity, by_row, count_gone
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.stages.glyphs import make_glyphs

IMAGES = glyphstudio.render(text="AEKLMOTZ", size=32).images


def put(folder, **names):
    for name, number in names.items():
        Image.fromarray(IMAGES[number]).save(folder / f"{name}.png")


def corrected(params, **rows):
    return by_identity(params, make_glyphs(params.whole()), **rows)


def now(params):
    """The items that are excluded, and the new label of each that has one."""
    whole = make_glyphs(params.whole())
    rows = by_row(params, whole)
    return [whole.items[r] for r in rows.exclude], {
        whole.items[r]: x for r, x in rows.relabel.items()
    }


@pytest.fixture
def folder(tmp_path):
    put(tmp_path, b=0, c=1, d=2)
    return corrected(GlyphParams(source=tmp_path), exclude=(0,), relabel={1: "Z"})


def test_through_a_new_image_and_another_size(tmp_path, folder):
    put(tmp_path, a=3)
    assert now(folder.replace(size=20, threshold=100)) == (["b.png"], {"c.png": "Z"})


def test_through_a_swap_of_names_and_through_retouching(tmp_path, folder):
    put(tmp_path, b=1, c=0)
    assert now(folder) == (["c.png"], {"b.png": "Z"})
    put(tmp_path, b=0)
    Image.fromarray(np.maximum(IMAGES[1], 90 * np.eye(32, dtype=np.uint8))).save(tmp_path / "c.png")
    assert now(folder) == (["b.png"], {"c.png": "Z"})


def test_another_glyph_under_the_same_name_gets_none(tmp_path, folder):
    put(tmp_path, b=2, c=5)
    assert now(folder) == ([], {})


def test_an_arrays_duplicate_is_no_stand_in(tmp_path):
    np.savez(path := tmp_path / "set.npz", images=IMAGES[[0, 0, 1]])
    params = corrected(GlyphParams(source=path), exclude=(0,))
    np.savez(path, images=IMAGES[:2])
    assert now(params) == ([], {})


def test_they_wait_for_a_glyph_that_is_gone(tmp_path, folder):
    (tmp_path / "c.png").unlink()
    later = corrected(folder, exclude=(1,))
    assert now(later) == (["d.png"], {})
    assert count_gone(later, make_glyphs(later.whole())) == 1
    put(tmp_path, c=1)
    assert now(later) == (["d.png"], {"c.png": "Z"})


def test_deleting_an_excluded_duplicate_leaves_the_original_in(tmp_path):
    put(tmp_path, a=0, b=0, c=1)
    params = corrected(GlyphParams(source=tmp_path), exclude=(1,))
    (tmp_path / "b.png").unlink()
    assert now(params) == ([], {})


def test_typed_characters_keep_theirs_as_the_text_changes():
    params = corrected(GlyphParams(text="abc", size=16), exclude=(0,), relabel={2: "x"})
    assert now(params.replace(text="zcba")) == (["a"], {"c": "x"})
    hands = corrected(GlyphParams(text="ab", synthetic_writers=2), exclude=(3,))
    more = hands.replace(text="cab", synthetic_writers=10)
    assert by_row(more, make_glyphs(more.whole())).exclude == (5,)


@given(st.permutations(range(8)), st.sets(st.integers(0, 7), max_size=6))
def test_the_rows_of_an_array_may_be_shuffled(tmp_path_factory, order, excluded):
    path = tmp_path_factory.mktemp("arrays") / "set.npz"
    np.savez(path, images=IMAGES)
    params = corrected(GlyphParams(source=path), exclude=tuple(excluded)).replace(size=16)
    np.savez(path, images=IMAGES[order])
    assert {order[row] for row in by_row(params, make_glyphs(params.whole())).exclude} == excluded

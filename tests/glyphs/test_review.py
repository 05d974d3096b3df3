import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glyphstudio
from glyphstudio import GlyphSet
from glyphstudio.glyphs.curation import curate
from glyphstudio.glyphs.review import review_glyphs
from glyphstudio.glyphs.sources import GlyphParams

NUMBERED = GlyphSet(np.arange(12, dtype=np.uint8).reshape(-1, 1, 1), tuple("abcdefghijkl"))
ROWS = st.lists(st.integers(0, 11), unique=True, max_size=8)


@given(ROWS, ROWS, ROWS)
def test_corrections_follow_the_sources_rows(rows, exclude, relabel):
    params = GlyphParams(rows=rows or None, exclude=exclude, relabel=dict.fromkeys(relabel, "x"))
    kept = [row for row in rows or range(12) if row not in exclude]
    if not kept:
        with pytest.raises(glyphstudio.UserError, match="excluded"):
            curate(NUMBERED, params)
        return
    glyphs = curate(NUMBERED, params)
    assert glyphs.images.ravel().tolist() == kept == glyphs.source_rows.tolist()
    assert [label == "x" for label in glyphs.labels] == [row in relabel for row in kept]


def test_render_exports_the_corrections(command):
    command("render", "--text", "abcd", "--out", "folder")
    command("render", "folder", "--exclude", 1, "--relabel.2", "ç", "--out", "set.npz")
    assert list(np.load("set.npz")["labels"]) == ["a", "ç", "d"]
    assert "0 to 3" in command("render", "folder", "--exclude", 4, "--out", "x.npz", status=2)


def test_any_set_is_flagged():
    images = glyphstudio.render(text="abcdefghij", margin=0.1).images
    images[1], images[2], images[4] = 0, images[0], images[3] * 0.9
    images[5, 50] = 255
    review = review_glyphs(GlyphSet(images, tuple("abcddfghij")))
    assert np.flatnonzero(review.empty).tolist() == [1]
    assert np.flatnonzero(review.clipped).tolist() == [5]
    assert review.original.tolist() == [-1, -1, 0, -1, 3, -1, -1, -1, -1, -1]

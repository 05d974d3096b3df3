import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glyphstudio
from glyphstudio import GlyphSet, UserError
from glyphstudio.glyphs.search import meeting
from glyphstudio.project.project import Project
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.storage import open_project, save_project

IMAGES = glyphstudio.render(text="ABCDEF", size=16).images
COLUMNS = {"page": ["=1+1", "p", "p", "q", "q", "q"], "age": [7, 8, 9, 30, 40, 50]}
SET = GlyphSet.from_arrays(
    IMAGES / 255, np.arange(6) % 2, columns=COLUMNS, boxes=np.arange(24).reshape(6, 4)
)


def test_a_set_is_built_from_arrays():
    assert np.array_equal(SET.images, IMAGES)
    assert SET.labels == tuple("010101")
    assert GlyphSet(IMAGES, np.arange(6), columns=COLUMNS).labels == tuple("012345")
    with pytest.raises(UserError, match="age has the shape"):
        GlyphSet.from_arrays(IMAGES, age=[1, 2])


@given(st.integers(1, 5))
def test_slices_join_into_the_whole(cut):
    again = SET[:cut] + SET[cut:]
    assert again.arrays().keys() == SET.arrays().keys()
    assert all(np.array_equal(again.arrays()[name], a) for name, a in SET.arrays().items())


def test_masks_and_rows_take_their_columns_along():
    assert SET[SET.column("age") > 30].column("left").tolist() == [16, 20]
    assert SET[-1].labels == ("1",)


def test_unlike_sets_join_with_blanks_and_one_size():
    both = GlyphSet.join({"mine": SET[:1], "print": glyphstudio.render(text="G", size=24)})
    assert both.images.shape == (2, 24, 24)
    assert both.column("set").tolist() == ["mine", "print"]
    assert both.column("page").tolist() == ["=1+1", ""]
    assert np.isnan(both.column("age")[1])


def test_columns_survive_files_and_reach_tables_as_text(tmp_path):
    glyphstudio.render(SET, out=tmp_path / "set.npz")
    project = Project()
    project.recipe = project.recipe.edit(GLYPHS, source=tmp_path / "set.npz", exclude=[1])
    project.compute(GLYPHS)
    save_project(project, tmp_path / "p.gstudio")
    opened = open_project(tmp_path / "p.gstudio").result(GLYPHS)
    assert opened.columns["boxes"].shape == (5, 4)
    glyphstudio.embed(opened, method="pca", place_text="G", out=tmp_path / "map.csv")
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text().splitlines()))
    assert [rows[0][name] for name in ("page", "age", "bottom")] == ["'=1+1", "7", "3"]
    assert [row["age"] for row in rows] == ["7", "9", "30", "40", "50", ""]


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        ("label = a or label = b AND ok = true", [0]),
        ("ok = 1 or day > 2024-01-31", [1, 2]),
        ("label = this or that", [2]),
    ],
)
def test_conditions_join_and_compare_dates(conditions, rows):
    columns = {"ok": [False, False, True], "day": ["2024-01-05", "2024-02-01", ""]}
    glyphs = GlyphSet.from_arrays(np.ones((3, 8, 8)), ["a", "b", "this or that"], columns=columns)
    assert np.flatnonzero(meeting(glyphs, conditions)).tolist() == rows


def test_a_list_of_images_may_have_several_sizes():
    assert GlyphSet.from_arrays([np.eye(8), np.eye(12)[:9]], ["a", "b"]).shape == (2, 12, 12)


def test_numbers_in_place_of_labels_never_join_as_classes():
    bare = GlyphSet.from_arrays(IMAGES[:2])
    corrected = glyphstudio.render(bare, relabel={1: "B"})
    assert (bare + corrected).labels == ("0", "1", "2", "B")
    assert (bare + corrected + GlyphSet(IMAGES[:1], ("A",))).labels == ("", "", "", "B", "A")

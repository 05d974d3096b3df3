import numpy as np
import pytest

from glyphstudio import render
from glyphstudio.compute.dictionary.components import decompose
from glyphstudio.compute.pixels import boxes
from glyphstudio.dictionaries.naming import describe_cuts, name_shapes
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.dictionaries.true_parts import true_parts
from glyphstudio.glyphs.ids import UNKNOWN


def cut(text, **options):
    glyphs = render(text=text)
    return true_parts(glyphs.ink, glyphs.labels, **options)


@pytest.mark.parametrize(
    ("character", "names"),
    [
        ("没", "氵殳"),
        ("谢", "讠射"),
        ("菜", "艹采"),
        ("这", "辶文"),
        ("情", "忄青"),
        ("阁", "门各"),
    ],
)
def test_the_sides_of_a_true_cut_look_like_their_components(character, names):
    (tree,) = cut(character, depth=1)
    assert "".join(side.name for side in tree.sides) == names
    assert "".join(name_shapes(np.array([side.ink for side in tree.sides]))[0]) == names


def test_every_pixel_goes_to_one_part_at_each_level():
    for tree in cut("湖想森赢一我"):
        for part in tree.walk():
            if part.sides:
                first, second = (side.ink for side in part.sides)
                assert (first ^ second == part.ink).all() and not (first & second).any()


def test_the_table_decides_where_to_cut():
    (tree,) = cut("湖")
    assert [part.name for part in tree.walk()][:4] == list("湖氵胡古")
    assert boxes(tree.sides[0].ink[None])[0, 1, 1] < 35


def test_a_glyph_that_is_not_its_label_stays_whole():
    ink = render(text="想一").ink
    trees = true_parts(np.concatenate([ink, ink[:1] & False]), "河河河")
    assert [tree.sides for tree in trees] == [(), (), ()]


def test_cuts_are_described_from_pixels_alone():
    ink = render(text="湖好国这病").ink
    found = decompose(ink, shipped_dictionary(), parts=2)
    described = [str(tree.ids) for tree in describe_cuts(found)]
    assert described == ["⿰氵胡", "⿰女子", "⿴囗玉", "⿺辶文", "⿸疒丙"]
    (lake,) = describe_cuts(decompose(ink[:1], shipped_dictionary(), parts=3))
    assert (str(lake.ids), lake.sides[1].name, lake.sides[1].parts) == ("⿰氵⿰古月", "胡", (2, 3))


def test_a_character_with_no_components_is_described_by_its_name():
    found = decompose(render(text="日目未末").ink, shipped_dictionary())
    assert [tree.ids for tree in describe_cuts(found)] == list("日目未末")


def test_what_is_no_component_gets_no_confident_name():
    names, confidence = name_shapes(np.zeros((1, 64, 64), bool))
    assert (names, confidence[0]) == ([UNKNOWN], 0)
    assert np.median(name_shapes(render("thai").ink)[1]) < 0.2

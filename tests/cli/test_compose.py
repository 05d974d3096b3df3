import json
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter

import glyphstudio
from glyphstudio.dictionaries.composing.donors import CELL
from glyphstudio.dictionaries.composing.inventing import inventions
from glyphstudio.dictionaries.composing.lenders import Lenders
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.decomposition import split_of
from glyphstudio.glyphs.existing import is_new, real_characters
from glyphstudio.glyphs.glyphset import Typeface
from glyphstudio.glyphs.ids import parse
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.glyphs.spacing import clearance


@pytest.fixture(scope="module")
def composer():
    return Lenders(Typeface())


def test_compose_writes_an_svg_or_a_png_and_names_a_real_character(command):
    assert "real character: 棈" in command("compose", "⿰木青", "--out", "new.svg")
    assert ElementTree.parse("new.svg").find("{*}path").get("d").count("Z") >= 3
    facts = json.loads(command("compose", "⿰木青", "--size", 64, "--out", "new.png", "--json"))
    left, right = map(split_of, facts["donors"])
    assert (left.layout, left.first, right.layout, right.second) == ("⿰", "木", "⿰", "青")
    image = glyphstudio.compose("⿰木青", size=64).image
    np.testing.assert_array_equal(255 - np.array(Image.open("new.png")), image)


@pytest.mark.parametrize("character", "请草病")
def test_a_real_character_comes_out_much_as_the_font_draws_it(composer, character):
    pieces = composer.compose(split_of(character))
    true = glyphstudio.render(text=character, size=CELL)
    made = Outline.of(piece.outline for piece in pieces)
    assert character not in {piece.sample.character for piece in pieces}
    images = made.image(CELL, CELL), true.images[0]
    assert np.corrcoef([gaussian_filter(image, 3).ravel() for image in images])[0, 1] > 0.6
    assert made.stroke_width == pytest.approx(Outlines(true).whole(0).stroke_width, rel=0.1)


def test_nested_parts_lie_as_described_and_do_not_touch(composer):
    left, outer, top, foot = (p.outline for p in composer.compose(parse("⿰讠⿴囗⿱云鸟")))
    assert left.bounds.middle[0] < outer.bounds.left < top.bounds.left
    assert outer.bounds.top < top.bounds.middle[1] < foot.bounds.top < outer.bounds.bottom
    assert min(clearance(*pair) for pair in [(left, outer), (outer, foot), (top, foot)]) > 0.5


@pytest.mark.parametrize(
    ("ids", "character"), [("⿻口丨", "中"), ("⿻丨日", "申"), ("⿻工从", "巫")]
)
def test_one_part_is_set_across_the_upright_of_another(ids, character):
    made = glyphstudio.compose(ids, size=CELL)
    images = made.image, glyphstudio.render(text=character, size=CELL).images[0]
    assert np.corrcoef([gaussian_filter(image, 3).ravel() for image in images])[0, 1] > 0.6
    low, high = sorted((piece.outline.bounds for piece in made.pieces), key=lambda b: b.size[1])
    assert high.top + 8 < low.top < low.bottom < high.bottom - 8
    assert made.real == (character,)


def test_a_single_stroke_can_cross_an_upright():
    bar, host = (piece.outline.bounds for piece in glyphstudio.compose("⿻一巾", size=CELL).pieces)
    assert bar.left < host.middle[0] < bar.right and host.top < bar.top < bar.bottom < host.bottom


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["⿰木"], "lacks a part"),
        (["木青"], "no place for 青"),
        ([" "], "nothing to compose"),
        (["⿰木\U0010fffd"], "has no"),
        (["⿰？木"], "no name"),
        (["⿴木青"], "round another part"),
        (["⿻木青"], "does not say where 木 and 青 cross"),
        (["⿻王十"], "hide each other"),
        (["⿰木" * 16 + "木"], "16 components"),
        (["⿰木青", "--font", "Noto Sans Tai Tham"], "no Chinese or Korean"),
    ],
)
def test_what_cannot_be_composed_is_refused(command, tmp_path, words, complaint):
    assert complaint in command("compose", *words, "--out", "new.svg", status=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("ids", "character"),
    [
        ("⿰礻阝", "祁"),
        ("⿰訁分", "訜"),
        ("⿰氵⿰古月", "湖"),
        ("⿰⿰氵古月", "湖"),
        ("⿲彳圭亍", "街"),
        ("⿰习习", "羽"),
        ("⿰⽊⽊", "林"),
        ("⿱⿰ㅎㅏㄴ", "한"),
    ],
)
def test_a_real_character_is_known_however_it_is_spelled(ids, character):
    assert character in real_characters(parse(ids)) and not is_new(parse(ids))


def test_other_forms_and_layouts_of_a_real_character_are_not_new():
    for ids in ("⿰青木", "⿰水胡"):
        assert not real_characters(parse(ids)) and not is_new(parse(ids))
    assert is_new(parse("⿰君普"))


def test_no_invention_looks_like_a_real_character():
    """The table has no ⿵戌尗, but it would be read as 戚."""
    lenders = glyphstudio.render(text="威戚咸感叔督淑")
    made = {str(split) for split, _ in islice(inventions(lenders, 0), 12)}
    assert made and "⿵戌尗" not in made and "⿵戊尗" not in made

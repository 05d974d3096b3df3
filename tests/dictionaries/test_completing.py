import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter

import glyphstudio
from glyphstudio.assets import message_font
from glyphstudio.dictionaries.completing.choosing import choose
from glyphstudio.dictionaries.completing.completion import Completion, Edit
from glyphstudio.dictionaries.completing.making import Maker
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.decomposition import components, is_everyday
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.spacing import clearance
from glyphstudio.records import Format

WRITTEN, WANTED = "清明林好河叶估村妈吧打草苗问间早", "晴沐姑把杷苛"
SIDE = 64


@pytest.fixture(scope="module")
def face():
    """Only pictures, as from a scan."""
    return replace(glyphstudio.render(text=WRITTEN + WANTED, size=SIDE), drawing=None)


@pytest.fixture(scope="module")
def written(face):
    return face.subset(np.arange(len(WRITTEN)))


@pytest.fixture(scope="module")
def maker(written):
    return Maker(written)


def likeness(*images):
    return np.corrcoef([gaussian_filter(image / 255, 1.5).ravel() for image in images])[0, 1]


@pytest.mark.parametrize("character", WANTED)
def test_a_made_character_is_like_the_true_one_in_shape_and_weight(face, maker, character):
    made = maker.make(character)
    image = made.outline.image(SIDE, SIDE)
    true = face.images[face.labels.index(character)]
    assert likeness(image, true) > 0.6 and image.mean() == pytest.approx(true.mean(), rel=0.15)
    assert all(piece.component in components(piece.donor) for piece in made.pieces)
    one, other, *_ = (piece.outline for piece in maker.composer.compose(character))
    assert clearance(one, other) > 0.3


def test_the_layout_is_the_writers(written, maker):
    """This writer sets the right side of a character lower."""
    images = written.images.copy()
    for whole in maker.composer.donors.wholes:
        if whole.character in "清明林好河叶估村妈吧打":
            left, right = (side.ink for side in whole.sides)
            images[whole.row] = 255 * (np.roll(left, -3, 0) | np.roll(right, 3, 0))

    def drop(maker):
        left, right = (piece.box for piece in maker.make("姑").pieces)
        return (right[1] + right[3] - left[1] - left[3]) / 2

    assert drop(Maker(replace(written, images=images))) > drop(maker) + 3


def test_what_cannot_be_made_is_listed_with_the_few_that_would_complete_it(maker, tmp_path):
    done = maker.complete("林晴鸣鸡汉权A")
    assert [*done.made] == ["晴"] and done.left_out == tuple("鸣鸡汉权A")
    assert set(done.to_write) == {"鸡", "A"}
    Format("test").write(tmp_path / "done.npz", done)
    again = Format("test").read(tmp_path / "done.npz", Completion).made["晴"]
    assert again.pieces == done.made["晴"].pieces
    assert again.outline.bounds == done.made["晴"].outline.bounds


def test_a_box_with_the_wrong_character_makes_no_wrong_one(written):
    labels = tuple("钱" if label == "清" else label for label in written.labels)
    assert Maker(replace(written, labels=labels)).complete("浅栈").left_out == ("浅", "栈")


def test_an_edit_changes_one_piece(maker):
    left, right = maker.make("沐").pieces
    edit = Edit(character="沐", place=(1,), donor=right.others[0])
    assert [p.donor for p in maker.make("沐", [edit]).pieces] == [left.donor, right.others[0]]
    same, moved = maker.make("沐", [edit.replace(donor=None, down=0.125)]).pieces
    assert same == left and np.subtract(moved.box, right.box) == pytest.approx([0, 8, 0, 8])
    stale = Edit(character="沐", place=(1, 0), donor="龙", wider=2)
    assert maker.make("沐", [stale]).pieces == (left, right)


def test_large_cells_and_spoiled_boxes_do(written, maker):
    images = np.kron(written.images, np.ones((3, 3), np.uint8))
    images[WRITTEN.index("早")], images[WRITTEN.index("问")] = 0, 255
    made = Maker(replace(written, images=images)).complete("晴").made["晴"].outline
    usual = maker.make("晴").outline
    assert likeness(made.scaled(1 / 3).image(SIDE, SIDE), usual.image(SIDE, SIDE)) > 0.85
    assert Maker(GlyphSet(images[:1] * 0, ("木",))).complete("木林").left_out == ("木", "林")


def test_a_few_syllables_complete_hangul_and_can_be_printed():
    choice = choose([*filter(is_everyday, BUILT_IN["hangul"].characters())][::7], 60)
    assert choice.coverage[-1] == 1 and choose("똠또곰", 2).coverage[-1] == 1
    assert "똠" not in choose("똠또곰", 2).characters
    font = str(message_font("hangul"))
    glyphs = glyphstudio.render(text="".join(choice.characters), font=font, size=48)
    assert [piece.component for piece in Maker(glyphs).make("똠").pieces][-1] == "ㅁ"


@given(st.text(WRITTEN + WANTED + "木青aあ", min_size=1, max_size=5))
def test_the_curve_rises_to_all_of_a_text(text):
    choice = choose(text, 99)
    assert sorted(choice.characters) == sorted(set(text))
    assert (np.diff(choice.coverage) >= 0).all() and choice.coverage[-1] == 1


def test_the_commonest_whole_characters_are_written_and_a_roof_is_no_person():
    assert choose("从众丛人林森", 1).characters == ("人",)
    assert Maker(glyphstudio.render(text="全会合", size=SIDE)).make("人") is None


def test_choose_lists_what_to_write_and_goes_on_from_an_earlier_list(command):
    assert "75% of a font of 4" in command(
        "choose", "--text", "林沐木鸟", "--count", 1, "--out", "first.txt"
    )
    assert glyphstudio.render("first.txt", size=8).labels == ("沐",)
    Path("prose.txt").write_text("林沐木" + "鸟" * 7, encoding="utf-8")
    facts = json.loads(command("choose", "prose.txt", "--count", 2, "--out", "all.csv", "--json"))
    assert (facts["characters"], facts["coverage"]) == (["鸟", "沐"], [0.7, 1])
    assert glyphstudio.choose("prose.txt", count=1, written="first.txt").characters == ("鸟",)
    again = "choose", "--text", "沐", "--written", "first.txt", "--out", "none.txt"
    assert "already written" in command(*again, status=2)

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.errors import UserError
from glyphstudio.glyphs.fonts import Font, choose_face, installed_faces
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.lettering import Area, draw_page, fit_picture, fit_text
from glyphstudio.glyphs.shaping import shape
from glyphstudio.glyphs.typeset import Typesetter

PAKISTAN = "پاکستان"
AREA = Area(152, 120, (2, 2))


def paragraphs(text, **drawing):
    return Typesetter(Drawing(**drawing), {"": 0.04}, "the message").paragraphs(text)


def lines(text, width=100):
    return [line for paragraph in paragraphs(text) for line in paragraph.wrap(width)]


def seen(text, width=100):
    return ["".join(letter.text for letter in line.letters) for line in lines(text, width)]


@pytest.mark.parametrize("text", [PAKISTAN, f"I love {PAKISTAN} dearly"])
def test_urdu_is_joined_and_runs_right_to_left_alone_or_inside_latin(text):
    font = Font(choose_face("Noto Nastaliq Urdu"))
    urdu = [letter for letter in lines(text)[0].letters if letter.script == "Arab"]
    outlines = [glyph for letter in urdu for glyph, *_ in letter.run.glyphs]
    assert outlines == [glyph for glyph, *_ in shape(PAKISTAN, font).glyphs]
    assert outlines != [glyph for c in PAKISTAN[::-1] for glyph, *_ in shape(c, font).glyphs]
    assert "".join(letter.text for letter in urdu) == PAKISTAN[::-1]
    assert urdu[0].x < urdu[-1].x


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [
        ("a باد دل b", "a" + "باددل"[::-1] + "b"),
        ("باد 12 ab cd دل", "دل"[::-1] + "abcd12" + "باد"[::-1]),
        ("𠮟 باد!", "𠮟" + "باد"[::-1] + "!"),
        ("باد!", "!" + "باد"[::-1]),
        ("باد levels: Level(7)", "levels:Level(7)" + "باد"[::-1]),
    ],
)
def test_mixed_directions(text, left_to_right):
    assert seen(text) == [left_to_right]


def test_lines_end_where_each_script_allows():
    assert seen("meet at noon", 3.9) == ["meetat", "noon"]
    assert seen("你好，世界", 2.1) == ["你", "好，", "世界"]
    assert seen("ห้องสมุดปิด", 2.4) == ["ห้อง", "สมุด", "ปิด"]
    assert seen("باد دل", 1.2) == ["باد"[::-1], "دل"[::-1]]


def test_a_thai_tone_mark_stands_above_its_vowel():
    with_tone, without = lines("ที่\nที")
    assert with_tone.box.top > without.box.top + 0.15


def test_a_font_that_has_a_letter_whole_comes_before_one_that_would_build_it():
    if not any(Font(f).shaper.get_nominal_glyph(ord("ά")) for f in installed_faces() if f.regular):
        pytest.skip("no installed font has Greek")
    (letter,) = lines("ά")[0].letters
    assert len(letter.run.glyphs) == 1


def test_decomposed_text_and_windows_line_ends_change_nothing():
    assert seen("\ufeff" + unicodedata.normalize("NFD", "café\r\nが\r\n")) == ["café", "が"]


def test_a_missing_character_is_placed_but_never_named():
    with pytest.raises(UserError, match="lacks 1 character of the message, at position 3") as error:
        paragraphs("กข好", font="Noto Sans Thai")
    assert "好" not in str(error.value)


def test_a_long_message_takes_more_pages_and_a_short_one_grows():
    short, long = (fit_text(paragraphs("好" * count), AREA, 34, 120) for count in (1, 50))
    assert len(short.pages) == 1
    assert short.pages[0][0].em > 100
    assert len(long.pages) == 5
    assert min(letter.em for page in long.pages for letter in page) >= 34


@given(
    st.lists(
        st.sampled_from(["好", "W", "j", " ", "\n", "ที่", PAKISTAN, "É", "\u200d", "("]), max_size=20
    )
)
def test_every_letter_lies_on_a_page(pieces):
    text = "x" + "".join(pieces)
    letters = [c for page in fit_text(paragraphs(text), AREA, 30, 120).pages for c in page]
    assert sorted("".join(c.text for c in letters)) == sorted(
        "".join(text.replace("\u200d", "").split())
    )
    for c in letters:
        assert 0 <= c.x + c.em * c.box.left < c.x + c.em * c.box.right <= AREA.columns
        assert 0 <= c.y - c.em * c.box.top < c.y - c.em * c.box.bottom <= AREA.rows
        assert draw_page([c], AREA).any()


def test_a_picture_keeps_its_shape_and_its_tones():
    square = np.pad(np.zeros((40, 40), np.uint8), 30, constant_values=200)
    area = Area(153, 120, (3, 2))
    ink = area.cells(fit_picture(square, area))
    assert ink.any(axis=0).sum() == pytest.approx(ink.any(axis=1).sum(), abs=3)
    ramp = np.tile(np.linspace(0, 255, 120).astype(np.uint8), (152, 1))
    bands = fit_picture(ramp, AREA).reshape(76, 4, 15).mean(axis=(0, 2))
    assert bands == pytest.approx([7 / 8, 5 / 8, 3 / 8, 1 / 8], abs=0.03)
    assert fit_picture(ramp, AREA, halftone=False)[:, :29].all()

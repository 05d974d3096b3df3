import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.lettering import Legibility, draw_page, fit_text
from glyphstudio.glyphs.shaping import shape
from glyphstudio.glyphs.typeset import Typesetter

PAKISTAN = "پاکستان"
PAGE, SHARP = (92, 72), Legibility(1, (8, 0), is_sharp=True)


def paragraphs(text, **drawing):
    return Typesetter(Drawing(**drawing), "the message").paragraphs(text)


def lines(text, width=100):
    found = []
    for paragraph in paragraphs(text):
        start = 0
        while start < len(paragraph):
            found.append(paragraph.line(start, start := paragraph.line_end(start, width)))
    return found


def fitted(text, page=PAGE):
    return fit_text(text, Drawing(), page, SHARP)


def seen(text, width=100):
    return ["".join(letter.text for letter in line.letters) for line in lines(text, width)]


@pytest.mark.parametrize("text", [PAKISTAN, f"I love {PAKISTAN} dearly"])
def test_urdu_is_joined_and_runs_right_to_left_alone_or_inside_latin(text):
    urdu = [letter for letter in lines(text)[0].letters if letter.script == "Arab"]
    font = urdu[0].run.font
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
        ("باد ab (cd)", "ab(cd)" + "باد"[::-1]),
        ("a باد 1,200 دل", "a" + "دل"[::-1] + "1,200" + "باد"[::-1]),
        ("a \u2067b אב!\u2069 c", "a!באbc"),
    ],
)
def test_mixed_directions(text, left_to_right):
    assert seen(text) == [left_to_right]


@pytest.mark.parametrize(("text", "font"), [("مرحبا بالعالم", "arabic"), ("ہے", "Nastaliq")])
def test_arabic_is_upright_unless_it_is_urdu(text, font):
    assert all(font in letter.run.font.face.name for letter in lines(text)[0].letters)


def test_a_message_keeps_old_forms_and_variants():
    (line,) = lines("神\ufa19辻\U000e0100辻\U000e0101")
    assert len({letter.run.glyphs[0][0] for letter in line.letters}) == 4


def test_lines_end_where_each_script_allows():
    assert seen("meet at noon", 3.9) == ["meetat", "noon"]
    assert seen("你好，世界", 2.1) == ["你", "好，", "世界"]
    assert seen("ห้องสมุดปิด", 2.4) == ["ห้อง", "สมุด", "ปิด"]
    assert seen("باد دل", 1.2) == ["باد"[::-1], "دل"[::-1]]


def test_a_thai_tone_mark_stands_above_its_vowel():
    with_tone, without = lines("ที่\nที")
    assert with_tone.box.top > without.box.top + 0.15


def test_an_accented_letter_comes_whole():
    (letter,) = lines("ά")[0].letters
    assert len(letter.run.glyphs) == 1


def test_decomposed_text_and_windows_line_ends_change_nothing():
    assert seen("\ufeff" + unicodedata.normalize("NFD", "café\r\nが\r\n")) == ["café", "が"]


def test_a_missing_character_is_placed_but_never_named():
    with pytest.raises(UserError, match="lacks 1 character of the message, at position 3") as error:
        paragraphs("กข好", font="Noto Sans Thai")
    assert "好" not in str(error.value)


def test_a_long_message_takes_more_pages_and_a_short_one_grows():
    short, long = fitted("好"), fitted("好" * 150)
    assert len(short.pages) == 1
    assert short.pages[0][0].em > 55
    assert len(long.pages) == 4
    assert min(letter.em for page in long.pages for letter in page) >= 10


@pytest.mark.parametrize("page", [PAGE, (42, 34)])
@pytest.mark.parametrize("word", ["Привет", "Calibrate", "Καλημέρα", "안녕하세요", "שלום"])
def test_a_word_stays_whole_even_on_a_quarter_slide(word, page):
    text = fitted(word, page)
    assert len(text.pages) == 1
    assert not text.splits_words
    assert np.ptp([letter.y for letter in text.pages[0]]) < text.pages[0][0].em / 2


@pytest.mark.parametrize(
    "text",
    [
        "Łódź",
        "Привет",
        "Γειά",
        "图书馆見",
        "こんにちは",
        "안녕",
        "สวัสดี",
        "नमस्ते",
        "مرحبا",
        "שלום",
        "😀🎉👍",
    ],
)
def test_common_scripts_need_no_installed_font(text, monkeypatch):
    monkeypatch.setattr("glyphstudio.glyphs.typeset.installed_fonts", lambda _: [])
    (letters,) = fitted(text).pages
    assert all(0.02 < draw_page([c], PAGE).sum() / c.em**2 < 0.8 for c in letters)


@given(
    st.lists(
        st.sampled_from(["好", "W", "j", " ", "\n", "ที่", PAKISTAN, "É", "\u200d", "("]), max_size=20
    )
)
def test_every_letter_lies_on_a_page(pieces):
    text = "x" + "".join(pieces)
    lettering = fitted(text)
    letters, (rows, columns) = [c for page in lettering.pages for c in page], lettering.shape
    assert sorted("".join(c.text for c in letters)) == sorted(
        "".join(text.replace("\u200d", "").split())
    )
    for c in letters:
        assert -0.5 <= c.x + c.em * c.box.left < c.x + c.em * c.box.right <= columns + 0.5
        assert -0.5 <= c.y - c.em * c.box.top < c.y - c.em * c.box.bottom <= rows + 0.5
        assert draw_page([c], lettering.shape).any()

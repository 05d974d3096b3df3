"""Character lists as people really save them."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio import UserError, render
from glyphstudio.glyphs.charsets import BUILT_IN, distinct_characters

TEXT = "好吧 é\nが𠮟 好\n"
LABELS = ("好", "吧", "é", "が", "𠮟")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace(" ", "\u3000\u200b\xa0\ufeff\t").encode() + b"\x1a",
    ],
)
def test_any_way_of_saving_gives_the_same_set(tmp_path, data):
    (tmp_path / "list.txt").write_bytes(data)
    glyphs = render(tmp_path / "list.txt")
    assert glyphs.labels == LABELS
    assert (glyphs.images == render(text=TEXT).images).all()


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16le"])
def test_an_unmarked_encoding_is_named_not_guessed(tmp_path, encoding):
    (tmp_path / "list.txt").write_bytes("好吧 女子\n".encode(encoding))
    with pytest.raises(UserError, match="--encoding"):
        render(tmp_path / "list.txt")
    assert render(tmp_path / "list.txt", encoding=encoding).labels == tuple("好吧女子")


def test_a_pasted_table_keeps_one_script():
    assert distinct_characters("1,好,hǎo\n2,吧,ba。", "han") == ["好", "吧"]
    with pytest.raises(UserError, match="not a Unicode script"):
        distinct_characters("好", "Klingon}")
    with pytest.raises(UserError, match="no Thai characters"):
        render(text="好", script="Thai")


def test_marks_stay_with_their_letters():
    assert distinct_characters("กี่ก") == ["กี่", "ก"]


@given(st.text())
def test_a_set_is_distinct_and_has_no_white_space(text):
    found = distinct_characters(text)
    assert len(set(found)) == len(found)
    assert not any(c.isspace() for grapheme in found for c in grapheme)


@pytest.mark.parametrize(
    ("name", "count"),
    {"demo": 30, "joyo": 2136, "gb2312": 3755, "big5": 5401, "jis": 6355, "thai": 44}.items(),
)
def test_built_in_sets_have_their_standard_sizes(name, count):
    assert len(distinct_characters(" ".join(BUILT_IN[name].characters()))) == count


def test_a_thai_tone_mark_is_drawn_above_its_vowel():
    without, with_tone = (ink.any(axis=1).argmax() for ink in render(text="ทีที่").ink)
    assert with_tone < without - 10


@pytest.mark.parametrize(
    ("text", "count"), [("神\ufa19海\ufa45", 4), ("辻辻\U000e0100", 2), ("👩👩\u200d💻", 2)]
)
def test_old_forms_variants_and_joined_emoji_are_glyphs_of_their_own(text, count):
    drawn = render(text=text, language="ja")
    assert "".join(drawn.labels) == text
    assert len({image.tobytes() for image in drawn.images}) == len(drawn) == count


def test_a_variant_that_looks_like_its_base_gets_a_note():
    (note,) = render(text="金\uf90a", language="ko").notes
    assert "\uf90a cannot be told from another form" in note


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("joined", ["ශ්\u200dරී", "क्\u200dष", "👨\u200d👩\u200d👧", SCOTLAND])
def test_joined_characters_stay_whole(joined):
    assert distinct_characters(f"a{joined}b") == ["a", joined, "b"]


def test_joiners_that_join_nothing_are_dropped():
    assert distinct_characters("\u200da\u200db\u200c \u200d\u200ca\u200b\U000e0067") == ["a", "b"]


def test_json_gives_its_strings(tmp_path):
    path = tmp_path / "list.json"
    path.write_text(r'["\u597d", ["\u6e56", 3]]')
    assert render(path).labels == ("好", "湖")
    path.write_text(r'{"\u597d": {"like": "\u6e56"}}')
    assert render(path, script="Han").labels == ("好", "湖")
    with pytest.raises(UserError, match="JSON with named fields"):
        render(path)
    path.write_text("[oops")
    with pytest.raises(UserError, match="not valid JSON"):
        render(path)

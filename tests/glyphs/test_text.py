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

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.decomposition import FIRST_NAMELESS, components, spelled, split_of
from glyphstudio.glyphs.ids import LAYOUTS, Split, leaves, parse

descriptions = st.recursive(
    st.sampled_from("木青氵𠂇"),
    lambda sides: st.builds(Split, st.sampled_from(LAYOUTS), sides, sides),
    max_leaves=8,
)


@given(descriptions)
def test_a_description_reads_back_as_it_was_written(ids):
    assert parse(str(ids)) == ids


def test_three_in_a_row_are_one_beside_two():
    assert parse("⿲ 彳 圭 亍") == parse("⿰彳⿰圭亍")
    assert "".join(leaves(parse("⿳艹人木"))) == "艹人木"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("⿰木", "lacks a part"),
        ("", "lacks a part"),
        ("木青", "no place for 青"),
        ("⿰" * 999, "64"),
    ],
)
def test_a_broken_description_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("character", "description"),
    [
        ("没", "⿰氵殳"),
        ("谢", "⿰讠射"),
        ("茶", "⿱艹⿱人朩"),
        ("这", "⿺辶文"),
        ("森", "⿱木⿰木木"),
        ("街", "⿰彳⿰圭亍"),
        ("那", "⿰？阝"),
        ("한", "⿱⿰ㅎㅏㄴ"),
        ("과", "⿰⿱ㄱㅗㅏ"),
    ],
)
def test_characters_split_into_components(character, description):
    assert spelled(split_of(character)) == description


@pytest.mark.parametrize("whole", [*"氵木口未末我A", "no"])
def test_components_are_not_split_into_strokes(whole):
    assert split_of(whole) is None


def test_no_character_holds_itself():
    for character in BUILT_IN["jis"].characters() + BUILT_IN["gb2312-full"].characters():
        assert character not in list(components(character))[1:]


def test_no_common_character_borrows_from_the_rarest():
    """cjk-decomp gives some of them an unrelated character of Unicode's later extensions."""
    parts = {
        p
        for c in BUILT_IN["gb2312"].characters() + BUILT_IN["jis"].characters()
        for p in components(c)
    }
    assert not [p for p in parts if isinstance(p, str) and 0x2A700 <= ord(p) < FIRST_NAMELESS]

"""What known characters are made of: Han by the bundled table, and Hangul by its jamo.

The table stops at components, and does not go on to strokes: 湖 is ⿰氵胡, and 氵 is whole. A side
with no character of its own is a description, as in 茶, ⿱艹⿱人朩. If it is whole too, it is a
private-use character, which is the same wherever that shape recurs.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache

from glyphstudio.assets import asset
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.ids import ACROSS, DOWN, UNKNOWN, Ids, Split, parse

FIRST_NAMELESS = 0x100000
"""Whole components with no character are numbered from here, in the last private-use plane."""

_FLAT_VOWELS = "ㅗㅛㅜㅠㅡ"
_WRAPPING_VOWELS = dict(
    zip("ㅘㅙㅚㅝㅞㅟㅢ", ["ㅗㅏ", "ㅗㅐ", "ㅗㅣ", "ㅜㅓ", "ㅜㅔ", "ㅜㅣ", "ㅡㅣ"], strict=True)
)


@cache
def table() -> dict[str, str]:
    """The top-level description of each Han character that has one."""
    lines = asset("decomposition.txt").read_text(encoding="utf-8").split()
    return {line[0]: line[1:] for line in lines}


@cache
def split_of(ids: Ids) -> Split | None:
    """The top-level split of a character or description. None if it is whole, or unknown."""
    if isinstance(ids, Split):
        return ids
    if len(ids) == 1 and "가" <= ids <= "힣":
        return _syllable(ids)
    found = parse(table()[ids]) if ids in table() else None
    return found if isinstance(found, Split) else None


def is_hangul(character: str) -> bool:
    """A syllable, or one of its letters."""
    return "가" <= character <= "힣" or "ㄱ" <= character <= "ㅣ"


@cache
def is_everyday(character: str) -> bool:
    """In the basic character set of China, Japan or Korea."""
    return any(character.encode(codec, "ignore") for codec in ("gb2312", "shift_jis")) or (
        is_hangul(character) and len(character.encode("euc_kr", "ignore")) == 2
    )


@cache
def everyday_syllables() -> str:
    """The 2,350 of Korea's basic set, KS X 1001."""
    return "".join(filter(is_everyday, BUILT_IN["hangul"].characters()))


def _syllable(syllable: str) -> Split:
    initial, vowel, *final = (
        unicodedata.lookup("HANGUL LETTER " + unicodedata.name(jamo).split()[-1])
        for jamo in unicodedata.normalize("NFD", syllable)
    )
    if pair := _WRAPPING_VOWELS.get(vowel):
        top = Split(ACROSS, Split(DOWN, initial, pair[0]), pair[1])
    else:
        top = Split(DOWN if vowel in _FLAT_VOWELS else ACROSS, initial, vowel)
    return Split(DOWN, top, final[0]) if final else top


def components(ids: Ids) -> Iterator[Ids]:
    """Itself, and then what it holds at every level: 湖, 氵, 胡, 古, 十, 口, 月."""
    yield ids
    if split := split_of(ids):
        yield from components(split.first)
        yield from components(split.second)


@cache
def component_count(ids: Ids) -> int:
    """Of its `components`, itself among them: how involved it is."""
    return sum(1 for _ in components(ids))


def spelled(ids: Ids) -> str:
    """For people to read, with ？ for each component that has no character."""
    return "".join(UNKNOWN if ord(sign) >= FIRST_NAMELESS else sign for sign in str(ids))

"""Which characters: the built-in sets, and the distinct characters of any text."""

import unicodedata
from dataclasses import dataclass

import regex

from glyphstudio.assets import asset
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import Language


@dataclass(frozen=True)
class CharacterSet:
    name: str
    title: str
    language: Language | None = None

    def characters(self) -> list[str]:
        return asset("sets", f"{self.name}.txt").read_text(encoding="utf-8").split()


BUILT_IN = {
    chosen.name: chosen
    for chosen in (
        CharacterSet("demo", "Demo: 30 characters"),
        CharacterSet("gb2312", "GB2312 level 1"),
        CharacterSet("gb2312-full", "GB2312, both levels"),
        CharacterSet("big5", "Big5 level 1", "zh-Hant"),
        CharacterSet("joyo", "Joyo kanji", "ja"),
        CharacterSet("jis", "JIS X 0208 kanji", "ja"),
        CharacterSet("kana", "Hiragana and katakana", "ja"),
        CharacterSet("thai", "Thai consonants"),
        CharacterSet("tai-tham", "Tai Tham (Lanna) letters"),
        CharacterSet("urdu", "Urdu letters"),
        CharacterSet("urdu-digits", "Urdu numerals"),
        CharacterSet("urdu-all", "Urdu letters and numerals"),
        CharacterSet("ascii", "ASCII"),
    )
}


def every_character(text: str) -> list[str]:
    """The graphemes of a text, without white space or invisible marks."""
    visible = regex.sub(r"\p{Cf}", "", text)
    lines = regex.sub(r"[\s\p{Cc}]+", "\n", unicodedata.normalize("NFC", visible))
    return [grapheme for grapheme in graphemes(lines) if grapheme != "\n"]


def distinct_characters(text: str, script: str | None = None) -> list[str]:
    """The characters of a text in order of first use."""
    found = list(dict.fromkeys(every_character(text)))
    if script is None:
        return found
    name = "".join(filter(str.isalpha, script))
    try:
        in_script = regex.compile(rf"\p{{Script={name}}}")
    except regex.error:
        raise UserError(
            f"{script!r} is not a Unicode script. Try Han, Hiragana, Hangul, Thai, Arabic or Latin."
        ) from None
    return [character for character in found if in_script.match(character)]


def graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)

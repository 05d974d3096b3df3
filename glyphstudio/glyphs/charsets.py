"""Which characters: the built-in sets, and the distinct characters of any text."""

import json
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import regex

from glyphstudio.assets import asset
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import Language
from glyphstudio.text_files import read_text

OLD_FORM = regex.compile(r"([\uF900-\uFAFF\U0002F800-\U0002FA1F])")
"""The compatibility ideographs. Names are written in them, but NFC turns them into others."""
VARIANT = regex.compile(r"[\uFE00-\uFE0D\U000E0100-\U000E01EF]")
"""The selectors that choose a character's shape, unlike the two that choose an emoji's colour."""
_GRAPHEME = regex.compile(r"(?:\X(?<=\p{ccc=Virama}\u200d|\u200d\p{ccc=Virama})(?=\p{L}))*\X")
"""Unicode's, but that a joiner at a virama also makes one of two consonants, as in Sinhala."""
_INKLESS = regex.compile(r"[\n\p{Cf}]")
_INVISIBLE = regex.compile(r"(?![\u200c\u200d\U000E0020-\U000E007F])\p{Cf}")
"""Format characters, but for the joiners and the tags that spell a flag."""
_IDLE = regex.compile(
    r"^\p{Cf}+|\u200c+$|(?<!\p{ccc=Virama})\u200d+$|(?<!🏴.*)[\U000E0020-\U000E007F]"
)
"""Those of the rest that change nothing in a grapheme."""


@dataclass(frozen=True)
class CharacterSet:
    name: str
    title: str
    language: Language | None = None
    codes: range | None = None
    """For a block of Unicode, which needs no list."""

    def characters(self) -> list[str]:
        if self.codes:
            return [*map(chr, self.codes)]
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
        CharacterSet("hangul", "Hangul syllables", "ko", range(ord("가"), ord("힣") + 1)),
        CharacterSet("thai", "Thai consonants"),
        CharacterSet("tai-tham", "Tai Tham (Lanna) letters"),
        CharacterSet("urdu", "Urdu letters"),
        CharacterSet("urdu-digits", "Urdu numerals"),
        CharacterSet("urdu-all", "Urdu letters and numerals"),
        CharacterSet("ascii", "ASCII"),
    )
}


def read_characters(path: Path, encoding: str, script: str | None = None) -> str:
    """A text file's text, or a JSON file's strings. Only a `script` can tell the characters of a
    JSON object from the names of its fields."""
    text = read_text(path, encoding)
    if path.suffix.lower() not in (".json", ".jsonl"):
        return text

    def strings(value: object) -> Iterator[str]:
        if isinstance(value, dict):
            if script is None:
                raise UserError(
                    f"{path.name} is JSON with named fields. Give a list of strings, "
                    "or say which characters to keep with --script, such as Han."
                )
            value = list(value.items())
        if isinstance(value, list | tuple):
            for member in value:
                yield from strings(member)
        elif isinstance(value, str):
            yield value

    documents = text.split("\n") if path.suffix.lower() == ".jsonl" else [text]
    try:
        values = [json.loads(each) for each in documents if each.strip()]
    except (ValueError, RecursionError):
        raise UserError(f"{path.name} is not valid JSON. If it is text, name it .txt.") from None
    return "\n".join(strings(values))


def composed(text: str) -> str:
    """NFC, but with old forms kept."""
    parts = OLD_FORM.split(text)
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def every_character(text: str) -> list[str]:
    """The graphemes of a text, without white space or the invisible marks that change no shape."""
    lines = regex.sub(r"[\s\p{Cc}]+", "\n", composed(_INVISIBLE.sub("", text)))
    found = (_IDLE.sub("", each) if len(each) > 1 else each for each in graphemes(lines))
    return [each for each in found if each and not _INKLESS.fullmatch(each)]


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
    return _GRAPHEME.findall(text, concurrent=False)  # or a loop of these starves other threads

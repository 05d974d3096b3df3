"""Which labels a font can hold, and which characters it can do without having them written."""

import unicodedata
from collections.abc import Collection, Iterable

import regex
from fontTools.unicodedata import script, script_name

from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.charsets import BUILT_IN, composed
from glyphstudio.glyphs.glyphset import Language

PRIVATE_USE = range(0xE000, 0xF900)
AMBIGUOUS = "“”‘’—―…·"
"""Marks that are narrow in Western text, and square in Chinese and Japanese."""
SMALL_KANA = dict(
    zip(
        "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ",
        "あいうえおつやゆよわアイウエオツヤユヨワカケ",
        strict=True,
    )
)
_CODE = regex.compile(r"(?:U\+|uni)([0-9A-F]{4,5})", regex.IGNORECASE)
_JOINS = regex.compile(r"[\p{Joining_Type=D}\p{Joining_Type=R}\p{Joining_Type=L}]")
_TAKES_MARKS = regex.compile(r"[\p{L}--\p{InSC=Other}]|[\p{L}&&\p{Thaana}]|\p{M}", regex.V1)
_UNSEEN = regex.compile(r"[\s\p{Cc}\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}]")
_LOOK_ALIKES = "'‘’", '"“”', "-‐‑–−—―", "·・"
_FULL_WIDTH = {chr(code): chr(code + 0xFEE0) for code in range(0x21, 0x7F)}
_DIGITS = "0123456789"
_CHINESE_MARKS = "，。、：；！？“”‘’（）《》—…" + _DIGITS
_JAPANESE_MARKS = "、。「」『』（）！？ー々・…" + _DIGITS
_KOREAN_MARKS = ".,!?'\"()" + _DIGITS


def character_of(label: str) -> str | None:
    """The one character that a label names, as itself or as U+0041, which suits a file's name."""
    code = _CODE.fullmatch(label)
    text = chr(int(code[1], 16)) if code else composed(label)
    return text if len(text) == 1 and not _UNSEEN.match(text) else None


def refuse_shaped_scripts(labels: Iterable[str]) -> None:
    """A font of separate letters would spell these wrongly."""
    found: dict[tuple[str, str], list[str]] = {}
    for label in dict.fromkeys(character_of(label) or label for label in labels):
        if match := _JOINS.search(label) or _TAKES_MARKS.search(label):
            name = script_name(script(match[0]))
            need = "joining" if _JOINS.match(match[0]) else "mark placement"
            if name != "Inherited" or len(label) == 1:
                found.setdefault((name, need), []).append(label)
    if found:
        (name, need), letters = max(found.items(), key=lambda item: len(item[1]))
        what = "A combining mark" if name == "Inherited" else f"The {name} script"
        raise UserError(
            f"{what} needs {need}, which this kind of font cannot do: it sets separate letters "
            f"side by side. Leave out {listed(letters, 6)}, or draw them in a font editor."
        )


def language_of(characters: Iterable[str]) -> Language | None:
    """Whose prose they are for, if that is set in square characters."""
    text = "".join(characters)
    han, kana, hangul = (
        regex.findall(rf"\p{{{name}}}", text) for name in ("Han", "Hiragana", "Hangul")
    )
    if len(hangul) > len(han):
        return "ko"
    if kana or regex.search(r"\p{Katakana}", text):
        return "ja"
    codecs: dict[Language, str] = {"zh-Hans": "gb2312", "zh-Hant": "big5", "ja": "shift_jis"}
    held = {name: len("".join(han).encode(codec, "ignore")) for name, codec in codecs.items()}
    return max(held, key=held.__getitem__) if han else None


def needed_by_prose(language: Language | None) -> list[str]:
    """What running text has besides Han characters or Hangul, less what `stand_ins` gives."""
    if language == "ja":
        kana = BUILT_IN["kana"].characters()
        return [*_JAPANESE_MARKS, *(c for c in kana if c not in {*SMALL_KANA, *"ゐゑヰヱゔゕゖ"})]
    if language == "zh-Hant":
        return [*_CHINESE_MARKS.replace("“”‘’", "「」『』")]
    return [*{"zh-Hans": _CHINESE_MARKS, "ko": _KOREAN_MARKS, None: ""}[language]]


def stand_ins(have: Collection[str], language: Language | None) -> dict[str, str]:
    """For characters that were not written, one that is the same shape at another size or place.
    A word processor turns ' into ’ unasked, and nobody need write both , and ，."""
    pairs = [(new, old) for group in _LOOK_ALIKES for new in group for old in group]
    pairs += [("·", "."), ("・", "."), *SMALL_KANA.items()]
    pairs += _FULL_WIDTH.items()
    if language:
        pairs += [(wide, narrow) for narrow, wide in _FULL_WIDTH.items()]
    return {
        new: old
        for new, old in reversed(pairs)
        if old in have and new not in have and (language or not is_wide(new, None))
    }


def is_wide(character: str, language: Language | None) -> bool:
    """Whether it has a square of its own."""
    if character in AMBIGUOUS:
        return language not in (None, "ko")
    if ord(character) in PRIVATE_USE:
        return language is not None
    return unicodedata.east_asian_width(character) in "WF"


def has_parts(character: str) -> bool:
    """Whether it is of a script whose characters lend each other parts."""
    return bool(regex.match(r"\p{Unified_Ideograph}|[가-힣]", character))

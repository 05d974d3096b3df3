"""How Chinese characters are read and what they mean, by the Unihan database."""

import lzma
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from glyphstudio.assets import asset

Readings = Literal["pinyin", "japanese"]


class Gloss(NamedTuple):
    reading: str
    """Pinyin, or Japanese in Latin letters: on readings in capitals, and then kun readings."""
    meaning: str
    """In English."""


@cache
def _table() -> dict[str, str]:
    lines = lzma.decompress(asset("readings.txt.xz").read_bytes()).decode().splitlines()
    return {line[0]: line[2:] for line in lines}


def gloss(character: str, readings: Readings) -> Gloss:
    """Blank for what the table lacks. An old form or a variant reads as its plain character."""
    plain = unicodedata.normalize("NFC", character)
    plain = "".join(sign for sign in plain if unicodedata.category(sign) != "Mn")
    pinyin, japanese, meaning = _table().get(plain, "\t\t").split("\t")
    return Gloss(pinyin if readings == "pinyin" else japanese, meaning)


def readings_for(characters: Sequence[str], language: str | None) -> Readings:
    """By the regional forms. If none were chosen, a list is Japanese when Japan's character set
    holds more of it than either Chinese one does, or when it has kana."""

    def held(encoding: str) -> int:
        return sum(bool(character.encode(encoding, "ignore")) for character in characters)

    if language:
        return "japanese" if language == "ja" else "pinyin"
    has_kana = any("ぁ" <= character <= "ヺ" for character in characters)
    return "japanese" if has_kana or held("cp932") > max(held("gb2312"), held("big5")) else "pinyin"

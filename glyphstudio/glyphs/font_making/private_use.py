"""Codes for characters that Unicode lacks."""

from collections.abc import Collection, Sequence
from pathlib import PurePath

import regex

from glyphstudio.errors import UserError
from glyphstudio.glyphs.font_making.characters import PRIVATE_USE
from glyphstudio.inputs import IMAGE_SUFFIXES

_CODED = regex.compile(r"(?:U\+)?([0-9A-F]{4,6})=(.+)", regex.IGNORECASE | regex.DOTALL)


def split_code(entry: str) -> tuple[str | None, str]:
    """The character and the rest of `E005=⿰木青`. An entry need not have a code."""
    if not (coded := _CODED.fullmatch(entry)):
        return None, entry
    if int(coded[1], 16) not in PRIVATE_USE:
        raise UserError(f"{coded[1]} is not a private-use code. Choose one from E000 to F8FF.")
    return chr(int(coded[1], 16)), coded[2]


def is_picture(what: str) -> bool:
    return PurePath(what).suffix.lower() in IMAGE_SUFFIXES


def with_codes(entries: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    """What each code stands for. Entries without one get the first that are free."""
    pairs = [*map(split_code, entries)]
    used = {*taken, *(code for code, _ in pairs)}
    free, found = (c for c in map(chr, PRIVATE_USE) if c not in used), dict[str, str]()
    for code, what in pairs:
        if (code := code or next(free, None)) is None:
            raise UserError(
                f"A font has {len(PRIVATE_USE):,} private-use codes, and all are taken."
            )
        if code in found or code in taken:
            raise UserError(f"The code {ord(code):04X} is taken. Give {what} another.")
        found[code] = what
    return found

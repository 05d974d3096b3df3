"""The order in which a paragraph's characters are seen, by the Unicode bidirectional algorithm.

python-bidi only reorders text. So each character takes its number along, written in Unicode's
invisible tag characters, which the algorithm ignores and moves with the character before them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from bidi import get_base_level, get_display

_TO_TAGS = {code: 0xE0000 + code for code in range(0x20, 0x80)}
_FROM_TAGS = {tag: code for code, tag in _TO_TAGS.items()}
_TAG = regex.compile(r"[\U000E0020-\U000E007F]")
_MARKS = "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}"


class Stretch(NamedTuple):
    """Neighbours that run in one direction. Stretches sort from left to right, on any line."""

    place: int
    is_right_to_left: bool


def stretches(characters: Sequence[str]) -> Iterator[Stretch]:
    """The one that each character is in."""
    seen = _seen(characters)
    for n in range(len(characters)):
        place, is_right_to_left = seen[n]
        if seen.get(n - 1) != (place + (1 if is_right_to_left else -1), is_right_to_left):
            stretch = seen[n]
        yield stretch


def _ending(text: str) -> str:
    """Invisible, in the paragraph's direction. Without it the last tags count as trailing space."""
    closed = "\N{POP DIRECTIONAL ISOLATE}" * len(regex.findall("[\u2066-\u2068]", text))
    closed += "\N{POP DIRECTIONAL FORMATTING}" * len(regex.findall("[\u202a-\u202e]", text))
    return closed + _MARKS[get_base_level(text)]


def _seen(characters: Sequence[str]) -> dict[int, Stretch]:
    """Each character alone, by its number. One that runs right to left comes back as `>21<`."""
    bare = [_TAG.sub("", character) for character in characters]
    text = "".join(c[:1] + f"<{n}>".translate(_TO_TAGS) + c[1:] for n, c in enumerate(bare))
    numbers = "".join(_TAG.findall(str(get_display(text + _ending(text))))).translate(_FROM_TAGS)
    return {
        int(forwards or backwards[::-1]): Stretch(place, bool(backwards))
        for place, (forwards, backwards) in enumerate(regex.findall(r"<(\d+)>|>(\d+)<", numbers))
    }

"""Where each character stands in print. Only measures are taken from the bundled fonts."""

from typing import NamedTuple

from glyphstudio.arrays import Bytes
from glyphstudio.assets import message_font
from glyphstudio.glyphs.curves import Bounds
from glyphstudio.glyphs.decomposition import is_hangul
from glyphstudio.glyphs.font_making.characters import is_wide
from glyphstudio.glyphs.fonts import Font, bundled_faces, own_face
from glyphstudio.glyphs.glyphset import Language
from glyphstudio.glyphs.shaping import Run, shape

_CENTRED: dict[Language | None, str] = {"ja": "：；！？", "zh-Hant": "：；！？、。，．"}
"""The bundled font has these at the left, as in mainland China."""


class Standard(NamedTuple):
    box: Bounds
    """In ems from the start of the baseline. y runs down, as in an `Outline`."""
    advance: float
    run: Run | None
    """None for a character that the fonts lack, whose box is that of a typical one."""

    def picture(self, side: int) -> Bytes:
        """(side, side), with the ink from the top left corner, and an em to the side."""
        assert self.run is not None
        return self.run.draw(side, side, -self.box.left * side, -self.box.top * side, side)


class Standards(dict[str, Standard]):
    """By character. Each is measured when it is first wanted."""

    def __init__(self, language: Language | None) -> None:
        self.language = language
        self._square = Font(bundled_faces()[0])
        self._others = [
            Font(own_face(message_font(name))) for name in ("alphabets", "hebrew", "hangul")
        ]

    def is_wide(self, character: str) -> bool:
        return is_wide(character, self.language)

    def __missing__(self, character: str) -> Standard:
        wide = self.is_wide(character)
        fonts = [self._square, *self._others]
        for font in fonts if wide or character.isascii() else reversed(fonts):
            if (run := shape(character, font, self.language)) and run.box:
                left, bottom, right, top = run.box
                box, advance = Bounds(left, -top, right, -bottom), run.advance
                is_centred = character in _CENTRED.get(self.language, "")
                if is_centred or (wide and advance < 0.9 and not is_hangul(character)):
                    box, advance = _in_a_square(character, box), 1
                found = Standard(box, advance, run)
                break
        else:
            typical = "한" if is_hangul(character) else "東" if wide else "H"
            found = self[typical]._replace(run=None)
        self[character] = found
        return found


def _in_a_square(character: str, box: Bounds) -> Bounds:
    """A mark in the middle of a square, though quotation marks keep close to what they quote."""
    middle = 0.72 if character in "“‘" else 0.28 if character in "”’" else 0.5
    half = box.size[0] / 2
    up = box.middle[1] + 0.38 if character in "、。，．" else 0
    return Bounds(middle - half, box.top - up, middle + half, box.bottom - up)

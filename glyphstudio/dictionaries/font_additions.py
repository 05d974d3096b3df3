"""What a user changes in a font, or adds to it: edited characters, composed ones and pictures."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from glyphstudio.dictionaries.completing.completion import Edit, Made
from glyphstudio.dictionaries.completing.making import Maker
from glyphstudio.dictionaries.composing.composer import Composer
from glyphstudio.dictionaries.composing.donors import Donors
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.font_making.metrics import Letter, Setter
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.ids import parse
from glyphstudio.glyphs.pictures import from_files
from glyphstudio.glyphs.sources import holds_images, source_path
from glyphstudio.glyphs.tracing import trace
from glyphstudio.inputs import as_path
from glyphstudio.progress import Report, tracked

_PICTURE_SIDE = 200
_maker = lru_cache(maxsize=1)(Maker)
"""It remembers the donors that it has cut, so only the first edit waits for them."""
_ONE_AT_A_TIME = threading.Lock()


def remade(glyphs: GlyphSet, edits: Sequence[Edit], report: Report) -> dict[str, Made]:
    characters = dict.fromkeys(edit.character for edit in edits)
    with _ONE_AT_A_TIME:
        made = {c: _maker(glyphs).make(c, edits) for c in tracked(characters, report)}
    return {character: each for character, each in made.items() if each}


def new_letter(code: str, what: str, glyphs: GlyphSet, setter: Setter) -> Letter:
    """From a picture's file, or from a description whose parts the glyphs lend."""
    if not holds_images(as_path(what)):
        pieces = Composer(Donors.of_set(glyphs)).compose(parse(what))
        return setter.letter(code, Outline.of(piece.outline for piece in pieces))
    pictures = from_files(source_path(what), _PICTURE_SIDE)
    if len(pictures) > 1 or not (outline := trace(pictures.images[0])):
        raise UserError(f"{what} should be one picture of one character.")
    return setter.stranger(code, outline)

"""The shapes of a font's letters: traced, made, edited, composed or taken from a picture."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from glyphstudio.dictionaries.completing.completion import Edit, Made
from glyphstudio.dictionaries.completing.making import Maker
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.font_making.metrics import Letter, Setter
from glyphstudio.glyphs.font_making.private_use import is_picture
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.ids import parse
from glyphstudio.glyphs.outlines import Outlines
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs
from glyphstudio.glyphs.tracing import trace
from glyphstudio.progress import Report, span, tracked

_PICTURE_SIDE = 200
_last: dict[GlyphSet, Maker] = {}
_in_use = threading.Lock()


@contextmanager
def maker_for(glyphs: GlyphSet, report: Report) -> Iterator[Maker]:
    """The last one is kept, so that an edit need not wait for every donor to be cut again."""
    with _in_use:
        if glyphs not in _last:
            _last.clear()
            _last[glyphs] = Maker(glyphs, report)
        yield _last[glyphs]


def traced(glyphs: GlyphSet, report: Report) -> dict[str, Outline]:
    """By label. Those that have lent their parts are traced already."""
    own = Outlines(glyphs)
    places = {label: (own, row) for row, label in enumerate(glyphs.labels)}
    with _in_use:
        if glyphs in _last and (donors := _last[glyphs].composer.donors).zoom == 1:
            places |= {c: (donors.outlines, row) for row, c in enumerate(donors.glyphs.labels)}
        found = {c: outlines.whole(row) for c, (outlines, row) in tracked(places.items(), report)}
    return {label: outline for label, outline in found.items() if outline}


def remade(glyphs: GlyphSet, edits: Sequence[Edit], report: Report) -> dict[str, Made]:
    if not edits:
        return {}
    with maker_for(glyphs, span(report, 0, 0.9)) as maker:
        characters = tracked(dict.fromkeys(edit.character for edit in edits), span(report, 0.9, 1))
        return {c: made for c in characters if (made := maker.make(c, edits))}


def new_letter(code: str, what: str, glyphs: GlyphSet, setter: Setter, report: Report) -> Letter:
    """From a picture's file, or from a description whose parts the glyphs lend."""
    if not is_picture(what):
        ids = parse(what)
        with maker_for(glyphs, report) as maker:
            try:
                outline = Outline.of(piece.outline for piece in maker.composer.compose(ids))
            except UserError as error:
                raise UserError(f"{what} cannot be added. {error}") from None
            return setter.letter(code, outline, is_made=True)
    pictures = load_glyphs(GlyphParams(source=what, size=_PICTURE_SIDE))
    if len(pictures) > 1 or not (outline := trace(pictures.images[0])):
        raise UserError(f"{what} should be one picture of one character.")
    return setter.stranger(code, outline)

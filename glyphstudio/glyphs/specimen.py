"""Characters to show a font by, for someone who has brought a font and no text."""

from glyphstudio.glyphs.coverage import coverage
from glyphstudio.glyphs.sources import GlyphParams, source_characters
from glyphstudio.progress import Report, silent

_SETS = ("demo", "joyo", "big5", "kana", "thai", "tai-tham", "urdu", "ascii")
"""ASCII comes last, because fonts for every other script have it too."""
_MOST_MISSING = 0.05


def specimen(font: str, report: Report = silent) -> GlyphParams:
    """The first built-in set that the font has nearly all of, or else the last."""
    for source in _SETS:
        params = GlyphParams(source=source, font=font)
        found, characters = coverage(params, report), source_characters(params)
        if found and characters and len(found.missing) <= _MOST_MISSING * len(characters):
            return params.replace(skip_missing=bool(found.missing))
    return params

"""What print suggests that each group of a book's glyphs is.

The bundled reader has centres for the built-in sets. Any other character, such as Hangul or a
Chinese comma, is drawn from a font, and the reader's vector of that serves as its centre.
"""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.recognition.printed import SHARPNESS
from glyphstudio.dictionaries.print_reader import print_reader
from glyphstudio.dictionaries.transcripts import SUGGESTED
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN, distinct_characters
from glyphstudio.glyphs.decomposition import everyday_syllables
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.progress import Report, batches, silent, split_report

_NARROW_MARKS, _WIDE_MARKS = ".,;:?!()", "，；：？！（）。、「」『』《》"
"""The first are in the built-in sets. A book in Han characters or kana has the second instead."""
_SMALL_MARKS = ".,，。、"
_CLEAR_LEAD = 0.12
"""In cosines. Printed Hangul leads its best Han look-alike by about 0.3, and trails on Han."""
_SCRIPT_WEIGHT, _LEAST_SHARE = 1.5, 0.005
"""A script's log odds are this weight times the logarithm of its share of the book."""
_SMALL_ODDS = 12
"""The log odds that a small glyph is one of the small marks. The reader sees shape alone."""


def suggest(
    centres: Floats, sizes: Ints, is_small: Bools, among: str | None, report: Report = silent
) -> NDArray[np.str_]:
    """(G, K) characters, the likeliest first, for the reader's unit `centres` of groups with these
    `sizes`. `among` is the name of a built-in set, or the characters that may be suggested.

    A script is the likelier the more of the book is read as it, so that a worn 十 among Han
    characters does not become a plus sign.
    """
    drawing, reading = split_report(report, 1, 1)
    wanted = BUILT_IN[among].characters() if among in BUILT_IN else distinct_characters(among or "")
    names, known = _centres_of(wanted or _usual_characters(centres, sizes), drawing)
    scripts = np.unique([*map(_script, names.tolist())], return_inverse=True)[1]
    firsts = _nearest(centres, known)
    shares = np.bincount(scripts[firsts], sizes, scripts.max() + 1) / sizes.sum()
    prior = _SCRIPT_WEIGHT * np.log(shares + _LEAST_SHARE)[scripts]
    is_small_mark = np.isin(names, [*_SMALL_MARKS])
    count, best = min(SUGGESTED, len(names)), []
    for rows in batches(len(centres), 256, reading):
        costs = -SHARPNESS * centres[rows] @ known.T - prior
        costs[is_small[rows]] -= _SMALL_ODDS * is_small_mark
        few = costs.argpartition(count - 1)[:, :count]
        best.append(np.take_along_axis(few, np.take_along_axis(costs, few, 1).argsort(), 1))
    return names[np.concatenate(best)]


def _usual_characters(centres: Floats, sizes: Ints) -> list[str]:
    """The bundled ones, with Hangul and wide punctuation if the book seems to have those."""
    reader = print_reader()
    characters, firsts = list(reader.labels), _nearest(centres, reader.model.units)
    syllables = [*everyday_syllables()]
    hangul = _centres_of(syllables[::12])[1]  # drawing them all takes a second
    leads = (centres @ hangul.T).max(axis=1) - np.vecdot(centres, reader.model.units[firsts])
    in_hangul = np.average(leads > _CLEAR_LEAD, weights=sizes)
    is_wide = [unicodedata.east_asian_width(characters[first][0]) == "W" for first in firsts]
    if np.average(is_wide, weights=sizes) > 0.5 and in_hangul < 0.25:
        characters = [c for c in characters if c not in _NARROW_MARKS] + [*_WIDE_MARKS]
    return characters + syllables * bool(in_hangul > _LEAST_SHARE)


def _centres_of(
    characters: Sequence[str], report: Report = silent
) -> tuple[NDArray[np.str_], Floats]:
    """Those that are bundled or that a font has, and their centres."""
    reader = print_reader()
    names, centres = np.array(characters), reader.centres_of(characters)
    if len(others := np.flatnonzero(~centres.any(axis=1))):
        with suppress(UserError):  # no font has any of them
            drawn = draw_characters(names[others].tolist(), Drawing(size=64), skip_missing=True)
            rows = others[np.isin(names[others], drawn.labels)]
            centres[rows] = reader.model.embedder.of_images(drawn.images, report)
    if not (is_known := centres.any(axis=1)).any():
        raise UserError("No bundled or installed font has any of the characters given as --among.")
    return names[is_known], centres[is_known]


def _nearest(vectors: Floats, centres: Floats) -> Ints:
    parts = batches(len(vectors), 256)
    return np.concatenate([(vectors[rows] @ centres.T).argmax(axis=1) for rows in parts])


def _script(character: str) -> str:
    if character in _NARROW_MARKS + _WIDE_MARKS:
        return "punctuation"
    return unicodedata.name(character[0], "?").split()[0]

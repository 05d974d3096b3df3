"""Finding glyphs by what the user types."""

import unicodedata
from collections.abc import Callable

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.glyphset import GlyphSet


def matching(glyphs: GlyphSet, text: str) -> Bools:
    """(N,): the glyphs with exactly that label; or else with the text inside their label, writer
    or file; or else with one of its words or characters as their label."""
    wanted = _plain(text)
    pieces = {*wanted.split(), *graphemes(wanted)}
    columns = [column for column in (glyphs.labels, glyphs.writers, glyphs.files) if column]
    attempts: list[tuple[int, Callable[[str], bool]]] = [
        (1, lambda name: name == text),
        (3, lambda name: wanted in _plain(name)),
        (1, lambda name: _plain(name) in pieces),
    ]
    for searched, fits in attempts:
        if names := set(filter(fits, set().union(*columns[:searched]))):
            return np.max([[name in names for name in each] for each in columns[:searched]], axis=0)
    return np.zeros(len(glyphs), bool)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()

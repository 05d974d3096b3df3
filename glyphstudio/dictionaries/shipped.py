"""The dictionary that comes with the program, learned from the bundled font."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.assets import asset
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.dictionary.placements import Placements
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet
from glyphstudio.progress import Report, silent
from glyphstudio.records import Format

SHIPPED_FILE = Format("shipped dictionary")
SHIPPED_PATH = asset("dictionary.npz")


@dataclass(frozen=True, eq=False)
class Shipped:
    """A `Learned` without what can be drawn again. packaging/build_dictionary.py writes it."""

    characters: str
    drawing: Drawing
    params: LearnParams
    atoms: Bools
    placements: Placements
    lexicon: Floats


@cache
def _shipped() -> Shipped:
    return SHIPPED_FILE.read(SHIPPED_PATH, Shipped)


@cache
def shipped_dictionary() -> Dictionary:
    """The atoms, their templates and the lexicon, with no glyphs: enough to take any apart."""
    found = _shipped()
    usage, stacks = np.zeros((0, len(found.atoms)), np.bool_), found.atoms[:0]
    unused = Placements.unused(found.placements.templates)
    return Dictionary(found.atoms, usage, stacks, placements=unused, lexicon=found.lexicon)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Which glyphs hold which atoms, and where. Unlike `Learned`, it needs no stacks drawn."""

    glyphs: GlyphSet
    atoms: Bools
    usage: Bools
    placements: Placements | None

    def ink_of(self, atom: int, glyph: int) -> Bools:
        uses = self.placements
        if uses is None:
            return self.atoms[atom]
        chosen = uses.take((uses.glyph == glyph) & (uses.atom == atom))
        return np.logical_or.reduce(chosen.draw(self.atoms.shape[1:]))


def shipped_catalogue(report: Report = silent) -> Catalogue:
    """With the characters that it was learned from, drawn afresh."""
    found = _shipped()
    glyphs = draw_characters(list(found.characters), found.drawing, report=report)
    return Catalogue(glyphs, found.atoms, found.placements.usage(len(glyphs)), found.placements)

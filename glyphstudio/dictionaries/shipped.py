"""The dictionary that comes with the program, learned from the bundled font."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.assets import asset
from glyphstudio.compute.dictionary.levels import Levels, usage_of
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.dictionary.placements import Placements
from glyphstudio.dictionaries.learned import Learned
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
    levels: Levels
    names: tuple[str, ...] = ()
    """Of the atoms, whose vote takes seconds."""

    def catalogue(self, report: Report = silent) -> "Catalogue":
        """With the characters that it was learned from, drawn afresh."""
        glyphs = draw_characters(list(self.characters), self.drawing, report=report)
        usage = usage_of(len(glyphs), self.placements, self.levels)
        return Catalogue(glyphs, self.atoms, usage, self.placements, self.levels)


@cache
def shipped() -> Shipped:
    return SHIPPED_FILE.read(SHIPPED_PATH, Shipped)


@cache
def shipped_dictionary() -> Dictionary:
    """The atoms, their templates and the lexicon, with no glyphs: enough to take any apart."""
    found = shipped()
    usage, stacks = np.zeros((0, len(found.atoms)), np.bool_), found.atoms[:0]
    unused = Placements.unused(found.placements.templates)
    return Dictionary(found.atoms, usage, stacks, placements=unused, lexicon=found.lexicon)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Which glyphs hold which atoms, and where. Unlike `Learned`, it needs no stacks drawn."""

    glyphs: GlyphSet
    atoms: Bools
    usage: Bools
    """(N, R): at any level."""
    placements: Placements | None
    levels: Levels | None = None

    @classmethod
    def of(cls, learned: Learned) -> Self:
        found = learned.dictionary
        return cls(learned.glyphs, found.atoms, found.usage, found.placements, found.levels)

    def ink_of(self, atom: int, glyph: int) -> Bools:
        """(H, W): the atom as the glyph stacks it, and the glyph's own ink at other levels."""
        if (uses := self.placements) is None:
            return self.atoms[atom]
        stacked = uses.take((uses.glyph == glyph) & (uses.atom == atom))
        ink: Bools = np.logical_or.reduce(stacked.draw(self.atoms.shape[1:]))
        if self.levels and len(stacked.atom) < max(self.levels.times(atom, glyph), 1):
            ink |= self.levels.ink_of(atom, glyph, self.glyphs.ink_of(glyph))
        return ink

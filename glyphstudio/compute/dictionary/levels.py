"""Atoms that are made of atoms, and atoms that are forms of one component."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.placements import Placements

ANY_LEVEL, TOP_LEVEL, JOINED = -1, -2, -3
REACH = 0.035
"""How far a glyph's ink may lie from an atom that was not fitted to it, as a share of the cell."""
WHOLE_BLOB, GRAZED_BLOB = 0.85, 0.15
"""Connected ink is wholly an atom's, or not at all, beyond these shares of it in reach."""


@dataclass(frozen=True, eq=False)
class Kinds:
    """K kinds of piece, by which atoms are recognised in a glyph."""

    metric: Floats
    """(F + 1, D): it maps a fine shape, with a 1 appended, to where kinds are told apart."""
    centres: Floats
    """(K, D + 4): a point there, then a box."""
    within: Ints
    """(K,): the earlier kind that each is a form of, or ANY_LEVEL, TOP_LEVEL or JOINED."""
    joins: Ints
    """(K,): the JOINED kind that each is one of, as 木 at the left is of 木, or -1."""
    atom: Ints
    """(K,): -1 for a kind that has none."""


@dataclass(frozen=True, eq=False)
class Levels:
    """How R atoms relate to each other, and where glyphs hold them, stacked or not."""

    held: Placements
    """Every piece that was recognised as an atom, at any level. Only its box is fitted."""
    parts: Ints
    """(R, 2): the two atoms that each is made of, in writing order, or -1."""
    component: Ints
    """(R,): the atom that marks all forms of each one's component. It may be the atom itself."""
    lent: Bools
    """(R,): whether each may stand in for a shape that has no atom of its own."""
    kinds: Kinds | None = None

    def __post_init__(self) -> None:
        count = len(self.held.templates)
        if (self.parts.shape, self.component.shape, self.lent.shape) != (
            (count, 2),
            (count,),
            (count,),
        ):
            raise ValueError("The levels do not fit their atoms.")

    def made_of(self, atom: int) -> list[int]:
        return [part for part in self.parts[atom].tolist() if part >= 0]

    def forms_of(self, atom: int) -> list[int]:
        """The other atoms that are the same component."""
        same = np.flatnonzero(self.component == self.component[atom]).tolist()
        return [form for form in same if form != atom]

    def reordered(self, order: Ints) -> Self:
        """With the atoms in this order."""
        new = np.append(np.argsort(order), -1)
        kinds = self.kinds and replace(self.kinds, atom=new[self.kinds.atom])
        held = self.held.reordered(order)
        parts, component = new[self.parts[order]], new[self.component[order]]
        return type(self)(held, parts, component, self.lent[order], kinds)

    def times(self, atom: int, glyph: int) -> int:
        return int(np.count_nonzero((self.held.glyph == glyph) & (self.held.atom == atom)))

    def ink_of(self, atom: int, glyph: int, ink: Bools) -> Bools:
        """(H, W): the part of a glyph's own ink that is this atom."""
        from scipy import ndimage

        uses = self.held.take((self.held.glyph == glyph) & (self.held.atom == atom))
        drawn: Bools = np.logical_or.reduce(uses.draw(ink.shape))
        if not drawn.any():
            return drawn
        near = ndimage.distance_transform_edt(~drawn) <= REACH * max(ink.shape)
        blobs = ndimage.label(ink)[0]
        share = (np.bincount(blobs.ravel(), near.ravel()) / np.bincount(blobs.ravel()).clip(1))[
            blobs
        ]
        own = ink & ((share > WHOLE_BLOB) | (near & (share > GRAZED_BLOB)))
        return own if own.any() else drawn


def usage_of(count: int, stacked: Placements, levels: Levels | None) -> Bools:
    """(count, R): which atoms each glyph holds, at any level."""
    usage = stacked.usage(count)
    return usage if levels is None else usage | levels.held.usage(count)

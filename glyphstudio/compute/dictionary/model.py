"""What every learning method returns: atoms, who uses them, and how they stack."""

from dataclasses import dataclass, field

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.levels import Levels
from glyphstudio.compute.dictionary.placements import Placements


@dataclass(frozen=True, eq=False)
class Dictionary:
    """R atoms, and N glyphs of H x W pixels written with them."""

    atoms: Bools
    """(R, H, W): each atom as a card, at its usual place in the cell."""
    usage: Bools
    """(N, R): which atoms each glyph holds, at any level."""
    reconstruction: Bools
    """(N, H, W): the atoms as stacked, with no residue added."""
    history: dict[str, Floats] = field(default_factory=dict)
    """Curves over the steps of learning, by name. The first is what the method minimises."""
    placements: Placements | None = None
    """Where each stacked use of an atom lies. None if atoms stay in place."""
    lexicon: Floats | None = None
    """The shapes that recurred in learning, by which new glyphs are cut."""
    levels: Levels | None = None
    """What atoms are made of, and where glyphs hold those that are not stacked."""
    shares_parts: bool = True
    """False if the glyphs were found to have no parts in common, so that atoms are fragments."""

    @property
    def stacked(self) -> Bools:
        """(N, R): the atoms that make each glyph's reconstruction."""
        return self.usage if self.placements is None else self.placements.usage(len(self.usage))

    def pieces(self, glyph: int) -> list[tuple[int, Bools]]:
        """The stacked atoms of one glyph, each with its (H, W) ink where that glyph has it."""
        if self.placements is None:
            return [(int(atom), self.atoms[atom]) for atom in np.flatnonzero(self.usage[glyph])]
        uses = self.placements.take(self.placements.glyph == glyph)
        return list(zip(uses.atom.tolist(), uses.draw(self.atoms.shape[1:]), strict=True))


def stack_atoms(atoms: Bools, usage: Bools) -> Bools:
    """(N, H, W): the OR of each glyph's atoms, left in place, which is what stacked film shows."""
    packed = np.packbits(atoms.reshape(len(atoms), -1), axis=1)
    stacks = np.zeros((len(usage), packed.shape[1]), np.uint8)
    for atom, users in zip(packed, usage.T, strict=True):
        stacks[users] |= atom
    height, width = atoms.shape[1:]
    bits = np.unpackbits(stacks, axis=1, count=height * width)
    return bits.view(np.bool_).reshape(len(usage), height, width)


def wrong_pixels(ink: Bools, stacks: Bools) -> float:
    """Pixels where the stacks differ from the glyphs, as a share of the glyphs' ink."""
    return int(np.count_nonzero(ink != stacks)) / max(int(np.count_nonzero(ink)), 1)


def distinct_glyphs(ink: Bools) -> tuple[Ints, Ints]:
    """The glyphs that are neither blank nor copies, and (N,) the first that is the same as each."""
    seen: dict[bytes, int] = {}
    original = [seen.setdefault(np.packbits(glyph).tobytes(), n) for n, glyph in enumerate(ink)]
    inked = [first for bits, first in seen.items() if any(bits)]
    return np.array(inked, np.intp), np.array(original, np.intp)

"""Taking glyphs apart exactly: every pixel of ink goes to one part."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Ints
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS, PARSES
from glyphstudio.compute.dictionary.components.learning import Encoder, check_parts
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs
from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, batches, silent

Tree = int | tuple["Tree", "Tree"]


@dataclass(frozen=True, eq=False)
class Decomposition:
    """N glyphs in up to four parts each, numbered from 1: left, top and outside first."""

    owners: Bytes
    """(N, H, W): 0 for paper, else the part that owns the pixel."""
    atoms: Ints
    """(N, 4): the atom that is most like each part, then -1."""
    slots: Ints
    """(N, 4): each part's place in the tree, then -1. The sides of place i are 2i + 1, 2i + 2."""

    def tree(self, glyph: int) -> Tree:
        """Part numbers, nested as they were cut: ((1, 2), 3) for 想. It is 0 for a blank."""
        slots = self.slots[glyph].tolist()

        def below(slot: int) -> Tree:
            if slot in slots:
                return slots.index(slot) + 1
            return below(2 * slot + 1), below(2 * slot + 2)

        return below(0) if slots[0] >= 0 else 0


@one_blas_thread()
def take_apart(
    ink: Bools, dictionary: Dictionary, fewest: int, most: int, report: Report
) -> Decomposition:
    glyphs, original = distinct_glyphs(ink)
    owners = np.zeros(ink.shape, np.uint8)
    atoms, slots = np.full((2, len(ink), MOST_PARTS), -1)
    chunks = Encoder.of(dictionary).match_chunks(ink, glyphs, fewest, most, report)
    for some, forest, found, step in chunks:
        slots[some] = PARSES[found.parses]
        row, part = np.nonzero(slots[some] >= 0)
        atoms[some[row], part] = found.uses.atom
        pieces = np.zeros((len(some), MOST_PARTS), np.intp)
        pieces[row, part] = found.pieces
        for batch in batches(len(some), batch_size(ink.shape), step):
            numbers = (slots[some[batch]] >= 0) * np.arange(1, MOST_PARTS + 1, dtype=np.uint8)
            inks = forest.ink(pieces[batch].ravel()).reshape(-1, MOST_PARTS, *ink.shape[1:])
            owners[some[batch]] = (inks.view(np.uint8) * numbers[..., None, None]).max(1)
    copies = np.flatnonzero(original != np.arange(len(ink)))
    owners[copies] = owners[original[copies]]
    return Decomposition(owners, atoms[original], slots[original])


def decompose(
    ink: Bools, dictionary: Dictionary, *, parts: int | None = None, report: Report = silent
) -> Decomposition:
    """(N, H, W) glyphs of any size and font in `parts` parts, or as many as suit each.

    Two parts are the top-level split. A glyph with too little ink to cut has fewer parts. Glyphs
    that come together help each other, which matters in a font that the dictionary never saw.
    """
    if parts is None:
        return take_apart(ink, dictionary, 1, MOST_PARTS, report)
    check_parts(parts)
    return take_apart(ink, dictionary, parts, parts, report)

"""The characters that were made, what they were made of, and what a user changed in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.glyphs.artwork import Artwork
from glyphstudio.glyphs.curves import Outline
from glyphstudio.params import Params, param


class Edit(Params):
    """A change to one piece of a made character."""

    character: str = param("", "Character", "The made character.")
    place: tuple[int, ...] = param((), "Piece", "The sides that lead to it, each 0 or 1.")
    donor: str | None = param(None, "Donor", "The written character to take the piece from.")
    right: float = param(0, "Right", "A shift, as a share of the cell.", ge=-1, le=1)
    down: float = param(0, "Down", "A shift, as a share of the cell.", ge=-1, le=1)
    wider: float = param(1, "Width", "A factor, about the piece's middle.", ge=0.2, le=5)
    taller: float = param(1, "Height", "A factor, about the piece's middle.", ge=0.2, le=5)


@dataclass(frozen=True)
class Loan:
    """A piece of a made character."""

    place: tuple[int, ...]
    """The sides that lead to it in the table: (1, 0) is the 古 of 湖."""
    component: str
    """For people to read."""
    donor: str
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in the pixels of the set's cell."""
    others: tuple[str, ...]
    """The other donors on offer, best first."""


@dataclass(frozen=True, eq=False)
class Made:
    outline: Outline
    """In the pixels of the set's cell. Loops may overlap: `merged` clears that."""
    doubt: float
    """From 0 to 1."""
    pieces: tuple[Loan, ...]


@dataclass(frozen=True, eq=False)
class Completion:
    """`made` is packed into a few arrays, so that it is quick to store."""

    curves: Floats
    """(K, 4, 2): of every loop of every character."""
    loop_lengths: Ints
    entries: dict[str, tuple[int, float, tuple[Loan, ...]]]
    """For each character: its number of loops, its doubt and its pieces."""
    left_out: tuple[str, ...]
    """Wanted, not written, and not to be made rightly."""
    to_write: tuple[str, ...]
    """The few that would complete those, most useful first."""

    @staticmethod
    def of(
        made: Mapping[str, Made], left_out: tuple[str, ...], to_write: tuple[str, ...]
    ) -> "Completion":
        packed = Artwork.of([each.outline for each in made.values()])
        entries = {c: (len(m.outline.loops), m.doubt, m.pieces) for c, m in made.items()}
        return Completion(packed.curves, np.diff(packed.loop_starts), entries, left_out, to_write)

    @cached_property
    def made(self) -> dict[str, Made]:
        counts = [count for count, _, _ in self.entries.values()]
        packed = Artwork(self.curves, np.cumsum([0, *self.loop_lengths]), np.cumsum([0, *counts]))
        return {
            character: Made(packed[number], doubt, pieces)
            for number, (character, (_, doubt, pieces)) in enumerate(self.entries.items())
        }

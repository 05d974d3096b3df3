"""What the user has called atoms. An atom is known by its ink, and never by its number."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.components.shapes import describe, describe_all
from glyphstudio.dictionaries.corrections import Patch
from glyphstudio.params import Params, param

SAME_SHAPE = 0.93
"""How alike an atom of another dictionary must be to take over a name. Below this, 木 and 禾, or
日 and 白, begin to pass for each other."""
LONGEST_NAME = 40


class GivenName(Patch):
    """An atom's ink, and what the user called it."""

    name: str = param("", "Name", "Blank says that it has none.", max_length=LONGEST_NAME)
    was: str = param("", "Was", "The name that it replaced.")


class GivenNames(Params):
    names: tuple[GivenName, ...] = param((), "Names", "The newest first.", flag=False)

    @property
    def is_corrected(self) -> bool:
        return bool(self.names)

    def on(self, atoms: Bools) -> dict[int, GivenName]:
        """The name of each atom that has one. A name whose very atom is not here passes to those
        of nearly the same shape."""
        if not self.names:
            return {}
        kept = {(given.width, given.pixels): given for given in reversed(self.names)}
        here = [(patch.width, patch.pixels) for patch in map(Patch.around, atoms)]
        exact = {atom: kept[ink] for atom, ink in enumerate(here) if ink in kept}
        if not (strays := [given for ink, given in kept.items() if ink not in here]):
            return exact
        shapes = np.vstack([describe(given.image[None]) for given in strays])
        likeness = describe_all(atoms) @ shapes.T
        alike = np.flatnonzero(likeness.max(1) >= SAME_SHAPE).tolist()
        return {atom: strays[likeness[atom].argmax()] for atom in alike} | exact

    def with_name(self, name: str, atoms: Bools, were: Sequence[str]) -> Self:
        """With these atoms, which the vote called `were`, all of one name."""
        new = [GivenName.around(a, name=name, was=was) for a, was in zip(atoms, were, strict=True)]
        taken = {given.pixels for given in new}
        return self.replace(names=(*new, *(g for g in self.names if g.pixels not in taken)))

    def without(self, dropped: Collection[GivenName]) -> Self:
        return self.replace(names=[given for given in self.names if given not in dropped])


def overruled(voted: Sequence[str], given: Mapping[int, GivenName]) -> tuple[str, ...]:
    """Each atom's name: the user's, or else the one from its shape."""
    return tuple(given[atom].name if atom in given else name for atom, name in enumerate(voted))

"""The ways to put one glyph's cut right: take another proposal, or paint ink into another part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Ints
from glyphstudio.compute.dictionary.components import MOST_PARTS
from glyphstudio.compute.dictionary.components.cuts import first_side, propose
from glyphstudio.compute.pixels import boxes
from glyphstudio.glyphs.ids import ACROSS, DOWN

PROPOSALS = 16


def sides_of(slot: int) -> tuple[int, int]:
    return 2 * slot + 1, 2 * slot + 2


@dataclass(frozen=True, eq=False)
class Pieces:
    """One glyph's parts, by their slots in the tree of cuts, as in a `Decomposition`."""

    leaves: Mapping[int, Bools]
    """In writing order."""

    @classmethod
    def of(cls, owners: Bytes, slots: Ints) -> Self:
        return cls({int(slot): owners == n for n, slot in enumerate(slots[slots >= 0], 1)})

    @property
    def owners(self) -> Bytes:
        return np.max([ink * np.uint8(n) for n, ink in enumerate(self.leaves.values(), 1)], axis=0)

    @property
    def slots(self) -> Ints:
        return np.array([*self.leaves, *[-1] * (MOST_PARTS - len(self.leaves))])

    def below(self, slot: int) -> list[int]:
        """The slots of the parts that make up a piece. There are none below a part."""
        if slot in self.leaves or slot > max(self.leaves, default=-1):
            return [slot] if slot in self.leaves else []
        return [leaf for side in sides_of(slot) for leaf in self.below(side)]

    def ink(self, slot: int) -> Bools:
        return np.logical_or.reduce([self.leaves[leaf] for leaf in self.below(slot)])

    def layout(self, slot: int) -> str:
        """Whether a piece's sides are more beside each other, or one above the other."""
        first, second = boxes(np.array([self.ink(side) for side in sides_of(slot)])).mean(2)
        down, across = np.abs(second - first)
        return ACROSS if across > down else DOWN

    def has_room(self, slot: int) -> bool:
        """Whether a piece can be in two without the glyph's having too many parts."""
        return slot not in self.leaves or len(self.leaves) < MOST_PARTS

    def choices(self, slot: int) -> list[Bools]:
        """The first side of each way to cut a piece: all of it, and then the plainest cut first."""
        piece = self.ink(slot)
        cuts = propose(piece[None], PROPOSALS)
        order = np.argsort(cuts.cost[0])[: np.isfinite(cuts.cost).sum()]
        sides = first_side(np.array([piece] * PROPOSALS), cuts.regions[0])[order]
        return list({side.tobytes(): side for side in (piece, *sides) if side.any()}.values())

    def cut(self, slot: int, first: Bools) -> Self:
        """With a piece in these two sides, in place of however it was cut."""
        piece, old = self.ink(slot), self.below(slot)
        others = {leaf: ink for leaf, ink in self.leaves.items() if leaf not in old}
        sides = dict(zip(sides_of(slot), (piece & first, piece & ~first), strict=True))
        return type(self)(_tidied(others | sides))

    def painted(self, stroke: Bools, slot: int | None) -> Self:
        """With the ink under a stroke given to a part. With no slot it starts a part, beside the
        one that gives the most. A part that is left no ink goes."""
        taken = stroke & self.ink(0)
        leaves = {leaf: ink & ~taken for leaf, ink in self.leaves.items()}
        if slot is not None:
            return type(self)(_tidied(leaves | {slot: leaves[slot] | taken}))
        donor = max(leaves, key=lambda leaf: np.count_nonzero(self.leaves[leaf] & taken))
        pair = sorted([leaves.pop(donor), taken], key=lambda ink: boxes(ink[None])[0, :, 0].sum())
        return type(self)(_tidied(leaves | dict(zip(sides_of(donor), pair, strict=True))))

    def stroke_at(self, row: int, column: int) -> Bools:
        """The ink that is joined to a pixel, within the part that has it."""
        from scipy.ndimage import label

        for ink in self.leaves.values():
            if ink[row, column]:
                blobs = label(ink)[0]
                return blobs == blobs[row, column]
        return np.zeros_like(self.ink(0))


def _tidied(leaves: Mapping[int, Bools], slot: int = 0, to: int = 0) -> dict[int, Bools]:
    """The tree below `slot`, in writing order and moved `to` another. A blank side is dropped, and
    the other side takes their place."""
    if slot in leaves or slot > max(leaves):
        return {to: leaves[slot]} if slot in leaves and leaves[slot].any() else {}
    first, second = map(_tidied, [leaves] * 2, sides_of(slot), sides_of(to))
    if first and second:
        return first | second
    return _tidied(leaves, sides_of(slot)[bool(second)], to)

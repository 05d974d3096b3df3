"""Many outlines in three arrays, which are quick to store and need no font to draw again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.glyphs.curves import Outline


@dataclass(frozen=True, eq=False)
class Artwork:
    curves: Floats
    """(K, 4, 2)."""
    loop_starts: Ints
    """The first curve of each loop, and then K."""
    outline_starts: Ints
    """The first loop of each outline, and then the number of loops."""

    @classmethod
    def of(cls, outlines: Sequence[Outline]) -> Self:
        loops = [loop for outline in outlines for loop in outline.loops]
        return cls(
            np.concatenate([np.zeros((0, 4, 2)), *loops], dtype=np.float32),
            np.cumsum([0, *map(len, loops)]),
            np.cumsum([0, *(len(outline.loops) for outline in outlines)]),
        )

    def __getitem__(self, number: int) -> Outline:
        loops = range(*self.outline_starts[number : number + 2])
        spans = (slice(*self.loop_starts[loop : loop + 2]) for loop in loops)
        return Outline(tuple(self.curves[each].astype(float) for each in spans))

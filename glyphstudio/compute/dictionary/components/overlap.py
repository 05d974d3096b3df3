"""Whether a set's glyphs have parts in common at all.

Pieces recur in any set that repeats its characters, as handwriting does. A part is shared only if
it comes away cleanly, and recurs beside something else.
"""

import numpy as np

from glyphstudio.compute.dictionary.components.forest import Forest
from glyphstudio.compute.dictionary.components.nearby import nearest

SAME_PART, OTHER_PART = 0.87, 0.6
"""Sides more alike than the first are one part, and those less alike than the second are not."""
CLEAN_CUT = 1.5
"""The most geometric cost of a cut that comes away cleanly."""
LEAST_SHARE = 0.15
"""Handwritten digits and Thai consonants reach 0.08. Han characters and Hangul reach 0.24 or more,
from 40 glyphs on."""
MOST_GLYPHS, NEIGHBOURS = 1000, 5


def shares_parts(forest: Forest) -> bool:
    """Whether enough of the first MOST_GLYPHS have a shared part."""
    slots, costs = forest.slots[:MOST_GLYPHS], forest.cut_costs[:MOST_GLYPHS, 0]
    sides = forest.shapes[slots[(slots[:, 1] >= 0) & (costs < CLEAN_CUT), 1:3].ravel()]
    if not len(sides):
        return False
    which, likeness = nearest(sides, sides, 1 + NEIGHBOURS)
    beside = np.einsum("nd,nkd->nk", sides[np.arange(len(sides)) ^ 1], sides[which ^ 1])
    is_shared = (likeness > SAME_PART) & (beside < OTHER_PART)
    return bool(is_shared.reshape(len(sides) // 2, -1).any(1).sum() >= LEAST_SHARE * len(slots))

"""What glyphs hold beyond the atoms that are stacked, and what the atoms are made of."""

from collections import Counter

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.hierarchy import Marks
from glyphstudio.compute.dictionary.components.nearby import nearest
from glyphstudio.compute.dictionary.components.outline import Outline
from glyphstudio.compute.dictionary.placements import KNOTS, Placements
from glyphstudio.compute.labels import rows_by_class

SAME_SHAPE = 0.9
"""A piece this like an atom that has no kind is that atom."""
AGREEMENT = 0.4
"""The share of an atom's pieces that must agree on its parts, or on its component."""


def with_plain_atoms(outline: Outline, marks: Marks, shapes: Floats, plain: Ints) -> Marks:
    """The marks, and those of the `plain` atoms among all the (R, LENGTH) shapes.

    Such an atom counts only beside another atom: 古 holds 口 only if 十 is one too.
    """
    if not len(plain):
        return marks
    which, likeness = nearest(outline.forest.shapes[outline.drawn], shapes[plain], 1)
    found = likeness[outline.drawing, 0] > SAME_SHAPE
    known = found | (marks.at(len(found)) >= 0)
    places = np.flatnonzero(found & known[outline.sibling])
    atoms = plain[which[outline.drawing[places], 0]]
    return Marks(np.append(marks.place, places), np.append(marks.atom, atoms))


def as_uses(outline: Outline, marks: Marks, templates: Bytes) -> Placements:
    bends, weights = (np.zeros((len(marks.atom), 2, *rest), np.float32) for rest in ([KNOTS], []))
    glyph, box = outline.glyph[marks.place], outline.box[marks.place]
    return Placements(templates, glyph, marks.atom, box, bends, weights)


def _agreed(votes: Ints) -> tuple[int, ...] | None:
    """The row of atoms that enough of the (n, k) votes name."""
    complete = Counter(map(tuple, votes[(votes >= 0).all(1)].tolist()))
    winners = [row for row, times in complete.most_common(1) if times >= AGREEMENT * len(votes)]
    return winners[0] if winners else None


def relate(outline: Outline, marks: Marks, count: int) -> tuple[Ints, Ints]:
    """The (count, 2) parts and (count,) component of each atom, as `Levels` has them."""
    broadest = marks.at(len(outline.glyph))
    sides = np.full((len(broadest), 2), -1)
    inner = np.flatnonzero(outline.parent >= 0)
    sides[outline.parent[inner[::2]]] = broadest[inner].reshape(-1, 2)
    parts, component = np.full((count, 2), -1), np.arange(count)
    for atom, rows in enumerate(rows_by_class(marks.atom)):
        places = marks.place[rows]
        (component[atom],) = _agreed(broadest[places, None]) or (atom,)
        if (pair := _agreed(sides[places])) and not {atom, component[atom]} & set(pair):
            parts[atom] = pair
    return parts, np.where(component[component] == component, component, np.arange(count))

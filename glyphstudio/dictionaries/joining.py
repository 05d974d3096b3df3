"""Undoing the cuts that went through a simple component, such as 日 or 未.

Its halves look like other components, so shapes alone cut it. Its name shows that it is whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from glyphstudio.compute.blobs import Blobs
from glyphstudio.compute.dictionary.components import Decomposition
from glyphstudio.compute.dictionary.components.learning import Encoder
from glyphstudio.compute.dictionary.components.nearby import nearest
from glyphstudio.compute.dictionary.components.shapes import describe_all
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.dictionaries.descriptions import SIMPLE_SHAPES, Description
from glyphstudio.dictionaries.naming import is_surely_whole
from glyphstudio.dictionaries.recutting import Pieces, sides_of
from glyphstudio.glyphs.ids import parse
from glyphstudio.progress import Report, tracked

SURE_SIDE, LEAST_SIDE = 0.6, 0.2
"""The confidence, and the share of the ink, from which a side counts as a component itself."""


def _needless_cuts(description: Description, slot: int = 0) -> Iterator[int]:
    """The slots of the largest pieces that are cut, and yet look like a component with no sides."""
    if sides_of(slot)[0] not in description.pieces:
        return
    piece = description.pieces[slot]
    if not piece.layout and is_surely_whole(parse(piece.name), piece.confidence):
        yield slot
    else:
        for side in sides_of(slot):
            yield from _needless_cuts(description, side)


def _falls_apart(cut: Pieces, description: Description, slot: int) -> bool:
    """Into two components that do not touch, as 旅 and 行 do, which the table leaves whole."""
    sides = [description.pieces[side] for side in sides_of(slot)]
    if any(side.name in SIMPLE_SHAPES or side.confidence < SURE_SIDE for side in sides):
        return False
    blobs = Blobs(np.array([cut.ink(each) for each in (slot, *sides_of(slot))]))
    whole, *areas = np.bincount(blobs.image, blobs.areas)
    is_apart = 2 * np.count_nonzero(blobs.image == 0) == len(blobs.image)
    return bool(is_apart and min(areas) >= LEAST_SIDE * whole)


def rejoin(
    found: Decomposition, descriptions: Sequence[Description], known: Dictionary, report: Report
) -> tuple[Description, ...]:
    """Make the fragments of each simple component one part, in `found` itself, which is large.

    It returns the descriptions without those fragments. They read the same.
    """
    owners, atoms, slots = found.owners, found.atoms, found.slots
    kept, joined = list(descriptions), {}
    for row, description in enumerate(tracked(descriptions, report)):
        for slot in _needless_cuts(description):
            cut = Pieces.of(owners[row], slots[row])
            if _falls_apart(cut, description, slot):
                continue
            atom_of = dict(zip(slots[row].tolist(), atoms[row].tolist(), strict=True))
            cut = cut.cut(slot, cut.ink(slot))
            owners[row], slots[row], joined[row, slot] = cut.owners, cut.slots, cut.ink(slot)
            atoms[row] = [atom_of.get(each, -1) for each in cut.slots.tolist()]
            pieces = {each: piece for each, piece in kept[row].pieces.items() if cut.below(each)}
            kept[row] = replace(description, pieces=pieces)
    if joined:
        shapes = describe_all(np.array([*joined.values()]))
        alike = nearest(shapes, Encoder.of(known).shapes, 1)[0]
        for (row, slot), atom in zip(joined, alike, strict=True):
            atoms[row, slots[row] == slot] = atom
    return tuple(kept)

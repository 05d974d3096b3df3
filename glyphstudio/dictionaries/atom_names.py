"""A name for each atom, by a vote over the ink of its uses."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import isqrt

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.pixels import batch_size
from glyphstudio.dictionaries.descriptions import SIMPLE_SHAPES, is_familiar
from glyphstudio.dictionaries.naming import name_shapes
from glyphstudio.dictionaries.search import character_of, contents, family, is_other_script
from glyphstudio.dictionaries.shipped import Catalogue
from glyphstudio.glyphs.decomposition import spelled
from glyphstudio.glyphs.ids import UNKNOWN
from glyphstudio.progress import Report, batches, silent, span

FEWEST_VOTERS, MOST_VOTERS = 2, 7
"""Of an atom's uses. Between these, it is half the root of their number."""
REACH = 0.03
"""A use is its glyph's ink within this share of the cell's side of the atom as placed."""
LEAST_SUPPORT = 0.4
"""The mean confidence that the voters must have in a name. Below it, most names are wrong."""
UNCONFIRMED = 0.45
"""What a vote counts if its glyph's character is known not to hold that. Only a plain and unanimous
shape wins on such votes, like the strokes 丨 and 丿, which the table does not go down to."""
LEAST_AGREEMENT = 0.5
"""Of the characters that have an atom or a component, this share must have both for the table
alone to name the atom."""
CARD_WEIGHT = 0.35
"""The share of the vote that goes to the atom's own picture."""
_AT_ONCE = 2**26
"""Pixels of the pieces that are named together."""

Use = tuple[int, int]
"""An atom, and a glyph that has it."""


def name_atoms(catalogue: Catalogue, report: Report = silent) -> tuple[str, ...]:
    """Blank for a shape that is no known component. Where a glyph's character is known, its vote
    is checked against the table."""
    glyphs, atoms = catalogue.glyphs, range(len(catalogue.atoms))
    uses = [(a, g) for a in atoms for g in _voters(catalogue, a) if not is_other_script(glyphs, g)]
    if not uses:
        return ("",) * len(atoms)
    names, confidence = _name_uses(catalogue, uses, report)
    cards, card_confidence = name_shapes(catalogue.atoms)
    characters = [character_of(glyphs, row) for row in range(len(glyphs))]
    holders = Counter(part for known in characters if known for part in set(contents(known)))
    familiar = is_familiar(list(zip(names, confidence, strict=True)))
    ballots = defaultdict[int, list[tuple[str, float, str]]](list)
    for (atom, glyph), name, weight in zip(uses, names, confidence, strict=True):
        ballots[atom].append((name, weight, characters[glyph]))

    def trust(name: str, known: list[str]) -> float:
        held = (family(part) for character in known if character for part in contents(character))
        return (1 if family(name) in held else UNCONFIRMED) if any(known) else familiar

    def elected(atom: int) -> str:
        users = [characters[row] for row in np.flatnonzero(catalogue.usage[:, atom])]
        card = str(cards[atom])
        votes = defaultdict(float, {card: CARD_WEIGHT * card_confidence[atom] * trust(card, users)})
        for name, weight, known in ballots[atom]:
            votes[name] += (1 - CARD_WEIGHT) * weight * trust(name, [known]) / len(ballots[atom])
        name = max(votes, key=votes.__getitem__)
        if votes[name] < LEAST_SUPPORT:
            # One stroke of a component has the same users as the whole of it.
            is_stroke = card in SIMPLE_SHAPES
            name = "" if is_stroke else _by_table(list(filter(None, users)), holders, votes)
        return "" if UNKNOWN in spelled(name) else name

    return tuple(elected(atom) if atom in ballots else "" for atom in atoms)


def read_uses(catalogue: Catalogue, report: Report = silent) -> dict[Use, str]:
    """In glyphs whose character is not known, what each stacked use plainly is. An atom may stand
    for several components that look alike, which its uses tell apart."""
    glyphs = catalogue.glyphs
    rows = [row for row in range(len(glyphs)) if not (glyphs.drawing or character_of(glyphs, row))]
    placed = catalogue.placements
    stacked = catalogue.usage if placed is None else placed.usage(len(glyphs))
    uses = [(atom, row) for row in rows for atom in np.flatnonzero(stacked[row]).tolist()]
    named = zip(uses, *_name_uses(catalogue, uses, report), strict=True)
    return {use: name for use, name, confidence in named if confidence >= LEAST_SUPPORT}


def _name_uses(
    catalogue: Catalogue, uses: Sequence[Use], report: Report
) -> tuple[list[str], list[float]]:
    names, confidences, shape = list[str](), list[float](), catalogue.glyphs.images.shape
    for chunk in batches(len(uses), max(_AT_ONCE // (shape[1] * shape[2]), 1)):
        some, step = uses[chunk], span(report, chunk.start / len(uses), chunk.stop / len(uses))
        each = batches(len(some), batch_size(shape), span(step, 0, 0.8))
        pieces = np.concatenate([ink_of_uses(catalogue, some[batch]) for batch in each])
        found, confidence = name_shapes(pieces, span(step, 0.8, 1))
        names += map(str, found)
        confidences += confidence.tolist()
    return names, confidences


def _voters(catalogue: Catalogue, atom: int) -> list[int]:
    """Glyphs from all over the set: if there are enough, those that stack the atom just once."""
    users = np.flatnonzero(catalogue.usage[:, atom])
    count = min(max(isqrt(len(users)) // 2, FEWEST_VOTERS), MOST_VOTERS)
    if (placed := catalogue.placements) is not None:
        once = np.flatnonzero(np.bincount(placed.glyph[placed.atom == atom]) == 1)
        users = once if len(once) >= min(count, len(users)) else users
    return users[:: max(-(-len(users) // count), 1)].tolist()


def ink_of_uses(catalogue: Catalogue, uses: Sequence[Use]) -> Bools:
    """(n, H, W): each glyph's own ink where the atom lies."""
    from scipy.ndimage import maximum_filter

    ink = np.array([catalogue.glyphs.ink_of(glyph) for _, glyph in uses])
    side = 1 + 2 * round(REACH * max(ink.shape[1:]))
    return maximum_filter(np.array([catalogue.ink_of(*use) for use in uses]), (1, side, side)) & ink


def _by_table(users: list[str], holders: Counter[str], votes: Mapping[str, float]) -> str:
    """The component that these characters have, and few others. One character has many such, so
    it takes two, or a vote."""
    shared = Counter(part for user in users for part in dict.fromkeys(contents(user)))
    agreement = {
        part: both / (len(users) + holders[part] - both)
        for part, both in shared.items()
        if both > 1 or part in votes
    }
    best = max(agreement, key=agreement.__getitem__, default="")
    return best if agreement.get(best, 0) >= LEAST_AGREEMENT else ""

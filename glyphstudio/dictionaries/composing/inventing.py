"""Characters that do not exist: the answer to the closing question of the eigen blog."""

from collections.abc import Iterator

import numpy as np

from glyphstudio.dictionaries.composing.composer import Composer, Piece
from glyphstudio.glyphs.decomposition import is_hangul, spelled
from glyphstudio.glyphs.existing import is_likely, is_new
from glyphstudio.glyphs.ids import ACROSS, DOWN, ENCLOSURES, UNKNOWN, Ids, Split, leaves

_TRIES = 200
"""Pairs in a row that may be turned down before the set counts as used up."""
_MOST_FLAW = 0.55
"""Of a part. Cuts that are worse than this are often wrong, and there are plenty of others."""


def inventions(composer: Composer, seed: int) -> Iterator[tuple[Split, list[Piece]]]:
    """Pairs of components that the donors have in the two roles of a layout, but that no character
    has together. Each comes about as often as the donors use it."""
    roles: dict[tuple[str, int], list[Ids]] = {}
    for (layout, side, name), users in composer.donors.users.items():
        if layout in ACROSS + DOWN + ENCLOSURES and _is_nameable(name):
            roles.setdefault((layout, side), []).extend([name] * len(users))
    layouts = [layout for layout, side in roles if side == 0 and (layout, 1) in roles]
    layouts = [layout for layout in layouts for _ in roles[layout, 1]]
    random, seen, tries = np.random.default_rng(seed), set(), 0
    while layouts and (tries := tries + 1) <= _TRIES:
        layout = layouts[random.integers(len(layouts))]
        first, second = (
            names[random.integers(len(names))] for names in (roles[layout, 0], roles[layout, 1])
        )
        split = Split(layout, first, second)
        if split in seen or not is_new(split) or is_likely(split):
            continue
        seen.add(split)
        if composer.has_both(split):
            pieces = composer.compose(split)
            if all(piece.sample.flaw <= _MOST_FLAW for piece in pieces):
                tries = 0
                yield split, pieces


def _is_nameable(name: Ids) -> bool:
    """Jamo are left out, since every syllable that they can make exists."""
    return UNKNOWN not in spelled(name) and not any(map(is_hangul, leaves(name)))

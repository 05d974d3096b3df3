"""Characters that do not exist: the answer to the closing question of the eigen blog."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from glyphstudio.dictionaries.composing.composer import Composer, Piece
from glyphstudio.dictionaries.composing.donors import Donors
from glyphstudio.dictionaries.composing.lenders import spread
from glyphstudio.dictionaries.naming import likeness_to_known
from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Bounds, Outline
from glyphstudio.glyphs.decomposition import is_hangul, spelled, split_of
from glyphstudio.glyphs.existing import is_new
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.glyphs.ids import ACROSS, DOWN, UNKNOWN, Ids, Split, leaves
from glyphstudio.progress import Report, silent, span

_LENDERS = 600
"""Characters of a large set that are cut up."""
_TRIES = 2000
"""Pairs in a row that may be turned down before a way of pairing counts as used up."""
_MOST_FLAW = 0.15
"""Of a part. Cuts that are worse than this are often wrong, and there are plenty of others."""
_LEAST_SHARE = 0.27
"""Of the ink, for a part. With less, the rest still reads as the character that it came from."""
_LEAST_SCALE = 0.7
"""A part that must be squeezed further makes a character too crowded to pass for a real one."""
_MOST_LIKENESS = 0.8
"""To a known character. Real ones have 0.82 or more to their own, and ⿵戌尗 has 0.91 to 戚."""

Roles = dict[tuple[str, int], list[Ids]]
"""For each side of each layout, the components to draw lots from."""


def inventions(
    glyphs: GlyphSet, seed: int, report: Report = silent
) -> Iterator[tuple[Split, list[Piece]]]:
    """Pairs of the set's components that no character has. Each component keeps to its usual
    roles until those pairs are used up, as they soon are in a small set."""
    rows = {label: row for row, label in enumerate(glyphs.labels) if split_of(label)}
    lenders = glyphs.subset(np.array([rows[label] for label in spread(rows, _LENDERS)], int))
    composer = Composer(Donors(lenders, depth=1, mending=False, report=report))
    usual: Roles = defaultdict(list)
    wholes = []
    for whole in composer.donors.wholes:
        if whole.sides and (split := split_of(whole.name)):
            wholes.append(whole.name)
            for side, sample in enumerate(whole.sides):
                if _is_nameable(sample.name) and sample.flaw <= _MOST_FLAW:
                    usual[split.layout, side].append(sample.name)
    names = [name for names in usual.values() for name in names]
    sides = names, [*names, *filter(_is_nameable, wholes)]
    free = {(layout, side): sides[side] for layout in (ACROSS, DOWN) for side in (0, 1)}
    random, seen = np.random.default_rng(seed), set[Split]()
    for roles, least_scale in [(usual, _LEAST_SCALE), (free, _LEAST_SCALE / 2)]:
        yield from _composed(composer, _pairs(roles, random), least_scale, seen, span(report, 1, 1))


def _composed(
    composer: Composer, pairs: Iterator[Split], least_scale: float, seen: set[Split], report: Report
) -> Iterator[tuple[Split, list[Piece]]]:
    tries = 0
    for split in pairs:
        if (tries := tries + 1) > _TRIES:
            return
        if split in seen or not is_new(split, report):
            continue
        seen.add(split)
        with suppress(UserError):  # a part could not be cut from any donor
            pieces = composer.compose(split)
            if _is_sound(pieces, least_scale) and _looks_new(pieces):
                tries = 0
                yield split, pieces


def _is_sound(pieces: list[Piece], least_scale: float) -> bool:
    ink = sum(piece.outline.area for piece in pieces)
    return all(
        piece.sample.flaw <= _MOST_FLAW
        and piece.outline.area >= _LEAST_SHARE * ink
        and (piece.scale >= least_scale * piece.sample.donors.zoom).all()
        for piece in pieces
    )


def _looks_new(pieces: list[Piece]) -> bool:
    outline = Outline.of(piece.outline for piece in pieces)
    drawn = outline.fitted(Bounds(2, 2, 62, 62)).image(64, 64)
    return likeness_to_known(drawn >= INK_LEVEL) < _MOST_LIKENESS


def _pairs(roles: Roles, random: np.random.Generator) -> Iterator[Split]:
    firsts = [
        (layout, name)
        for (layout, side), names in roles.items()
        if side == 0 and roles.get((layout, 1))
        for name in names
    ]
    while firsts:
        layout, first = firsts[random.integers(len(firsts))]
        yield Split(layout, first, roles[layout, 1][random.integers(len(roles[layout, 1]))])


def _is_nameable(name: Ids) -> bool:
    """Jamo are left out, since every syllable that they can make exists."""
    return UNKNOWN not in spelled(name) and not any(map(is_hangul, leaves(name)))

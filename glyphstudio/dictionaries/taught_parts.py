"""The parts that cards and slides show: a user's corrected cut, or else the table's for a known
character, or else one from the pixels."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.compute.dictionary.components import MOST_PARTS, Piece
from glyphstudio.compute.dictionary.components.parts import take_apart
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.dictionaries.true_parts import Part, true_parts
from glyphstudio.glyphs.decomposition import FIRST_NAMELESS, split_of
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.ids import LAYOUTS, Ids, Split
from glyphstudio.progress import Report, silent, split_report, tracked

NO_CUTS = FixedCuts()
MOSTLY = 2 / 3
"""A corrected part holds a component if it has this share of that one's ink."""


def is_known(label: str) -> bool:
    """Whether it is one Chinese character or Korean syllable, in its ordinary form."""
    kinds = "CJK UNIFIED IDEOGRAPH", "HANGUL SYLLABLE"
    return len(label) == 1 and unicodedata.name(label, "").startswith(kinds)


def name_in(role: str) -> str:
    """The character that a role's component is, or nothing if it has none."""
    name = role.partition(" ")[2]
    return name if len(name) == 1 and ord(name) < FIRST_NAMELESS and name not in LAYOUTS else ""


@cache
def roles_of(character: str) -> tuple[str, ...]:
    """The roles of a known character's cards, such as "⿰0 亻" and "⿰1 尔". It is cut once,
    and again where that gives names to a side that has none: 茶 is 艹, 人 and 朩."""

    def roles(ids: Ids, place: str) -> list[str]:
        whole = [f"{place} {ids}"]
        if not (split := ids if isinstance(ids, Split) else None if place else split_of(ids)):
            return whole
        sides = [roles(side, f"{place}{split.layout}{n}") for n, side in enumerate(split[1:])]
        found = sides[0] + sides[1]
        if place:
            return found if all(map(name_in, found)) else whole
        once = [f"{split.layout}{n} {side}" for n, side in enumerate(split[1:])]
        return found if len(found) <= MOST_PARTS else once

    return tuple(roles(character, "")) if is_known(character) else ()


def _placed(part: Part, place: str = "") -> Iterator[tuple[str, Part]]:
    """Each part of a tree with its role, the larger first."""
    yield f"{place} {part.name}", part
    split = split_of(part.name)
    for n, side in enumerate(part.sides if split else ()):
        yield from _placed(side, f"{place}{split and split.layout}{n}")


def _depth(character: str) -> int:
    return max(role.index(" ") for role in roles_of(character)) // 2


def _pieces_in(tree: Part) -> list[Piece]:
    """In the roles that the character should have, as far as it could be cut."""
    places = [role.partition(" ")[0] for role in roles_of(str(tree.name))]
    pieces = []
    for role, part in _placed(tree):
        place = role.partition(" ")[0]
        if place in places or (not part.sides and any(p.startswith(place) for p in places)):
            pieces.append(Piece(part.ink, role))
    return pieces


def _masks(owners: Bytes) -> list[Bools]:
    return [owners == number for number in np.unique(owners[owners > 0])]


def _role_within(tree: Part, mask: Bools) -> str:
    """That of the component which a corrected part is, if it holds just that one's strokes."""

    def ends(part: Part) -> set[Part]:
        return {each for each in part.walk() if not each.sides}

    held = {end for end in ends(tree) if (end.ink & mask).sum() >= MOSTLY * end.ink.sum()}
    for role, part in _placed(tree):
        if ends(part) == held and part is not tree and 2 * (part.ink & mask).sum() >= mask.sum():
            return role
    return ""


def card_pieces(
    glyphs: GlyphSet,
    cuts: FixedCuts = NO_CUTS,
    dictionary: Dictionary | None = None,
    report: Report = silent,
) -> list[list[Piece]]:
    """Each glyph's pieces, in writing order. `dictionary` cuts the unknown ones, and is the bundled
    one by default. A blank has none, and a known character with no clean cut has one."""
    ink, labels = glyphs.ink, glyphs.labels
    finding, naming, guessing = split_report(report, 1, 10, 10)
    pieces: list[list[Piece]] = [[] for _ in labels]
    inked = np.flatnonzero(ink.any((1, 2))).tolist()
    found = ((row, cuts.owners(glyphs, row)) for row in tracked(inked, finding))
    fixed = {row: _masks(owners) for row, owners in found if owners is not None}
    for row, masks in fixed.items():
        pieces[row] = [Piece(mask) for mask in masks]

    known = [row for row in inked if glyphs.labelled and is_known(labels[row])]
    depths = {row: 3 if row in fixed else _depth(labels[row]) for row in known}
    levels = [[row for row in known if depths[row] == depth] for depth in range(4)]
    for depth, step in enumerate(split_report(naming, *map(len, levels))):
        rows = levels[depth]
        trees = true_parts(ink[rows], [labels[row] for row in rows], depth=depth, report=step)
        for row, tree in zip(rows, trees, strict=True):
            corrected = [Piece(mask, _role_within(tree, mask)) for mask in fixed.get(row, ())]
            pieces[row] = corrected or _pieces_in(tree)

    for row in fixed:
        for number, name in cuts.part_names(glyphs, row).items():
            if name != name_in((piece := pieces[row][number - 1]).role):
                pieces[row][number - 1] = piece._replace(role=f"given {name}")

    if rest := [row for row in inked if not pieces[row]]:
        cut = take_apart(ink[rest], dictionary or shipped_dictionary(), 2, MOST_PARTS, guessing)
        for row, owners in zip(rest, cut.owners, strict=True):
            pieces[row] = [Piece(mask) for mask in _masks(owners)]
    return pieces


def true_owners(ink: Bools, characters: Sequence[str], most: int, report: Report) -> Bytes:
    """(N, H, W): the numbers, from 1, of up to `most` true parts of each glyph. The largest
    is cut first. All is 0 for a glyph that is unknown, or has no clean cut."""
    owners = np.zeros(ink.shape, np.uint8)
    rows = [row for row, character in enumerate(characters) if is_known(character)]
    trees = true_parts(ink[rows], [characters[row] for row in rows], depth=most - 1, report=report)
    for row, tree in zip(rows, trees, strict=True):
        parts = list(tree.sides)
        while len(parts) < most and (whole := [part for part in parts if part.sides]):
            at = parts.index(max(whole, key=lambda part: part.ink.sum()))
            parts[at : at + 1] = parts[at].sides
        for number, part in enumerate(parts, 1):
            owners[row, part.ink] = number
    return owners

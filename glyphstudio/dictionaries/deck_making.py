"""From glyphs to a deck in which every recipe reads as its own character."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.model import Dictionary, stack_atoms
from glyphstudio.compute.pixels import rescale
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.decks import Deck, Spelled
from glyphstudio.dictionaries.taught_parts import card_pieces, name_in, roles_of
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.artwork import Artwork
from glyphstudio.glyphs.draw import draw_rivals
from glyphstudio.glyphs.glyphset import GlyphSet, checksum
from glyphstudio.progress import Report, split_report, tracked

MOST_GLYPHS = 15_000
MOST_PIXELS = 160
"""Larger glyphs are shrunk to this side. Cards print from outlines, so more would not show."""
SHORTLIST = 3
"""The designer cuts only the characters of this many components for each card that it may have."""

Recipes = Sequence[Sequence[int]]


def deck_of_parts(
    glyphs: GlyphSet,
    cuts: FixedCuts,
    dictionary: Dictionary | None,
    count: int | None,
    report: Report,
) -> Deck:
    """Cards for all the glyphs: `count` of them, unless they need more."""
    preparing, cutting, grouping, outlining, spelling = split_report(report, 2, 3, 3, 3, 1)
    glyphs, rivals = _with_rivals(glyphs, preparing)
    pieces = card_pieces(glyphs, cuts, dictionary, cutting)
    found = components.cards_for(glyphs.ink, pieces, rivals.ink, count, grouping)
    deck, notes = _named(found, glyphs, outlining), []
    if count and len(deck.cards) > count:
        notes.append(
            f"{counted(count, 'card')} cannot make every character readable, so the deck has "
            f"{len(deck.cards):,}. Characters that share parts need fewer."
        )
    if whole := [item for item, each in zip(glyphs.items, pieces, strict=True) if len(each) == 1]:
        notes.append(f"One card each, as they do not come apart cleanly: {listed(whole, 40)}.")
    if blank := [item for item, each in zip(glyphs.items, pieces, strict=True) if not each]:
        notes.append(f"Left out, as they are blank: {listed(blank, 40)}.")
    others = components.spell(found, rivals.ink, _roles(rivals, cuts), glyphs.ink, spelling)
    extras = _spelled(rivals, others, len(deck.cards)) if any(others) else None
    return replace(deck, notes=tuple(notes), extras=extras)


def designed_deck(glyphs: GlyphSet, cuts: FixedCuts, count: int, report: Report) -> Deck:
    """The `count` cards that spell most of the glyphs, and of the rest of their built-in set."""
    preparing, sifting, cutting, choosing, spelling, outlining = split_report(
        report, 4, 1, 4, 4, 1, 1
    )
    glyphs, rivals = _with_rivals(glyphs, preparing)
    if len(rivals):
        images, labels = np.concatenate([glyphs.images, rivals.images]), glyphs.labels
        glyphs = replace(glyphs, images=images, labels=labels + rivals.labels, rows=None)
    roles = _roles(glyphs, cuts)
    likely = components.most_useful(roles, SHORTLIST * count, sifting)
    rows = np.flatnonzero(likely | [not each for each in roles])
    some = glyphs.subset(rows)
    pieces = card_pieces(some, cuts, None, cutting)
    found = components.design(some.ink, pieces, count, glyphs.ink, choosing)
    recipes = components.spell(found, glyphs.ink, roles, None, spelling)
    for row, recipe in zip(rows, found.recipes, strict=True):
        recipes[row] = recipe or recipes[row]
    deck = _named(found, some, outlining)
    notes = (f"{len(deck.cards)} cards spell as much as {count}.",) * (len(deck.cards) < count)
    return replace(deck, **vars(_spelled(glyphs, recipes, len(deck.cards))), notes=notes)


def deck_of_atoms(glyphs: GlyphSet, dictionary: Dictionary, report: Report) -> Deck:
    """Atoms that stay in place as cards, without any recipe that would not read as its own."""
    preparing, judging = split_report(report, 1, 1)
    glyphs, rivals = _with_rivals(glyphs, preparing)
    cards, recipes = dictionary.atoms, dictionary.usage
    if cards.shape[1:] != glyphs.images.shape[1:]:
        cards = rescale(cards, glyphs.images.shape[1:]) > 0.5
    stacks = stack_atoms(cards, recipes)
    right = components.legible(glyphs.ink, stacks, rivals.ink, judging) & recipes.any(1)
    if not right.any():
        raise UserError("No stack reads as its character. Raise the rank, or use components.")
    wrong = [glyphs.items[row] for row in np.flatnonzero(~right)]
    notes = (f"Left out, as their stacks would not read right: {listed(wrong, 40)}.",) * bool(wrong)
    used, kept = recipes[right].any(0), glyphs.subset(np.flatnonzero(right))
    return Deck(kept, recipes[right][:, used], cards=cards[used], notes=notes)


def _with_rivals(glyphs: GlyphSet, report: Report) -> tuple[GlyphSet, GlyphSet]:
    """The glyphs at a size to work at, and the others that no stack may be mistaken for."""
    if len(glyphs) > MOST_GLYPHS:
        raise UserError(
            f"A deck can be made from {MOST_GLYPHS:,} glyphs at most, not {len(glyphs):,}. "
            "Choose fewer."
        )
    shrinking, drawing = split_report(report, 1, 4)
    if max(glyphs.images.shape[1:]) > MOST_PIXELS:
        glyphs = _shrunk(glyphs, shrinking)
    if not glyphs.ink.any():
        raise UserError("Every glyph is blank, so there is nothing to print. Choose other glyphs.")
    try:
        return glyphs, draw_rivals(glyphs, drawing)
    except UserError:  # a project has been opened without its font
        return glyphs, glyphs.subset([])


def _shrunk(glyphs: GlyphSet, report: Report) -> GlyphSet:
    cell = glyphs.images.shape[1:]
    shape = tuple(max(side * MOST_PIXELS // max(cell), 1) for side in cell)
    images = rescale(glyphs.images, shape, report).round().clip(0, 255).astype(np.uint8)
    if glyphs.drawing:
        return replace(glyphs, images=images, drawing=glyphs.drawing.replace(size=MOST_PIXELS))
    if (checksums := glyphs.checksums) is None:
        checksums = np.array([*map(checksum, glyphs.images)])
    return replace(glyphs, images=images, checksums=checksums)


def _roles(glyphs: GlyphSet, cuts: FixedCuts) -> list[tuple[str, ...]]:
    """Each glyph's by the table, or none where the table does not decide its cut."""
    return [
        roles_of(label) if glyphs.labelled and not cuts.find(glyphs, row) else ()
        for row, label in enumerate(glyphs.labels)
    ]


def _spelled(glyphs: GlyphSet, recipes: Recipes, count: int) -> Spelled:
    rows = [row for row, recipe in enumerate(recipes) if recipe]
    table: Bools = np.zeros((len(rows), count), np.bool_)
    for line, row in zip(table, rows, strict=True):
        line[list(recipes[row])] = True
    return Spelled(glyphs.subset(rows), table, tuple(tuple(recipes[row]) for row in rows))


def _named(found: components.Deck, glyphs: GlyphSet, report: Report) -> Deck:
    """With each card's name and true outline. `glyphs` are those that the cards were cut from."""
    from glyphstudio.glyphs.outlines import Outlines

    outlines, drawn = Outlines(glyphs), []
    cutting, copying = split_report(report, 4, 1)
    for glyph, piece, pose in tracked(found.origins, cutting):
        stretch, shift = pose[::-1].T
        part = outlines.part(glyph, piece.ink).scaled(*stretch)
        drawn.append(part.moved(*shift * piece.ink.shape[::-1]))
    rows = [row for row, recipe in enumerate(found.recipes) if recipe]
    wholes = Artwork.of([outlines.whole(row) for row in tracked(rows, copying)])
    return Deck(
        **vars(replace(_spelled(glyphs, found.recipes, len(drawn)), outlines=wholes)),
        cards=found.cards,
        names=tuple(name_in(origin.piece.role) for origin in found.origins),
        artwork=Artwork.of(drawn),
    )

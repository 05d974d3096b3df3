"""What a deck can spell, and the deck of a given size that spells most."""

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.dictionary.components.cards import (
    Deck,
    Workshop,
    most_used_first,
    rows_for,
)
from glyphstudio.compute.dictionary.components.cuts import despeckle
from glyphstudio.compute.dictionary.components.reading import STRAY, Judge, stray_ink, words
from glyphstudio.compute.dictionary.frames import batch_size, batches, stages
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs, stack_atoms
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent, span

REACH = 0.035
"""How far a card's ink may lie from the glyph's, as a share of the cell."""
WITHIN = 0.88
"""The share of a card that must be within reach of a glyph, and of a glyph within reach of cards."""
MOST_CARDS = 8
"""In a recipe that is found by search."""


def _widened(ink: Bools) -> Bools:
    wide = ink.copy()
    for _ in range(max(round(REACH * max(ink.shape[1:])), 1)):
        for line in (wide, wide.transpose(0, 2, 1)):
            line[:, 1:] |= line[:, :-1].copy()
            line[:, :-1] |= line[:, 1:].copy()
    return wide


def _covers(cards: Bools, ink: Bools, report: Report) -> Bools:
    """(N, C): for each glyph that cards can cover within reach, a greedy choice of them."""
    exact, wide = words(cards), words(_widened(cards))

    def area(bits: np.ndarray) -> Ints:
        return np.bitwise_count(bits).sum(-1, dtype=np.intp)

    areas = area(exact)
    recipes = np.zeros((len(ink), len(cards)), np.bool_)
    for batch in batches(len(ink), batch_size(ink.shape), report):
        glyphs = zip(words(ink[batch]), words(_widened(ink[batch])), recipes[batch], strict=True)
        for own, around, recipe in glyphs:
            fitting = np.flatnonzero(area(exact & around) > WITHIN * areas)
            left, total = own, area(own)
            while len(fitting) and recipe.sum() < MOST_CARDS:
                reached = area(wide[fitting] & left)
                gains = reached + 2 * area(exact[fitting] & left) - area(exact[fitting] & ~own)
                best = gains.argmax()
                if reached[best] < 0.03 * total or gains[best] <= 0:
                    break
                recipe[fitting[best]] = True
                left = left & ~wide[fitting[best]]
            recipe &= area(left) <= (1 - WITHIN) * total
    return recipes


def _has_strokes(cards: Bools, glyph: Bools) -> bool:
    """Whether each card has the strokes of the glyph's ink that is nearest to it."""
    from scipy import ndimage

    nearest = np.argmin([ndimage.distance_transform_edt(~card) for card in cards], 0)
    parts = despeckle(glyph & (cards | (nearest == np.arange(len(cards))[:, None, None])))
    return bool(stray_ink(cards, parts).max() <= STRAY)


def spell(cards: Bools, ink: Bools, rivals: Bools | None = None, report: Report = silent) -> Bools:
    """(N, C): a recipe for each of (N, H, W) glyphs that (C, H, W) cards make, and none for others.

    Each recipe stacks nearer to its own glyph than to the rest and `rivals`, and has the glyph's strokes.
    """
    if cards.shape[1:] != ink.shape[1:]:
        raise UserError("The glyphs must be drawn at the same size as the cards.")
    covering, judging, checking = stages(report, 2, 1, 1)
    recipes = _covers(cards, ink, covering)
    made = np.flatnonzero(recipes.any(1))
    stacks = words(stack_atoms(cards, recipes[made]))
    legible = Judge(ink, rivals).legible(made, stacks, judging)
    for done, glyph in enumerate(made):
        checking(done / len(made))
        recipes[glyph] &= legible[done] and _has_strokes(cards[recipes[glyph]], ink[glyph])
    return recipes


def _densest(recipes: Bools, count: int, report: Report) -> Ints:
    """Up to `count` cards that complete many of (N, C) recipes.

    The least needed card is dropped until few enough are left, and then cards are swapped.
    """
    kept, whole = recipes.any(0), recipes.any(1)
    need = recipes.sum(0)
    tiebreak = need / (need.max() + 1)
    while (left := np.count_nonzero(kept)) > count:
        report(1 - left / len(kept))
        card = np.where(kept, need + tiebreak, np.inf).argmin()
        kept[card] = False
        lost = whole & recipes[:, card]
        need -= recipes[lost].sum(0)
        whole &= ~lost
    return np.flatnonzero(kept)


def design(ink: Bools, dictionary: Dictionary, count: int, report: Report = silent) -> Deck:
    """The `count` cards that make most of (N, H, W) glyphs, with a recipe for each that they make.

    The glyphs are a font's, and are each other's rivals. The dictionary says where to cut.
    """
    glyphs, original = distinct_glyphs(ink)
    if count < 2 or not len(glyphs):
        raise UserError("A deck needs at least two cards, and a glyph that is not blank.")
    cutting, sifting, drawing, checking, spelling = stages(report, 12, 1, 2, 1, 2)
    ink = ink[glyphs]
    shop = Workshop(ink, dictionary, None, cutting)
    recipes = shop.recipes(np.arange(shop.group.max() + 1))
    groups = _densest(recipes, 2 * count, sifting)
    recipes = recipes[:, groups] & (recipes[:, groups].sum(1) == recipes.sum(1))[:, None]
    made = np.flatnonzero(recipes.any(1))
    for done, group in enumerate(groups):
        drawing(done / len(groups) / 2)
        shop.draw(group)
    for column, group in enumerate(groups):
        step = span(drawing, 0.5 + column / len(groups) / 2, 1)
        shop.nudge(group, np.flatnonzero(recipes[:, column]), step)
    if len(made):
        parts = np.flatnonzero(np.isin(shop.glyph, made))
        recipes[shop.glyph[shop.misdrawn(parts, span(checking, 0, 0.3))]] = False
        recipes[shop.illegible(made, span(checking, 0.3, 1))] = False
    chosen = _densest(recipes, count, silent)
    recipes = recipes[:, chosen] & (recipes[:, chosen].sum(1) == recipes.sum(1))[:, None]
    if not recipes.any():
        raise UserError(f"No {count} cards make any of these glyphs. Allow more cards.")
    cards = np.array([shop.cards[group] for group in groups[chosen]])
    recipes = np.where(recipes.any(1)[:, None], recipes, spell(cards, ink, None, spelling))
    return rows_for(most_used_first(cards, recipes), glyphs, original)

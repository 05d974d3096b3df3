"""What a deck can spell, and the deck of a given size that spells most."""

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.cards import Deck, sorted_deck
from glyphstudio.compute.dictionary.components.cuts import despeckle
from glyphstudio.compute.dictionary.components.draft import DeckDraft
from glyphstudio.compute.dictionary.components.rivals import LegibilityCheck, hamming, packed
from glyphstudio.compute.dictionary.components.strokes import SAME_STRAY, stray_ink
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs, stack_atoms
from glyphstudio.compute.pixels import area, batch_size
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError, counted
from glyphstudio.progress import Report, batches, silent, split_report, tracked, with_reports

REACH = 0.035
"""How far a card's ink may lie from the glyph's, as a share of the cell."""
LEAST_COVERED = 0.88
"""The share of a card that must be within reach of a glyph, and of a glyph within its cards'."""
MOST_IN_RECIPE = 8


def _widened(ink: Bools) -> Bools:
    count, height, width = ink.shape
    reach = max(round(REACH * max(height, width)), 1)
    wide = np.zeros((count, height + reach, width + reach), np.bool_)
    wide[:, :height, :width] = ink
    flat = wide.ravel()
    for step in (1, width + reach) * reach:
        before = flat.copy()
        flat[step:] |= before[:-step]
        flat[:-step] |= before[step:]
    return wide[:, :height, :width]


def _covers(cards: Bools, ink: Bools, report: Report) -> Bools:
    """(N, C): for each glyph that cards can cover within reach, a greedy choice of them."""
    exact, wide = packed(cards), packed(_widened(cards))
    areas = area(exact)
    recipes = np.zeros((len(ink), len(cards)), np.bool_)
    for batch in batches(len(ink), min(batch_size(ink.shape), 4096 // len(cards)), report):
        owns = packed(ink[batch])
        totals = area(owns)
        fits = area(exact & packed(_widened(ink[batch]))[:, None]) > LEAST_COVERED * areas
        reachable = np.bitwise_or.reduce(wide * fits[..., None], axis=1)
        for row in np.flatnonzero(area(owns & reachable) >= LEAST_COVERED * totals):
            recipe, fitting, left = recipes[batch][row], np.flatnonzero(fits[row]), owns[row]
            outside = area(exact[fitting] & ~left)
            while len(fitting) and recipe.sum() < MOST_IN_RECIPE:
                reached = area(wide[fitting] & left)
                gains = reached + 2 * area(exact[fitting] & left) - outside
                best = gains.argmax()
                if reached[best] < 0.03 * totals[row] or gains[best] <= 0:
                    break
                recipe[fitting[best]] = True
                left = left & ~wide[fitting[best]]
            recipe &= area(left) <= (1 - LEAST_COVERED) * totals[row]
    return recipes


def _strays(cards: Bools, glyph: Bools) -> Floats:
    """The stray ink of each card against the glyph's ink that is nearest to it."""
    from scipy import ndimage

    nearest = np.argmin([ndimage.distance_transform_edt(~card) for card in cards], 0)
    parts = despeckle(glyph & (nearest == np.arange(len(cards))[:, None, None]))
    return stray_ink(cards, parts, glyph[None])


@one_blas_thread()
def spell(cards: Bools, ink: Bools, rivals: Bools | None = None, report: Report = silent) -> Bools:
    """(N, C): a recipe for each of (N, H, W) glyphs that (C, H, W) cards make, and none for others.

    A recipe stacks nearer to its own glyph than to the rest and `rivals`, and has its strokes.
    Where those are in doubt, the glyph is passed over.
    """
    if cards.shape[1:] != ink.shape[1:]:
        raise UserError("The glyphs must be drawn at the same size as the cards.")
    covering, judging, checking = split_report(report, 2, 1, 1)
    recipes = _covers(cards, ink, covering)
    made = np.flatnonzero(recipes.any(1))
    check, stacks = LegibilityCheck(ink, rivals), packed(stack_atoms(cards, recipes[made]))
    # Of the glyphs with one recipe only the nearest can be legible, which saves judging the rest.
    errors = hamming(stacks, check.own[made])
    least: dict[bytes, float] = {}
    for row in np.argsort(-errors):
        least[stacks[row].tobytes()] = errors[row]
    closest = errors <= [least[stack.tobytes()] for stack in stacks]
    made = made[closest][check.legible(made[closest], stacks[closest], judging)]
    right = np.zeros((len(ink), 1), np.bool_)
    for glyph in tracked(made, checking):
        right[glyph] = _strays(cards[recipes[glyph]], ink[glyph]).max() <= SAME_STRAY
    return recipes & right


def _most_useful(recipes: Bools, count: int, report: Report) -> tuple[Ints, Bools]:
    """Up to `count` cards that complete many of (N, C) recipes, and the recipes in those alone.

    The card that completes fewest is dropped until few enough are left.
    """
    need = recipes.sum(0)
    kept, whole = need > 0, np.ones(len(recipes), np.bool_)
    tiebreak = need / (need.max(initial=0) + 1)
    while (left := np.count_nonzero(kept)) > count:
        report(1 - left / len(kept))
        card = np.where(kept, need + tiebreak, np.inf).argmin()
        kept[card] = False
        lost = whole & recipes[:, card]
        need -= recipes[lost].sum(0)
        whole &= ~lost
    chosen = np.flatnonzero(kept & (need > 0))
    return chosen, recipes[:, chosen] & whole[:, None]


@one_blas_thread()
def design(ink: Bools, dictionary: Dictionary, count: int, report: Report = silent) -> Deck:
    """The `count` cards that make most of (N, H, W) glyphs, with a recipe for each that they make.

    The glyphs are a font's, and are each other's rivals. The dictionary says where to cut. Twice
    as many cards are drawn and tried as are wanted, since some recipes will not read right.
    """
    glyphs, original = distinct_glyphs(ink)
    too_few = UserError(
        f"No deck of {counted(count, 'card')} makes any of these. Allow more cards."
    )
    if not len(glyphs):
        raise too_few
    cutting, sifting, drawing, nudging, checking, judging, choosing, spelling = split_report(
        report, 60, 2, 1, 8, 1, 2, 1, 10
    )
    draft = DeckDraft(ink[glyphs], dictionary, None, cutting)
    groups, recipes = _most_useful(draft.recipes(), 2 * count, sifting)
    for group in tracked(groups, drawing):
        draft.draw(group)
    for column, step in with_reports(range(len(groups)), nudging):
        draft.nudge(groups[column], np.flatnonzero(recipes[:, column]), step)
    made = np.flatnonzero(recipes.any(1))
    parts = np.flatnonzero(np.isin(draft.glyph, made))
    recipes[draft.glyph[parts[draft.strays(parts, checking) > SAME_STRAY]]] = False
    recipes[draft.illegible(made, judging)] = False
    chosen, recipes = _most_useful(recipes, count, choosing)
    if not len(chosen):
        raise too_few
    cards = draft.inks(groups[chosen])
    others = spell(cards, draft.ink, None, spelling)
    recipes = np.where(recipes.any(1, keepdims=True), recipes, others)
    return sorted_deck(cards, recipes, glyphs, original)

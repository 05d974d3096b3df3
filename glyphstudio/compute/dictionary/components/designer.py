"""What a deck can spell, and the deck of a given size that spells most."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.components.cards import Deck
from glyphstudio.compute.dictionary.components.draft import MOST_OVERLAP, DeckDraft, Piece, overlap
from glyphstudio.compute.dictionary.components.rivals import LegibilityCheck, packed
from glyphstudio.compute.pixels import area
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError, counted
from glyphstudio.progress import Report, silent, split_report, tracked, with_reports

NUDGING_ROUNDS = 2
"""More gain hardly a character."""


def spell(
    deck: Deck,
    ink: Bools,
    roles: Sequence[Sequence[str]],
    rivals: Bools | None = None,
    report: Report = silent,
) -> list[list[int]]:
    """A recipe for each of (N, H, W) glyphs that a deck makes, and none for the others.

    It has a card in each of the glyph's `roles`, and stacks nearer to it than to any other.
    """
    cards, check, by_role = packed(deck.cards), LegibilityCheck(ink, rivals), defaultdict(list)
    for card, origin in enumerate(deck.origins):
        by_role[origin.piece.role].append(card)

    def recipe(glyph: int) -> list[int]:
        if not all(role in by_role for role in roles[glyph]) or len(roles[glyph]) < 2:
            return []
        own, choices = check.own[glyph], (by_role[role] for role in roles[glyph])
        chosen = [some[area(cards[some] & ~own).argmin()] for some in choices]
        return [] if overlap(cards[chosen]) > MOST_OVERLAP * area(own) else chosen

    choosing, judging = split_report(report, 1, 3)
    recipes = [recipe(glyph) for glyph in tracked(range(len(ink)), choosing)]
    made = np.flatnonzero([*map(len, recipes)])
    stacks = np.array([np.bitwise_or.reduce(cards[recipes[glyph]]) for glyph in made])
    for glyph in made[~check.legible(made, stacks, judging)]:
        recipes[glyph] = []
    return recipes


def most_useful(
    recipes: Sequence[Sequence[Hashable]], count: int, report: Report = silent
) -> Bools:
    """(N,): the recipes, of two cards or more, that are made by `count` cards which make many.

    The card that completes fewest is dropped until few enough are left.
    """
    whole, users = np.array([len(recipe) > 1 for recipe in recipes]), defaultdict(list)
    for row in np.flatnonzero(whole).tolist():
        for card in recipes[row]:
            users[card].append(row)
    cards, need = list(users), np.array([len(rows) for rows in users.values()], float)
    number = {card: n for n, card in enumerate(cards)}
    need += need / (need.max(initial=0) + 1)  # a tie goes to the card that began with more
    for _ in tracked(range(len(cards) - count), report):
        dropped = need.argmin()
        for row in users[cards[dropped]]:
            need[[number[card] for card in recipes[row]]] -= whole[row]
            whole[row] = False
        need[dropped] = np.inf
    return whole


@one_blas_thread()
def design(
    ink: Bools,
    pieces: Sequence[Sequence[Piece]],
    count: int,
    rivals: Bools | None = None,
    report: Report = silent,
) -> Deck:
    """The `count` cards that make most of (N, H, W) glyphs, with a recipe for each that they make.

    Twice as many cards are drawn and tried as are wanted, since some recipes will not read right.
    """
    too_few = UserError(
        f"No deck of {counted(count, 'card')} makes any of these. Allow more cards."
    )
    if not any(pieces):
        raise too_few
    grouping, trying, choosing = split_report(report, 1, 3, 3)
    draft = DeckDraft(ink, pieces, rivals, grouping)
    recipes = _narrowed(draft, draft.recipes(), 2 * count, trying)
    recipes = _narrowed(draft, recipes, count, choosing)
    if not any(recipes):
        raise too_few
    return Deck.of(draft, recipes)


def _narrowed(
    draft: DeckDraft, recipes: list[list[int]], count: int, report: Report
) -> list[list[int]]:
    """Those that read right with the `count` most useful cards of the recipes, once nudged."""
    sifting, nudging, checking, judging = split_report(report, 1, 8, 1, 2)
    useful = np.flatnonzero(most_useful(recipes, count, sifting))
    groups = {group for glyph in useful for group in recipes[glyph]}
    recipes = [recipe if groups.issuperset(recipe) else [] for recipe in draft.recipes()]
    made = np.flatnonzero([*map(len, recipes)])
    for group in groups - draft.cards.keys():
        draft.draw(group)
    for group, step in with_reports(sorted(groups) * NUDGING_ROUNDS, nudging):
        if len(draft.members(group)) > 1:
            draft.nudge(group, np.intersect1d(draft.users({group}), made), step)
    for glyph in [*draft.glyph[draft.misdrawn(made, checking)], *draft.illegible(made, judging)]:
        recipes[glyph] = []
    return recipes

"""Decks: cards with one fixed position each, which stack into chosen glyphs.

The glyphs' parts are grouped by shape and place, and each group gets a card. Cards are then
nudged, and groups divided, until every stack reads right. At worst each part has its own card.
"""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.dictionary.components.draft import DeckDraft
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent, span, split_report, tracked

NUDGE_BUDGET, MOST_NUDGES = 1200, 24
"""A card is nudged NUDGE_BUDGET / cards times, MOST_NUDGES at most, before it is divided."""


@dataclass(frozen=True, eq=False)
class Deck:
    cards: Bools
    """(C, H, W), most used first."""
    recipes: Bools
    """(N, C): the cards of each glyph. None, for a glyph that the deck does not make."""


def sorted_deck(cards: Bools, recipes: Bools, glyphs: Ints, original: Ints) -> Deck:
    """A deck from the recipes of distinct `glyphs`, with the same for their copies."""
    order = np.argsort(-recipes.sum(0), kind="stable")
    rows = np.zeros((len(original), len(cards)), np.bool_)
    rows[glyphs] = recipes[:, order]
    return Deck(cards[order], rows[original])


def _divide(draft: DeckDraft, misdrawn: Ints, illegible: Ints, report: Report) -> set[int]:
    """Divide at each misdrawn part, and at each illegible glyph's worst. It returns the changes."""
    faulty = misdrawn.tolist()
    for glyph in illegible:
        report(0)
        parts = np.flatnonzero(draft.glyph == glyph)
        faulty.append(parts[draft.errors(parts).argmax()])
    changed: set[int] = set()
    for part in faulty:
        report(0)
        group = int(draft.group[part])
        if group in changed:
            continue
        if len(draft.members(group)) > 1:
            changed |= draft.divide(part)
        else:  # Cleaning took something that mattered.
            draft.cards[group].ink = draft.parts[part]
            changed.add(group)
    return changed


def _make_legible(draft: DeckDraft, glyphs: Ints, report: Report) -> None:
    """Nudge and divide until the glyphs, and all that share their cards, read right."""
    most_nudges, done = min(NUDGE_BUDGET // len(draft.cards), MOST_NUDGES), 0.0
    while len(glyphs):
        done = max(done + (1 - done) / 50, 1 - len(glyphs) / len(draft.ink))
        step = span(report, done, done)
        misdrawn = draft.misdrawn(np.flatnonzero(np.isin(draft.glyph, glyphs)), step)
        illegible = draft.illegible(glyphs, step)
        suspects = draft.group[draft.shared(np.flatnonzero(np.isin(draft.glyph, illegible)))]
        changed = {group for group in suspects.tolist() if draft.cards[group].nudges < most_nudges}
        for group in sorted(changed):
            draft.nudge(group, draft.users({group}), step)
        changed = changed or _divide(draft, misdrawn, illegible, step)
        glyphs = np.unique(np.concatenate([draft.users(changed), illegible, draft.glyph[misdrawn]]))


@one_blas_thread()
def cards_for(
    ink: Bools,
    dictionary: Dictionary,
    rivals: Bools | None = None,
    count: int | None = None,
    report: Report = silent,
) -> Deck:
    """A deck in which each of (N, H, W) glyphs takes two cards or more, and reads as itself.

    It has `count` cards, or more if so few cannot do that, or fewer if each part has its own.
    The dictionary says where to cut. `rivals` are other glyphs that no stack may be nearer to.
    """
    glyphs, original = distinct_glyphs(ink)
    if not len(glyphs):
        raise UserError("Every glyph is blank, so there is nothing to print. Choose other glyphs.")
    cutting, drawing, fixing, adding = split_report(report, 6, 2, 8, 1)
    draft = DeckDraft(ink[glyphs], dictionary, rivals, cutting)
    for group in tracked(range(draft.group.max() + 1), drawing):
        draft.draw(group)
    _make_legible(draft, np.arange(len(glyphs)), fixing)
    while count and len(draft.cards) < count:
        shared = draft.shared(np.arange(len(draft.parts)))
        if not len(shared):
            break
        changed = draft.divide(shared[draft.errors(shared).argmax()])
        done = min(len(draft.cards) / count, 1)
        _make_legible(draft, draft.users(changed), span(adding, done, done))
    return sorted_deck(draft.inks(np.arange(len(draft.cards))), draft.recipes(), glyphs, original)

"""Decks: cards with one fixed position each, which stack into chosen glyphs.

The glyphs' parts are grouped by shape and place, and each group gets a card. Cards are then
nudged, and groups divided, until every stack reads right. At worst each part has its own card.
"""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.dictionary.components.workshop import Workshop
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent, span, split_report

NUDGES, MOST_NUDGES = 1200, 24
"""Before a card is divided it is nudged NUDGES / (the cards of the deck) times, up to a limit."""


@dataclass(frozen=True, eq=False)
class Deck:
    cards: Bools
    """(C, H, W), most used first."""
    recipes: Bools
    """(N, C): the cards of each glyph. None, for a glyph that the deck does not make."""


def finished(cards: Bools, recipes: Bools, glyphs: Ints, original: Ints) -> Deck:
    """A deck from the recipes of distinct `glyphs`, with the same for their copies."""
    order = np.argsort(-recipes.sum(0), kind="stable")
    rows = np.zeros((len(original), len(cards)), np.bool_)
    rows[glyphs] = recipes[:, order]
    return Deck(cards[order], rows[original])


def _divide(shop: Workshop, misdrawn: Ints, illegible: Ints, report: Report) -> set[int]:
    """Divide at each misdrawn part, and at each illegible glyph's worst. It returns the changes."""
    blamed = misdrawn.tolist()
    for glyph in illegible:
        report(0)
        parts = np.flatnonzero(shop.glyph == glyph)
        blamed.append(parts[shop.errors(parts).argmax()])
    changed: set[int] = set()
    for part in blamed:
        report(0)
        group = int(shop.group[part])
        if group in changed:
            continue
        if len(shop.members(group)) > 1:
            changed |= shop.divide(part)
        else:  # Cleaning took something that mattered.
            shop.cards[group].ink = shop.parts[part]
            changed.add(group)
    return changed


def _mend(shop: Workshop, glyphs: Ints, report: Report) -> None:
    """Nudge and divide until the glyphs, and all that share their cards, read right."""
    patience, done = min(NUDGES // len(shop.cards), MOST_NUDGES), 0.0
    while len(glyphs):
        done = max(done + (1 - done) / 50, 1 - len(glyphs) / len(shop.ink))
        step = span(report, done, done)
        misdrawn = shop.misdrawn(np.flatnonzero(np.isin(shop.glyph, glyphs)), step)
        illegible = shop.illegible(glyphs, step)
        suspects = shop.group[shop.shared(np.flatnonzero(np.isin(shop.glyph, illegible)))]
        changed = {group for group in suspects.tolist() if shop.cards[group].nudges < patience}
        for group in sorted(changed):
            shop.nudge(group, shop.users({group}), step)
        changed = changed or _divide(shop, misdrawn, illegible, step)
        glyphs = np.unique(np.concatenate([shop.users(changed), illegible, shop.glyph[misdrawn]]))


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
    cutting, drawing, mending, adding = split_report(report, 6, 2, 8, 1)
    shop = Workshop(ink[glyphs], dictionary, rivals, cutting)
    for group in range(shop.group.max() + 1):
        drawing(group / (shop.group.max() + 1))
        shop.draw(group)
    _mend(shop, np.arange(len(glyphs)), mending)
    while count and len(shop.cards) < count:
        shared = shop.shared(np.arange(len(shop.parts)))
        if not len(shared):
            break
        changed = shop.divide(shared[shop.errors(shared).argmax()])
        done = min(len(shop.cards) / count, 1)
        _mend(shop, shop.users(changed), span(adding, done, done))
    return finished(shop.inks(np.arange(len(shop.cards))), shop.recipes(), glyphs, original)

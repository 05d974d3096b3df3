"""Decks: cards with one fixed position each, which stack into chosen glyphs.

The glyphs' parts are grouped by role, shape and place, and each group gets a card. Cards are then
nudged, and groups divided, until every stack reads right. At worst each part has its own card.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.draft import DeckDraft, Piece
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, silent, span, split_report, tracked

NUDGE_BUDGET, MOST_NUDGES = 1200, 24
"""A card is nudged NUDGE_BUDGET / cards times, MOST_NUDGES at most, before it is divided."""


class Origin(NamedTuple):
    """What a card shows: a piece of a glyph, as `posed`."""

    glyph: int
    piece: Piece
    pose: Floats


@dataclass(frozen=True, eq=False)
class Deck:
    cards: Bools
    """(C, H, W), most used first."""
    origins: list[Origin]
    recipes: list[list[int]]
    """The cards of each glyph, in writing order. None, for a glyph that the deck does not make."""

    @classmethod
    def of(cls, draft: DeckDraft, recipes: list[list[int]]) -> Self:
        """With the groups that these recipes use."""
        uses = Counter(group for recipe in recipes for group in recipe)
        number = {group: n for n, (group, _) in enumerate(uses.most_common())}
        cards, origins = [draft.cards[group] for group in number], []
        for card in cards:
            piece = Piece(draft.parts[card.model], draft.roles[card.model])
            origins.append(Origin(int(draft.glyph[card.model]), piece, card.pose))
        renumbered = [[number[group] for group in recipe] for recipe in recipes]
        return cls(np.array([card.ink for card in cards]), origins, renumbered)


def _divide(draft: DeckDraft, misdrawn: Ints, illegible: Ints, report: Report) -> set[int]:
    """Divide at each misdrawn part, and at each illegible glyph's worst. It returns the changes."""
    faulty = misdrawn.tolist()
    for glyph in illegible:
        report(0)
        parts = draft.shared(draft.parts_of(glyph))
        faulty.append(parts[draft.errors(parts).argmax()])
    changed: set[int] = set()
    for part in faulty:
        report(0)
        if draft.group[part] not in changed:
            changed |= draft.divide(part)
    return changed


def _make_legible(draft: DeckDraft, glyphs: Ints, report: Report) -> None:
    """Nudge and divide until the glyphs, and all that share their cards, read right."""
    most_nudges, done = min(NUDGE_BUDGET // len(draft.cards), MOST_NUDGES), 0.0
    while len(glyphs):
        done = max(done + (1 - done) / 50, 1 - len(glyphs) / len(draft.ink))
        step = span(report, done, done)
        misdrawn, illegible = draft.misdrawn(glyphs, step), draft.illegible(glyphs, step)
        suspects = draft.group[draft.shared(np.flatnonzero(np.isin(draft.glyph, illegible)))]
        changed = {group for group in suspects.tolist() if draft.cards[group].nudges < most_nudges}
        for group in sorted(changed):
            draft.nudge(group, draft.users({group}), step)
        changed = changed or _divide(draft, misdrawn, illegible, step)
        glyphs = np.unique(np.concatenate([draft.users(changed), illegible, draft.glyph[misdrawn]]))


@one_blas_thread()
def cards_for(
    ink: Bools,
    pieces: Sequence[Sequence[Piece]],
    rivals: Bools | None = None,
    count: int | None = None,
    report: Report = silent,
) -> Deck:
    """A deck in which each of (N, H, W) glyphs has a card for each piece, and reads as itself.

    It has `count` cards, or more if so few cannot do that, or fewer if each piece has its own.
    `rivals` are other glyphs that no stack may be nearer to.
    """
    grouping, drawing, fixing, adding = split_report(report, 2, 1, 8, 1)
    draft = DeckDraft(ink, pieces, rivals, grouping)
    for group in tracked(range(draft.group.max() + 1), drawing):
        draft.draw(group)
    _make_legible(draft, np.unique(draft.glyph), fixing)
    while count and len(draft.cards) < count:
        shared = draft.shared(np.arange(len(draft.parts)))
        if not len(shared):
            break
        changed = draft.divide(shared[draft.errors(shared).argmax()])
        done = min(len(draft.cards) / count, 1)
        _make_legible(draft, draft.users(changed), span(adding, done, done))
    return Deck.of(draft, draft.recipes())

"""A deck in the making: the parts of some glyphs, in groups that share a card."""

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components import strokes
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS
from glyphstudio.compute.dictionary.components.parts import take_apart
from glyphstudio.compute.dictionary.components.poses import Card
from glyphstudio.compute.dictionary.components.rivals import LegibilityCheck, hamming, packed
from glyphstudio.compute.dictionary.components.shapes import describe_all
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.pixels import Words, area, batch_size, boxes
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, batches, split_report, tracked

MOST_GLYPHS = 15_000
LEAST_LIKENESS, MOST_OFFSET = 0.84, 0.2
"""Parts may share a card if their shapes' dot product is above the first, and their boxes' edges
are within the second, as a share of the cell."""
SAFE_LEAD = 0.04
"""The lead over the nearest rival that nudging aims for, as a share of the glyph's ink."""
RIVALS_WATCHED = 32


def _groups(parts: Bools, report: Report) -> Ints:
    """(U,): a greedy cover of the parts by those that are like them and near them."""
    describing, comparing, covering = split_report(report, 1, 1, 1)
    shapes = describe_all(parts, describing)
    edges = boxes(parts).reshape(-1, 4) / max(parts.shape[1:])
    similar: list[tuple[Ints, Floats]] = []
    for batch in batches(len(parts), 128, comparing):
        for part, likeness in enumerate(shapes[batch] @ shapes.T, batch.start):
            likeness[part] = 1
            alike = np.flatnonzero(likeness > LEAST_LIKENESS)
            away = np.abs(edges[alike] - edges[part]).max(1)
            shape_fit = (likeness[alike] - LEAST_LIKENESS) / (1 - LEAST_LIKENESS)
            fit = np.minimum(shape_fit, 1 - away / MOST_OFFSET)
            similar.append((alike[fit > 0], fit[fit > 0]))
    group, best = np.full(len(parts), -1), np.zeros(len(parts))
    for leader in tracked(np.argsort([-fit.sum() for _, fit in similar], kind="stable"), covering):
        if group[leader] < 0:
            members, fit = similar[leader]
            better = fit > best[members]
            group[members[better]], best[members[better]] = leader, fit[better]
    return np.unique(group, return_inverse=True)[1]


class DeckDraft:
    """U parts of N distinct glyphs, two or more to each. Part u takes card `group[u]`."""

    def __init__(self, ink: Bools, dictionary: Dictionary, rivals: Bools | None, report: Report):
        if len(ink) > MOST_GLYPHS:
            raise UserError(
                f"A deck can be made from {MOST_GLYPHS:,} glyphs at most, not {len(ink):,}. "
                "Choose fewer."
            )
        cutting, copying, grouping = split_report(report, 20, 1, 4)
        self.ink, self.check = ink, LegibilityCheck(ink, rivals)
        found = take_apart(ink, dictionary, 2, MOST_PARTS, cutting)
        self.glyph, number = np.nonzero(found.slots >= 0)
        self.parts = np.empty((len(number), *ink.shape[1:]), np.bool_)
        for batch in batches(len(number), batch_size(ink.shape), copying):
            self.parts[batch] = found.owners[self.glyph[batch]] == number[batch, None, None] + 1
        self.group = _groups(self.parts, grouping)
        self.cards: dict[int, Card] = {}
        self._font = ink if rivals is None else np.concatenate([ink, rivals])
        self._font_shapes: Floats | None = None

    def members(self, group: int) -> Ints:
        return np.flatnonzero(self.group == group)

    def shared(self, parts: Ints) -> Ints:
        """Those of the parts that are not alone on their card."""
        return parts[np.bincount(self.group)[self.group[parts]] > 1]

    def recipes(self) -> Bools:
        """(N, groups)."""
        recipes = np.zeros((len(self.ink), self.group.max() + 1), np.bool_)
        recipes[self.glyph, self.group] = True
        return recipes

    def draw(self, group: int) -> None:
        self.cards[group] = Card(self.parts[self.members(group)])

    def inks(self, groups: Ints) -> Bools:
        cards = [self.cards[group].ink for group in groups]
        return np.array(cards, np.bool_).reshape(-1, *self.ink.shape[1:])

    def errors(self, parts: Ints) -> Floats:
        """The pixels by which each of the parts differs from its card."""
        return hamming(packed(self.inks(self.group[parts])), packed(self.parts[parts]))

    def stack(self, glyph: int, without: int = -1) -> Words:
        groups = self.group[self.glyph == glyph]
        return np.bitwise_or.reduce(packed(self.inks(groups[groups != without])))

    def strays(self, parts: Ints, report: Report) -> Floats:
        """The stray ink of each of the parts' cards."""
        strays = np.empty(len(parts))
        for batch in batches(len(parts), batch_size(self.ink.shape), report):
            some = parts[batch]
            cards = np.array([self.cards[group].plain for group in self.group[some]])
            strays[batch] = strokes.stray_ink(cards, self.parts[some], self.ink[self.glyph[some]])
        return strays

    def misdrawn(self, parts: Ints, report: Report) -> Ints:
        """Those of the parts whose cards are another component. The font settles any doubt."""
        parts = self.shared(parts)
        strays = self.strays(parts, report)
        for row in np.flatnonzero((strays > strokes.SAME_STRAY) & (strays <= strokes.OTHER_STRAY)):
            report(1)
            if self._font_shapes is None:
                self._font_shapes = describe_all(self._font, report)
            card, part = self.cards[self.group[parts[row]]].plain, self.parts[parts[row]]
            if strokes.tells_apart(self._font, self._font_shapes, card, part):
                strays[row] = np.inf
        return parts[strays > strokes.OTHER_STRAY]

    def illegible(self, glyphs: Ints, report: Report) -> Ints:
        return glyphs[~self.check.legible(glyphs, map(self.stack, glyphs), report)]

    def nudge(self, group: int, glyphs: Ints, report: Report) -> None:
        """Move a card a little, if the stacks of `glyphs` then lead their rivals more safely."""
        trials = packed(self.cards[group].trials())
        risk = np.zeros(len(trials))
        for glyph in tracked(glyphs, report):
            own, stacks = self.check.own[glyph], self.stack(glyph, without=group) | trials
            distances = self.check.distances(glyph, stacks[0])
            close = np.argsort(distances)[: min(RIVALS_WATCHED, len(distances) - 1)]
            rivals = self.check.rivals[close]
            error = hamming(stacks, own) / area(own)
            rival = hamming(stacks[:, None], rivals).min(1, initial=1e9) / area(own)
            risk += np.maximum(SAFE_LEAD + error - rival, 0) ** 2 / SAFE_LEAD + error / 20
        self.cards[group].adopt(int(risk.argmin()))

    def divide(self, part: int) -> set[int]:
        """Start a new card from a shared part, with those that are nearer to it than to their own.

        It returns the two cards.
        """
        old, new = int(self.group[part]), int(self.group.max()) + 1
        members = self.members(old)
        away = hamming(packed(self.parts[members]), packed(self.parts[[part]]))
        moving = (away < self.errors(members)) | (members == part)
        self.group[part if moving.all() else members[moving]] = new
        self.draw(old)
        self.draw(new)
        return {old, new}

    def users(self, groups: set[int]) -> Ints:
        return np.unique(self.glyph[np.isin(self.group, list(groups))])

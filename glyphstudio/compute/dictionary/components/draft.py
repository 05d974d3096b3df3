"""A deck in the making: the parts of some glyphs, in groups that share a card."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.poses import Card
from glyphstudio.compute.dictionary.components.rivals import (
    LegibilityCheck,
    all_distances,
    hamming,
    packed,
)
from glyphstudio.compute.dictionary.components.shapes import describe_all
from glyphstudio.compute.dictionary.components.strokes import SAME_STRAY, stray_ink
from glyphstudio.compute.pixels import Words, area, batch_size, boxes
from glyphstudio.progress import Report, batches, split_report, tracked, with_reports

LEAST_LIKENESS, MOST_OFFSET = 0.84, 0.2
"""Parts of one role may share a card if their shapes' dot product is above the first, and their
boxes' edges are within the second, as a share of the cell."""
SAFE_LEAD = 0.04
"""The lead over the nearest rival that nudging aims for, as a share of the glyph's ink."""
MOST_OVERLAP = 0.01
"""The share of a glyph's ink on which its cards may lie over each other: the tip of one stroke."""


class Piece(NamedTuple):
    ink: Bools
    """(H, W), in its glyph's cell."""
    role: str = ""
    """Which component it is, and in what place. Only pieces of one role can share a card. Where
    that is unknown it is blank, and their strokes are compared."""


def overlap(cards: Words) -> float:
    """The pixels that some cards waste by lying over each other."""
    return float(area(cards).sum() - area(np.bitwise_or.reduce(cards)))


def _leaders(shapes: Floats, edges: Floats, report: Report) -> Ints:
    """(U,): a greedy cover of some parts by those that are like them and near them."""
    similar: list[tuple[Ints, Floats]] = []
    for batch in batches(len(shapes), 128, report):
        for part, likeness in enumerate(shapes[batch] @ shapes.T, batch.start):
            likeness[part] = 1
            alike = np.flatnonzero(likeness > LEAST_LIKENESS)
            away = np.abs(edges[alike] - edges[part]).max(1)
            shape_fit = (likeness[alike] - LEAST_LIKENESS) / (1 - LEAST_LIKENESS)
            fit = np.minimum(shape_fit, 1 - away / MOST_OFFSET)
            similar.append((alike[fit > 0], fit[fit > 0]))
    group, best = np.full(len(shapes), -1), np.zeros(len(shapes))
    for leader in np.argsort([-fit.sum() for _, fit in similar], kind="stable"):
        if group[leader] < 0:
            members, fit = similar[leader]
            better = fit > best[members]
            group[members[better]], best[members[better]] = leader, fit[better]
    return group


class DeckDraft:
    """U parts of N glyphs, in writing order. Part u is of `glyph[u]`, and takes card `group[u]`."""

    def __init__(
        self, ink: Bools, pieces: Sequence[Sequence[Piece]], rivals: Bools | None, report: Report
    ) -> None:
        describing, grouping = split_report(report, 1, 1)
        self.ink, self.check = ink, LegibilityCheck(ink, rivals)
        self.glyph = np.repeat(np.arange(len(ink)), [len(each) for each in pieces])
        self.parts = np.array([piece.ink for each in pieces for piece in each])
        self.roles = [piece.role for each in pieces for piece in each]
        self.cards: dict[int, Card] = {}
        self._shapes = describe_all(self.parts, describing)
        edges = boxes(self.parts).reshape(-1, 4) / max(ink.shape[1:])
        by_role = defaultdict(list)
        for part, role in enumerate(self.roles):
            by_role[role].append(part)
        leaders = np.arange(len(self.parts))
        for same, step in with_reports(by_role.values(), grouping):
            leaders[same] = np.take(same, _leaders(self._shapes[same], edges[same], step))
        self.group = np.unique(leaders, return_inverse=True)[1]

    def members(self, group: int) -> Ints:
        return np.flatnonzero(self.group == group)

    def parts_of(self, glyph: int) -> Ints:
        return np.arange(*np.searchsorted(self.glyph, [glyph, glyph + 1]))

    def users(self, groups: set[int]) -> Ints:
        return np.unique(self.glyph[np.isin(self.group, list(groups))])

    def shared(self, parts: Ints) -> Ints:
        """Those of the parts that are not alone on their card."""
        return parts[np.bincount(self.group)[self.group[parts]] > 1]

    def recipes(self) -> list[list[int]]:
        return [self.group[self.parts_of(glyph)].tolist() for glyph in range(len(self.ink))]

    def draw(self, group: int) -> None:
        members = self.members(group)
        shapes = self._shapes[members]
        typical = members[np.argsort(-shapes @ shapes.mean(0), kind="stable")]
        self.cards[group] = Card({int(part): self.parts[part] for part in typical})

    def inks(self, groups: Ints) -> Bools:
        cards = [self.cards[group].ink for group in groups]
        return np.array(cards, np.bool_).reshape(-1, *self.ink.shape[1:])

    def errors(self, parts: Ints) -> Floats:
        """The pixels by which each of the parts differs from its card."""
        return hamming(packed(self.inks(self.group[parts])), packed(self.parts[parts]))

    def misdrawn(self, glyphs: Ints, report: Report) -> Ints:
        """The glyphs' parts of unknown role whose cards may be another component."""
        parts = self.shared(np.flatnonzero(np.isin(self.glyph, glyphs)))
        parts = parts[[not self.roles[part] for part in parts]]
        strays = np.empty(len(parts))
        for batch in batches(len(parts), batch_size(self.ink.shape), report):
            some = parts[batch]
            models = self.parts[[self.cards[group].model for group in self.group[some]]]
            strays[batch] = stray_ink(models, self.parts[some], self.ink[self.glyph[some]])
        return parts[strays > SAME_STRAY]

    def illegible(self, glyphs: Ints, report: Report) -> Ints:
        """Those whose cards run into each other, or stack nearer to a rival."""
        cards = [packed(self.inks(self.group[self.parts_of(glyph)])) for glyph in glyphs]
        apart = [*map(overlap, cards)] <= MOST_OVERLAP * area(self.check.own[glyphs])
        legible = self.check.legible(glyphs, np.array([*map(np.bitwise_or.reduce, cards)]), report)
        return glyphs[~(apart & legible)]

    def nudge(self, group: int, glyphs: Ints, report: Report) -> None:
        """Move a card a little, if the stacks of `glyphs` then read more safely."""
        trials = packed(self.cards[group].trials())
        risk = np.zeros(len(trials))
        for glyph in tracked(glyphs, report):
            groups, own = self.group[self.parts_of(glyph)], self.check.own[glyph]
            rest = np.bitwise_or.reduce(packed(self.inks(groups[groups != group])))
            stacks, whole = rest | trials, area(own)
            error = hamming(stacks, own) / whole
            rival = all_distances(stacks, self.check.closest(glyph)).min(1, initial=1e9) / whole
            risk += np.maximum(SAFE_LEAD + error - rival, 0) ** 2 / SAFE_LEAD + error / 20
            risk += SAFE_LEAD * area(rest & trials) / (MOST_OVERLAP * whole)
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

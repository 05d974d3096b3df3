"""Decks: cards with one fixed position each, which stack into chosen glyphs.

The glyphs' parts are grouped by shape and place, and each group gets a card: one of its parts, in
the mean pose of them all. Cards are then nudged, and groups divided, until every stack reads right.
"""

from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.cuts import despeckle
from glyphstudio.compute.dictionary.components.fitting import as_templates, bend, frame, weigh
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS
from glyphstudio.compute.dictionary.components.parts import take_apart
from glyphstudio.compute.dictionary.components.reading import (
    STRAY,
    Judge,
    Words,
    apart,
    stray_ink,
    words,
)
from glyphstudio.compute.dictionary.components.shapes import describe
from glyphstudio.compute.dictionary.frames import batch_size, batches, boxes, resample, stages
from glyphstudio.compute.dictionary.model import Dictionary, distinct_glyphs
from glyphstudio.compute.dictionary.placements import KNOTS, Placements, bent, places_in
from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent

MOST_GLYPHS = 10_000
ALIKE, NEAR = 0.86, 0.16
"""Parts may share a card if their shapes are this alike, and their edges this near in the cell."""
MOST_POSES = 12
SAFE = 0.04
"""The lead over the nearest rival that nudging aims for, as a share of the glyph's ink."""


@dataclass(frozen=True, eq=False)
class Deck:
    cards: Bools
    """(C, H, W), most used first."""
    recipes: Bools
    """(N, C): the cards of each glyph. None, for a glyph that the deck does not make."""


def _groups(parts: Bools, report: Report) -> Ints:
    """(U,): a greedy cover of the parts by those that are like them and near them."""
    describing, comparing, covering = stages(report, 1, 1, 1)
    each = batches(len(parts), batch_size(parts.shape), describing)
    shapes = np.concatenate([describe(parts[batch]) for batch in each])
    edges = boxes(parts).reshape(-1, 4) / max(parts.shape[1:])
    offers: list[tuple[Ints, Floats]] = []
    for batch in batches(len(parts), 128, comparing):
        for part, likeness in enumerate(shapes[batch] @ shapes.T, batch.start):
            likeness[part] = 1
            alike = np.flatnonzero(likeness > ALIKE)
            away = np.abs(edges[alike] - edges[part]).max(1)
            fit = np.minimum((likeness[alike] - ALIKE) / (1 - ALIKE), 1 - away / NEAR)
            offers.append((alike[fit > 0], fit[fit > 0]))
    group, best = np.full(len(parts), -1), np.zeros(len(parts))
    for done, leader in enumerate(np.argsort([-fit.sum() for _, fit in offers], kind="stable")):
        covering(done / len(parts))
        if group[leader] < 0:
            members, fit = offers[leader]
            members, fit = members[fit > best[members]], fit[fit > best[members]]
            group[members], best[members] = leader, fit
    return np.unique(group, return_inverse=True)[1]


def _poses(parts: Bools) -> Bools:
    """Cards for parts: the most typical one in their mean pose, then part of the way to each."""
    if len(parts) == 1:
        clean = despeckle(parts)
        return clean if clean.any() else parts
    shapes = describe(parts)
    typicality = shapes @ shapes.mean(0)
    parts = parts[np.argsort(-typicality, kind="stable")[:MOST_POSES]]
    template, box, cell = as_templates(parts[:1]), frame(parts), parts.shape[1:]
    grey, targets = template.repeat(len(parts), 0) / np.float32(255), parts.astype(np.float32)
    places = places_in(box, cell)
    bends = bend(grey, targets, places, np.zeros((len(parts), 2, KNOTS), np.float32), 5)
    weights, _ = weigh(resample(grey, *bent(places, bends, grey.shape[1])), targets)
    mean = np.full((1, len(parts)), 1 / len(parts))
    mix = np.concatenate([mean, *(mean + way * (np.eye(len(parts)) - mean) for way in (0.3, 0.7))])
    zeros = np.zeros(len(mix), np.intp)
    fits = (np.tensordot(mix, fit, 1).astype(np.float32) for fit in (box, bends, weights))
    drawn = despeckle(Placements(template, zeros, zeros, *fits).draw(cell))
    return drawn if drawn.any((1, 2)).all() else parts


class Workshop:
    """A deck in the making: the parts of some distinct glyphs, and a card for each group."""

    def __init__(self, ink: Bools, dictionary: Dictionary, rivals: Bools | None, report: Report):
        if len(ink) > MOST_GLYPHS:
            raise UserError(
                f"A deck can be made from {MOST_GLYPHS:,} glyphs at most, not {len(ink):,}. "
                "Choose fewer."
            )
        cutting, grouping = stages(report, 5, 1)
        found = take_apart(ink, dictionary, 2, MOST_PARTS, cutting)
        self.glyph, number = np.nonzero(found.slots >= 0)
        self.parts = np.empty((len(number), *ink.shape[1:]), np.bool_)
        for batch in batches(len(number), batch_size(ink.shape)):
            self.parts[batch] = found.owners[self.glyph[batch]] == number[batch, None, None] + 1
        self.group = _groups(self.parts, grouping)
        self.judge = Judge(ink, rivals)
        self.words = words(self.parts)
        self.cards: dict[int, Bools] = {}

    def members(self, group: int) -> Ints:
        return np.flatnonzero(self.group == group)

    def draw(self, group: int) -> None:
        self.cards[group] = _poses(self.parts[self.members(group)])[0]

    def stack(self, glyph: int, without: int = -1) -> Words:
        cards = [self.cards[group] for group in self.group[self.glyph == glyph] if group != without]
        return np.bitwise_or.reduce(words(np.array(cards).reshape(-1, *self.parts.shape[1:])))

    def errors(self, parts: Ints) -> Floats:
        """The pixels by which each of the parts differs from its card."""
        cards = np.array([self.cards[group] for group in self.group[parts]])
        return apart(words(cards), self.words[parts])

    def misdrawn(self, parts: Ints, report: Report) -> Ints:
        """Those of the parts whose cards have other strokes."""
        cards = np.array([self.cards[group] for group in self.group[parts]])
        return parts[stray_ink(cards, self.parts[parts], report) > STRAY]

    def illegible(self, glyphs: Ints, report: Report) -> Ints:
        stacks = np.array([self.stack(glyph) for glyph in glyphs])
        return glyphs[~self.judge.legible(glyphs, stacks, report)]

    def nudge(self, group: int, glyphs: Ints, report: Report) -> None:
        """Give a card the pose in which the stacks of `glyphs` lead their rivals most safely."""
        poses = np.concatenate([self.cards[group][None], _poses(self.parts[self.members(group)])])
        packed, risk = words(poses), np.zeros(len(poses))
        for glyph in glyphs:
            report(0)
            own, rest = self.judge.own[glyph], self.stack(glyph, without=group)
            close = self.judge.distances(glyph, rest | packed[0])
            close = np.flatnonzero(np.isfinite(close) & (close <= np.sort(close)[:24][-1]))
            stacks, area = rest | packed, float(np.bitwise_count(own).sum())
            error = apart(stacks, own) / area
            rival = apart(stacks[:, None], self.judge.rivals[close]).min(1, initial=1e9) / area
            risk += (rival <= error) + np.maximum(SAFE + error - rival, 0) * 4 + error / 10
        self.cards[group] = poses[risk.argmin()]

    def divide(self, part: int) -> Ints:
        """Start a new card from one part, with those that are nearer to it than to their card."""
        old, new = self.group[part], int(self.group.max()) + 1
        members = self.members(old)
        lead = self.errors(members) - apart(self.words[members], self.words[part])
        moving = (lead > 0) | (members == part)
        if moving.all():
            moving = members == part
        self.group[members[moving]] = new
        self.draw(old)
        self.draw(new)
        return members

    def mend(self, glyphs: Ints, report: Report) -> None:
        """Nudge and divide until the glyphs read right. At worst, each part is its own card."""
        nudged: set[int] = set()
        while len(glyphs):
            parts = np.flatnonzero(np.isin(self.glyph, glyphs))
            blamed = self.misdrawn(parts, report)
            failing = parts[np.isin(self.glyph[parts], self.illegible(glyphs, report))]
            touched = set(self.group[failing].tolist()) - nudged
            for group in sorted(touched):
                self.nudge(group, np.unique(self.glyph[self.members(group)]), report)
            nudged |= touched
            if not touched:
                touched = self._divide_for(blamed, failing, report)
                nudged -= touched
            waiting = self.glyph[np.concatenate([blamed, failing])] if touched else glyphs[:0]
            glyphs = np.union1d(self.glyph[np.isin(self.group, list(touched))], waiting)

    def _divide_for(self, blamed: Ints, failing: Ints, report: Report) -> set[int]:
        """Divide once for each blamed part and failing glyph. It returns the cards that changed."""
        worst: dict[int, int] = {}
        if len(failing):
            for part in failing[np.argsort(self.errors(failing), kind="stable")]:
                if apart(words(self.cards[self.group[part]][None])[0], self.words[part]):
                    worst[self.glyph[part]] = part
        touched: set[int] = set()
        for part in [*blamed, *worst.values()]:
            report(0)
            group = int(self.group[part])
            if group in touched:
                continue
            if len(self.members(group)) > 1:
                touched |= set(self.group[self.divide(part)].tolist())
            elif not np.array_equal(self.cards[group], self.parts[part]):
                self.cards[group] = self.parts[part]
                touched.add(group)
        return touched

    def recipes(self, groups: Ints) -> Bools:
        """(N, len(groups))."""
        recipes = np.zeros((len(self.judge.own), self.group.max() + 1), np.bool_)
        recipes[self.glyph, self.group] = True
        return recipes[:, groups]


def most_used_first(cards: Bools, recipes: Bools) -> Deck:
    order = np.argsort(-recipes.sum(0), kind="stable")
    return Deck(cards[order], recipes[:, order])


def rows_for(deck: Deck, glyphs: Ints, original: Ints) -> Deck:
    """A deck of distinct `glyphs`, with recipes for their copies and none for blanks."""
    recipes = np.zeros((len(original), len(deck.cards)), np.bool_)
    recipes[glyphs] = deck.recipes
    return replace(deck, recipes=recipes[original])


def cards_for(
    ink: Bools,
    dictionary: Dictionary,
    rivals: Bools | None = None,
    count: int | None = None,
    report: Report = silent,
) -> Deck:
    """A deck in which each of (N, H, W) glyphs takes two cards or more, and reads as itself.

    It has `count` cards, or more if so few cannot do that, or fewer if fewer are already exact.
    The dictionary says where to cut. `rivals` are other glyphs that no stack may be nearer to.
    """
    glyphs, original = distinct_glyphs(ink)
    if not len(glyphs):
        raise UserError("Every glyph is blank, so there is nothing to print. Choose other glyphs.")
    cutting, drawing, mending = stages(report, 3, 1, 4)
    shop = Workshop(ink[glyphs], dictionary, rivals, cutting)
    for group in range(shop.group.max() + 1):
        drawing(group / (shop.group.max() + 1))
        shop.draw(group)

    def waiting(fraction: float, preview: object = None) -> None:
        mending(0.5)

    shop.mend(np.arange(len(glyphs)), waiting)
    while len(shop.cards) < (count or 0):
        shared = np.flatnonzero(np.bincount(shop.group)[shop.group] > 1)
        if not len(shared) or not (errors := shop.errors(shared)).any():
            break
        shop.mend(np.unique(shop.glyph[shop.divide(shared[errors.argmax()])]), waiting)
    groups = np.array(sorted(shop.cards))
    deck = most_used_first(np.array([shop.cards[group] for group in groups]), shop.recipes(groups))
    return rows_for(deck, glyphs, original)

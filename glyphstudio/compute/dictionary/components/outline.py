"""Every piece of every glyph, at every level.

Cutting them all would cost several times what learning does. But pieces repeat, so only one of
each shape is cut, and its like take over its sides.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.fitting import frame
from glyphstudio.compute.dictionary.components.forest import Forest
from glyphstudio.compute.dictionary.components.lexicon import Lexicon
from glyphstudio.compute.dictionary.components.nearby import group
from glyphstudio.compute.dictionary.components.shapes import FINE, describe
from glyphstudio.compute.parallel import on_threads, thread_batch
from glyphstudio.progress import Report, split_report

SAME_SHAPE = 0.94
"""Pieces this alike share a cut."""
CUT_LIMIT, DISTANCE_COST = 5.0, 8.0
"""An inner cut counts if its geometric cost, plus the second times its stranger side's distance
from the lexicon, is under the first. Limits from 3.5 to 9 find components about as well."""


@dataclass(frozen=True)
class Outline:
    """P places in the glyphs' trees. The first N are the glyphs."""

    forest: Forest
    glyph: Ints
    piece: Ints
    """The forest's piece that is there, or one of the same shape."""
    box: Floats
    """(P, 2, 2): as in `Placements`."""
    parent: Ints
    """The place that each is a side of, or -1. Two sides of one place are neighbours here."""

    @cached_property
    def is_side(self) -> Bools:
        """(P,): whether each is a side of a whole glyph."""
        return (self.parent >= 0) & (self.parent < len(self.forest.slots))

    @cached_property
    def sibling(self) -> Ints:
        """(P,): the other side of each one's parent. For a glyph, it is the glyph."""
        places, glyphs = np.arange(len(self.parent)), len(self.forest.slots)
        return np.where(places < glyphs, places, glyphs + ((places - glyphs) ^ 1))

    @cached_property
    def drawn(self) -> Ints:
        """(Q,): the distinct pieces."""
        return np.unique(self.piece)

    @cached_property
    def drawing(self) -> Ints:
        """(P,): which of those is at each place."""
        return np.searchsorted(self.drawn, self.piece)

    def fine_shapes(self, report: Report) -> Floats:
        """(Q, F): their shapes in fine detail."""
        forest, drawn = self.forest, self.drawn
        size = 2 * thread_batch(forest.shape)
        each = on_threads(lambda b: describe(forest.ink(drawn[b]), FINE), len(drawn), size, report)
        return np.concatenate(each)


def _frames(forest: Forest, pieces: Ints) -> Floats:
    each = on_threads(
        lambda b: frame(forest.ink(pieces[b])), len(pieces), thread_batch(forest.shape)
    )
    return np.concatenate([np.zeros((0, 2, 2), np.float32), *each])


def _sides(forest: Forest, pieces: Ints) -> Ints:
    """(n, 2): of pieces above the last depth, or -1 for those that are not cut."""
    return forest.slots[forest.glyph[pieces, None], np.add.outer(2 * forest.slot[pieces], [1, 2])]


def _cut_models(
    forest: Forest, lexicon: Lexicon, pieces: Ints, repeats: int, report: Report
) -> tuple[Forest, Ints]:
    """For each piece its model: itself if it is cut, else the most typical of its shape."""
    grouping, cutting = split_report(report, 1, 6)
    kind, means = group(forest.shapes[pieces], SAME_SHAPE, grouping)
    is_cut = _sides(forest, pieces)[:, 0] >= 0
    order = np.lexsort((-(forest.shapes[pieces] * means[kind]).sum(1), ~is_cut, kind))
    typical = order[np.searchsorted(kind[order], np.arange(len(means)))]
    wanted = pieces[typical[~is_cut[typical] & (np.bincount(kind) >= repeats)]]
    return forest.deepen(wanted, lexicon, cutting), np.where(is_cut, pieces, pieces[typical[kind]])


def _are_sound(forest: Forest, lexicon: Lexicon, pieces: Ints) -> Bools:
    """Whether each piece has a cut that is clean, or that leaves two familiar sides."""
    sides = _sides(forest, pieces)
    sound = sides[:, 0] >= 0
    cut, sides = pieces[sound], sides[sound].ravel()
    distance = lexicon.distance(forest.shapes[sides], forest.glyph[sides]).reshape(-1, 2)
    cost = forest.cut_costs[forest.glyph[cut], forest.slot[cut]]
    sound[sound] = cost + DISTANCE_COST * distance.max(1, initial=0) < CUT_LIMIT
    return sound


def outline(forest: Forest, lexicon: Lexicon, report: Report, *, inner_repeats: int) -> Outline:
    """A piece that the forest left whole is cut if its shape comes `inner_repeats` times."""
    glyphs = np.arange(len(forest.slots))
    frames = _frames(forest, np.arange(len(forest.packed)))
    report(0)
    levels: list[tuple[Ints, Ints, Floats, Ints]] = [
        (glyphs, glyphs, frames[glyphs], np.full(len(glyphs), -1))
    ]
    start = 0
    for depth, step in enumerate(split_report(report, 0, 2, 1)):
        glyph, models, box, _ = levels[-1]
        if not len(glyph):
            break
        if depth:
            forest, models = _cut_models(forest, lexicon, models, inner_repeats, step)
            frames = np.concatenate(
                [frames, _frames(forest, np.arange(len(frames), len(forest.packed)))]
            )
            distinct, which = np.unique(models, return_inverse=True)
            parents = np.flatnonzero(_are_sound(forest, lexicon, distinct)[which])
        else:
            parents = np.flatnonzero(forest.slots[:, 1] >= 0)
        sides, parents = _sides(forest, models[parents]).ravel(), parents.repeat(2)
        here, there = box[parents], frames[models[parents]]
        scale = np.diff(here) / np.diff(there)
        inner = here[..., :1] + (frames[sides] - there[..., :1]) * scale
        levels.append((glyph[parents], sides, inner, start + parents))
        start += len(glyph)
    return Outline(forest, *map(np.concatenate, zip(*levels, strict=True)))

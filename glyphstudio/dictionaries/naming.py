"""Names for shapes, from pixels alone: the known component that each looks most like."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components import Decomposition
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.known_shapes import ALONE, CUT_LAYOUTS, known_shapes, places_of
from glyphstudio.glyphs.decomposition import is_hangul, spelled
from glyphstudio.glyphs.ids import UNKNOWN, Ids, Split, parse
from glyphstudio.progress import Report, batches, silent, split_report

COMMON_BONUS = 0.03
"""A form counts as nearer by this much for each factor of e in how often it was seen."""
PLACE_WEIGHT = 0.5
"""How much farther a form counts for the squared distance of a side from its usual place."""
STRANGE, FAMILIAR = 0.35, 0.6
"""Confidence rises from 0 to 1 between these likenesses. A stranger gets no name."""
TEMPERATURE = 0.04
"""A rival name that is less alike by this much is e times less likely."""
SIDES_BONUS = 0.3
"""A piece is described by its sides unless it is more like one component than they are, by this."""
AT_ONCE = 256


@dataclass(frozen=True)
class Named:
    """A glyph, or a piece of one that holds one or more of its parts."""

    name: Ids
    """Of the piece as a whole, such as 胡."""
    confidence: float
    parts: tuple[int, ...]
    ids: Ids
    """By its parts, such as ⿰古月. Where those are only fragments of a component, its name."""
    sides: tuple["Named", ...] = ()

    def walk(self) -> Iterator["Named"]:
        """Itself, and then all that is below it."""
        yield self
        for side in self.sides:
            yield from side.walk()


@one_blas_thread()
def name_shapes(pieces: Bools, report: Report = silent) -> tuple[list[Ids], Floats]:
    """A name, or ？, for each of (n, H, W) pieces, and the confidence in it from 0 to 1."""
    if not len(pieces):
        return [], np.zeros(0, np.float32)
    describing, naming = split_report(report, 1, 1)
    looks = known_shapes().fine.of(gradient_features(pieces, describing))
    forms = _Forms(looks)
    found = [forms.best(forms.likeness(looks[b])) for b in batches(len(looks), AT_ONCE, naming)]
    names = [name for some, _, _ in found for name in some]
    return names, np.concatenate([confidence for _, confidence, _ in found])


class _Forms:
    """The known forms of the one script, Han or Hangul, that some looks are most like."""

    def __init__(self, looks: Floats) -> None:
        known = known_shapes()
        korean = np.array([is_hangul(name[-1]) for name in known.names])
        sample = looks[:: 1 + len(looks) // AT_ONCE] @ known.fine.forms.T
        if sample[:, korean].max(1).mean() < sample[:, ~korean].max(1).mean():
            korean = ~korean
        rows = np.flatnonzero(korean)
        rows = rows[np.argsort(known.roles[rows], kind="stable")]
        self.names, self.name = np.unique([known.names[k] for k in rows], return_inverse=True)
        self.looks, self.places = known.fine.forms[rows], known.places[rows].astype(np.float32)
        self.roles, self.bonus = known.roles[rows], COMMON_BONUS * np.log(known.counts[rows])

    def likeness(self, looks: Floats, places: Floats | None = None) -> Floats:
        """(n, K): of each look to each form."""
        likeness = looks @ self.looks.T + self.bonus
        if places is not None:
            apart = np.square(places).sum(1)[:, None] + np.square(self.places).sum(1)
            likeness -= PLACE_WEIGHT * (apart - 2 * places @ self.places.T)
        return likeness

    def best(self, likeness: Floats) -> tuple[list[Ids], Floats, Floats]:
        """For each row: the name, the confidence in it, and its likeness."""
        form, most = likeness.argmax(1), likeness.max(1)
        odds = np.exp((likeness - most[:, None]) / TEMPERATURE)
        share = (odds * (self.name == self.name[form, None])).sum(1) / odds.sum(1)
        confidence = share * np.interp(most - self.bonus[form], (STRANGE, FAMILIAR), (0, 1))
        names = np.where(confidence > 0, self.names[self.name[form]], UNKNOWN)
        return [parse(spelled(name)) for name in names.tolist()], confidence, most

    def by_role(self, likeness: Floats) -> Floats:
        """(n, ALONE + 1): the best likeness in each role."""
        roles, starts = np.unique(self.roles, return_index=True)
        best = np.full((len(likeness), ALONE + 1), -np.inf)
        best[:, roles] = np.maximum.reduceat(likeness, starts, axis=1)
        return best


def _numbers(tree: Tree) -> tuple[int, ...]:
    return (tree,) if isinstance(tree, int) else _numbers(tree[0]) + _numbers(tree[1])


def _nodes(tree: Tree, above: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each piece of a tree with the one that it was cut from, sides before what they make."""
    if not isinstance(tree, int):
        for side in tree:
            yield from _nodes(side, tree)
    yield tree, above


def _measure(found: Decomposition, glyphs: Ints) -> tuple[Floats, Floats]:
    """The looks and places of all the pieces of some glyphs."""
    trees = [found.tree(glyph) for glyph in glyphs]
    pairs = [
        [np.isin(np.arange(256), _numbers(node))[found.owners[glyph]] for node in pair]
        for glyph, tree in zip(glyphs, trees, strict=True)
        for pair in _nodes(tree, tree)
    ]
    pieces, above = np.array(pairs).swapaxes(0, 1)
    return known_shapes().fine.of(gradient_features(pieces)), places_of(pieces, above)


@one_blas_thread()
def describe_cuts(found: Decomposition, report: Report = silent) -> list[Named]:
    """Each glyph's tree of cuts, with a name for every piece and a layout for every cut."""
    measuring, naming = split_report(report, 1, 1)
    rows = np.arange(len(found.owners))
    measured = [_measure(found, rows[b]) for b in batches(len(rows), 32, measuring)]
    looks, places = map(np.concatenate, zip(*measured, strict=True))
    forms = _Forms(looks)

    def judged() -> Iterator[tuple[Ids, float, float, Floats]]:
        for batch in batches(len(looks), AT_ONCE, naming):
            likeness = forms.likeness(looks[batch], places[batch])
            yield from zip(*forms.best(likeness), forms.by_role(likeness), strict=True)

    pieces = judged()

    def named(tree: Tree) -> tuple[Named, float, Floats]:
        """With the likeness of its description, and its likeness in each role."""
        below = [] if isinstance(tree, int) else [named(side) for side in tree]
        name, confidence, likeness, roles = next(pieces)
        ids, sides = name if tree else "", tuple(side for side, _, _ in below)
        if below:
            (first, one, as_first), (second, other, as_second) = below
            layout = CUT_LAYOUTS[(as_first[:ALONE:2] + as_second[1:ALONE:2]).argmax()]
            if name == UNKNOWN or (one + other) / 2 + SIDES_BONUS >= likeness:
                ids, likeness = Split(layout, first.ids, second.ids), (one + other) / 2
        return Named(name, float(confidence), _numbers(tree), ids, sides), likeness, roles

    return [named(found.tree(glyph))[0] for glyph in range(len(rows))]

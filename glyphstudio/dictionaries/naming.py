"""Names for shapes, from pixels alone: the known component that each looks most like."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.dictionary.components import Decomposition
from glyphstudio.compute.dictionary.components.batching import in_batches
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.known_shapes import ALONE, CUT_LAYOUTS, known_shapes, places_of
from glyphstudio.glyphs.decomposition import is_hangul, spelled, split_of
from glyphstudio.glyphs.ids import UNKNOWN, Ids, Split, parse
from glyphstudio.progress import Report, silent, split_report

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
SURELY_WHOLE = 0.4
"""Nor is it, if it looks this surely like a component that has no sides, as 日 and 未 do."""
PIECES_AT_ONCE, GLYPHS_AT_ONCE = 128, 32
SCRIPT_SAMPLE = 256
"""So many pieces decide whether a set is Han or Hangul."""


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
    describing, naming = split_report(report, 3, 1)
    each = in_batches(lambda some: looks_of(pieces[some]), len(pieces), PIECES_AT_ONCE, describing)
    looks = np.concatenate(list(each))
    forms = _forms_like(looks)

    def name(some: slice) -> tuple[list[Ids], Floats, Floats]:
        return forms.best(forms.likeness(looks[some]))

    found = list(in_batches(name, len(looks), PIECES_AT_ONCE, naming))
    names = [name for some, _, _ in found for name in some]
    return names, np.concatenate([confidence for _, confidence, _ in found])


def likeness_to_known(glyph: Bools) -> float:
    """Of an (H, W) glyph to the known character or component that it is most like, up to 1."""
    return float((known_shapes().fine.forms @ looks_of(glyph[None])[0]).max())


def looks_of(pieces: Bools) -> Floats:
    """(n, D), to compare with the fine looks of known shapes."""
    return known_shapes().fine.of(gradient_features(pieces))


@cache
def _parsed(name: str) -> Ids:
    return parse(spelled(name))


class _Forms:
    """The K known forms of one script, in order of their roles."""

    def __init__(self, *, korean: bool) -> None:
        known = known_shapes()
        rows = np.flatnonzero([is_hangul(name[-1]) == korean for name in known.names])
        rows = rows[np.argsort(known.roles[rows], kind="stable")]
        self.names, name = np.unique([known.names[k] for k in rows], return_inverse=True)
        self.name, self.looks = name.astype(np.int32), known.fine.forms[rows]
        self.roles, self.starts = np.unique(known.roles[rows], return_index=True)
        self.bonus = COMMON_BONUS * np.log(known.counts[rows], dtype=np.float32)
        # With the squared distance between places multiplied out, likeness is a single product.
        places = known.places[rows].astype(np.float32)
        by_place = PLACE_WEIGHT * np.column_stack([2 * places, -np.square(places).sum(1)])
        self._terms = np.vstack([self.looks.T, self.bonus, by_place.T, np.ones_like(self.bonus)])

    def likeness(self, looks: Floats, places: Floats | None = None) -> Floats:
        """(n, K): of each look to each form."""
        ones = np.ones(len(looks), np.float32)
        terms = [looks, ones]
        if places is not None:
            terms += [places, ones, -PLACE_WEIGHT * np.square(places).sum(1)]
        rows = np.column_stack(terms)
        return rows @ self._terms[: rows.shape[1]]

    def best(self, likeness: Floats) -> tuple[list[Ids], Floats, Floats]:
        """For each row: the name, the confidence in it, and its likeness."""
        form = likeness.argmax(1)
        most, share = likeness[np.arange(len(form)), form], np.empty(len(form), np.float32)
        for n, row in enumerate(likeness):  # a row stays in the cache
            odds = np.exp((row - most[n]) / TEMPERATURE)
            share[n] = odds[self.name == self.name[form[n]]].sum() / odds.sum()
        confidence = share * np.interp(most - self.bonus[form], (STRANGE, FAMILIAR), (0, 1))
        names = np.where(confidence > 0, self.names[self.name[form]], UNKNOWN)
        return list(map(_parsed, names.tolist())), confidence, most

    def by_role(self, likeness: Floats) -> Floats:
        """(n, ALONE + 1): the best likeness in each role."""
        best = np.full((len(likeness), ALONE + 1), -np.inf)
        best[:, self.roles] = np.maximum.reduceat(likeness, self.starts, axis=1)
        return best


@cache
def _scripts() -> tuple[_Forms, _Forms]:
    return _Forms(korean=True), _Forms(korean=False)


def _forms_like(looks: Floats) -> _Forms:
    """Those of the one script, Hangul or Han, that some looks are most like."""
    sample = looks[:: 1 + len(looks) // SCRIPT_SAMPLE]
    return max(_scripts(), key=lambda forms: (sample @ forms.looks.T).max(1).mean())


def _numbers(tree: Tree) -> tuple[int, ...]:
    return (tree,) if isinstance(tree, int) else _numbers(tree[0]) + _numbers(tree[1])


def _nodes(tree: Tree, above: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each piece of a tree with the one that it was cut from, sides before what they make."""
    if not isinstance(tree, int):
        for side in tree:
            yield from _nodes(side, tree)
    yield tree, above


def _measure(found: Decomposition, glyphs: range) -> tuple[Floats, Floats]:
    """The looks and places of all the pieces of some glyphs."""

    def ink(glyph: int, node: Tree) -> Bools:
        numbers, owners = _numbers(node), found.owners[glyph]
        return (owners >= min(numbers)) & (owners <= max(numbers))

    trees = {glyph: found.tree(glyph) for glyph in glyphs}
    pairs = [(glyph, *pair) for glyph, tree in trees.items() for pair in _nodes(tree, tree)]
    pieces = np.array([ink(glyph, node) for glyph, node, _ in pairs])
    row = {(glyph, node): n for n, (glyph, node, _) in enumerate(pairs)}
    above = pieces[[row[glyph, node] for glyph, _, node in pairs]]
    return looks_of(pieces), places_of(pieces, above)


@one_blas_thread()
def describe_cuts(found: Decomposition, report: Report = silent) -> list[Named]:
    """Each glyph's tree of cuts, with a name for every piece and a layout for every cut."""
    measuring, naming = split_report(report, 2, 1)
    rows = range(len(found.owners))
    each = in_batches(
        lambda some: _measure(found, rows[some]), len(rows), GLYPHS_AT_ONCE, measuring
    )
    looks, places = map(np.concatenate, zip(*each, strict=True))
    forms = _forms_like(looks)

    def judge(some: slice) -> list[tuple[Ids, float, float, Floats]]:
        likeness = forms.likeness(looks[some], places[some])
        return list(zip(*forms.best(likeness), forms.by_role(likeness), strict=True))

    judged = list(in_batches(judge, len(looks), PIECES_AT_ONCE, naming))
    pieces = (piece for some in judged for piece in some)

    def named(tree: Tree) -> tuple[Named, float, Floats]:
        """With the likeness of its description, and its likeness in each role."""
        below = [] if isinstance(tree, int) else [named(side) for side in tree]
        name, confidence, likeness, roles = next(pieces)
        ids, sides = name if tree else "", tuple(side for side, _, _ in below)
        if below:
            (first, one, as_first), (second, other, as_second) = below
            layout = CUT_LAYOUTS[(as_first[:ALONE:2] + as_second[1:ALONE:2]).argmax()]
            is_whole = confidence >= SURELY_WHOLE and not split_of(name)
            if name == UNKNOWN or (not is_whole and (one + other) / 2 + SIDES_BONUS >= likeness):
                ids, likeness = Split(layout, first.ids, second.ids), (one + other) / 2
        return Named(name, float(confidence), _numbers(tree), ids, sides), likeness, roles

    return [named(found.tree(glyph))[0] for glyph in rows]

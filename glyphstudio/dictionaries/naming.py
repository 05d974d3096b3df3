"""Names for shapes, from pixels alone: the known component that each looks most like."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from operator import add

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components import Decomposition
from glyphstudio.compute.dictionary.components.forest import MOST_PARTS
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.parallel import on_threads, thread_batch
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.dictionaries.known_shapes import ALONE, CUT_LAYOUTS, known_shapes, places_of
from glyphstudio.glyphs.decomposition import is_hangul, spelled, split_of
from glyphstudio.glyphs.ids import UNKNOWN, Ids, Split, parse
from glyphstudio.progress import Report, silent, split_report, tracked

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
PIECES_AT_ONCE = 192
FEW_PIECES = 1000
"""So few are compared with every form at once."""
SCRIPT_SAMPLE = 256
"""So many pieces decide whether a set is Han or Hangul."""

Judgement = tuple[Ids, float, float, list[float]]
"""A piece's name, the confidence in it, its likeness to that, and its best in each role."""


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
    each = on_threads(lambda some: looks_of(pieces[some]), len(pieces), PIECES_AT_ONCE, describing)
    looks = np.concatenate(each)
    forms = _forms_like(looks)

    def name(some: slice) -> tuple[list[Ids], Floats, Floats]:
        return forms.best(forms.likeness(looks[some]))

    found = on_threads(name, len(looks), PIECES_AT_ONCE, naming)
    names = [name for some, _, _ in found for name in some]
    return names, np.concatenate([confidence for _, confidence, _ in found])


def is_surely_whole(name: Ids, confidence: float) -> bool:
    return confidence >= SURELY_WHOLE and not split_of(name)


def likeness_to_known(glyph: Bools) -> float:
    """Of an (H, W) glyph to the known character or component that it is most like, up to 1."""
    return float((known_shapes().fine.forms @ looks_of(glyph[None])[0]).max())


def looks_of(pieces: Bools) -> Floats:
    """(n, D), to compare with the fine looks of known shapes."""
    size = MOST_PARTS * thread_batch(pieces.shape)  # about all the pieces of a thread's glyphs
    return known_shapes().fine.of(gradient_features(pieces, size=size))


@cache
def _parsed(name: str) -> Ids:
    return parse(spelled(name))


class _Forms:
    """The K known forms of one script, in order of their roles."""

    def __init__(self, rows: Ints) -> None:
        known = known_shapes()
        self._rows = rows = rows[np.argsort(known.roles[rows], kind="stable")]
        self.names, self.name = numbered([known.names[k] for k in rows.tolist()])
        self.looks = known.fine.forms[rows]
        # The forms of each name, and then -1.
        order = self.name.argsort(kind="stable")
        nth = np.arange(len(rows)) - np.searchsorted(self.name[order], self.name[order])
        self._alike = np.full((len(self.names), nth.max() + 1), -1)
        self._alike[self.name[order], nth] = order
        self.roles, self.starts = np.unique(known.roles[rows], return_index=True)
        self.bonus = COMMON_BONUS * np.log(known.counts[rows], dtype=np.float32)
        # With the squared distance between places multiplied out, likeness is a single product.
        places = known.places[rows].astype(np.float32)
        by_place = PLACE_WEIGHT * np.column_stack([2 * places, -np.square(places).sum(1)])
        self._terms = np.vstack([self.looks.T, self.bonus, by_place.T, np.ones_like(self.bonus)])

    @cached_property
    def of_sides(self) -> "_Forms":
        """Without the whole glyphs, which are most of them."""
        return _Forms(self._rows[: self.starts[-1]])

    def most_as_whole(self, places: Floats) -> Floats:
        """(n,): the likeness that no whole glyph can pass, for pieces in these places."""
        away = np.square(places - known_shapes().usual_places[ALONE]).sum(1)
        return 1 + self.bonus[self.starts[-1] :].max() - PLACE_WEIGHT * away

    def likeness(self, looks: Floats, places: Floats | None = None) -> Floats:
        """(n, K): of each look to each form."""
        ones = np.ones(len(looks), np.float32)
        terms = [looks, ones]
        if places is not None:
            terms += [places, ones, -PLACE_WEIGHT * np.square(places).sum(1)]
        rows = np.column_stack(terms)
        return rows @ self._terms[: rows.shape[1]]

    def best(self, likeness: Floats) -> tuple[list[Ids], Floats, Floats]:
        """For each row: the name, the confidence in it, and its likeness. It uses up the table."""
        form = likeness.argmax(1)
        most, name = likeness[np.arange(len(form)), form], self.name[form]
        likeness *= 1 / TEMPERATURE
        odds = np.exp(likeness, out=likeness)
        same = self._alike[name]
        own = (np.take_along_axis(odds, same, 1) * (same >= 0)).sum(1)
        share = np.minimum(own / (odds @ np.ones_like(self.bonus)), 1)
        confidence = share * np.interp(most - self.bonus[form], (STRANGE, FAMILIAR), (0, 1))
        pairs = zip(name.tolist(), confidence.tolist(), strict=True)
        return [_parsed(self.names[n]) if sure else UNKNOWN for n, sure in pairs], confidence, most

    def by_role(self, likeness: Floats) -> Floats:
        """(n, ALONE + 1): the best likeness in each role."""
        best = np.full((len(likeness), ALONE + 1), -np.inf)
        for role, forms in zip(self.roles, np.split(likeness, self.starts[1:], 1), strict=True):
            best[:, role] = forms.max(1)
        return best


@cache
def _scripts() -> tuple[_Forms, _Forms]:
    is_korean = np.array([is_hangul(name[-1]) for name in known_shapes().names])
    return _Forms(np.flatnonzero(is_korean)), _Forms(np.flatnonzero(~is_korean))


def _forms_like(looks: Floats) -> _Forms:
    """Those of the one script, Hangul or Han, that some looks are most like."""
    sample = looks[:: 1 + len(looks) // SCRIPT_SAMPLE]
    return max(_scripts(), key=lambda forms: (sample @ forms.looks.T).max(1).mean())


@cache
def _numbers(tree: Tree) -> tuple[int, ...]:
    return (tree,) if isinstance(tree, int) else _numbers(tree[0]) + _numbers(tree[1])


@cache
def _nodes(tree: Tree) -> list[tuple[int, int, int]]:
    """The pieces of a tree, sides before what they make. Each has its first and last part, and how
    much later the piece that it was cut from comes."""
    numbers = _numbers(tree)
    nodes = [(min(numbers), max(numbers), 0)]
    for side in () if isinstance(tree, int) else tree[::-1]:
        *below, (first, last, _) = _nodes(side)
        nodes = [*below, (first, last, len(nodes)), *nodes]
    return nodes


def _measure(owners: Bytes, trees: list[Tree]) -> tuple[Floats, Floats]:
    """The looks and places of all the pieces of some glyphs."""
    nodes = np.array([node for tree in trees for node in _nodes(tree)], np.uint8)
    first, last, later = nodes.T[..., None, None]
    owners = owners.repeat([len(_nodes(tree)) for tree in trees], 0)
    pieces = owners - first <= last - first  # bytes below the first wrap round
    above = np.arange(len(pieces)) + later.ravel()
    return looks_of(pieces), places_of(pieces, above)


def _judged(looks: Floats, places: Floats, report: Report) -> list[Judgement]:
    """A side is compared with whole glyphs only if one of those could be as like it as a side."""

    def among(forms: _Forms, rows: Ints, step: Report) -> dict[int, Judgement]:
        def judge(some: slice) -> Iterator[Judgement]:
            likeness = forms.likeness(looks[rows[some]], places[rows[some]])
            by_role = forms.by_role(likeness).tolist()
            names, confidence, most = forms.best(likeness)
            return zip(names, confidence.tolist(), most.tolist(), by_role, strict=True)

        each = on_threads(judge, len(rows), PIECES_AT_ONCE, step)
        return dict(zip(rows.tolist(), chain(*each), strict=True))

    first, second = split_report(report, 1, 2)
    forms, found = _forms_like(looks), {}
    if len(looks) > FEW_PIECES:
        found = among(forms.of_sides, np.flatnonzero(places[:, -1] < 1), first)
    needed = enumerate(forms.most_as_whole(places).tolist())
    rest = [row for row, most in needed if row not in found or found[row][2] < most]
    found |= among(forms, np.array(rest, np.intp), second)
    return [found[row] for row in range(len(looks))]


@one_blas_thread()
def describe_cuts(found: Decomposition, report: Report = silent) -> list[Named]:
    """Each glyph's tree of cuts, with a name for every piece and a layout for every cut."""
    measuring, judging, naming = split_report(report, 6, 3, 1)
    trees = [found.tree(glyph) for glyph in range(len(found.owners))]
    size = thread_batch(found.owners.shape)
    each = on_threads(lambda b: _measure(found.owners[b], trees[b]), len(trees), size, measuring)
    looks, places = map(np.concatenate, zip(*each, strict=True))
    pieces = iter(_judged(looks, places, judging))

    def named(tree: Tree) -> tuple[Named, float, list[float]]:
        """With the likeness of its description, and its likeness in each role."""
        below = [] if isinstance(tree, int) else [named(side) for side in tree]
        name, confidence, likeness, roles = next(pieces)
        ids, sides = name if tree else "", tuple(side for side, _, _ in below)
        if below:
            (first, one, as_first), (second, other, as_second) = below
            suits = list(map(add, as_first[:ALONE:2], as_second[1:ALONE:2]))
            layout = CUT_LAYOUTS[suits.index(max(suits))]
            is_whole = is_surely_whole(name, confidence)
            if name == UNKNOWN or (not is_whole and (one + other) / 2 + SIDES_BONUS >= likeness):
                ids, likeness = Split(layout, first.ids, second.ids), (one + other) / 2
        return Named(name, confidence, _numbers(tree), ids, sides), likeness, roles

    return [named(tree)[0] for tree in tracked(trees, naming)]

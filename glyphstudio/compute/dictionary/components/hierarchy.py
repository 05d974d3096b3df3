"""Finding the components of a set at every level, and recognising them in glyphs.

Pieces are sorted into kinds three times: all of them, which gives the components wherever they
stand; the sides of the glyphs alone, which gives main parts such as radicals; and each large
component's own, which gives its forms, such as ㄱ at the top and at the foot.
"""

from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.components.kinds import bisect, link, project, whitening
from glyphstudio.compute.dictionary.components.nearby import group, nearest
from glyphstudio.compute.dictionary.components.outline import Outline
from glyphstudio.compute.dictionary.components.shapes import unit
from glyphstudio.compute.dictionary.levels import ANY_LEVEL, JOINED, TOP_LEVEL, Kinds
from glyphstudio.compute.labels import rows_by_class, sums_by_class
from glyphstudio.compute.parallel import mapped
from glyphstudio.compute.pixels import area
from glyphstudio.progress import Report, span, split_report

SAME_SHAPE = 0.95
"""Pieces this alike start in one kind, which saves time."""
SAME_KIND, RECOGNISED = 0.72, 0.72
"""In the whitened space: the mean likeness at which kinds merge, and the least that a piece has to
the centre of its kind. Chosen on a Kai face and two Korean ones, where 0.68 to 0.76 do alike."""
SAME_COMPONENT = 0.66
"""Common kinds whose centres are this alike are one component, like 木 at the left and foot."""
FEWEST_PIECES = 4
FEWEST_MAIN_USERS, FEWEST_USERS = 6, 12
"""The glyphs that must hold a main part, and any other kind, for it to be an atom. Small strokes
recur by chance at the lower levels."""
FORM_SHARE, FORM_DEPTH = 0.01, 2
"""A form is in this share of the glyphs or more. A component is halved into forms so many times."""
SAME_USERS = 0.95
"""Kinds whose users agree better than this, by F1, are one atom."""
SURE_MAIN_USERS, MAIN_WORTH, FORM_WORTH = 7, 5.0, 0.7
"""When atoms are scarce, main parts with this many users come first. The rest go by their users,
each of which counts 1 for a component, and these amounts for a main part and a form."""


@dataclass(frozen=True)
class Marks:
    """Atoms at the places of an outline. Of several at one place, the broadest comes first."""

    place: Ints
    atom: Ints

    def at(self, count: int, *, narrowest: bool = False) -> Ints:
        """(count,): the broadest or narrowest atom at each place, or -1."""
        order = slice(None, None, -1 if narrowest else 1)
        places, first = np.unique(self.place[order], return_index=True)
        atoms = np.full(count, -1)
        atoms[places] = self.atom[order][first]
        return atoms

    def of_pieces(self, outline: Outline, count: int) -> Ints:
        """(count,): the narrowest atom of each of the forest's first pieces, or -1."""
        forest, atoms = outline.forest, np.full(len(outline.forest.packed), -1)
        real = forest.glyph[outline.piece] == outline.glyph
        atoms[outline.piece[real]] = self.at(len(real), narrowest=True)[real]
        return atoms[:count]


NO_MARKS = Marks(np.zeros(0, np.intp), np.zeros(0, np.intp))


def _points(outline: Outline, fine: Floats, metric: Floats) -> Floats:
    """(P, D + 4): each place's shape, then its box about its glyph's centre and in its size."""
    whole = outline.box[outline.glyph]
    box = (outline.box - whole.mean(2, keepdims=True)) / np.diff(whole).max(1, keepdims=True)
    return np.hstack([project(fine, metric)[outline.drawing], box.reshape(-1, 4)])


def _sort(outline: Outline, points: Floats, kinds: Kinds) -> list[Ints]:
    """The places of each kind."""
    places: list[Ints] = [np.zeros(0, np.intp)] * len(kinds.within)
    for within in (ANY_LEVEL, TOP_LEVEL, *np.unique(kinds.within[kinds.within >= 0])):
        rivals = np.flatnonzero(kinds.within == within)
        centres = kinds.centres[rivals].astype(np.float32)
        if within >= 0:
            some = places[within]
            best = ((points[some, None] - centres) ** 2).sum(2).argmin(1)
        elif len(rivals):
            some = np.flatnonzero(outline.is_side | (within == ANY_LEVEL))
            which, likeness = nearest(points[some, :-4], unit(centres[:, :-4]), 1)
            some, best = some[likeness[:, 0] > RECOGNISED], which[likeness > RECOGNISED]
        else:
            continue
        for kind, rows in zip(rivals, rows_by_class(best), strict=False):
            places[kind] = some[rows]
    for kind in np.flatnonzero(kinds.within == JOINED):
        places[kind] = np.concatenate([places[one] for one in np.flatnonzero(kinds.joins == kind)])
    return places


def _marks(places: list[Ints], kinds: Kinds) -> Marks:
    atoms = kinds.atom.repeat([len(some) for some in places])
    return Marks(np.concatenate([atoms[:0], *places])[atoms >= 0], atoms[atoms >= 0])


def recognise(outline: Outline, kinds: Kinds, report: Report) -> Marks:
    points = _points(outline, outline.fine_shapes(report), kinds.metric)
    return _marks(_sort(outline, points, kinds), kinds)


def _fewest_of_form(glyphs: int) -> float:
    return max(FORM_SHARE * glyphs, FEWEST_USERS)


def _joined(points: Floats, kinds: list[Ints], fewest: float) -> list[Ints]:
    """Groups of common kinds that are forms of one component."""
    common = np.flatnonzero([len(some) >= fewest for some in kinds])
    if not len(common):
        return []
    centres = unit(np.array([points[kinds[kind], :-4].mean(0) for kind in common]))
    groups = rows_by_class(link(centres, np.arange(len(common)), SAME_COMPONENT))
    return [common[rows] for rows in groups if len(rows) > 1]


def _cluster(outline: Outline, report: Report) -> tuple[Floats, Kinds]:
    """The points of the places, and their kinds, none with an atom yet."""
    grouping, describing, everywhere, halving, sides = split_report(report, 1, 4, 3, 1, 1)
    alike, _ = group(outline.forest.shapes[outline.drawn], SAME_SHAPE, grouping)
    fine = outline.fine_shapes(describing)
    metric = whitening(fine, alike)
    describing(1)
    points, alike = _points(outline, fine, metric), alike[outline.drawing]

    def kinds_among(some: Ints, step: Report) -> list[Ints]:
        start = np.unique(alike[some], return_inverse=True)[1]
        found = rows_by_class(link(points[some, :-4], start, SAME_KIND, step))
        return [some[rows] for rows in found if len(rows) >= FEWEST_PIECES]

    broad = kinds_among(np.arange(len(points)), everywhere)
    fewest = _fewest_of_form(len(outline.forest.slots))
    joined = _joined(points, broad, fewest)
    found = [(JOINED, np.concatenate([broad[kind] for kind in kinds])) for kinds in joined]
    found += [(ANY_LEVEL, some) for some in broad]
    start = len(joined)
    for _ in range(FORM_DEPTH):
        large = [kind for kind in range(start, len(found)) if len(found[kind][1]) >= 2 * fewest]
        start, members = len(found), [found[kind][1] for kind in large]
        halves = mapped(lambda some: bisect(points[some]), members, span(halving, 0, 0))
        for kind, some, both in zip(large, members, halves, strict=True):
            found += [(kind, some[half]) for half in both]
    found += [(TOP_LEVEL, some) for some in kinds_among(np.flatnonzero(outline.is_side), sides)]
    centres = np.array([points[some].mean(0) for _, some in found], np.float32)
    within = np.array([within for within, _ in found], np.intp)
    joins, atoms = np.full((2, len(found)), -1)
    for kind, kinds in enumerate(joined):
        joins[len(joined) + kinds] = kind
    return points, Kinds(metric, centres.reshape(-1, points.shape[1]), within, joins, atoms)


def _worthiest(users: Bools, within: Ints, most: int) -> Ints:
    """The kinds that become atoms, given their (K, N) users."""
    counts = users.sum(1)
    roles = [within == TOP_LEVEL, within < 0]
    fewest = np.select(roles, [FEWEST_MAIN_USERS, FEWEST_USERS], _fewest_of_form(users.shape[1]))
    worth = counts * np.select(roles, [MAIN_WORTH, 1], FORM_WORTH) * (counts >= fewest)
    worth[roles[0] & (counts >= SURE_MAIN_USERS)] += users.shape[1]
    bits = np.packbits(users, axis=1)
    for kind in np.flatnonzero(counts >= FEWEST_MAIN_USERS):
        # Broader kinds come first, and take over from those that add nothing to them.
        needed = SAME_USERS * (counts[:kind] + counts[kind]) / 2
        rivals = np.flatnonzero(np.minimum(counts[:kind], counts[kind]) > needed)
        is_same = area(bits[rivals] & bits[kind]) > needed[rivals]
        if len(broader := rivals[is_same & (worth[rivals] > -1)]):
            worth[broader[0]], worth[kind] = max(worth[broader[0]], worth[kind]), -1
    return np.argsort(-worth, kind="stable")[: min(most, np.count_nonzero(worth > 0))]


def find_components(outline: Outline, most: int, report: Report) -> tuple[Kinds, Marks]:
    """Kinds of piece, of which up to `most` are atoms, and where those are."""
    clustering, choosing = split_report(report, 8, 1)
    points, kinds = _cluster(outline, clustering)
    choosing(0)
    places = _sort(outline, points, kinds)
    choosing(0)
    users = np.zeros((len(places), len(outline.forest.slots)), np.bool_)
    for row, some in zip(users, places, strict=True):
        row[outline.glyph[some]] = True
    chosen, atom = _worthiest(users, kinds.within, most), kinds.atom.copy()
    atom[chosen] = np.arange(len(chosen))
    kinds = replace(kinds, atom=atom)
    return kinds, _marks(places, kinds)


def mean_shapes(outline: Outline, marks: Marks) -> tuple[Floats, Ints]:
    """The (C, LENGTH) mean shape of each marked atom, and the (C,) piece that is most like it."""
    pieces = outline.piece[marks.place]
    shapes = outline.forest.shapes[pieces]
    means = unit(sums_by_class(shapes, marks.atom, marks.atom.max(initial=-1) + 1))
    order = np.lexsort((-(shapes * means[marks.atom]).sum(1), marks.atom))
    return means, pieces[order[np.searchsorted(marks.atom[order], np.arange(len(means)))]]

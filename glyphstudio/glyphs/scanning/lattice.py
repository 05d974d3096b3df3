"""Finding the rows and columns of someone else's form: separate boxes, or a ruled table."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph, csr_array

from glyphstudio.arrays import Floats, Ints
from glyphstudio.errors import UserError, counted
from glyphstudio.glyphs.scanning.geometry import SQUARE, area, fill_in, homography, project, sides
from glyphstudio.glyphs.scanning.photo import Photo
from glyphstudio.progress import Report

_MOST_STRAYS = 2
"""Boxes beyond rows x columns, such as one for a name, that a lattice may have and still fit."""
_MOST_QUADS = 2000


class Lattice(NamedTuple):
    quads: Floats
    """(N, 4, 2): the boxes that were seen."""
    places: Ints
    """(N, 2): the column and row of each."""
    pitch: Floats
    """From one box to the next, across and down, in boxes."""

    @property
    def shape(self) -> tuple[int, int]:
        columns, rows = self.places.max(axis=0) + 1
        return int(rows), int(columns)

    def describe(self) -> str:
        return f"{counted(self.shape[0], 'row')} of {self.shape[1]}"


def find_grid(photo: Photo, rows: int, columns: int, report: Report) -> Floats:
    """(R, C, 4, 2) boxes as they lie, so R and C are swapped on a page that lies on its side."""
    seen: list[Lattice] = []
    fitting: list[Lattice] = []
    for quads in photo.boxes(report):
        found = lattices(quads)
        seen += found[:1]
        # Strips of prompts make a lattice too, but a smaller one.
        large = [lattice for lattice in found if _extent(lattice) > 0.6 * _extent(found[0])]
        fitting += filter(None, (_fit(lattice, rows, columns) for lattice in large))
        best = max(fitting, key=lambda lattice: len(lattice.quads), default=None)
        if best and len(best.quads) >= 0.8 * rows * columns:
            break
    too_many = [lattice for lattice in seen if len(lattice.quads) > rows * columns + _MOST_STRAYS]
    if best and len(best.quads) >= 0.4 * rows * columns and not _is_part(best, too_many):
        return _complete(best)
    if not seen or len((most := max(seen, key=_extent)).quads) < 3:
        raise UserError("No boxes were found. Each needs a rule on all four sides.")
    raise UserError(
        f"Its boxes seem to make {most.describe()}, not {rows} of {columns}. "
        "Check --rows and --columns, and that the whole form is in view."
    )


def lattices(quads: Floats) -> list[Lattice]:
    """Each group of like boxes in line with one another, the one that covers most first.

    Boxes are compared only with their neighbours, in their own axes, so perspective and curled
    paper matter little. Places are counted along the spanning tree of the surest steps.
    """
    quads = quads[np.argsort(-area(quads))[:_MOST_QUADS]]
    if not len(quads):
        return []
    centres, size = quads.mean(axis=1), np.log(sides(quads))
    axes = np.einsum("nkd,ka->nda", quads, SQUARE - 0.5)
    steps = np.linalg.inv(axes) @ (centres.T - centres[..., None])
    steps = (steps - steps.transpose(2, 1, 0)).transpose(1, 0, 2) / 2  # (2, N, N): across, down
    far, aside = np.maximum(*np.abs(steps)), np.minimum(*np.abs(steps))
    unlike = np.maximum(*(np.abs(side - side[:, None]) for side in size.T))
    linked = (unlike < 0.12 + 0.04 * far) & (aside < 0.25) & (far > 0.9) & (far < 4.5)
    found = []
    count, group = csgraph.connected_components(linked)
    for members in (np.flatnonzero(group == number) for number in range(count)):
        start, end = np.nonzero(linked[np.ix_(members, members)])
        links = steps[:, members[start], members[end]].T
        found.append(_assign_places(quads[members], start, end, links))
    return sorted(found, key=_extent, reverse=True)


def _assign_places(quads: Floats, start: Ints, end: Ints, steps: Floats) -> Lattice:
    """`steps` (K, 2) lead from each `start` box to its `end` box."""
    nearest = np.full((len(quads), 2), np.inf)
    np.minimum.at(nearest, start, np.where(steps > 0.9, steps, np.inf))
    pitch = np.array([np.median(n[n < np.inf]) if (n < np.inf).any() else 1 for n in nearest.T])
    steps = steps / pitch
    whole = np.rint(steps).astype(int)
    doubt = np.abs(steps - whole).sum(axis=1) + 0.1 * np.abs(steps).sum(axis=1)
    ends = start.astype(np.int32), end.astype(np.int32)  # SciPy before 1.17.1 takes no others
    tree = csgraph.minimum_spanning_tree(csr_array((doubt, ends), (len(quads),) * 2))
    order, parents = csgraph.breadth_first_order(tree, 0, False)
    step = dict(zip(zip(start.tolist(), end.tolist(), strict=True), whole, strict=True))
    places = np.zeros((len(quads), 2), int)
    for box in order[1:]:
        places[box] = places[parents[box]] + step[parents[box], box]
    places, first = np.unique(places - places.min(axis=0), axis=0, return_index=True)
    return Lattice(quads[first], places, pitch)


def _without_gaps(lattice: Lattice) -> Lattice:
    """For a form in blocks, whose gutters were counted as rows or columns."""
    ranks = [np.unique(axis, return_inverse=True)[1] for axis in lattice.places.T]
    return lattice._replace(places=np.column_stack(ranks))


def _fit(lattice: Lattice, rows: int, columns: int) -> Lattice | None:
    """The lattice as that many rows and columns, either way round. A box or two that only happen
    to be in line with the rest, such as one for a name, are let go."""
    for whole in (lattice, _without_gaps(lattice)):
        if sorted(whole.shape) == sorted((rows, columns)):
            return whole
    if len(lattice.quads) > rows * columns + _MOST_STRAYS:
        return None
    for size in ((columns, rows), (rows, columns)):
        for corner in np.ndindex(*np.maximum(lattice.places.max(axis=0) + 2 - size, 0)):
            places = lattice.places - corner
            kept = ((places >= 0) & (places < size)).all(axis=1)
            if (~kept).sum() < min(3, min(size) / 2, kept.sum()) and not places[kept].min(0).any():
                part = Lattice(lattice.quads[kept], places[kept], lattice.pitch)
                if part.shape == size[::-1]:
                    return part
    return None


def _is_part(lattice: Lattice, wholes: list[Lattice]) -> bool:
    """An attempt that misses a row may fit wrong numbers, though another saw more such boxes."""
    box = area(lattice.quads).mean()
    return any(abs(area(whole.quads).mean() / box - 1) < 0.1 for whole in wholes)


def _extent(lattice: Lattice) -> float:
    return float(area(lattice.quads).sum())


def _complete(lattice: Lattice) -> Floats:
    rows, columns = lattice.shape
    places = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=2).reshape(-1, 2)
    model = (places * lattice.pitch)[:, None] + SQUARE
    index = lattice.places @ (1, columns)
    quads, index = lattice.quads[np.argsort(index)], np.sort(index)
    # A stroke along a rule leaves a patch smaller than those of the same row and column.
    size = sides(project(homography(quads, model[index]), quads))
    whole = np.ones(len(index), bool)
    for axis, line in enumerate(places[index].T):
        usual = {place: np.median(size[line == place, axis]) for place in set(line)}
        whole &= size[:, axis] >= 0.95 * np.array([usual[place] for place in line])
    found = np.isin(np.arange(len(model)), index[whole])
    return fill_in(model, quads[whole], found).reshape(rows, columns, 4, 2)

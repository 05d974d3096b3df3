"""The plausible ways to cut a piece of ink in two, judged by geometry alone."""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.blobs import Blobs
from glyphstudio.compute.dictionary.components.seams import GRID, Regions, seam_regions
from glyphstudio.compute.dictionary.components.shapes import LENGTH, describe
from glyphstudio.compute.labels import sums_by_class
from glyphstudio.compute.pixels import Images, area, boxes, crop, pack_rows, spread, unpack_rows
from glyphstudio.progress import batches

MOST_BLOBS = 15
SPECK_AREA = 0.0015
"""Blobs and holes under this share of the cell are removed by `despeckle`."""
LEAST_SHARE = 0.04
"""The least share of the ink that a cut may leave on one side."""
GRAZED = 0.06
"""A cut that takes less than this share of a blob (connected ink) leaves it whole."""
SAME_CUT = 0.035
"""Two cuts that differ by less than this share of the ink are one."""
COST_MARGIN = 3.6
"""A cut that costs this much more than the cheapest is not worth describing."""
GROUPING_COST, OVERLAP_COST, SEVER_COST, IMBALANCE_COST = 2.0, 20.0, 1.2, 1.6
"""Costs: of grouping blobs without a seam, of the share of the ink that lies in the other side's
box, of each blob that a seam severs, and of -log(the smaller side's share)."""

DESCRIBED_AT_ONCE = 512

# The sides (top, bottom, left, right) that 门广辶勹匚凵囗 reach and their insides do not.
_ENCLOSURES = np.array(
    [[1, 0, 1, 1], [1, 0, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1], [1, 1, 1, 0], [0, 1, 1, 1], [1] * 4],
    np.bool_,
)


@dataclass(frozen=True)
class Cuts:
    """k cuts of each of n pieces."""

    regions: Regions
    """(n, k, GRID): the first side, in the square around the piece."""
    cost: Floats
    """(n, k): infinite where a piece has fewer cuts."""
    shares: Floats
    """(n, k, 2): of the ink, on each side."""
    shapes: Floats
    """(n, k, 2, LENGTH): of each side."""

    @classmethod
    def blank(cls, pieces: int, count: int) -> Self:
        return cls(
            np.empty((pieces, count, GRID), np.uint64),
            np.empty((pieces, count), np.float32),
            np.empty((pieces, count, 2), np.float32),
            np.empty((pieces, count, 2, LENGTH), np.float32),
        )

    def __setitem__(self, pieces: slice, cuts: Self) -> None:
        for name, field in vars(self).items():
            field[pieces] = getattr(cuts, name)

    def cheapest(self, cost: Floats) -> Self:
        """Only the cut of each piece with the least (n, k) `cost`, without the k axis."""
        best = np.arange(len(cost)), cost.argmin(1)
        return type(self)(*(field[best] for field in vars(self).values()))


def _squares(pieces: Bools) -> Floats:
    box = boxes(pieces)
    half = (box[:, :, 1:] - box[:, :, :1]).max(1, keepdims=True) / 2
    return box.mean(2, keepdims=True) + half * np.array([-1, 1], np.float32)


def _numbered(blobs: Blobs) -> Ints:
    """From 1 in each piece. Any past MOST_BLOBS count as one."""
    return np.minimum(blobs.numbers, MOST_BLOBS)


def _rows_at(images: Images, places: Floats, step: int = 0) -> Images:
    """The rows of (n, H, W) images that are nearest to (n, h) places, or a step from those."""
    last = images.shape[1] - 1
    rows = (places.astype(np.intp).clip(0, last) + step).clip(0, last)
    return images[np.arange(len(images))[:, None], rows]


def _blob_regions(pieces: Bools, squares: Floats) -> Regions:
    """(n, MOST_BLOBS, GRID): each blob, grown by a pixel so that it takes its grey edge along."""
    blobs = Blobs(pieces)
    own = grown = blobs.painted(_numbered(blobs).astype(np.uint8))
    for places in spread(squares, GRID).transpose(1, 0, 2):
        own = _rows_at(own, places).mT
        grown = reduce(np.maximum, (_rows_at(grown, places, step) for step in (-1, 0, 1))).mT
    cells = np.ascontiguousarray(own + grown * (own == 0))
    numbers = np.arange(1, MOST_BLOBS + 1, dtype=np.uint8)[:, None]
    masks = cells.reshape(len(cells), 1, -1) == numbers
    return pack_rows(masks.reshape(-1, MOST_BLOBS, GRID, GRID))


def _extents(regions: Regions) -> Ints:
    """(..., 4): top, bottom, left and right."""
    rows, columns = regions != 0, np.bitwise_or.reduce(regions, axis=-1)
    left = np.bitwise_count(~columns & (columns - np.uint64(1)))
    right = np.frexp(columns.astype(float))[1]
    return np.stack([rows.argmax(-1), GRID - rows[..., ::-1].argmax(-1), left, right], -1)


def _within_box(extents: Ints, others: Regions) -> Floats:
    """The area of `others` that lies in the boxes with these `_extents`."""
    top, bottom, left, right = np.moveaxis(extents[..., None], -2, 0)
    columns = ((1 << right) - (1 << np.minimum(left, right))).astype(np.uint64)
    lines = np.arange(GRID, dtype=np.int8)
    within = (top.astype(np.int8) <= lines) & (lines < bottom.astype(np.int8))
    return (np.bitwise_count(others & columns) * within) @ np.ones(GRID, np.float32)


def _groupings(blobs: Regions, ink: Regions) -> tuple[Regions, Floats]:
    """Cuts that sever nothing: a large blob from the rest, or an enclosure from its inside."""
    whole = _extents(ink)
    length = np.repeat(whole[..., 1::2] - whole[..., ::2], 2, axis=-1)
    margins = np.abs(_extents(blobs & ink) - whole) / np.maximum(length, 1)
    largest = np.argsort(-area(blobs & ink), axis=1, kind="stable")[:, :3, None]
    groups = [largest == np.arange(MOST_BLOBS)]
    groups += [_ENCLOSURES @ (margins < near).transpose(0, 2, 1) for near in (0.08, 0.18)]
    regions = np.concatenate(groups, 1).astype(np.uint64) @ blobs
    first, second = ink & regions, ink & ~regions
    one, other = _extents(first), _extents(second)
    intruding = np.minimum(_within_box(one, second), _within_box(other, first))
    before = one[..., 0] + one[..., 2] <= other[..., 0] + other[..., 2]
    regions = np.where(before[..., None], regions, ~regions)
    return regions, GROUPING_COST + OVERLAP_COST * intruding / np.maximum(area(ink), 1)


def _distinct(
    sides: Regions, cost: Floats, ink: Regions, count: int, same: float
) -> tuple[Ints, Bools]:
    """(n, count): the cheapest cuts that differ from each other, and whether each exists.

    `sides` is (GRID, n, k).
    """
    cost, piece = cost.copy(), np.arange(len(cost))
    chosen, exists = np.zeros((len(cost), count), np.intp), np.zeros((len(cost), count), np.bool_)
    # Every other row is enough to tell cuts apart, and only those of like balance can be the same.
    sides, total = np.moveaxis(sides[::2], 0, 2).copy(), np.maximum(area(ink[..., ::2]), 1)
    balance = np.abs(area(sides) / total - 0.5)
    for place in range(count):
        chosen[:, place] = best = cost.argmin(1)
        exists[:, place] = np.isfinite(cost[piece, best])
        alike = np.abs(balance - balance[piece, best, None]) < 1.01 * same
        row, cut = np.nonzero(alike & np.isfinite(cost))
        moved = area(sides[row, cut] ^ sides[row, best[row]]) / total[row, 0]
        is_same = np.minimum(moved, 1 - moved) < same
        cost[row[is_same], cut[is_same]] = np.inf
    return chosen, exists


def _severed(sides: Regions, blobs: Regions, total: Floats) -> Floats:
    """(n, k): how many of their pieces' inked blobs the (n, k, GRID) sides cut through."""
    areas = area(blobs)
    piece, _ = real = np.nonzero(areas)
    taken = area(sides[piece] & blobs[real][:, None])
    severed = np.minimum(taken, areas[real][:, None] - taken) > 0.01 * total[piece]
    return sums_by_class(severed.astype(float), piece, len(sides))


def propose(pieces: Bools, count: int, *, widely: bool = False) -> Cuts:
    """Up to `count` cuts of each of (n, H, W) pieces. `widely` takes in costly and near ones."""
    squares = _squares(pieces)
    grey = crop(pieces, squares, GRID)
    ink = pack_rows(grey > 0.4 * grey.max((1, 2), keepdims=True))[:, None]
    total = np.maximum(area(ink), 1)
    blobs = _blob_regions(pieces, squares)
    (seams, seam_cost), (groups, group_cost) = seam_regions(grey), _groupings(blobs, ink)
    regions = np.concatenate([*seams, np.moveaxis(groups, 2, 0)], 2)
    cost = np.concatenate([seam_cost, group_cost], 1)
    sides = regions & np.moveaxis(ink, 2, 0)
    share = np.bitwise_count(sides).sum(0, np.uint16) / total
    smaller = np.minimum(share, 1 - share)
    rough = np.where(smaller < LEAST_SHARE, np.inf, cost + 10 * np.maximum(0.15 - smaller, 0))
    chosen, exists = _distinct(sides, rough, ink, count, SAME_CUT / (3 if widely else 1))
    kept = np.arange(len(pieces))[:, None], chosen
    regions, share, smaller = np.moveaxis(regions, 0, 2)[kept], share[kept], smaller[kept]

    severed = _severed(regions, blobs & ink, total)
    cost = cost[kept] + SEVER_COST * severed - IMBALANCE_COST * np.log(2 * smaller + 1e-3)
    exists &= (smaller > 1.5 * GRAZED) | (severed == 0)
    exists &= widely | (cost <= np.where(exists, cost, np.inf).min(1, keepdims=True) + COST_MARGIN)

    shapes = np.zeros((*exists.shape, 2, LENGTH), np.float32)
    piece, cut = np.nonzero(exists)
    for batch in batches(len(piece), DESCRIBED_AT_ONCE):
        both = grey[piece[batch]]
        first = both * unpack_rows(regions[piece[batch], cut[batch]], GRID)
        shapes[piece[batch], cut[batch], 0] = describe(first)
        shapes[piece[batch], cut[batch], 1] = describe(both - first)
    cost = np.where(exists, cost, np.inf).astype(np.float32)
    return Cuts(regions, cost, np.stack([share, 1 - share], 2), shapes)


def first_side(pieces: Bools, regions: Regions) -> Bools:
    """(n, H, W): the ink of each piece in its (n, GRID) region.

    A blob that the region only grazes, or only just misses, stays whole.
    """
    squares = _squares(pieces)
    scale = GRID / (squares[:, 0, 1:] - squares[:, 0, :1])
    rows, columns = (
        (np.arange(0.5, size) - squares[:, axis, :1]) * scale
        for axis, size in enumerate(pieces.shape[1:])
    )
    cells = _rows_at(unpack_rows(regions, GRID).mT, columns).mT.copy()
    inside = _rows_at(cells, rows).astype(np.bool_, copy=False) & pieces
    blobs = Blobs(pieces)
    blob = blobs.image * MOST_BLOBS + _numbered(blobs)
    share = (
        np.bincount(blob, blobs.areas_within(inside))[blob] / np.bincount(blob, blobs.areas)[blob]
    )
    # A blob scores 0 if it is left out whole, 2 if it is taken whole, and 1 if it is cut.
    scores = (share > GRAZED).astype(np.uint8) + (share > 1 - GRAZED)
    return blobs.painted(scores) + inside.view(np.uint8) >= 2


def despeckle(pieces: Bools) -> Bools:
    """(n, H, W) pieces without their specks and pinholes, which are far smaller than any dot."""
    least = SPECK_AREA * pieces.shape[1] * pieces.shape[2]
    for _ in ("ink", "paper"):
        blobs = Blobs(pieces)
        pieces = ~blobs.painted(blobs.areas >= least)
    return pieces

"""The plausible ways to cut a piece of ink in two, judged by geometry alone."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.dictionary.components.seams import GRID, Regions, seam_regions
from glyphstudio.compute.dictionary.components.shapes import LENGTH, describe
from glyphstudio.compute.pixels import area, boxes, crop, pack_rows, spread, unpack_rows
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
    def join(cls, batches: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(b).values() for b in batches), strict=True)))

    def cheapest(self, cost: Floats) -> Self:
        """Only the cut of each piece with the least (n, k) `cost`, without the k axis."""
        best = np.arange(len(cost)), cost.argmin(1)
        return type(self)(*(field[best] for field in vars(self).values()))


def _squares(pieces: Bools) -> Floats:
    box = boxes(pieces)
    half = (box[:, :, 1:] - box[:, :, :1]).max(1, keepdims=True) / 2
    return box.mean(2, keepdims=True) + half * np.array([-1, 1], np.float32)


def _label(pieces: Bools) -> Ints:
    from scipy import ndimage

    within_piece = np.zeros((3, 3, 3), np.bool_)
    within_piece[1, 1, :] = within_piece[1, :, 1] = True
    return ndimage.label(pieces, within_piece)[0]


def label_blobs(pieces: Bools) -> Bytes:
    """(n, H, W): connected ink, numbered from 1 in each piece. Any past MOST_BLOBS count as one."""
    labels = _label(pieces)
    last = np.maximum.accumulate(labels.max((1, 2)))
    labels[1:] -= last[:-1, None, None]
    return np.clip(labels, 0, MOST_BLOBS).astype(np.uint8)


def _pick(images: Bytes | Bools, rows: Floats, columns: Floats) -> Ints:
    """The pixels of (n, H, W) images nearest to (n, h) rows and (n, w) columns."""
    piece = np.arange(len(images))[:, None]
    for places in (rows, columns):
        nearest = places.astype(np.intp).clip(0, images.shape[1] - 1)
        images = images[piece, nearest].mT
    return np.ascontiguousarray(images).view(np.uint8)


def _blob_regions(blobs: Bytes, squares: Floats) -> Regions:
    """(n, MOST_BLOBS, GRID): each blob, grown by a pixel so that it takes its grey edge along."""
    grown = blobs.copy()
    for line in (grown, grown.transpose(0, 2, 1)):
        np.maximum(line[:, 1:], line[:, :-1], out=line[:, 1:])
        np.maximum(line[:, :-1], line[:, 1:], out=line[:, :-1])
    centres = spread(squares, GRID)
    cells = _pick(blobs + grown * (blobs == 0), centres[:, 0], centres[:, 1])
    return pack_rows(cells[:, None] == np.arange(1, MOST_BLOBS + 1, dtype=np.uint8)[:, None, None])


def _extents(regions: Regions) -> Ints:
    """(..., 4): top, bottom, left and right."""
    rows, columns = regions != 0, np.bitwise_or.reduce(regions, axis=-1)
    left = np.bitwise_count(~columns & (columns - np.uint64(1)))
    right = np.frexp(columns.astype(float))[1]
    return np.stack([rows.argmax(-1), GRID - rows[..., ::-1].argmax(-1), left, right], -1)


def _within_box(regions: Regions, others: Regions) -> Floats:
    """The area of `others` that lies in the bounding box of `regions`."""
    top, bottom, left, right = np.moveaxis(_extents(regions)[..., None], -2, 0)
    columns = (1 << right) - (1 << np.minimum(left, right))
    lines = np.arange(GRID)
    return area(others & (columns * ((top <= lines) & (lines < bottom))).astype(np.uint64))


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
    intruding = np.minimum(_within_box(first, second), _within_box(second, first))
    before = _extents(first)[..., ::2].sum(2) <= _extents(second)[..., ::2].sum(2)
    regions = np.where(before[..., None], regions, ~regions)
    return regions, GROUPING_COST + OVERLAP_COST * intruding / np.maximum(area(ink), 1)


def _distinct(
    sides: Regions, cost: Floats, ink: Regions, count: int, same: float
) -> tuple[Ints, Bools]:
    """(n, count): the cheapest cuts that differ from each other, and whether each exists."""
    cost, piece = cost.copy(), np.arange(len(cost))
    chosen, exists = [], []
    # Every other row is enough to tell cuts apart. With rows first, their sum is a few additions.
    sides = np.ascontiguousarray(np.moveaxis(sides[..., ::2], 2, 0))
    total = np.maximum(area(ink[..., ::2]), 1)
    for _ in range(count):
        best = cost.argmin(1)
        chosen.append(best)
        exists.append(np.isfinite(cost[piece, best]))
        moved = np.bitwise_count(sides ^ sides[:, piece, best, None]).sum(0, np.uint16) / total
        cost[np.minimum(moved, 1 - moved) < same] = np.inf
    return np.stack(chosen, 1), np.stack(exists, 1)


def propose(pieces: Bools, count: int, *, widely: bool = False) -> Cuts:
    """Up to `count` cuts of each of (n, H, W) pieces. `widely` takes in costly and near ones."""
    squares = _squares(pieces)
    grey = crop(pieces, squares, GRID)
    ink = pack_rows(grey > 0.4 * grey.max((1, 2), keepdims=True))[:, None]
    total = np.maximum(area(ink), 1)
    blobs = _blob_regions(label_blobs(pieces), squares)
    (seams, seam_cost), (groups, group_cost) = seam_regions(grey), _groupings(blobs, ink)
    regions, cost = np.concatenate([seams, groups], 1), np.concatenate([seam_cost, group_cost], 1)
    sides = regions & ink
    share = area(sides) / total
    smaller = np.minimum(share, 1 - share)
    rough = np.where(smaller < LEAST_SHARE, np.inf, cost + 10 * np.maximum(0.15 - smaller, 0))
    chosen, exists = _distinct(sides, rough, ink, count, SAME_CUT / (3 if widely else 1))
    kept = np.arange(len(pieces))[:, None], chosen
    regions, share, smaller = regions[kept], share[kept], smaller[kept]

    taken = area(sides[kept][:, :, None] & blobs[:, None])
    severed = np.minimum(taken, area(blobs & ink)[:, None] - taken) > 0.01 * total[..., None]
    cost = cost[kept] + SEVER_COST * severed.sum(2) - IMBALANCE_COST * np.log(2 * smaller + 1e-3)

    exists &= (smaller > 1.5 * GRAZED) | ~severed.any(2)
    exists &= widely | (cost <= np.where(exists, cost, np.inf).min(1, keepdims=True) + COST_MARGIN)

    shapes = np.zeros((*exists.shape, 2, LENGTH), np.float32)
    piece, cut = np.nonzero(exists)
    for batch in batches(len(piece), 128):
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
    first = _pick(unpack_rows(regions, GRID), rows, columns).view(np.bool_) & pieces
    ink = np.flatnonzero(pieces)
    blob = label_blobs(pieces).ravel()[ink] + ink // pieces[0].size * (MOST_BLOBS + 1)
    inside = first.ravel()[ink]
    share = (np.bincount(blob, inside) / np.maximum(np.bincount(blob), 1))[blob]
    first.ravel()[ink] = (share > 1 - GRAZED) | (inside & (share > GRAZED))
    return first


def despeckle(pieces: Bools) -> Bools:
    """(n, H, W) pieces without their specks and pinholes, which are far smaller than any dot."""
    least = SPECK_AREA * pieces.shape[1] * pieces.shape[2]
    for _ in ("ink", "paper"):
        labels = _label(pieces)
        pieces = ~pieces | (np.bincount(labels.ravel()) < least)[labels]
    return pieces

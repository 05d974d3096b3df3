"""The three views by which the default recogniser describes a glyph and its distorted copies."""

from collections.abc import Iterator

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.features import gradient
from glyphstudio.compute.features.structure import damped, dissect
from glyphstudio.compute.parallel import in_parallel
from glyphstudio.compute.pixels import batch_size
from glyphstudio.compute.recognition.ink import tidied, varied, with_room
from glyphstudio.progress import Report, batches, silent, tracked

VIEWS = (522, 402, 262)
"""Their widths."""
HESSIAN_SIGMA = 1.3
"""The blur at which curvature is measured, in pixels of the normalised cell."""


def described_batches(
    images: Bytes, copies: int, random: np.random.Generator, report: Report = silent
) -> Iterator[tuple[Ints, Floats]]:
    """Batches of rows in random order, with (copies + 1, rows, D) features: of each glyph as
    written, and then distorted."""

    def describe(batch: tuple[Ints, np.random.Generator], step: Report) -> tuple[Ints, Floats]:
        rows, own = batch
        ink = tidied(images[rows])
        roomy = with_room(ink) if copies else ink
        inks = (varied(roomy, own) if copy else ink for copy in tracked(range(copies + 1), step))
        return rows, np.array([*map(stroke_features, inks)])

    order = random.permutation(len(images))
    parts = [order[batch] for batch in batches(len(order), batch_size(images.shape))]
    return in_parallel(describe, [*zip(parts, random.spawn(len(parts)), strict=True)], report)


def describe_copies(
    images: Bytes, copies: int, random: np.random.Generator, report: Report = silent
) -> Floats:
    """(copies + 1, N, D). They depend on no other glyph, so that folds can share them."""
    described = np.empty((copies + 1, len(images), sum(VIEWS)), np.float32)
    for rows, features in described_batches(images, copies, random, report):
        described[:, rows] = features
    return described


def shapes_in(described: Floats) -> Floats:
    """(N, 512): the edge histograms of the glyphs as written, with which the first view starts."""
    return described[0, :, : 8 * gradient.REGIONS**2]


def stroke_features(ink: Floats) -> Floats:
    """Three views side by side: edges on two kinds of grid, and curvature. Each is followed by
    the ten structural features."""
    anatomy = dissect(ink)
    upright, structure = gradient.normalised(ink, anatomy.dots), damped(anatomy.features)
    views = gradient.edge_histograms(upright), _even_edges(ink), _curvatures(upright)
    return np.hstack([part for view in views for part in (view, 0.06 * structure)])


def _even_edges(ink: Floats) -> Floats:
    """(N, 392): edge directions on a 7 x 7 grid that is drawn tighter where the ink is dense.

    It keeps the slant, and gives room to the crowded loops that scaling by moments blurs.
    """
    ink = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
    places = (gradient.evened_places(ink.sum(axis=axis), 1) for axis in (2, 1))
    grids = (gradient.gaussian_bins(each.clip(-0.05, 1.05), 7) for each in places)
    return gradient.flattened(gradient.pooled_edges(ink, *grids))


def _curvatures(ink: Floats) -> Floats:
    """(N, 252) from the Hessian of (N, 32, 32) ink, on a 6 x 6 grid.

    Its planes are dots, holes, saddles, and narrow gaps in four directions: what the loops and
    notches of Thai and the dots of Urdu are made of.
    """
    places = np.arange(gradient.SIDE, dtype=np.float32)
    apart = np.clip((places[:, None] - places) / HESSIAN_SIGMA, -6, 6)
    blur = np.exp(-(apart**2) / 2)
    slope, bend = blur * apart, blur * (apart**2 - 1)
    xx, yy, xy = blur @ ink @ bend, bend @ ink @ blur, slope @ ink @ slope
    mean, lean = (xx + yy) / 2, (xx - yy) / 2
    reach, hollow = np.sqrt(lean**2 + xy**2), mean > 0
    planes = [-mean - reach, mean - reach, reach - np.abs(mean)]
    planes += [hollow * plane for plane in (lean, -lean, xy, -xy)]
    pool = gradient.gaussian_bins((places + 0.5) / gradient.SIDE, 6)
    return gradient.flattened(np.stack([pool @ np.maximum(p, 0) @ pool.T for p in planes], axis=1))

"""What a piece of ink looks like, whatever its place, size, proportions and stroke width."""

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.pixels import Images, batch_size, crop, steps
from glyphstudio.progress import Report, batches, silent

SIDE, ZONES = 20, 5
LENGTH = 4 * ZONES**2
BLUR = 1.6
"""The width of the window that each pixel of the frame averages, in those pixels."""
FRAME_REACH = 1.85
"""The frame reaches this many standard deviations of the ink from its centroid."""
LEAST_ASPECT = 0.6
"""The frame's short side is at least this share of its long one, so 一 stays a line."""
EVENNESS = 0.4
"""From 0, for zones of equal size, to 1, for zones that hold equal amounts of edge."""


def unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)


def describe(pieces: Images) -> Floats:
    """(n, LENGTH) unit vectors of (n, H, W) pieces. Their dot product says how alike two are.

    A piece is framed around its centroid. Its edges are sorted into
    four orientations, and each is pooled over 5 x 5 zones, square-rooted and made zero-mean.
    """
    ink = pieces.astype(np.float32, copy=False)
    height, width = ink.shape[1:]
    moments = []
    for profile in (ink @ np.ones(width, np.float32), np.ones(height, np.float32) @ ink):
        place = np.arange(0.5, profile.shape[1], dtype=np.float32)
        mass = profile.sum(1) + 1e-6
        mean = profile @ place / mass
        moments.append((mean, np.sqrt(np.maximum(profile @ place**2 / mass - mean**2, 0.3))))
    centre, deviation = np.array(moments).transpose(1, 2, 0)
    half = FRAME_REACH * np.maximum(deviation, LEAST_ASPECT * deviation.max(1, keepdims=True))
    framed = crop(ink, np.stack([centre - half, centre + half], 2), SIDE + 2, BLUR)

    down = framed[:, 2:, 1:-1] - framed[:, :-2, 1:-1]
    across = framed[:, 1:-1, 2:] - framed[:, 1:-1, :-2]
    same_sign = down * across > 0
    down, across = np.abs(down), np.abs(across)
    diagonal = np.minimum(down, across)
    rising = diagonal * same_sign
    edges = np.stack([down - diagonal, across - diagonal, rising, diagonal - rising])
    ones = np.ones(SIDE, np.float32)
    density = np.stack([down @ ones, ones @ across])
    density = EVENNESS * density / (density @ ones + 1e-6)[..., None] + (1 - EVENNESS) / SIDE
    along = density.cumsum(2) - density / 2
    offsets = (along[:, :, None] - steps(ZONES)[:, None]) * ZONES
    rows, columns = np.exp(-np.minimum(2 * offsets**2, 20))
    zones = np.sqrt(rows @ edges @ columns.transpose(0, 2, 1)).reshape(4, -1, ZONES**2)
    zones[2:] *= 2**0.25
    zones -= zones.mean(2, keepdims=True)
    return unit(zones.transpose(1, 0, 2).reshape(-1, LENGTH))


def describe_all(pieces: Bools, report: Report = silent) -> Floats:
    """`describe`, for any number of pieces."""
    each = batches(len(pieces), batch_size(pieces.shape), report)
    return np.concatenate([describe(pieces[batch]) for batch in each])


def true_in_rows(table: Bools) -> Ints:
    """`table.sum(1)`, several times faster."""
    return np.bitwise_count(np.packbits(table, axis=1)).sum(1, dtype=np.intp)


def deduplicate(shapes: Floats, alike: float, keep: int, report: Report = silent) -> Ints:
    """The rows that remain when each is dropped that is `alike` to `keep` earlier ones."""
    kept = np.zeros(0, np.intp)
    for batch in batches(len(shapes), 256, report):
        earlier = true_in_rows(shapes[batch] @ shapes[kept].T > alike)
        rows = np.flatnonzero(earlier < keep)
        block = shapes[batch][rows]
        peers = np.tril(block @ block.T > alike, -1).sum(1)
        kept = np.concatenate([kept, batch.start + rows[earlier[rows] + peers < keep]])
    return kept

"""What a piece of ink looks like, whatever its place, size, proportions and stroke width."""

from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.parallel import on_threads, thread_batch
from glyphstudio.compute.pixels import Images, crop, steps
from glyphstudio.progress import Report, silent


class Detail(NamedTuple):
    side: int
    """Of the frame, in pixels."""
    zones: int
    reach: float
    """The frame reaches this many standard deviations of the ink from its centroid."""
    evenness: float
    """From 0, for zones of equal size, to 1, for zones that hold equal amounts of edge."""


COARSE, FINE = Detail(20, 5, 1.85, 0.4), Detail(27, 7, 2.0, 0.8)
"""The first is enough to judge a cut. The second tells more components apart, such as 戈 and 戋."""
LENGTH = 4 * COARSE.zones**2
BLUR = 1.6
"""The width of the window that each pixel of the frame averages, in those pixels."""
LEAST_ASPECT = 0.6
"""The frame's short side is at least this share of its long one, so 一 stays a line."""


def unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)


def describe(pieces: Images, detail: Detail = COARSE) -> Floats:
    """(n, LENGTH) unit vectors of (n, H, W) pieces. Their dot product says how alike two are.

    A piece is framed around its centroid. Its edges are sorted into
    four orientations, and each is pooled over 5 x 5 zones, square-rooted and made zero-mean.
    """
    side, count, reach, evenness = detail
    ink = pieces.astype(np.float32, copy=False)
    height, width = ink.shape[1:]
    moments = []
    for profile in (ink @ np.ones(width, np.float32), np.ones(height, np.float32) @ ink):
        place = np.arange(0.5, profile.shape[1], dtype=np.float32)
        mass = profile.sum(1) + 1e-6
        mean = profile @ place / mass
        moments.append((mean, np.sqrt(np.maximum(profile @ place**2 / mass - mean**2, 0.3))))
    centre, deviation = np.array(moments).transpose(1, 2, 0)
    half = reach * np.maximum(deviation, LEAST_ASPECT * deviation.max(1, keepdims=True))
    framed = crop(ink, np.stack([centre - half, centre + half], 2), side + 2, BLUR)

    down, across = np.empty((2, len(ink), side, side), np.float32)
    np.subtract(framed[:, 2:, 1:-1], framed[:, :-2, 1:-1], out=down)
    np.subtract(framed[:, 1:-1, 2:], framed[:, 1:-1, :-2], out=across)
    same_sign = down * across > 0
    edges = np.empty((4, *down.shape), np.float32)
    diagonal = np.minimum(np.abs(down, out=down), np.abs(across, out=across), out=edges[3])
    np.subtract(down, diagonal, out=edges[0])
    np.subtract(across, diagonal, out=edges[1])
    diagonal -= np.multiply(diagonal, same_sign, out=edges[2])
    ones = np.ones(side, np.float32)
    density = np.stack([down @ ones, ones @ across])
    density = evenness * density / (density @ ones + 1e-6)[..., None] + (1 - evenness) / side
    along = density.cumsum(2) - density / 2
    offsets = (along[:, :, None] - steps(count)[:, None]) * count
    rows, columns = np.exp(-np.minimum(2 * offsets**2, 20))
    zones = np.sqrt(rows @ edges @ columns.transpose(0, 2, 1)).reshape(4, -1, count**2)
    zones[2:] *= 2**0.25
    zones -= zones.mean(2, keepdims=True)
    return unit(zones.transpose(1, 0, 2).reshape(-1, 4 * count**2))


def describe_all(pieces: Bools, report: Report = silent) -> Floats:
    """`describe`, for any number of pieces."""
    size = thread_batch(pieces.shape)
    return np.concatenate(on_threads(lambda b: describe(pieces[b]), len(pieces), size, report))

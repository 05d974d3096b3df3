"""Finding a picture that was turned and then cut out by hand, off centre or with wide margins.

From hashes alone, a turned copy is found only near its centre. A query that is still a picture can
be hashed again in other framings, one of which is close to the gallery's.
"""

import math
from collections.abc import Iterator

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.methods import Hashes, Pictures
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, silent, span

_ZOOMS = 1.0, 0.72
"""The sides of the framings that are tried, as shares of the picture's."""
_OFFSETS = [
    0.035 * (a + b * 1j ** (2 / 3)) for a in range(-2, 3) for b in range(-2, 3) if abs(a + b) <= 2
]
"""A hexagon of 19 centres, in sides of the framing."""


@one_blas_thread()
def compare_in_any_framing(
    queries: Pictures, gallery: Hashes, key: str, report: Report = silent
) -> tuple[Floats, disc.Alignment]:
    """As `disc.compare`, with each pair's least distance over 38 framings of the query."""
    count = len(queries)
    distances = np.empty((count, len(gallery)), np.float32)
    whole = disc.Alignment(np.empty(count), np.empty(count), np.empty((count, 2)))
    for row, picture in enumerate(queries):
        cuts, centres = zip(*_framings(picture), strict=True)
        step = span(report, row / count, (row + 1) / count)
        apart, found = disc.compare(disc.hash_pictures(cuts, key), gallery, key, step)
        distances[row], best = apart.min(axis=0), apart.min(axis=1).argmin()
        zoom = disc.diameter_in(cuts[best]) / disc.diameter_in(picture)
        whole.angle[row], whole.scale[row] = found.angle[best], found.scale[best] * zoom
        whole.shift[row] = centres[best] + found.shift[best] * zoom
    return distances, whole


def _framings(picture: Bytes) -> Iterator[tuple[Bytes, Floats]]:
    """Cuts of a picture, each with its centre: rightwards and downwards, in sides of the whole."""
    size, side = np.array(picture.shape[::-1]), math.sqrt(picture.size)
    for zoom in _ZOOMS:
        for offset in _OFFSETS:
            centre = np.array([offset.real, offset.imag]) * zoom * size
            half = np.minimum(zoom * size / 2, size / 2 - abs(centre))
            low = np.floor(size / 2 + centre - half + 1e-9).astype(int)
            high = np.ceil(size / 2 + centre + half - 1e-9).astype(int)
            yield picture[low[1] : high[1], low[0] : high[0]], (low + high - size) / 2 / side

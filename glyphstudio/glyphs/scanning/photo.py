"""What can be seen in a scan or photograph at low resolution: closed boxes and corner marks."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.glyphs.scanning.geometry import area, sides
from glyphstudio.glyphs.scanning.layout import MARK_RADII
from glyphstudio.progress import Report, tracked

_SEARCH_SIDE = 1300
"""A picture is reduced by a whole factor to about this many pixels along its longer side."""
_SMALLEST_BOX = 14
"""Pixels, in the reduced picture."""
_ATTEMPTS = [(0.14, 1), (0.3, 1), (0.07, 1), (0.14, 3), (0.5, 1), (0.14, 7), (0.05, 1), (0.035, 1)]
"""How dark a rule is, and how wide a gap in it may be. The first suits most pages; the others are
for guide lines within the boxes, and for faint, broken and dashed rules."""


class Photo:
    def __init__(self, image: Image.Image) -> None:
        self.grey = image.convert("L")
        self.scale = max(round(max(image.size) / _SEARCH_SIDE), 1)

    @cached_property
    def darkness(self) -> Floats:
        """The reduced picture, from 0 for paper in any light to 1 for black."""
        small: Bytes = np.asarray(self.grey.reduce(self.scale))
        # A closing fills in whatever is thinner than its window, and keeps the edge of a shadow.
        paper = ndimage.grey_closing(small, size=max(small.shape) // 90 * 2 + 1)
        darkness = 1 - small / np.maximum(paper, 1).astype(np.float32)
        height, width = small.shape
        middle = darkness[height // 4 : -height // 4 : 3, width // 4 : -width // 4 : 3]
        return darkness - np.median(middle)  # the brightest grains lift the closing

    def boxes(self, report: Report) -> Iterator[Floats]:
        """(N, 4, 2) insides of closed boxes, as each attempt finds them."""
        for level, gap in tracked(_ATTEMPTS, report):
            rules = ndimage.maximum_filter(self.darkness > level, gap)
            yield _holes(rules, gap // 2, report) * self.scale

    def marks(self) -> Floats:
        """(N, 2) centres of dots within rings, the largest first."""
        blobs, count = ndimage.label(self.darkness > 0.35)
        if count < 2:
            return np.empty((0, 2))
        spans = np.array(
            [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(blobs)]
        )
        size, centre = spans[:, 2:] - spans[:, :2], (spans[:, 2:] + spans[:, :2]) / 2
        filled = np.bincount(blobs.ravel())[1:] / size.prod(axis=1)
        nearest = np.asarray(KDTree(centre).query(centre, 2)[1])
        other = np.where(nearest[:, 0] == np.arange(count), nearest[:, 1], nearest[:, 0])
        apart = np.linalg.norm(centre[other] - centre, axis=1)
        ratio = size[other] / size * MARK_RADII[0] / MARK_RADII[2]
        rings = (
            (size.min(axis=1) >= 12)
            & (apart < 0.08 * size.min(axis=1))
            & (np.abs(ratio - 1.03) < 0.25).all(axis=1)
            & (np.abs(filled - 0.44) < 0.15)
            & (np.abs(filled[other] - 0.78) < 0.14)
        )
        return centre[rings][np.argsort(-size[rings].prod(axis=1))] * self.scale


def _holes(rules: Bools, grown: int, report: Report) -> Floats:
    """The four-sided patches of paper, all starting from the same corner."""
    patches, _ = ndimage.label(~rules)
    quads = []
    for number, (y, x) in enumerate(ndimage.find_objects(patches), 1):
        height, width = y.stop - y.start, x.stop - x.start
        if min(height, width) >= _SMALLEST_BOX and height * width < 0.6 * rules.size:
            report(0)
            if (quad := _quad(patches[y, x] == number, grown)) is not None:
                quads.append(quad + np.array([x.start, y.start]))
    if not quads:
        return np.empty((0, 4, 2))
    edges = (np.roll(quads, -1, axis=1) - quads) @ np.array([1, 1j])
    slant = np.angle((edges**4 / np.abs(edges) ** 3).sum()) / 4
    first = np.abs(np.angle(edges * np.exp(-1j * slant))).argmin(axis=1)
    return np.array([np.roll(quad, -n, axis=0) for quad, n in zip(quads, first, strict=True)])


def _quad(patch: Bools, grown: int) -> Floats | None:
    """The quad around a patch, if that is its shape. Writing may bite into it."""
    height, width = patch.shape
    y, x = np.arange(height) + 0.5, np.arange(width) + 0.5
    left, right = patch.argmax(axis=1), width - patch[:, ::-1].argmax(axis=1)
    top, bottom = patch.argmax(axis=0), height - patch[::-1].argmax(axis=0)
    rim = np.concatenate([left + 1j * y, right + 1j * y, x + 1j * top, x + 1j * bottom])
    a = rim[np.abs(rim - rim.mean()).argmax()]
    c = rim[np.abs(rim - a).argmax()]
    across = ((rim - a) / (c - a)).imag
    corners = np.array([a, rim[across.argmin()], c, rim[across.argmax()]])
    edges = np.roll(corners, -1) - corners
    if np.abs(edges).min() < 0.7 * _SMALLEST_BOX:
        return None

    # Corners are blurred or rounded, so each side is fitted along its middle, and those meet.
    ends = []
    for start, edge in zip(corners, edges, strict=True):
        local = (rim - start) / edge
        near = np.abs(local.imag * edge) < 0.1 * np.abs(edges).min()
        for middle in (0.28, 0.72):
            offsets = np.sort(local.imag[near & (np.abs(local.real - middle) < 0.17)])
            if len(offsets) < 0.12 * abs(edge):
                return None
            ends.append(
                start + edge * complex(middle, offsets[len(offsets) // 3] - grown / abs(edge))
            )
    points, ways = np.array(ends[::2]), np.subtract(ends[1::2], ends[::2])
    turns = ways / np.roll(ways, 1)
    if np.abs(np.angle(turns) - np.pi / 2).max() > 0.6:
        return None
    met = points - ways * ((points - np.roll(points, 1)) / np.roll(ways, 1)).imag / turns.imag
    quad = np.column_stack([met.real, met.imag])
    inside = area(quad) - 2 * grown * sides(quad).sum()
    return quad if 0.7 < (right - left).sum() / inside < 1.06 else None

"""The disc hash: 64 keyed numbers that match a picture at any angle, and say which.

It sees the central disc of a picture, coarsely. So it answers "is this the same picture?", and
never whether a picture is unaltered.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.hashing import keys, modes
from glyphstudio.compute.hashing.padding import band_width
from glyphstudio.compute.hashing.poses import Poses
from glyphstudio.compute.hashing.search import Discs
from glyphstudio.compute.parallel import mapped
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, batches, silent

SAME_PICTURE = 0.1
"""The distance below which two photographs are taken for the same picture."""
VARIANT = 0.2
"""Below this, two that agree in part are told as one picture with, say, a watermark on it."""

_LEAST_DETAIL = 0.5
"""The length of the 64 values at a contrast of about one grey level. Less is a flat picture."""
_NARROW = 0.72
"""The share of the disc's width below which a turned picture is hashed without its padding."""
_LEVELS = np.array([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733], np.float32)
_LEVELS = np.concatenate([-_LEVELS[::-1], _LEVELS]) / math.sqrt(modes.LENGTH)
"""The 16 levels of least squared error for a normal value (Lloyd and Max), in a unit vector."""
FLOAT_NOISE, _BIT_NOISE = 0.001, 0.004
"""The share of a value's variance that is taken for error, in a hash of floats and one of bits."""
_UPRIGHT = 3
"""Degrees of a turn that is not worth telling."""
_PAIRS_AT_ONCE = 2**15


def distance_of(evidence: Floats) -> Floats:
    """The cosine distance at which two whole, aligned hashes would give this evidence: 0 to 1."""
    return 2 / (1 + np.exp(evidence * np.float32(2 / math.sqrt(modes.LENGTH - 3))))


@dataclass(frozen=True, eq=False)
class Alignment:
    """How each of Q queries shows its nearest gallery picture. NaN where nothing is near."""

    angle: Floats
    """Degrees anticlockwise, from -180 to 180."""
    scale: Floats
    """The size of the content within the query's frame, over that within the gallery's."""
    shift: Floats
    """(Q, 2): rightwards and downwards, as a share of the query's side."""
    mirrored: Bools | None = None
    """Whether it was flipped left to right before it was turned. Discs alone cannot tell."""

    @property
    def poses(self) -> Poses:
        """As `search` has them."""
        spin = self.scale * np.exp(1j * np.radians(self.angle))
        return Poses(spin, self.shift @ np.array([1, -1j]) / modes.RADIUS)

    def take(self, rows: Ints) -> "Alignment":
        mirrored = None if self.mirrored is None else self.mirrored[rows]
        return Alignment(self.angle[rows], self.scale[rows], self.shift[rows], mirrored)

    def turn(self, query: int) -> str:
        """`mirrored and turned 16°`, or nothing for an upright copy."""
        words = ["mirrored"] if self.mirrored is not None and self.mirrored[query] else []
        angle = 180 - (180 - round(float(self.angle[query]))) % 360  # a half turn has no sign
        if abs(angle) >= _UPRIGHT:
            words.append(f"turned {angle}°")
        return " and ".join(words)

    def describe(self, query: int) -> str:
        """`turned 16.0°, at scale 0.81`, or nothing where no pose was found."""
        angle, scale = round(float(self.angle[query]), 1) + 0, self.scale[query]
        mirrored = "mirrored, " if self.mirrored is not None and self.mirrored[query] else ""
        return "" if math.isnan(angle) else f"{mirrored}turned {angle:.1f}°, at scale {scale:.2f}"


def diameter(height: float, width: float, band: float | None = None) -> float:
    """Of the disc, in pixels. It follows the area, so a quarter turn leaves it as it is.

    `band` is the shorter side of a turned picture within the frame. Where that is too narrow for
    the search to scale, the disc spans it and no more.
    """
    across = min(2 * modes.RADIUS * math.sqrt(height * width), height, width)
    return band if band and band < _NARROW * across else across


def diameter_in(picture: Bytes) -> float:
    height, width = picture.shape
    return diameter(height, width, band_width(picture))


def hash_pictures(pictures: Sequence[Bytes], key: str) -> Floats:
    """(N, 64) float32 unit vectors, from grey pictures of any shape. A flat one gives zeros."""
    moments = np.empty((len(pictures), modes.WAVES, modes.WAVES), np.float32)
    for picture, out in zip(pictures, moments, strict=True):
        across = diameter_in(picture)
        (rows, down), (columns, along) = (_cosines(side, across) for side in picture.shape)
        np.dot(down.T, np.dot(picture[rows, columns].astype(np.float32), along), out=out)
    values = moments.reshape(len(pictures), modes.WAVES**2) @ modes.from_cosines()
    length = np.linalg.norm(values, axis=1, keepdims=True)
    return values / np.where(length < _LEAST_DETAIL, np.inf, length) @ _mixing(key)


@lru_cache(maxsize=256)
def _cosines(side: int, across: float) -> tuple[slice, Floats]:
    """The pixels that the disc spans on one axis, and each cosine's integral over each of them.

    Exact integrals make the moments independent of the picture's resolution.
    """
    first = math.floor((side - across) / 2)
    edges = np.clip((np.arange(first, side - first + 1)[:, None] - side / 2) / across + 0.5, 0, 1)
    integrals = np.diff(edges * np.sinc(edges * np.arange(modes.WAVES)), axis=0)
    return slice(first, side - first), integrals.astype(np.float32)


@lru_cache(maxsize=8)
def _mixing(key: str) -> Floats:
    return keys.orthogonal(key, "disc", modes.LENGTH).astype(np.float32)


def to_bits(hashes: Floats) -> Bytes:
    """(N, 32): four bits a value, the first in the high half of a byte. Zeros stay zeros."""
    codes = np.searchsorted((_LEVELS[1:] + _LEVELS[:-1]) / 2, hashes).astype(np.uint8)
    return (codes[:, ::2] << 4 | codes[:, 1::2]) * hashes.any(axis=1, keepdims=True)


def _from_bits(bits: Floats | Bytes) -> Floats:
    pairs = np.stack(np.meshgrid(_LEVELS, _LEVELS, indexing="ij"), axis=2).reshape(256, 2)
    values = pairs.take(bits.astype(np.intp), axis=0).reshape(len(bits), modes.LENGTH)
    values[~bits.any(axis=1)] = 0
    return values


def unmixed(hashes: Floats | Bytes, key: str) -> Floats:
    """(N, 64) unit vectors, or zeros, whatever a script has done to the lengths of stored rows."""
    values = _from_bits(hashes) if hashes.dtype == np.uint8 else hashes
    values = values.astype(np.float32, copy=False) @ _mixing(key).T
    values /= np.sqrt(np.vecdot(values, values)).clip(1e-12)[:, None]
    return values


@one_blas_thread()
def compare(
    queries: Floats | Bytes, gallery: Floats | Bytes, key: str, report: Report = silent
) -> tuple[Floats, Alignment]:
    """(Q, G) distances in the best pose of each pair, from hashes as floats or as bits."""
    distances = np.empty((len(queries), len(gallery)), np.float32)

    def search(rows: slice) -> Poses:
        block = distances[rows]
        query, item = np.indices(block.shape).reshape(2, -1)
        evidence, poses = discs.search(values[rows], query, item)
        block[:] = distance_of(evidence).reshape(block.shape)
        return poses.take(block.argmin(axis=1) + len(gallery) * np.arange(len(block)))

    noise = _BIT_NOISE if np.uint8 in (queries.dtype, gallery.dtype) else FLOAT_NOISE
    values, discs = unmixed(queries, key), Discs(unmixed(gallery, key), noise)
    blocks = list(batches(len(queries), min(_PAIRS_AT_ONCE // len(gallery), 64)))
    spin, shift = np.hstack(mapped(search, blocks, report))
    offset = np.column_stack([shift.real, -shift.imag]) * modes.RADIUS
    return distances, Alignment(np.degrees(np.angle(spin)), abs(spin), offset)

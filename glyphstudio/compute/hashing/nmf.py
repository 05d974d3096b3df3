"""NMF-NMF-SQ, with the restricted blocking of Xiang and Yang (2012).

1. Key 1 places p blocks A of m x m pixels in the picture, resized to 256 x 256.
2. Each is factored as A ≈ W·Fᵀ at rank r₁.
3. Key 2 shuffles the factors' columns into one m x 2pr₁ matrix J.
4. J ≈ W·H at rank r₂.
5. The hash is the product of W and H, laid end to end, with M normal vectors from key 3.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.compute.hashing import keys
from glyphstudio.compute.hashing.factors import balanced, factorise, leading_pair
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError

SIDE = 256
ALTERED = 2.0
"""The change in a block's factors, in grey levels, above which the block counts as altered."""

_LEAST_DETAIL = 2.0
"""Grey levels between the blocks' lightest and darkest lines, below which a picture is flat."""


def normalised(picture: Bytes) -> Bytes | Floats:
    """The paper's size normalisation, which squashes a picture that is not square."""
    return picture if picture.shape == (SIDE, SIDE) else _resized(picture, SIDE, SIDE)


def _resized(values: Bytes | Floats, height: int, width: int) -> Floats:
    image = Image.fromarray(values.astype(np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR))


@lru_cache(maxsize=32)
def _enlargements(side: int, starts: tuple[int, ...], size: int) -> tuple[Ints, Floats, Floats]:
    """How p blocks of `size` normalised pixels draw on one axis of a smaller picture.

    Each is a linear map Q·R of k consecutive pixels, with orthonormal columns in Q. Returns the
    first of those pixels (p,), Q (p, size, ≤k) and R (p, ≤k, k).
    """
    weights = _resized(np.eye(side), SIDE, side)
    maps = np.array([weights[start : start + size] for start in starts], np.float64)
    used = maps.any(axis=1)
    count = used.sum(axis=1).max()
    first = np.minimum(used.argmax(axis=1), side - count)
    q, r = np.linalg.qr([m[:, at : at + count] for m, at in zip(maps, first, strict=True)])
    return first, q.astype(np.float32), r.astype(np.float32)


@dataclass(frozen=True)
class BlockHash:
    keys: tuple[str, str, str]
    blocks: int = 10
    block_size: int = 100
    first_rank: int = 1
    second_rank: int = 1
    length: int = 64
    radius: float | None = None
    """Restricted blocking: every block lies wholly within this circle about the centre."""
    distance: float | None = None
    """For the paper's figures 10 and 11: every block's centre is this far from the picture's."""
    fixed: tuple[tuple[int, int], ...] = ()
    """The corners of the last blocks, which no key places."""

    @cached_property
    def corners(self) -> Ints:
        """(p, 2): the top row and left column of each block, uniform over the allowed places."""
        size = self.block_size
        offset = abs(2 * np.arange(SIDE - size + 1) + size - SIDE)  # of a centre, in half pixels
        allowed = np.ones((len(offset), len(offset)), np.bool_)
        if self.radius is not None:
            allowed &= (offset[:, None] + size) ** 2 + (offset + size) ** 2 <= 4 * self.radius**2
        if self.distance is not None:
            allowed &= abs(np.hypot(offset[:, None], offset) / 2 - self.distance) <= 0.5
        places = np.argwhere(allowed)
        if not len(places):
            least = int((size + size % 2) / 2**0.5) + 1
            raise UserError(
                f"A block of {size} px does not fit in a circle of radius {self.radius} px. "
                f"Choose a radius of {least} or more, or smaller blocks."
            )
        draws = keys.uniform(self.keys[0], "blocks", self.blocks - len(self.fixed))
        return np.vstack([places[(draws * len(places)).astype(int)], *self.fixed])

    @property
    def centres(self) -> list[complex]:
        """Of the blocks, as `geometry` has points: from the picture's centre, with y up."""
        offsets = self.corners + (self.block_size - SIDE) / 2
        return [complex(x, -y) for y, x in offsets.tolist()]

    def watching_all(self) -> "BlockHash":
        """With more blocks after the keyed ones: those of a grid that hold what is left over."""
        size, covered = self.block_size, np.zeros((SIDE, SIDE), np.bool_)
        for top, left in self.corners:
            covered[top : top + size, left : left + size] = True
        starts = np.linspace(0, SIDE - size, math.ceil(SIDE / size)).round().astype(int).tolist()
        more = [
            (y, x) for y in starts for x in starts if not covered[y : y + size, x : x + size].all()
        ]
        return replace(self, blocks=self.blocks + len(more), fixed=(*self.fixed, *more))

    @cached_property
    def shuffle(self) -> Ints:
        return keys.permutation(self.keys[1], "shuffle", 2 * self.blocks * self.first_rank)

    @cached_property
    def weights(self) -> Floats:
        """(N, M): the vectors tᵢ, as columns."""
        count = (self.block_size + len(self.shuffle)) * self.second_rank
        return keys.normal(self.keys[2], "weights", count, self.length)

    def block_factors(self, pictures: Sequence[Bytes]) -> tuple[Floats, Floats]:
        """W and F, each (N, p, m, r₁)."""
        shapes = {picture.shape for picture in pictures}
        if self.first_rank == 1 and len(shapes) == 1 and max(shapes.pop()) < SIDE:
            return self._enlarged_factors(np.asarray(pictures))
        size, corners = self.block_size, self.corners.tolist()
        blocks = np.empty((len(pictures), self.blocks, size, size), np.float32)
        for picture, cut in zip(map(normalised, pictures), blocks, strict=True):
            for block, (top, left) in enumerate(corners):
                cut[block] = picture[top : top + size, left : left + size]
        w, f = factorise(blocks.reshape(-1, size, size), self.first_rank, self.keys[0])
        shape = (len(pictures), self.blocks, size, self.first_rank)
        return w.reshape(shape), f.reshape(shape)

    def _enlarged_factors(self, pictures: Bytes) -> tuple[Floats, Floats]:
        """The same rank-1 factors for small pictures (N, H, W), without ever enlarging them.

        A block is Qy·(Ry·S·Rxᵀ)·Qxᵀ for a window S of the picture, so its singular vectors are
        those of the small core in brackets, times Qy and Qx.
        """
        (tops, qy, ry), (lefts, qx, rx) = (
            _enlargements(side, tuple(starts), self.block_size)
            for side, starts in zip(pictures.shape[1:], self.corners.T.tolist(), strict=True)
        )
        cores = np.empty((self.blocks, len(pictures), ry.shape[1], rx.shape[1]), np.float32)
        for block, (top, left) in enumerate(zip(tops, lefts, strict=True)):
            window = pictures[:, top : top + ry.shape[2], left : left + rx.shape[2]]
            cores[block] = ry[block] @ window.astype(np.float32) @ rx[block].T.copy()
        constant = np.repeat(qx.sum(axis=1), len(pictures), axis=0)
        pair = leading_pair(cores.reshape(-1, *cores.shape[2:]), constant)
        w, f = (
            (half.reshape(*cores.shape[:2], -1) @ q.mT).swapaxes(0, 1)[..., None]
            for half, q in zip(pair, (qy, qx), strict=True)
        )
        return balanced(w, f)

    def hash_pictures(self, pictures: Sequence[Bytes]) -> Floats:
        """(N, M) float32. A picture whose blocks are flat gives zeros."""
        w, f = self.block_factors(pictures)
        columns = np.concatenate([w, f], axis=1).transpose(0, 2, 1, 3)
        joined = columns.reshape(len(pictures), self.block_size, -1)[..., self.shuffle]
        halves = factorise(joined, self.second_rank, self.keys[1])
        vectors = np.hstack([half.reshape(len(pictures), -1) for half in halves])
        return np.where(_flat(w, f)[:, None], 0, vectors @ self.weights).astype(np.float32)

    @one_blas_thread()
    def block_changes(self, original: Bytes, other: Bytes) -> Floats:
        """(p,): the root mean square difference of W·Fᵀ in each block, in grey levels."""
        w, f = self.block_factors([original, other])
        before, after = w @ f.mT
        return np.sqrt(np.square(after - before).mean(axis=(1, 2)))


def _flat(w: Floats, f: Floats) -> Bools:
    """(N,): whether every row and column of every block has the same mean."""
    lines = [np.einsum("npmr,npr->npm", a, np.einsum("npmr->npr", b)) for a, b in ((w, f), (f, w))]
    return np.ptp(np.hstack(lines).reshape(len(w), -1), axis=1) < _LEAST_DETAIL * w.shape[2]

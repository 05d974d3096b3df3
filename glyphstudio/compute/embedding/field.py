"""The repulsion of t-SNE in linear time, from one potential on a grid.

With φ(y) = Σⱼ 1 / (1 + |y − yⱼ|²), the normaliser is Z = Σᵢ φ(yᵢ) and the push on a point is
−∇φ / 2. FIt-SNE and openTSNE convolve several charges by Lagrange interpolation; a cubic B-spline
is smooth enough to be differentiated, so one charge and one convolution do, on a coarser grid.
"""

from functools import lru_cache
from math import ceil, log2

import numpy as np
from scipy import fft

from glyphstudio.arrays import Floats
from glyphstudio.compute.embedding import kernels

FEWEST_NODES, MOST_NODES = 48, 1024
MOST_EXACT = 3000
"""Up to this many points, summing over every pair is as quick as the grid."""
LEAST_EXTENT = 0.1
"""In a map narrower than this, w is 1 to within 2%, and float32 loses φ's slope in rounding."""
SUPPORT = 4
"""Nodes along each axis that a cubic B-spline touches."""


def repulsion(points: Floats, spacing: float) -> tuple[Floats, float]:
    """Σⱼ wᵢⱼ² (yᵢ − yⱼ) for (N, 2) `points` centred on the origin, and Z."""
    size = len(points)
    if size <= MOST_EXACT:
        pushes = np.empty_like(points)
        return pushes, kernels.repel_exactly(points[:, 0].copy(), points[:, 1].copy(), pushes)
    if np.ptp(points) < LEAST_EXTENT:
        return size * points, size * (size - 1.0)
    closeness, pushes = Field(points, spacing).at(points, sources=True)
    return pushes, float(np.abs(closeness).sum())


class Field:
    """The potential of (N, 2) `points` inside their bounding box, on nodes `spacing` apart."""

    def __init__(self, points: Floats, spacing: float) -> None:
        self.low = np.array([points[:, 0].min(), points[:, 1].min()])
        self.high = np.array([points[:, 0].max(), points[:, 1].max()])
        extent = self.high - self.low
        self.spacing = _fit_spacing(spacing, float(extent.max()))
        rows, columns = (_fast_size(int(side / self.spacing) + SUPPORT + 1) for side in extent)
        response, self._own = _response(rows, columns, self.spacing)

        charge = np.zeros((rows, columns), np.float32)
        kernels.spread(self._places(points), charge)
        # Padding to twice the size stops wrap-around. One axis at a time skips the empty rows.
        spectrum = fft.fft(fft.rfft(charge, 2 * columns), 2 * rows, axis=0)
        spectrum *= response
        self._grid = fft.irfft(fft.ifft(spectrum, axis=0, overwrite_x=True)[:rows])

    def at(self, points: Floats, *, sources: bool) -> tuple[Floats, Floats]:
        """Σⱼ wᵢⱼ (N,) and Σⱼ wᵢⱼ² (yᵢ − yⱼ) (N, 2). `sources` leaves their own charges out."""
        values, slopes = np.empty(len(points), np.float32), np.empty_like(points)
        own = self._own if sources else np.zeros_like(self._own)
        kernels.sample(self._places(points), self._grid, own, values, slopes)
        slopes *= -0.5 / self.spacing
        return values, slopes

    def _places(self, points: Floats) -> Floats:
        # As complex numbers, since NumPy is slow to broadcast along an axis of length 2.
        shifted = points.view(np.complex64) - self.low.view(np.complex64)
        return shifted.view(np.float32) * np.float32(1 / self.spacing)


def _fit_spacing(spacing: float, extent: float) -> float:
    """Finer for a map that is still small, and coarser for one too wide for the largest grid."""
    if extent > spacing * MOST_NODES:
        return spacing * 2 ** (ceil(4 * log2(extent / (spacing * MOST_NODES))) / 4)
    while spacing > 0.1 and extent < spacing * FEWEST_NODES / 2:
        spacing /= 2
    return spacing


def _fast_size(nodes: int) -> int:
    """A size that transforms quickly, from a ladder coarse enough for `_response` to be reused."""
    return fft.next_fast_len(ceil(nodes / 8), real=True) * 8


@lru_cache(maxsize=4)
def _response(rows: int, columns: int, spacing: float) -> tuple[Floats, Floats]:
    """The kernel's spectrum with the spline's blur divided out, and its 4 x 4 corner in space."""
    down, across = np.arange(rows + 1), np.arange(columns + 1)
    kernel = 1 / (1 + spacing**2 * np.add.outer(down**2, across**2))
    # The kernel is even along both axes, so its Fourier transform is a cosine transform.
    spectrum = fft.dctn(kernel, type=1)
    spectrum /= np.outer(np.sinc(down / (2 * rows)), np.sinc(across / (2 * columns))) ** 8
    own = fft.idctn(spectrum, type=1)[:SUPPORT, :SUPPORT]
    return np.vstack([spectrum, spectrum[-2:0:-1]]).astype(np.float32), own.astype(np.float32)

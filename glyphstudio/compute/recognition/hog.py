"""Histograms of oriented gradients (Dalal and Triggs, 2005) of square windows."""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.features.gradient import SIDE, edge_planes

BINS = 9
BLOCK_CENTRES = np.array([(y, x) for y in (8, 16, 24) for x in (8, 16, 24)], np.float32)
REGION_CELLS = 3


def whole_hog(ink: Floats) -> Floats:
    """(N, 324) for (N, 32, 32) ink: 9 unsigned directions, 8 px cells, blocks of 2 x 2."""
    padded = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
    down = padded[:, 2:, 1:-1] - padded[:, :-2, 1:-1]
    across = padded[:, 1:-1, 2:] - padded[:, 1:-1, :-2]
    strength = np.sqrt(down**2 + across**2)
    turn = np.arctan2(down, across) * np.float32(BINS / np.pi)
    turn += np.float32(BINS) * (turn < 0)
    planes = [strength * np.maximum(1 - np.abs(turn - bin), 0) for bin in range(BINS + 1)]
    planes[0] += planes.pop()
    return _windows(planes, BLOCK_CENTRES, 16, 2)


def region_hog(ink: Floats, centres: Floats, side: float) -> Floats:
    """(N, 72 R): 3 x 3 cells around each of (R, 2) `centres`, in 8 signed directions.

    Signs tell the inside of a small loop or notch from its outside.
    """
    return _windows([*edge_planes(ink)], centres, side, REGION_CELLS)


def _windows(planes: list[Floats], centres: Floats, side: float, cells: int) -> Floats:
    """Each pixel votes bilinearly for its nearest cells. Windows are normalised by L1-sqrt."""
    cell = side / cells
    middles = centres[:, :, None] + (np.arange(cells) - (cells - 1) / 2) * cell
    votes = np.maximum(1 - np.abs(middles[..., None] - np.arange(0.5, SIDE)) / cell, 0)
    pool = np.einsum("ray,rbx->yxrab", votes[:, 0], votes[:, 1]).reshape(SIDE * SIDE, -1)
    count = len(planes[0])
    sums = np.stack(planes).reshape(-1, SIDE * SIDE) @ pool.astype(np.float32)
    sums = sums.reshape(len(planes), count, len(centres), cells * cells)
    sums /= sums.sum(axis=(0, 3), keepdims=True) + side / 4
    return np.sqrt(sums).transpose(1, 2, 0, 3).reshape(count, -1)

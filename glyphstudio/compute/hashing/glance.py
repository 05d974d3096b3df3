"""A first look at every pair of discs: their broadest modes alone, in a few poses.

It costs a twentieth of the sweep, and says which pairs are worth sweeping.
"""

from functools import cache

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.hashing import modes
from glyphstudio.compute.hashing.poses import evidence

_FINEST = 13.2
"""The α below which a mode is looked at. `pair_loops.BROAD` values are."""
_SCALES = np.exp([-0.27, 0, 0.27])
_ANGLES = np.arange(12) * np.pi / 12
"""As in the sweep, each also stands for its opposite."""
_SHIFTS = np.r_[0.17 * 1j ** (np.arange(6) / 1.5), 0.32 * 1j ** (np.arange(12) / 3)]
"""Tried upright, in radii of the disc."""
_COUNT = 40
"""The number of directions that puts the evidence a little below the sweep's. Raising it
sends more pairs to be swept."""
_TILE = 192
"""Gallery items that stay in the processor's first cache."""


@cache
def _moves() -> Floats:
    poses = [(scale, 0) for scale in _SCALES] + [(1.0, shift) for shift in _SHIFTS]
    return np.array([modes.covariance(*pose) for pose in poses])


def _unit(values: Floats) -> Floats:
    broad = values[..., modes.frequencies() < _FINEST]
    return np.ascontiguousarray(broad / (np.linalg.norm(broad, axis=-1, keepdims=True) + 1e-12))


class Glance:
    """At a gallery of (G, 64) values."""

    def __init__(self, gallery: Floats) -> None:
        self._count, width = len(gallery), min(_TILE, len(gallery))
        padded = np.pad(_unit(gallery), ((0, -len(gallery) % width), (0, 0)))
        self._tiles = padded.reshape(-1, width, padded.shape[1]).mT.copy()

    def evidence(self, queries: Floats) -> Floats:
        """(Q, G), on the scale of `poses.evidence`."""
        from glyphstudio.compute.hashing import pair_loops

        scaled, shifted = np.split((queries @ _moves()).swapaxes(0, 1), [len(_SCALES)], axis=1)
        turned = modes.turn(scaled[:, :, None], -_ANGLES).reshape(len(queries), -1, modes.LENGTH)
        best = np.zeros((len(queries), *self._tiles.shape[::2]), np.float32)
        pair_loops.best_cosines(_unit(np.hstack([turned, shifted])), self._tiles, best)
        return evidence(
            best.reshape(len(queries), -1)[:, : self._count], np.array(_COUNT, np.float32)
        )

"""Direction maps: where edges of each of 8 directions lie, once the strokes are evenly spaced.

This is line-density normalisation, with C.-L. Liu's way of measuring: edges are found in the image
as it was written, and only their places are moved, so that spacing the strokes bends none of them.
"""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.features.gradient import POWER, evened_places, gaussian_bins, pooled_edges

BINS = 16
ALONG = 0.3
"""What an edge along an axis adds to the density on it, where one across it adds 1."""


def direction_maps(ink: Floats) -> Floats:
    """(N, 16, 16, 8) for (N, H, W) ink, each with a mean square of 1, or zero for a blank."""
    ink = np.pad(ink, ((0, 0), (1, 1), (1, 1)))
    upright, level = np.abs(ink[..., 2:] - ink[..., :-2]), np.abs(ink[:, 2:] - ink[:, :-2])
    ends = (0, 0), (1, 1)
    down = np.pad(np.einsum("nyx->ny", level), ends) + ALONG * np.einsum("nyx->ny", upright)
    across = np.pad(upright.sum(axis=1), ends) + ALONG * level.sum(axis=1)
    grids = (gaussian_bins(evened_places(each, 4).clip(0, 1), BINS) for each in (down, across))
    maps = pooled_edges(ink, *grids).transpose(0, 2, 3, 1) ** POWER
    return maps / np.sqrt((maps**2).mean(axis=(1, 2, 3), keepdims=True) + 1e-12)

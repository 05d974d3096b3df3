"""Connected ink in batches of small images, found from its runs along the rows.

`scipy.ndimage` takes longer to import than a few hundred glyphs take to cut.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Floats, Ints


def connected(count: int, first: Ints, second: Ints) -> Ints:
    """(count,): the lowest node that each is joined to, by links between `first` and `second`."""
    root = np.arange(count)
    while len(first):
        root[np.maximum(first, second)] = np.minimum(first, second)
        while ((above := root.take(root)) != root).any():
            root = above
        first, second = root.take(first), root.take(second)
        apart = np.flatnonzero(first != second)
        first, second = first.take(apart), second.take(apart)
    return root


class Blobs:
    """The B blobs of (n, H, W) ink, in order of their first pixels."""

    def __init__(self, ink: Bools, *, corners: bool = False) -> None:
        """With `corners`, pixels that meet only there are joined too."""
        self._shape = len(ink), ink.shape[1] + 1, ink.shape[2] + 1
        line, row = self._in_line(ink), self._shape[2]
        self._ends = np.flatnonzero(line[1:] != line[:-1]) + 1
        starts, stops = self._ends.reshape(-1, 2).T.copy()
        # Each run touches those of the row above from `first` up to `last`.
        first = np.searchsorted(stops, starts - (row + corners), "right")
        last = np.searchsorted(starts, stops - (row - corners))
        runs = np.arange(len(starts))
        below = runs.repeat(last - first)
        above = np.arange(len(below)) + (last - (last - first).cumsum()).take(below)
        root = connected(len(runs), below, above)
        self._blob = ((root == runs).cumsum() - 1).take(root)
        self.image: Ints = starts[root == runs] // (self._shape[1] * row)
        """(B,): which image each is in."""
        self.areas = np.bincount(self._blob, stops - starts)

    def _in_line(self, images: Bools) -> Bools:
        """Their pixels in one line, with paper between the rows and round the images."""
        line = np.zeros(np.prod(self._shape) + 1, np.bool_)
        line[:-1].reshape(self._shape)[:, 1:, 1:] = images
        return line

    @property
    def numbers(self) -> Ints:
        """(B,): from 1 in each image."""
        return np.arange(len(self.image)) - np.searchsorted(self.image, self.image) + 1

    @property
    def mean_rows(self) -> Floats:
        """(B,): of each one's pixels."""
        starts, stops = self._ends.reshape(-1, 2).T
        rows = starts // self._shape[2] % self._shape[1] - 1
        return np.bincount(self._blob, rows * (stops - starts)) / self.areas

    def areas_within(self, masks: Bools) -> Floats:
        """(B,): how many of each one's pixels are in (n, H, W) masks of the ink."""
        line = self._in_line(masks)
        starts, stops = (np.flatnonzero(line[1:] != line[:-1]) + 1).reshape(-1, 2).T
        blob = self._blob.take(np.searchsorted(self._ends[::2], starts, "right") - 1)
        return np.bincount(blob, stops - starts, len(self.image)).astype(float)

    def painted(self, values: NDArray[Any]) -> NDArray[Any]:
        """(n, H, W): each blob filled with its one of (B,) values, on zeros."""
        colours = np.zeros(len(self._ends) + 1, values.dtype)
        colours[1::2] = values.take(self._blob)
        lengths = np.diff(self._ends, prepend=0, append=np.prod(self._shape))
        return colours.repeat(lengths).reshape(self._shape)[:, 1:, 1:]

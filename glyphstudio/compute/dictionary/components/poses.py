"""One card for several parts: a typical one of them, moved and stretched a little to suit all."""

from collections.abc import Sequence

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.pixels import boxes, steps

MOST_MODELS = 6
"""The most typical parts, any of which the card may show."""
POSES_TRIED = 64
STEP = 0.01
"""The standard deviation by which a nudge moves an edge, as a share of the cell."""
MOST_STRETCH = 1.15
"""Strokes thicken as a part is stretched, and past this it shows beside the other cards."""


def posed(inks: Sequence[Bools], poses: Floats) -> Bools:
    """(n, H, W) inks in (n, 2, 2) poses: a stretch and then a shift, in cells, down and across."""
    height, width = inks[0].shape
    rows, columns = (
        np.floor((steps(size) - pose[:, 1:]) / pose[:, :1] * size).astype(np.intp).clip(-1, size)
        + 1
        for size, pose in zip((height, width), poses.swapaxes(0, 1), strict=True)
    )
    padded, each = np.zeros((len(inks), height + 2, width + 2), np.bool_), np.arange(len(inks))
    padded[:, 1:-1, 1:-1] = inks
    return np.ascontiguousarray(padded[each[:, None], rows].mT[each[:, None], columns].mT)


def _poses(old: Floats, new: Floats, cell: Floats) -> Floats:
    """(n, 2, 2): those that take (n, 2, 2) boxes as near to new ones as they may, on whole pixels
    of the cell. Boxes are in cells, and `cell` is its height and width in pixels."""
    length = old[..., 1] - old[..., 0]
    stretch = ((new[..., 1] - new[..., 0]) / length).clip(1 / MOST_STRETCH, MOST_STRETCH)
    stretched = np.minimum(np.rint(stretch * length * cell) / cell, 1)
    start = np.rint((new.mean(-1) - stretched / 2) * cell) / cell
    stretch = stretched / length
    return np.stack([stretch, start.clip(0, 1 - stretched) - stretch * old[..., 0]], -1)


class Card:
    """It shows part number `model` in a `pose`, which gives its (H, W) `ink`."""

    def __init__(self, parts: dict[int, Bools]) -> None:
        """`parts` are by number, the most typical first."""
        self.nudges, self._parts = 0, parts
        self._models = list(parts)[:MOST_MODELS]
        inks = np.array(list(parts.values()))
        self._cell = np.array(inks.shape[1:], float)
        self._boxes = boxes(inks) / self._cell[:, None]
        self._box = self._boxes.mean(0)
        self.model, self.pose = self._models[0], _poses(self._boxes[0], self._box, self._cell)
        self.ink = posed([inks[0]], self.pose[None])[0]

    def trials(self) -> Bools:
        """(n, H, W): the card as it is, then models in random poses near it. `adopt` takes one."""
        self.nudges += 1
        random = np.random.default_rng(self.nudges)
        self._rows = random.integers(len(self._models), size=POSES_TRIED)
        self._rows[::2] = self._models.index(self.model)
        # A trial moves along one axis or both, and by little or much.
        reach = random.choice([0, 0.5, 1, 2], (POSES_TRIED, 2, 1))
        self._tried = self._box + STEP * random.normal(0, reach, (POSES_TRIED, 2, 2))
        self._poses = _poses(self._boxes[self._rows], self._tried, self._cell)
        trials = posed([self._parts[self._models[row]] for row in self._rows], self._poses)
        trials[0] = self.ink
        return trials

    def adopt(self, trial: int) -> None:
        if trial:
            self.model, self.pose = self._models[self._rows[trial]], self._poses[trial]
            self._box = self._tried[trial]
            self.ink = posed([self._parts[self.model]], self.pose[None])[0]

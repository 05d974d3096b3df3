"""One card for several parts: the most typical of them, in a pose that suits them all."""

from dataclasses import replace

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.components.cuts import despeckle
from glyphstudio.compute.dictionary.components.fitting import (
    MOST_BEND,
    MOST_WEIGHT,
    as_templates,
    fit_bends,
    fit_weights,
    frame,
)
from glyphstudio.compute.dictionary.components.shapes import describe
from glyphstudio.compute.dictionary.placements import Placements, places_in, warp

MOST_VOTERS = 12
"""The most typical parts, which alone set the pose."""
POSES_TRIED = 64
SHIFT_STEP, BEND_STEP, WEIGHT_STEP = 0.008, 0.008, 0.1
"""A nudge's standard deviations: as a share of the cell, of the box, and in stroke weight."""


class Card:
    """`ink` is (H, W), and `plain` is that before any nudge. One part is its own card, cleaned."""

    def __init__(self, parts: Bools) -> None:
        self.nudges = 0
        shapes = describe(parts[:256])
        parts = parts[np.argsort(-shapes @ shapes.mean(0), kind="stable")[:MOST_VOTERS]]
        self._cell = parts.shape[1:]
        self._pose: Placements | None = None
        drawn = parts
        if len(parts) > 1:
            template, box = as_templates(parts[:1]), frame(parts)
            grey = template.repeat(len(parts), 0) / np.float32(255)
            places, targets = places_in(box, self._cell), parts.astype(np.float32)
            bends = fit_bends(grey, targets, places, 5)
            weights, _ = fit_weights(warp(grey, places, bends), targets)
            means = (fit.mean(0, keepdims=True) for fit in (box, bends, weights))
            self._pose = Placements(template, np.zeros(1, np.intp), np.zeros(1, np.intp), *means)
            drawn = self._pose.draw(self._cell)
        clean = despeckle(drawn[:1])[0]
        self.ink: Bools = clean if clean.any() else parts[0]
        self.plain = self.ink

    def trials(self) -> Bools:
        """(n, H, W): the card as it is, then in random poses near that. `adopt` takes one."""
        self.nudges += 1
        if self._pose is None:
            return self.ink[None]
        random = np.random.default_rng(self.nudges)
        poses = self._pose.take(np.zeros(POSES_TRIED, np.intp))
        # A trial moves along one axis or both, and by little or much.
        reach = random.choice([0, 0.5, 1, 2], (POSES_TRIED, 2, 1))
        reach[0] = 0
        box = poses.box + SHIFT_STEP * max(self._cell) * random.normal(0, reach, poses.box.shape)
        bends = poses.bends + BEND_STEP * random.normal(0, reach, poses.bends.shape)
        weights = poses.weights + WEIGHT_STEP * random.normal(0, reach[..., 0])
        weights = weights.clip(-MOST_WEIGHT / 3, MOST_WEIGHT / 3)
        bends = bends.clip(-MOST_BEND, MOST_BEND)
        self._trials = replace(poses, box=box, bends=bends, weights=weights)
        return np.concatenate([self.ink[None], self._trials.draw(self._cell)[1:]])

    def adopt(self, trial: int) -> None:
        if trial:
            self._pose = self._trials.take(np.array([trial]))
            self.ink = despeckle(self._pose.draw(self._cell))[0]

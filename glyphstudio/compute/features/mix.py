"""One vector for each glyph, from a weighted mix of feature spaces.

The fused distance of Husnain et al. is read as d² = Σₛ αₛ dₛ², with each space scaled to unit total
variance. That is the Euclidean distance between the spaces laid end to end, each times √αₛ, so no
N x N matrix is needed and every method can use the mix.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.distortion import distort
from glyphstudio.compute.features.cells import by_rows, reduced, resized
from glyphstudio.compute.features.gradient import gradient_features, unit_rows
from glyphstudio.compute.features.structure import damped_structure, structure_features
from glyphstudio.compute.pca import principal_axes
from glyphstudio.compute.pixels import Images
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span, with_reports

PRESETS = {
    "best": {"gradient": 0.9, "structure": 0.1},
    "fused": {"pixels": 0.5, "structure": 0.5},
}
KEPT = {"pixels": 50, "structure": 10, "gradient": 90, "components": 150}
"""The principal components that stand for each space."""
UNSCALED = ("raw", "joined")
"""The inputs of the paper's standard t-SNE, taken as they are: 784 pixels, and those with the ten
structural features appended. The fused distance is its improvement on them."""
SAMPLE = 10_000
"""Glyphs from which the scale and the axes of a space are learned."""
TRIALS, TRIALS_EACH = 2000, 16
"""Distorted copies from which the gradient metric is learned: the most in all, and of one glyph."""
PAPER_SIDE = 28

FeatureName = Literal[
    "best", "fused", "joined", "raw", "pixels", "structure", "gradient", "components", "custom"
]


def _weight(default: float, title: str) -> float:
    help = f"The weight of {title.lower()} in a custom mix."
    return param(default, title, help, slider=True, when={"features": ("custom",)}, ge=0, le=1)


class FeatureParams(Params):
    """What makes two glyphs alike."""

    features: FeatureName = param(
        "best",
        "Features",
        "best: the set's own features, or else mostly the directions of strokes. "
        "fused: the paper's equal mix of pixels and "
        "structure. joined and raw: its baselines, 784 pixels with and without the 10 structural "
        "features, unscaled. custom: a weight for each space.",
        labels={
            "fused": "Fused (paper)",
            "joined": "Joined (paper's baseline)",
            "raw": "Raw pixels",
            "gradient": "Gradients",
            "components": "Component usage",
            "custom": "Custom mix",
        },
    )
    pixels: float = _weight(0.5, "Pixels")
    structure: float = _weight(0.5, "Structure")
    gradient: float = _weight(0, "Gradients")
    components: float = _weight(0, "Component usage")

    @model_validator(mode="after")
    def _some_weight(self) -> Self:
        if not self.weights():
            raise ValueError("Give at least one feature space a weight above 0.")
        return self

    def weights(self) -> dict[str, float]:
        """The spaces in use, with shares that sum to 1."""
        if self.features != "custom":
            return PRESETS.get(self.features, {self.features: 1.0})
        chosen = {name: getattr(self, name) for name in KEPT if getattr(self, name)}
        return {name: weight / sum(chosen.values()) for name, weight in chosen.items()}


@dataclass(frozen=True, eq=False)
class Space:
    """How the raw features of one space become its part of the mix."""

    name: str
    mean: Floats
    axes: Floats
    scale: float = 1.0

    def part(self, raw: Floats) -> Floats:
        vectors = (raw - self.mean) @ self.axes
        return self.scale * (unit_rows(vectors) if self.name == "gradient" else vectors)


@dataclass(frozen=True, eq=False)
class Features:
    vectors: Floats
    """(N, D)"""
    spaces: tuple[Space, ...]


@one_blas_thread()
def describe_glyphs(
    images: Images, params: FeatureParams, usage: Bools | None = None, report: Report = silent
) -> Features:
    """Learn the mix from (N, H, W) `images`, without labels, and describe them by it.

    A mix with components needs (N, R) `usage`: the atoms of a dictionary that each image has.
    """
    sample, rest = np.split(np.random.default_rng(0).permutation(len(images)), [SAMPLE])
    weights, share = params.weights(), len(sample) / len(images)
    spaces, parts = [], []
    for (name, weight), step in with_reports(weights.items(), report):
        describe = partial(_raw, name, images, usage)
        raw = by_rows(describe, sample, images, span(step, 0, 0.6 * share))
        space = _learn(name, weight, images, sample, raw, span(step, 0.6 * share, share))
        part = np.empty((len(images), space.axes.shape[1]), np.float32)
        part[sample] = space.part(raw)
        if len(rest):
            describe = partial(_mixed, [space], images, usage)
            part[rest] = by_rows(describe, rest, images, span(step, share, 1))
        spaces.append(space)
        parts.append(part)
    vectors = np.hstack(parts)
    if not vectors.any():
        raise UserError(
            "A map needs glyphs that differ, and these are all blank or all alike in the chosen "
            "features. Add other glyphs, or choose other features."
        )
    return Features(vectors, tuple(spaces))


@one_blas_thread()
def describe_more(
    images: Images, spaces: Sequence[Space], usage: Bools | None = None, report: Report = silent
) -> Floats:
    """(M, D): other images, of any size, in a mix that is already learned."""
    return by_rows(partial(_mixed, spaces, images, usage), np.arange(len(images)), images, report)


def _mixed(spaces: Sequence[Space], images: Images, usage: Bools | None, rows: Ints) -> Floats:
    return np.hstack([space.part(_raw(space.name, images, usage, rows)) for space in spaces])


def _raw(name: str, images: Images, usage: Bools | None, rows: Ints) -> Floats:
    if name == "components":
        assert usage is not None
        return unit_rows(usage[rows].astype(np.float32))
    describe = {
        "pixels": _pixels,
        "raw": _pixels,
        "joined": _joined,
        "structure": damped_structure,
        "gradient": gradient_features,
    }
    return describe[name](images[rows])


def _pixels(images: Images) -> Floats:
    return resized(images, PAPER_SIDE).reshape(len(images), -1) / 255


def _joined(images: Images) -> Floats:
    return np.hstack([_pixels(images), structure_features(images)])


def _learn(
    name: str, weight: float, images: Images, rows: Ints, raw: Floats, report: Report
) -> Space:
    varies = np.ptp(raw, axis=0) > 1e-4
    if not varies.any():
        return Space(name, raw[0], np.zeros((raw.shape[1], 0), np.float32))
    metric = np.eye(raw.shape[1], dtype=np.float32)
    if name in UNSCALED:
        return Space(name, raw.mean(axis=0), metric)
    if name == "structure":
        metric *= varies / np.maximum(raw.std(axis=0), 1e-6)
    elif name == "gradient":
        metric = _discount_distortions(images, rows, raw, span(report, 0, 0.5))
    measured = raw if name == "pixels" else raw @ metric
    axes = principal_axes(measured, KEPT[name], span(report, 0.5, 1))
    spread = 1 if name == "gradient" else axes.total
    return Space(name, raw.mean(axis=0), metric @ axes.directions.T, (weight / spread) ** 0.5)


def _discount_distortions(images: Images, rows: Ints, raw: Floats, report: Report) -> Floats:
    """A metric (W + w̄I)^(−½), where W is the covariance of what distortion does to the features.

    It shrinks the directions in which one character varies from hand to hand, as discriminant
    analysis would, but learns them from distorted copies and so needs no labels.
    """
    random = np.random.default_rng(0)

    def changes(some: Ints) -> Floats:
        ink = reduced(images[rows[some]])
        room = max(ink.shape[1:]) // 7
        moved = distort(np.pad(ink, ((0, 0), (room, room), (room, room))), random)
        return gradient_features(moved) - raw[some]

    trials = np.arange(min(TRIALS, TRIALS_EACH * len(rows))) % len(rows)
    change = by_rows(changes, trials, images, report)
    within = change.T @ change
    within += (np.trace(within) / len(within) + 1e-9) * np.eye(len(within), dtype=np.float32)
    return np.linalg.inv(np.linalg.cholesky(within)).T

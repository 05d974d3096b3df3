"""Logistic regression on pixels under the fused Lasso penalty (Tibshirani et al., 2005)."""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.progress import Report, silent, tracked

ITERATIONS = 100
DUAL_STEPS, DUAL_RATE = 4, 0.2
"""Steps towards the proximal point in each iteration. Each goes on from where the last ended."""
MOST_MOMENTUM = 0.9
"""FISTA's own approaches 1, which makes the error of an inexact proximal point grow."""


def fused_lasso(
    images: Floats, signs: Floats, sparsity: float, fusion: float, report: Report = silent
) -> Floats:
    """(P, H, W) weights for P problems on the same (N, H, W) `images`.

    Row p of (P, N) `signs` marks the two classes of a problem with ±1, and other images with 0.
    Each problem minimises, by FISTA,

        mean log(1 + exp(−y (w·x + b)))  +  λ (sparsity ‖w‖₁ + fusion Σ |wᵢ − wⱼ|),

    where the two classes weigh the same, i and j are neighbouring pixels, and λ is the least L1
    penalty that leaves no weight. The proximal step is total-variation denoising followed by soft
    thresholding, which is exact (Friedman et al., 2007).
    """
    shape = (len(signs), *images.shape[1:])
    pixels = images.reshape(len(images), -1)
    shares = sum(side / (2 * side.sum(axis=1, keepdims=True)) for side in (signs > 0, signs < 0))
    shares = np.asarray(shares, pixels.dtype)
    means = shares @ pixels

    def scores(weights: Floats) -> Floats:
        return weights @ pixels.T - (weights * means).sum(axis=1, keepdims=True)

    def slope(errors: Floats) -> Floats:
        return errors @ pixels - errors.sum(axis=1, keepdims=True) * means

    probe = slope(shares * signs)
    penalty = np.abs(probe).max(axis=1) / 2
    probe += 1e-3 * slope(shares * np.cos(np.arange(len(images), dtype=pixels.dtype)))
    for _ in range(12):
        probe = slope(shares * scores(probe))
        curvature = np.linalg.norm(probe, axis=1, keepdims=True) + 1e-12
        probe /= curvature
    step = 3 / np.maximum(curvature, 1e-6)
    cut = (step[:, 0] * penalty)[:, None, None]

    weights = ahead = np.zeros_like(means)
    bias = np.zeros_like(step)
    flows = np.zeros((2, *shape), pixels.dtype)
    for done in tracked(range(ITERATIONS), report):
        errors = shares * (np.tanh((scores(ahead) + bias) / 2) - signs) / 2
        bias -= errors.sum(axis=1, keepdims=True)
        smooth = _denoise((ahead - step * slope(errors)).reshape(shape), flows, fusion * cut)
        moved = (smooth - smooth.clip(-sparsity * cut, sparsity * cut)).reshape(means.shape)
        weights, ahead = moved, moved + min(done / (done + 4), MOST_MOMENTUM) * (moved - weights)
    return weights.reshape(shape)


def _denoise(values: Floats, flows: Floats, strength: Floats) -> Floats:
    """Towards argmin ½‖w − values‖² + strength Σ |wᵢ − wⱼ|, by projected ascent on the dual.

    `flows` holds the dual variable of each edge, down and across, and is updated in place.
    """

    def primal() -> Floats:
        result = values + flows[0] + flows[1]
        result[:, 1:] -= flows[0, :, :-1]
        result[:, :, 1:] -= flows[1, :, :, :-1]
        return result

    for _ in range(DUAL_STEPS):
        result = primal()
        flows[0, :, :-1] += np.diff(result, axis=1) * DUAL_RATE
        flows[1, :, :, :-1] += np.diff(result, axis=2) * DUAL_RATE
        np.minimum(np.maximum(flows, -strength, out=flows), strength, out=flows)
    return primal()

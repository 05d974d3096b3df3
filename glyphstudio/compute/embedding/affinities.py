"""The probabilities P that t-SNE tries to keep: who would pick whom as a neighbour."""

import numpy as np
from scipy.sparse import csr_array

from glyphstudio.arrays import Floats
from glyphstudio.compute.embedding.neighbours import neighbours
from glyphstudio.progress import Report, batches, silent, span

ROWS_AT_ONCE = 2000


def conditional(distances: Floats, perplexity: float, report: Report = silent) -> Floats:
    """p(j|i) ∝ exp(−βᵢ d²ᵢⱼ) for (N, K) squared distances, nearest first.

    Each βᵢ makes its row's entropy log(perplexity). Newton's method on log β finds it, with steps
    that are bounded ever more tightly, so that it cannot oscillate.
    """
    result = np.empty_like(distances)
    for rows in batches(len(distances), ROWS_AT_ONCE, report):
        gaps = distances[rows] - distances[rows, :1]
        gaps /= np.maximum(gaps.mean(axis=1, keepdims=True), 1e-20)
        for attempt in range(30):
            p = np.exp(-np.minimum(gaps, 60))
            total = p.sum(axis=1, keepdims=True)
            p /= total
            mean = np.einsum("ij,ij->i", p, gaps)
            excess = np.log(total[:, 0] / np.float32(perplexity)) + mean
            if np.abs(excess).max() < 1e-4:
                break
            variance = np.einsum("ij,ij,ij->i", p, gaps, gaps) - mean**2
            bound = 1.5 * 0.9**attempt
            gaps *= np.exp(np.clip(excess / np.maximum(variance, 1e-6), -bound, bound))[:, None]
        result[rows] = p
    return result


def joint(points: Floats, perplexity: float, report: Report = silent) -> csr_array:
    """pᵢⱼ = (p(j|i) + p(i|j)) / 2N for (N, D) points, over 3 x perplexity neighbours of each."""
    size = len(points)
    count = min(size - 1, int(3 * perplexity))
    indices, distances = neighbours(points, count, span(report, 0, 0.85))
    weights = conditional(distances, perplexity, span(report, 0.85, 0.95))
    weights /= 2 * size
    starts = np.arange(size + 1, dtype=np.int32) * count
    directed = csr_array((weights.ravel(), indices.ravel(), starts), shape=(size, size))
    reverse = directed.T.tocsr()
    report(0.98)
    return directed + reverse

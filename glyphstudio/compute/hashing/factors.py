"""Non-negative factors of many small matrices at once, with nothing left to chance."""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.hashing import keys

_LANCZOS_STEPS = 4
_TOLERANCE = 1e-5
"""The relative residual at which a singular vector counts as found."""
_MOST_RESTARTS = 100
_NMF_UPDATES = 100
_TINY = 1e-30


def factorise(matrices: Floats, rank: int, key: str) -> tuple[Floats, Floats]:
    """W (B, m, r) and F (B, n, r) with A ≈ W·Fᵀ, for each of B non-negative m x n matrices.

    The paper leaves the start and the factors' scale open, and from random starts a picture
    fails to match itself. Here each column of W is as long as its column of F. At rank 1 the best
    factors are the leading singular pair, so no start is needed. Higher ranks run a fixed number
    of the paper's updates (its eq. 4) from a keyed start.
    """
    if rank > 1:
        return balanced(*_multiplicative_updates(matrices.astype(np.float64), rank, key))
    left, right = leading_pair(matrices, np.ones_like(matrices[:, 0]))
    return balanced(left[..., None], right[..., None])


def balanced(w: Floats, f: Floats) -> tuple[Floats, Floats]:
    """The same product, with columns of equal length and rounding errors made non-negative."""
    w_squares, f_squares = (np.einsum("...mr,...mr->...r", each, each) for each in (w, f))
    ratio = ((f_squares + _TINY) ** 0.25 / (w_squares + _TINY) ** 0.25)[..., None, :]
    return abs(w) * ratio, abs(f) / ratio


def leading_pair(matrices: Floats, start: Floats) -> tuple[Floats, Floats]:
    """σ·u (B, m) and v (B, n) of each matrix, by restarted Lanczos iteration on AᵀA.

    The `start` (B, n) fixes the sign, and the choice between equal singular values.
    """
    right = start / np.linalg.norm(start, axis=1, keepdims=True)
    active, working = np.arange(len(matrices)), matrices
    for _ in range(_MOST_RESTARTS):
        right[active], residual = _lanczos(working, right[active])
        unsettled = residual > _TOLERANCE
        if not unsettled.any():
            break
        if unsettled.mean() < 0.7:  # a copy costs about as much as one step
            active, working = active[unsettled], working[unsettled]
    return np.matvec(matrices, right), right


def _lanczos(matrices: Floats, start: Floats) -> tuple[Floats, Floats]:
    """Better unit vectors than `start` (B, n), and their relative residuals (B,)."""
    steps = _LANCZOS_STEPS
    basis = np.empty((len(start), steps + 1, start.shape[1]), start.dtype)
    projected = np.zeros((len(start), steps + 1, steps), start.dtype)
    basis[:, 0] = start
    for step in range(steps):
        known = basis[:, : step + 1]
        new = np.vecmat(np.matvec(matrices, basis[:, step]), matrices)
        projected[:, : step + 1, step] = along = np.matvec(known, new)
        new -= np.vecmat(along, known)
        length = np.sqrt(np.vecdot(new, new))
        length *= length > _TOLERANCE / 2 * projected[:, 0, 0]  # the rest is rounding error
        projected[:, step + 1, step] = length
        np.divide(new, np.where(length > 0, length, np.inf)[:, None], out=basis[:, step + 1])

    power = projected[:, :steps].astype(np.float64)
    for _ in range(2):  # the 256th power, scaled twice on the way
        power = power / (np.linalg.trace(power)[:, None, None] + _TINY)
        power = np.linalg.matrix_power(power, 16)
    ritz = power[:, :, 0] / (np.linalg.norm(power[:, :, 0], axis=1, keepdims=True) + _TINY)
    product = np.matvec(projected, ritz)  # AᵀA times the Ritz vector: one more step, for free
    product /= np.linalg.norm(product, axis=1, keepdims=True) + _TINY
    residual = np.hypot(np.linalg.norm(product[:, :steps] - ritz, axis=1), product[:, steps])
    return np.vecmat(product.astype(start.dtype), basis), residual


def _multiplicative_updates(matrices: Floats, rank: int, key: str) -> tuple[Floats, Floats]:
    _, height, width = matrices.shape
    w = keys.uniform(key, "nmf start w", height, rank)
    f = keys.uniform(key, "nmf start f", width, rank)
    for _ in range(_NMF_UPDATES):
        f = f * (matrices.mT @ w) / (f @ (w.mT @ w) + _TINY)
        w = w * (matrices @ f) / (w @ (f.mT @ f) + _TINY)
    return w, f

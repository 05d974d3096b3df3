"""Principal axes by block Lanczos iteration, in time and memory linear in the data."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.progress import Report, batches, silent, span

BLOCK = 32
"""Directions that each pass over the data adds to the search."""
VALUES_AT_ONCE = 1_500_000
NEGLIGIBLE = 1e-6
"""Variance below this share of the total is float32 rounding."""


@dataclass(frozen=True, eq=False)
class Axes:
    mean: Floats
    """(D,)"""
    directions: Floats
    """(K, D): orthonormal, strongest first, each with its largest entry positive."""
    variances: Floats
    """(K,)"""
    total: float
    """The variance summed over all D directions."""


def search_size(count: int) -> int:
    """How many directions are searched to find the leading `count`."""
    return count + max(count, 120)


def principal_axes(data: Floats | Bytes, count: int, report: Report = silent) -> Axes:
    """The leading eigenvectors of the covariance C of (N, D) `data`: `count`, or all there are.

    Multiplying a random block by C again and again spans a small space that nearly holds them, and
    C is diagonalised there. The result is exact once that space holds every row of the data.
    """
    random = np.random.default_rng(0)
    mean, total = np.zeros(data.shape[1]), 0.0
    for chunk in _centred(data, data[0].astype(np.float32), span(report, 0, 0.05)):
        mean += chunk.sum(axis=0) / len(data)
        total += float(np.einsum("ij,ij->i", chunk, chunk).sum()) / len(data)
    total = float(total - mean @ mean)
    centre = (mean + data[0]).astype(np.float32)

    def mixtures(directions: Floats | None, step: Report) -> Floats:
        """`directions` times C, or for None, a block of random mixtures of the rows."""
        result = np.zeros((BLOCK if directions is None else len(directions), len(mean)), np.float32)
        for chunk in _centred(data, centre, step):
            if directions is None:
                result += random.standard_normal((BLOCK, len(chunk)), np.float32) @ chunk
            else:
                result += (chunk @ directions.T).T @ chunk
        return result / len(data)

    size = search_size(count)
    basis, images = np.empty((2, size + BLOCK, len(mean)), np.float32)
    found = last = 0
    while found < size:
        step = span(report, 0.05 + 0.95 * found / (size + BLOCK), 1)
        step = span(step, 0, BLOCK / (size + BLOCK - found))
        block = _new_directions(images[last:found], basis[:found])
        if not len(block):
            block = _new_directions(mixtures(None, span(step, 0, 0)), basis[:found])
        if not len(block):
            break
        last, found = found, found + len(block)
        basis[last:found], images[last:found] = block, mixtures(block, step)

    variances, turns = np.linalg.eigh(basis[:found] @ images[:found].T)
    kept = np.flatnonzero(variances > NEGLIGIBLE * total)[::-1][:count]
    directions = turns[:, kept].T @ basis[:found]
    directions *= np.sign(np.take_along_axis(directions, np.abs(directions).argmax(1)[:, None], 1))
    return Axes(centre, directions, variances[kept], max(total, variances[kept].sum(dtype=float)))


def project(
    data: Floats | Bytes, mean: Floats, directions: Floats, report: Report = silent
) -> Floats:
    """(N, K): the weight of each row of `data` along each of (K, D) `directions`."""
    return np.concatenate([chunk @ directions.T for chunk in _centred(data, mean, report)])


def _centred(data: Floats | Bytes, mean: Floats, report: Report) -> Iterator[Floats]:
    for rows in batches(len(data), max(16, VALUES_AT_ONCE // data.shape[1]), report):
        yield np.subtract(data[rows], mean, dtype=np.float32)


def _new_directions(block: Floats, basis: Floats) -> Floats:
    """Orthonormal rows for what `block` adds to `basis`. The second round mends the rounding."""
    for _ in range(2):
        floor = 1e-9 * np.einsum("ij,ij->", block, block)
        rest = (block - (block @ basis.T) @ basis).astype(np.float64)
        squares, turns = np.linalg.eigh(rest @ rest.T)
        kept = squares > floor
        block = ((turns[:, kept] / np.sqrt(squares[kept])).T @ rest).astype(np.float32)
    return block

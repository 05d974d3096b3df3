"""The best contrast of a k-of-n scheme, from Hofmeister, Krause and Simon's linear program.

One cell, seen through all n slides, is a column of n bits. Its weight is how many have toner. An
optimal scheme treats the slides alike, so it is just two distributions over weights: one for where
the secret is paper, and one for where it is ink.
"""

from fractions import Fraction
from functools import cache
from math import comb, prod

import numpy as np

Weights = dict[int, Fraction]
"""The probability of each column weight."""


def clear_chance(weight: int, stacked: int, holders: int) -> Fraction:
    """How likely a column of this weight is to be clear on all of `stacked` slides."""
    return Fraction(comb(holders - weight, stacked), comb(holders, stacked))


@cache
def best_weights(needed: int, holders: int) -> tuple[Weights, Weights]:
    """The distributions p for paper and q for ink that solve

        maximise  Σ_w (p_w − q_w) clear(w, k)   where   Σ_w (p_w − q_w) clear(w, j) = 0 for j < k.

    Among equal contrasts, the darkest ink wins. Rounding would leak, so the solver only chooses
    the k + 1 weights in use. The constraints say that p − q cancels every polynomial of degree
    below k, which makes it their divided difference, exactly.
    """
    used = range(holders + 1) if needed == holders else _weights_in_use(needed, holders)
    sizes = {w: Fraction(1, prod(abs(w - v) for v in used if v != w)) for w in used}
    half = Fraction(sum(sizes.values()), 2)
    return {w: sizes[w] / half for w in used[::2]}, {w: sizes[w] / half for w in used[1::2]}


def _weights_in_use(needed: int, holders: int) -> list[int]:
    from scipy.optimize import linprog

    weights = range(holders + 1)
    clear = np.array(
        [[float(clear_chance(w, j, holders)) for w in weights] for j in range(needed + 1)]
    )
    solution = linprog(
        np.concatenate([-clear[-1], 1.0001 * clear[-1]]),
        A_eq=np.block([[clear[:-1], -clear[:-1]], [clear[:1], 0 * clear[:1]]]),
        b_eq=[0] * needed + [1],
        method="highs-ds",
    )
    assert solution.x is not None
    return sorted(np.argsort(solution.x.reshape(2, -1).sum(axis=0))[-needed - 1 :].tolist())


def best_contrast(needed: int, holders: int) -> Fraction:
    """The share of cells clear in paper, less that in ink, when `needed` slides are stacked."""
    paper, ink = (
        sum(chance * clear_chance(w, needed, holders) for w, chance in weights.items())
        for weights in best_weights(needed, holders)
    )
    return Fraction(paper - ink)

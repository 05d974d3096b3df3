"""The binary NMF of Lin, Kang, Huang and Chang (2019), and the Lee-Seung NMF that it extends.

V ≈ WH, where V is n pixels x m glyphs, by minimising their equation 6:

    ½ Σ (V − WH)² + λ₁ Σ (H² − H)² + λ₂ Σ (W² − W)²

With λ₁ = λ₂ = 0, equations 9 and 10 are Lee and Seung's updates. Here both factors are stored with
an atom to a row, W as (R, n) and H as (R, m), so that one function updates either.

Departures from the paper, which `start="binary"` and `schedule="constant"` undo:

- The start is positive. A multiplicative update never leaves zero, so the paper's 0/1 start fixes
  half of every factor for good.
- The penalties rise from zero. At full weight from the start they freeze the random factors.

The paper gives no λ, and does not say where "close to 1" begins. The two penalties are scaled to
the terms that they compete with, and each atom is cut at the levels that stack best.
"""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Literal

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.model import Dictionary, stack_atoms, wrong_pixels
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, batches, silent, span, split_report, tracked

_FLOOR = 1e-6
"""Keeps entries alive, and their products clear of the slow subnormal floats."""
_WARM_UP = 0.15
"""The share of the steps that run without penalties, when they rise."""
_BLOCK_OPERATIONS = 4e8
_PAPER = {"method": ("paper",)}


class NmfParams(Params):
    iterations: int | None = param(
        None,
        "Steps, K",
        "The most steps to take. Default: 130, and fewer for a large set.",
        advanced=True,
        when={"method": ("paper", "nmf")},
        ge=1,
        le=100_000,
    )
    lambda1: float | None = param(
        None,
        "λ₁, usage",
        "How hard H is pushed to 0 or 1. Default: a glyph's ink pixels / √glyphs.",
        advanced=True,
        when=_PAPER,
        ge=0,
        le=1e9,
    )
    lambda2: float | None = param(
        None,
        "λ₂, atoms",
        "How hard W is pushed to 0 or 1. Default: 0.2 √(glyphs / atoms).",
        advanced=True,
        when=_PAPER,
        ge=0,
        le=1e9,
    )
    epsilon: float = param(
        1e-4,
        "Stop below, ε",
        "Stop once the means of (H² − H)² and (W² − W)² add up to less.",
        advanced=True,
        when=_PAPER,
        ge=0,
        le=1,
    )
    tries: int | None = param(
        None,
        "Tries",
        "Keep the best of this many random starts. Default: 3 for up to 100 glyphs, else 1.",
        advanced=True,
        when={"method": ("paper", "nmf")},
        ge=1,
        le=1000,
    )
    start: Literal["positive", "binary"] = param(
        "positive",
        "Start",
        "binary is the paper's literal 0/1 start, which cannot learn: its zeros never move.",
        labels={"binary": "0 or 1, as printed"},
        advanced=True,
        when=_PAPER,
    )
    schedule: Literal["rising", "constant"] = param(
        "rising",
        "Penalties",
        "Raise λ₁ and λ₂ from zero, or hold them constant as the paper does.",
        advanced=True,
        when=_PAPER,
    )


def update(factor: Floats, target: Floats, gram: Floats, penalty: float) -> Floats:
    """Equation 9 for H, given WᵀV and WᵀW. Equation 10 for W is the same, given HVᵀ and HHᵀ."""
    pull, push = target, gram @ factor
    if penalty:
        square = factor * factor
        pull = target + 6 * penalty * square
        push += factor * (4 * penalty * square + 2 * penalty)
    push += 1e-12
    return factor * pull / push


@dataclass
class _Pixels:
    """V, with pixels that are inked in exactly the same glyphs kept once and counted."""

    ink: Bools
    """(m, n)"""
    counts: Floats
    """(n,)"""
    index: Ints
    """(H, W): the column of `ink` for each pixel of a glyph."""

    @classmethod
    def of(cls, ink: Bools, merge: bool) -> "_Pixels":
        flat = ink.reshape(len(ink), -1)
        if not merge or len(ink) > 500:  # among many glyphs, hardly any two pixels agree
            index = np.arange(flat.shape[1])
            return cls(flat, np.ones(len(index), np.float32), index.reshape(ink.shape[1:]))
        packed = np.ascontiguousarray(np.packbits(flat, axis=0).T)
        _, first, index, counts = np.unique(packed.view(f"V{packed.shape[1]}"), True, True, True)
        return cls(flat[:, first], counts.astype(np.float32), index.reshape(ink.shape[1:]))

    def blocks(self, rank: int) -> list[slice]:
        """Runs of glyphs that take some 20 ms each."""
        glyphs, pixels = self.ink.shape
        size = max(int(_BLOCK_OPERATIONS / (pixels * max(rank, 32))), 16)
        return list(batches(glyphs, size))


def learn(
    ink: Bools, params: NmfParams, *, rank: int, seed: int, binary: bool, report: Report = silent
) -> Dictionary:
    """Factorise (N, H, W) glyphs. `binary` is the paper's method; without it, Lee and Seung's."""
    random = np.random.default_rng(seed)
    tries = params.tries or (3 if len(ink) <= 100 and params.start == "positive" else 1)
    steps = split_report(report, *[1] * tries)
    found = (_factorise(ink, params, rank, random, binary, step) for step in steps)
    with one_blas_thread() if len(ink) <= 500 else nullcontext():
        return min(found, key=lambda dictionary: wrong_pixels(ink, dictionary.reconstruction))


def _factorise(
    ink: Bools,
    params: NmfParams,
    rank: int,
    random: np.random.Generator,
    binary: bool,
    report: Report,
) -> Dictionary:
    literal = binary and params.start == "binary"
    rising = params.schedule == "rising" and not literal
    pixels = _Pixels.of(ink, merge=not literal)
    counts, total_ink = pixels.counts, float(np.count_nonzero(ink))
    glyphs = len(ink)
    steps = params.iterations or int(np.clip(3000 / glyphs**0.45, 60, 130))
    # An atom holds less ink as the set grows: about half a glyph's at 30, a twentieth at 3,755.
    lambda1 = total_ink / glyphs**1.5 if params.lambda1 is None else params.lambda1
    lambda2 = 0.2 * (glyphs / rank) ** 0.5 if params.lambda2 is None else params.lambda2
    warm_up = int(_WARM_UP * steps) if rising else 0

    w: Floats = random.random((rank, len(counts)), np.float32)
    h: Floats = random.random((rank, glyphs), np.float32)
    if literal:
        w, h = np.rint(w), np.rint(h)
    floor = 0 if literal else _FLOOR
    curves: list[tuple[float, float, float]] = []

    def so_far() -> Dictionary:
        scale = 1 if literal else _balance(w, h, counts)
        return _dictionary(pixels, w / scale > 0.5, h * scale > 0.5, curves)

    blocks = pixels.blocks(rank)
    weighted = w * counts
    w_gram = weighted @ w.T
    for step in range(steps):
        rise = min(max(step - warm_up, 0) / (0.75 * steps), 1) ** 2 if rising else 1
        weight = rise if binary else 0
        if binary and not literal and step == warm_up:
            scale = _balance(w, h, counts)
            w, h = w / scale, h * scale
            weighted, w_gram = weighted / scale, w_gram / scale / scale.T
        target = np.zeros_like(w)
        for number, block in enumerate(blocks):
            report(0.95 * (step + number / len(blocks)) / steps, so_far if number == 0 else None)
            v = pixels.ink[block].astype(np.float32)
            overlap = weighted @ v.T
            for _ in range(1 if literal else 3):  # WᵀV is the costly part, and is still good
                h[:, block] = update(h[:, block], overlap, w_gram, weight * lambda1).clip(floor)
            target += h[:, block] @ v
        h_gram = h @ h.T
        w = update(w, target, h_gram, weight * lambda2).clip(floor)
        weighted = w * counts
        w_gram = weighted @ w.T

        misfit = total_ink - 2 * np.vdot(weighted, target) + np.vdot(w_gram, h_gram)
        scale = np.ones((1, 1), np.float32) if weight else _balance(w, h, counts)
        h_grey = _greyness(h * scale, np.ones(glyphs, np.float32))
        w_grey = _greyness(w / scale, counts)
        h_mean, w_mean = h_grey / h.size, w_grey / (rank * pixels.index.size)
        loss = misfit / 2 + weight * (lambda1 * h_grey + lambda2 * w_grey)
        curves.append((loss, h_mean, w_mean))
        if weight == 1 and h_mean + w_mean < params.epsilon:
            break

    if literal:
        return so_far()
    scale = _balance(w, h, counts)
    atoms, users = _binarise(pixels, w / scale, h * scale, span(report, 0.95, 1))
    return _dictionary(pixels, atoms, users, curves)


def encode(ink: Bools, atoms: Bools, report: Report = silent) -> Bools:
    """(N, R) usage of fixed atoms, as in the paper's section 5.2.

    Equation 9 alone finds H. Atoms are then taken in order of their coefficients, as long as each
    mends more pixels than it spoils: film does not add up where atoms overlap, as WH does.
    """
    cards = atoms.reshape(len(atoms), -1)
    w = cards.astype(np.float32)
    gram = w @ w.T
    pixels = _Pixels.of(ink, merge=False)
    usage = np.zeros((len(ink), len(atoms)), np.bool_)
    packed_cards = np.packbits(cards, axis=1)
    for block in pixels.blocks(len(atoms)):
        overlap = w @ pixels.ink[block].astype(np.float32).T
        h: Floats = np.full_like(overlap, 0.1)
        for _ in range(100):
            report(block.start / len(ink))
            h = update(h, overlap, gram, 0).clip(_FLOOR)
        glyphs = np.packbits(pixels.ink[block], axis=1)
        stacks, rows = np.zeros_like(glyphs), np.arange(len(glyphs))
        for chosen in np.argsort(-h, axis=0)[: (h > 0.05).sum(axis=0).max()]:
            added = packed_cards[chosen] & ~stacks
            mended, total = (np.bitwise_count(b).sum(axis=1) for b in (added & glyphs, added))
            helps = (2 * mended > total) & (h[chosen, rows] > 0.05)
            stacks[helps] |= added[helps]
            usage[block][rows, chosen] = helps
    return usage


def _greyness(factor: Floats, counts: Floats) -> float:
    """Σ (x² − x)², which is zero for a binary factor."""
    off = factor * factor - factor
    return float(np.square(off, out=off).sum(axis=0) @ counts)


def _balance(w: Floats, h: Floats, counts: Floats) -> Floats:
    """(R, 1): the scales s that bring the large entries of W / s and H · s equally near 1."""
    w_level = ((w * w * w) @ counts + 1e-20) / ((w * w) @ counts + 1e-20)
    h_level = ((h * h * h).sum(axis=1) + 1e-20) / ((h * h).sum(axis=1) + 1e-20)
    return np.sqrt(w_level / h_level)[:, None]


def _binarise(pixels: _Pixels, w: Floats, h: Floats, report: Report) -> tuple[Bools, Bools]:
    """Threshold each atom's row of W and of H where its stacks have the fewest wrong pixels."""
    atoms, users = w > 0.5, h > 0.3
    layers = np.zeros(pixels.ink.shape, np.int16)
    for atom, chosen in zip(atoms, users, strict=True):
        layers[chosen] += atom
        report(0)

    def gains(glyphs: Bools, places: Bools | slice) -> Floats:
        """What inking each pixel of each glyph would mend (+1) or spoil (−1)."""
        bare, inked = layers[glyphs][:, places] == 0, pixels.ink[glyphs][:, places]
        return (bare & inked).astype(np.float32) - (bare & ~inked)

    for r in tracked([*range(len(w))] * 2, report):
        layers[users[r]] -= atoms[r]
        atoms[r] = _best_level(w[r], gains(users[r], slice(None)).sum(axis=0) * pixels.counts)
        likely = h[r] > 0.1
        by_glyph = np.zeros(len(likely), np.float32)
        by_glyph[likely] = gains(likely, atoms[r]) @ pixels.counts[atoms[r]]
        users[r] = _best_level(h[r], by_glyph) & likely
        layers[users[r]] += atoms[r]
    return atoms, users


def _best_level(values: Floats, gains: Floats) -> Bools:
    """The entries above the threshold that gathers the most gain."""
    order = np.argsort(-values)
    gathered = gains[order].cumsum()
    return (values >= values[order[gathered.argmax()]]) & (gathered.max() > 0)


def _dictionary(
    pixels: _Pixels, atoms: Bools, users: Bools, curves: list[tuple[float, float, float]]
) -> Dictionary:
    cards = np.take(atoms, pixels.index, axis=1)
    usage = (users & atoms.any(axis=1, keepdims=True)).T.copy()
    loss, h_grey, w_grey = np.array(curves).reshape(-1, 3).T
    # How binary each factor is: (x² − x)² is at most 1/16 between 0 and 1, at one half.
    history = {"Loss": loss, "H": (1 - 16 * h_grey).clip(0), "W": (1 - 16 * w_grey).clip(0)}
    return Dictionary(cards, usage, stack_atoms(cards, usage), history)

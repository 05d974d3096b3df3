"""Random distortions that keep a character what it is: the ways in which hands differ."""

import numpy as np

from glyphstudio.arrays import Floats

KNOTS = 4
"""A wobble is set at this many places along each side, and is smooth between them."""


def random_moves(
    count: int, shape: tuple[int, ...], random: np.random.Generator, tilt: float, wobble: float
) -> Floats:
    """(2, count, H, W): how far down and across each pixel looks for its ink.

    `tilt` is the standard deviation of each entry of a linear map, which turns, slants and
    stretches. `wobble` is that of the smooth bending on top, as a share of the side.
    """
    linear = random.normal(0, tilt, (2, 2, count, 1, 1))
    knots = np.linspace(-0.5, 0.5, KNOTS)
    moves = linear[0] * knots[:, None] * shape[0] + linear[1] * knots * shape[1]
    moves += random.normal(0, wobble * max(shape), moves.shape)
    # The cubic through four knots, which leaves the linear part linear.
    down, across = (
        (np.vander(np.linspace(-0.5, 0.5, n), KNOTS) @ np.linalg.inv(np.vander(knots)))
        for n in shape
    )
    return down.astype(np.float32) @ moves.astype(np.float32) @ across.T.astype(np.float32)


def warp(images: Floats, moves: Floats) -> Floats:
    """(N, H, W) `images` read bilinearly through `moves`, with zero beyond their edges."""
    count, height, width = images.shape
    row = width + 3
    padded = np.zeros((count, height + 3, row), np.float32)
    padded[:, 1:-2, 1:-2] = images
    ys, xs = (np.arange(1, length + 1, dtype=np.float32) for length in (height, width))
    down = np.clip(moves[0] + ys[:, None], 0, height + 1, dtype=np.float32)
    across = np.clip(moves[1] + xs, 0, width + 1, dtype=np.float32)
    top, left = np.floor(down), np.floor(across)
    firsts = np.arange(count)[:, None, None] * (height + 3) * row
    corners = (top * row + left).astype(np.intp) + firsts
    a, b, c, d = (padded.ravel()[step:].take(corners, mode="wrap") for step in (0, 1, row, row + 1))
    across -= left
    return _blend(_blend(a, b, across), _blend(c, d, across), down - top)


def _blend(start: Floats, end: Floats, share: Floats) -> Floats:
    """It overwrites `end`."""
    end -= start
    end *= share
    end += start
    return end


def distort(
    images: Floats, random: np.random.Generator, tilt: float = 0.1, wobble: float = 0.03
) -> Floats:
    """(N, H, W) `images`, each as another hand might have written it."""
    return warp(images, random_moves(len(images), images.shape[1:], random, tilt, wobble))

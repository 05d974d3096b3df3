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
    from glyphstudio.compute.features.kernels import read_through

    padded = np.zeros(np.add(images.shape, (0, 3, 3)), np.float32)
    padded[:, 1:-2, 1:-2] = images
    read = np.empty(images.shape, np.float32)
    read_through(padded, *np.ascontiguousarray(moves, np.float32), read)
    return read


def distort(
    images: Floats, random: np.random.Generator, tilt: float = 0.1, wobble: float = 0.03
) -> Floats:
    """(N, H, W) `images`, each as another hand might have written it."""
    return warp(images, random_moves(len(images), images.shape[1:], random, tilt, wobble))

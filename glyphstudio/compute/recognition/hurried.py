"""Printed glyphs as a hurried hand, or a worn block, might give them."""

import numpy as np
from PIL import Image, ImageDraw

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.compute.distortion import random_moves, warp
from glyphstudio.compute.features.structure import Anatomy
from glyphstudio.compute.recognition.ink import tidied

SIDE = 64
TILT, WOBBLE, TREMOR = 0.08, 0.028, 1.0
"""As in `random_moves`, and a finer bending on top, in pixels."""
RISE = 0.08, 0.08
"""The mean and spread of the slope of level strokes, which a right hand writes uphill."""
ROOM = 0.2
"""Glyphs shrink by this much, to stay in their cells as they bend."""
LONGEST_JOIN = 20
"""In pixels. A longer trail of the pen would close 二 into 口."""
AS_PRINTED, BLOTTED = 0.2, 0.15
"""The shares of glyphs that keep their own strokes, and that have them blurred and cut anew. The
rest are traced with a round pen."""


def hurried(ink: Floats, anatomy: Anatomy, random: np.random.Generator) -> Floats:
    """(N, 64, 64) `ink`, bent, in another pen, unevenly pressed, and with some strokes joined."""
    count, pen = len(ink), random.uniform(0.7, 1.6)
    paths = [_joined(*each, random) for each in zip(anatomy.skeleton, anatomy.ends, strict=True)]
    traced = _blurred(np.array(paths, np.float32) / 255, pen) * (pen * random.uniform(2.5, 4.5))
    soft = _blurred(ink, random.uniform(0.8, 1.6))
    level = random.uniform(0.15, 0.5, (count, 1, 1)) * soft.max(axis=(1, 2), keepdims=True)
    blotted = 5 * (soft - level.astype(np.float32) + 0.06 * _noise(count, 16, random))
    kind = random.random((count, 1, 1))
    strokes = np.where(kind < AS_PRINTED, ink, np.where(kind > 1 - BLOTTED, blotted, traced))

    moves = random_moves(count, (SIDE, SIDE), random, TILT, WOBBLE)
    moves += TREMOR * _noise(2 * count, 8, random).reshape(moves.shape)
    places = np.arange(SIDE, dtype=np.float32) - (SIDE - 1) / 2
    rise = random.normal(*RISE, (count, 1, 1)).astype(np.float32)
    moves[0] += rise * places + ROOM * places[:, None]
    moves[1] += ROOM * places
    moves *= random.uniform(0.6, 1.25, (count, 1, 1)).astype(np.float32)
    pressure = np.clip(1 + 0.22 * _noise(count, 10, random), 0.1, 1.3)
    return tidied(warp(strokes.clip(0, 1), moves) * pressure)


def _joined(skeleton: Bools, ends: Bools, random: np.random.Generator) -> Bytes:
    """The pen trails from the ends of some strokes to a near end, seldom upwards."""
    image, tips = Image.fromarray(skeleton * np.uint8(255)), np.argwhere(ends)[:, ::-1]
    draw = ImageDraw.Draw(image)
    starts = random.permutation(tips)[: random.integers(len(tips) // 2 + 1)]
    ways = tips - starts[:, None]
    lengths = np.hypot(ways[..., 0], ways[..., 1])
    costs = lengths * random.uniform(1, 2, lengths.shape) + LONGEST_JOIN * (ways[..., 1] < -2)
    stops = tips[np.where(lengths > 0, costs, np.inf).argmin(axis=1)] if len(starts) else starts
    for line in np.hstack([starts, stops])[np.hypot(*(stops - starts).T) < LONGEST_JOIN].tolist():
        draw.line(line, int(100 + 155 * random.random()))
    return np.asarray(image)


def _blurred(ink: Floats, sigma: float) -> Floats:
    apart = np.subtract.outer(np.arange(SIDE), np.arange(SIDE)) / sigma
    blur = (np.exp(-(apart**2) / 2) * (abs(apart) < 4) / (2.5 * sigma)).astype(np.float32)
    return blur @ ink @ blur


def _noise(count: int, knots: int, random: np.random.Generator) -> Floats:
    """(count, 64, 64) with unit variance, smooth between `knots` places along each side."""
    apart = np.linspace(0, knots - 1, SIDE)[:, None] - np.arange(knots)
    blend = np.exp(-1.4 * apart**2) * (abs(apart) < 3)
    blend = (blend / np.linalg.norm(blend, axis=1, keepdims=True)).astype(np.float32)
    return blend @ random.standard_normal((count, knots, knots), np.float32) @ blend.T

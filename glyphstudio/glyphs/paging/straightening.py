"""Making the lines of a turned, tilted or gently curled page run straight."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from glyphstudio.arrays import Floats
from glyphstudio.glyphs.paging.ink import INKED, SIZE

_MOST_TURN = np.radians(12)
_POINTS = 12_000
"""Of ink, which are enough to tell how well it lines up."""
_WORTHWHILE = 1.002
"""A bend must sharpen the profile by this factor, so that noise bends nothing."""


@dataclass(frozen=True)
class Warp:
    """Where the points of a straight page came from. They are (2, N): x and y."""

    middle: Floats
    turn: float
    bends: Floats
    """(2, 4): how far each of `_terms` moves x, and y, in pixels."""
    half: Floats
    """Half the size of the straight page, which has room for the corners."""

    def back(self, points: Floats) -> Floats:
        turned = bent = points - self.half[:, None]
        for _ in range(4):
            turned = bent - self._shift(turned)
        return _turned(turned, -self.turn) + self.middle[:, None]

    def straighten(self, ink: Floats) -> Floats:
        width, height = (2 * self.half).astype(int).tolist()
        step = 4 * SIZE
        tiles = [
            (x, y, min(x + step, width), min(y + step, height))
            for x in range(0, width, step)
            for y in range(0, height, step)
        ]
        corners = np.array(tiles, float)[:, [0, 1, 0, 3, 2, 3, 2, 1]].reshape(-1, 2)
        quads = self.back(corners.T).T.reshape(-1, 8).tolist()
        mesh = list(zip(tiles, quads, strict=True))
        how = Image.Transform.MESH, mesh, Image.Resampling.BILINEAR
        return np.array(Image.fromarray(ink).transform((width, height), *how))

    def _shift(self, points: Floats) -> Floats:
        x, y = points / self.middle.max()
        return np.array([self.bends[0] @ _terms(x, y), self.bends[1] @ _terms(y, x)])


def find_warp(ink: Floats) -> Warp:
    """The one that gathers the ink into the sharpest columns and rows."""
    middle = np.array(ink.shape[::-1]) / 2
    points = np.array(np.nonzero(ink > INKED))[::-1]
    random = np.random.default_rng(0)
    points = points[:, random.permutation(points.shape[1])[:_POINTS]]
    points = points + random.random(points.shape) - middle[:, None]  # or pixels line up too

    def sharpness(turn: float) -> float:
        return sum(_sharpness(along) for along in _turned(points, turn))

    turns = np.linspace(-_MOST_TURN, _MOST_TURN, 49)
    turn = max(sorted(turns, key=abs), key=sharpness)
    turn = max(turn + np.radians([0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3]), key=sharpness)
    x, y = _turned(points, turn)
    reach = middle.max()
    bends = [_bend(a, _terms(a / reach, b / reach)) for a, b in ((x, y), (y, x))]
    half = np.ceil(middle + abs(np.sin(turn)) * middle[::-1] + np.abs(bends).sum(axis=1) / 2)
    return Warp(middle, turn, np.array(bends), half)


def _turned(points: Floats, turn: float) -> Floats:
    cos, sin = np.cos(turn), np.sin(turn)
    return np.array([[cos, -sin], [sin, cos]]) @ points


def _terms(across: Floats, along: Floats) -> Floats:
    """Lines that fan out, as in a tilted photograph; that lean; that bow; and that bow apart."""
    bow = along**2 - 1 / 3
    return np.array([across * along, along, bow, across * bow])


def _sharpness(places: Floats) -> float:
    """The energy of the profile in details no wider than a line."""
    profile = np.bincount((places - places.min()).astype(int) + SIZE).astype(float)
    profile = np.pad(profile, (0, SIZE))
    fine = ndimage.uniform_filter1d(profile, 3) - ndimage.uniform_filter1d(profile, 2 * SIZE)
    return float(fine @ fine)


def _bend(places: Floats, terms: Floats) -> Floats:
    amounts, best = np.zeros(len(terms)), _sharpness(places)
    for step, count in ((SIZE / 3, 7), (SIZE / 6, 2), (SIZE / 12, 2), (SIZE / 24, 1)):
        for number, term in enumerate(terms):
            moves = [step * n for n in range(-count, count + 1) if n]
            score, move = max((_sharpness(places + move * term), move) for move in moves)
            if score > best * _WORTHWHILE:
                best, places = score, places + move * term
                amounts[number] += move
    return amounts

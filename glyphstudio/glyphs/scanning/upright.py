"""Which way up someone else's form lay, and which of its pages it is, going by the writing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.errors import UserError
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.scanning.cells import centred

_SIDE = 24
_LEAST_AGREEMENT = 3.3
"""In standard errors. A page is taken as it lies and as it comes, unless another orientation agrees
this well. Real sheets of 40 letters score about 10 when upright, and under 3 when not."""
_CELLS_TO_JUDGE = 20
"""With this many written cells or more, less agreement than that puts the labels in doubt."""


class Orientation(NamedTuple):
    turn: int
    """Quarter turns clockwise."""
    page: int
    doubtful: bool


class LabelShapes:
    """How each label looks: in print or, failing that, on the first sheet that has it."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._shapes: dict[str, Floats] = {}
        with suppress(UserError):
            characters = [label for label in dict.fromkeys(labels) if len(label) <= 3]
            if characters:
                printed = draw_characters(characters, Drawing(size=64), skip_missing=True)
                self.learn(printed.labels, list(printed.images))

    def learn(self, labels: Sequence[str], inks: Sequence[Bytes]) -> None:
        new = {k: ink for k, ink in zip(labels, inks, strict=True) if k not in self._shapes}
        if new := {label: centred(ink, _SIDE) for label, ink in new.items() if ink.any()}:
            self._shapes |= zip(new, _strokes(np.stack(list(new.values()))), strict=True)

    def best(
        self,
        inks: Sequence[Bytes],
        orders: Mapping[int, Ints],
        pages: Sequence[Sequence[str | None]],
        next_page: int,
    ) -> Orientation:
        """The turn and page at which the cells most resemble their labels. `orders` has the cells
        in reading order for each possible turn, the likeliest first."""
        boxed = np.stack([centred(ink, _SIDE) for ink in inks])
        written = boxed.max(axis=(1, 2)) > 0
        scores = {}
        for rank, (turn, order) in enumerate(orders.items()):
            strokes = _strokes(np.rot90(boxed, -turn, axes=(1, 2)))
            for page, labels in enumerate(pages):
                pairs = [
                    (strokes[cell], self._shapes[label])
                    for cell, label in zip(order, labels, strict=True)
                    if written[cell] and label in self._shapes
                ]
                # Writing in boxes that have no label speaks against an orientation too.
                stray = sum(written[c] and k is None for c, k in zip(order, labels, strict=True))
                agreement = _agreement(pairs)
                doubtful = len(pairs) >= _CELLS_TO_JUDGE and agreement < _LEAST_AGREEMENT
                if (rank, page) == (0, next_page):
                    agreement = max(agreement, _LEAST_AGREEMENT)
                scores[Orientation(turn, page, doubtful)] = agreement - np.sqrt(stray)
        return max(scores, key=scores.__getitem__)


def _agreement(pairs: list[tuple[Floats, Floats]]) -> float:
    """How much better the cells match their own labels than the others, in standard errors."""
    if len(pairs) < 3:
        return 0
    seen, wanted = (np.array(pairs) - np.mean(pairs, axis=0)).swapaxes(0, 1)
    likeness = seen @ wanted.T
    return float(np.trace(likeness) / (likeness.std() * np.sqrt(len(pairs)) + 1e-9))


def _strokes(images: Bytes) -> Floats:
    """(N, D) unit vectors: how much outline runs each of four ways, in each of 6 x 6 regions."""
    down, across = np.gradient(ndimage.gaussian_filter(images / 255, (0, 0.8, 0.8)), axis=(1, 2))
    slope = np.asarray(across + 1j * down)
    ways = np.cos(2 * np.angle(slope[..., None]) - np.arange(4) * np.pi / 2)
    energy = np.abs(slope)[..., None] * np.maximum(ways, 0)
    pooled = np.asarray(ndimage.gaussian_filter(energy, (0, 2, 2, 0)))
    vectors = np.sqrt(pooled[:, 2::4, 2::4]).reshape(len(images), -1)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)

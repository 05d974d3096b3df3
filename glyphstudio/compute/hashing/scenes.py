"""Sets of strangers that share a frame, a layout or a template, made from any pictures."""

import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from glyphstudio.arrays import Bytes
from glyphstudio.compute.hashing.methods import Pictures

Scene = Literal["plain", "framed", "halves", "pages", "captions"]
_SIDE = 256


def _squared(picture: Bytes, side: int = _SIDE) -> Bytes:
    return np.asarray(Image.fromarray(picture).resize((side, side), Image.Resampling.BILINEAR))


def _framed(pictures: Pictures, row: int) -> Bytes:
    return np.pad(_squared(pictures[row], _SIDE // 2), _SIDE // 4, constant_values=255)


def _halves(pictures: Pictures, row: int) -> Bytes:
    light = np.arange(_SIDE)[:, None] < _SIDE // 2
    return (_squared(pictures[row]) * 0.35 + 165 * light).astype(np.uint8)


def _words(row: int, lines: int, letters: int) -> str:
    drawn = np.random.default_rng(row).choice([*string.ascii_lowercase, *" " * 6], (lines, letters))
    return "\n".join(map("".join, drawn))


def _pages(pictures: Pictures, row: int) -> Bytes:
    page, font = Image.new("L", (_SIDE, _SIDE), 255), ImageFont.load_default(11)
    ImageDraw.Draw(page).text((18, 14), _words(row, 15, 40), 0, font)
    return np.asarray(page)


def _captions(pictures: Pictures, row: int) -> Bytes:
    image, font = Image.fromarray(_squared(pictures[0])), ImageFont.load_default(22)
    caption = _words(row, 1, 15).upper()
    ImageDraw.Draw(image).text((128, 228), caption, 255, font, "mm", stroke_width=2, stroke_fill=0)
    return np.asarray(image)


_MAKERS: dict[Scene, Callable[[Pictures, int], Bytes]] = {
    "plain": lambda pictures, row: pictures[row],
    "framed": _framed,
    "halves": _halves,
    "pages": _pages,
    "captions": _captions,
}


@dataclass(frozen=True)
class Staged:
    """One picture of a scene for each picture of a set, made as it is asked for."""

    pictures: Pictures
    scene: Scene

    def __len__(self) -> int:
        return len(self.pictures)

    def __getitem__(self, row: int) -> Bytes:
        return _MAKERS[self.scene](self.pictures, row)

    def __iter__(self) -> Iterator[Bytes]:
        return map(self.__getitem__, range(len(self)))

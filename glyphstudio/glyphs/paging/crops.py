"""Boxes of a page as glyphs."""

import numpy as np
from PIL import Image
from scipy import ndimage

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.glyphs.paging.ink import blots, darkness

_GRAIN = 0.11
"""Up to this share of a character's darkness is the grain of the paper, or the other side."""
_FULL = 0.35
"""From this share, a pixel is all ink. It is low, so that hairlines hold a component together."""
_SHARPENING = 1.5
"""In a coarse scan, hairlines are fainter than the gaps between heavy strokes. An unsharp mask
keeps the first and opens the second, so that components come apart."""
_FRINGE = 0.12
"""A piece that comes no further into a box than this share of it belongs to a neighbour."""


def cut_out(grey: Bytes, boxes: Ints, usual: float, size: int) -> Bytes:
    """(N, size, size) with bright ink. Each fills its cell, but for a mark that is much smaller
    than the `usual` side of a character, such as a full stop."""
    glyphs = np.zeros((len(boxes), size, size), np.uint8)
    dark = darkness(grey, round(usual))
    dark += _SHARPENING * (dark - ndimage.gaussian_filter(dark, min(usual / 15, 2)))
    dark = dark.clip(0)
    for glyph, (left, top, right, bottom) in zip(glyphs, boxes.tolist(), strict=True):
        if (crop := dark[top:bottom, left:right]).size:
            scale = size / max(*crop.shape, 0.6 * usual)
            height, width = (max(round(side * scale), 1) for side in crop.shape)
            picture = Image.fromarray(_own_ink(crop))
            ink = np.asarray(picture.resize((width, height), Image.Resampling.BICUBIC))
            y, x = (size - height) // 2, (size - width) // 2
            glyph[y : y + height, x : x + width] = ((ink - _GRAIN) / (_FULL - _GRAIN) * 255).clip(
                0, 255
            )
    return glyphs


def _own_ink(crop: Floats) -> Floats:
    """With its strokes at about 1."""
    strokes = crop[crop >= crop.max() / 2]
    ink = crop / max(float(strokes.mean()) * 1.1, 0.08)
    numbers, boxes, _ = blots(ink > 2.5 * _GRAIN)
    starts, stops = np.hsplit(boxes / (crop.shape[::-1] * 2), 2)
    intrudes = ((starts == 0) & (stops <= _FRINGE)) | ((stops == 1) & (starts >= 1 - _FRINGE))
    return np.where(np.r_[False, intrudes.any(axis=1)][numbers], np.float32(0), ink)

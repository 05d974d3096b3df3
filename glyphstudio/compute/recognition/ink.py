"""What every recogniser sees of an image, and the distorted copies that it learns from."""

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.distortion import distort
from glyphstudio.compute.features.cells import reduced
from glyphstudio.compute.features.gradient import normalised
from glyphstudio.compute.pixels import Images
from glyphstudio.glyphs.images import bright_ink

NOISE = 0.15
"""Ink fainter than this share of the strongest is paper grain, or ringing from JPEG."""
TILT, WOBBLE = 0.12, 0.04
"""The standard deviations of the distortions in training. See `distortion.random_moves`."""


def tidied(images: Images) -> Floats:
    """Ink from 0 to 1, at most 64 px a side, without faint noise or the rule of a form's box.

    A rule hugs an edge for over a quarter of its length, with a clear line beside it. No dot does.
    """
    ink = np.maximum(reduced(_without_paper(images)) - NOISE, 0) / (1 - NOISE)
    for view in (ink, ink[:, ::-1], ink.mT, ink.mT[:, ::-1]):
        for depth in range(1, min(3, view.shape[1])):
            along = view[:, :depth].any(axis=1).mean(axis=1)
            ruled = np.flatnonzero((along > 0.25) & ~view[:, depth].any(axis=1))
            view[ruled[view[ruled, depth:].any(axis=(1, 2))], :depth] = 0
    return ink


def _without_paper(images: Images) -> Images:
    """An array may mix polarities, or have grey paper: such an image is lit nearly all round."""
    if images.dtype != np.uint8:
        return images
    edges = np.hstack([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]])
    lit = edges > NOISE / 2 * images.max(axis=(1, 2))[:, None]
    if len(on_paper := np.flatnonzero(lit.mean(axis=1) > 0.9)):
        images = images.copy()
        images[on_paper] = [bright_ink(image) for image in images[on_paper].astype(np.uint8)]
    return images


def upright(images: Images) -> Floats:
    """(N, 32, 32) tidied ink, centred, scaled and straightened by its moments."""
    return normalised(tidied(images))


def with_room(ink: Floats) -> Floats:
    """A margin for distortions to move ink into."""
    room = max(ink.shape[1:]) // 7
    return reduced(np.pad(ink, ((0, 0), (room, room), (room, room))))


def augmented(ink: Floats, random: np.random.Generator) -> Floats:
    return varied(with_room(ink), random)


def varied(ink: Floats, random: np.random.Generator) -> Floats:
    """Glyphs that have room, tilted and bent. A third get a thinner pen, and a third a thicker."""
    moved = distort(ink, random, TILT, WOBBLE)
    pens = random.integers(3, size=len(ink))
    moved[pens == 0] **= 2
    thick = moved[pens == 1]
    thick[:, 1:] = np.maximum(thick[:, 1:], thick[:, :-1])
    thick[:, :, 1:] = np.maximum(thick[:, :, 1:], thick[:, :, :-1])
    moved[pens == 1] = thick
    return moved

"""Made-up examples of what is no known character, from which "none of these" is learned."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.recognition.ink import augmented, tidied, upright
from glyphstudio.compute.recognition.survey import Survey, shapes_of

DOODLES, PICKED = 1000, 900
"""How many doodles there are, and how many glyphs are distorted and turned."""
_SIDE = 64


@dataclass(frozen=True, eq=False)
class Decoys:
    """Shapes, as the survey has them."""

    doodles: Floats
    picked: Ints
    """(P,): the survey's rows that the other two are made from."""
    turned: Floats
    """Glyphs turned or mirrored, and distorted. They pass for another script in the same pen."""
    distorted: Floats
    """The same glyphs the right way up, so that distortion is no sign of a decoy."""


def make_decoys(images: Bytes, survey: Survey, random: np.random.Generator) -> Decoys:
    picked = random.integers(len(survey.rows), size=min(PICKED, 30 * len(survey.rows)))
    parts = np.array_split(survey.rows[picked], 6)
    a, b, c, d, e, f = inks = [upright(images[rows]) for rows in parts]
    turned = a[:, ::-1], b[..., ::-1], c[:, ::-1, ::-1], d.mT, e.mT[:, ::-1], f.mT[..., ::-1]
    shapes = (shapes_of(augmented(np.concatenate(each), random)) for each in (turned, inks))
    return Decoys(_doodles(), picked, *shapes)


@cache
def _doodles() -> Floats:
    random = np.random.default_rng(0)
    return shapes_of(tidied(np.array([doodle(random).reduce(2) for _ in range(DOODLES)])))


def doodle(random: np.random.Generator) -> Image.Image:
    """One to three strokes of a pen that curves, wavers and now and then turns sharply."""
    strokes, count = [], random.integers(1, 4)
    for steps in random.integers(20, 90, count) // count:
        corners = (random.random(steps) < random.uniform(0, 0.2)) * random.uniform(-3, 3, steps)
        turns = random.normal(random.normal(0, 0.3), 0.2, steps) + corners
        path = np.exp(1j * (random.uniform(0, 2 * np.pi) + turns.cumsum())).cumsum()
        strokes.append((path - path.mean()).view(float) + np.tile(random.normal(0, 2, 2), steps))
    scale, pen = 0.42 * _SIDE / abs(np.concatenate(strokes)).max(), int(random.integers(2, 7))
    image = Image.new("L", (_SIDE, _SIDE))
    for stroke in strokes:
        ImageDraw.Draw(image).line((_SIDE / 2 + scale * stroke).tolist(), 255, pen)
    return image

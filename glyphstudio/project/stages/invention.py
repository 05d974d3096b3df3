"""New characters: blended from eigen-glyphs, and composed from learned components."""

from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Bools, Floats
from glyphstudio.compute.composition import Compositions, compose
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.model import Dictionary
from glyphstudio.compute.eigen import Batch, BlendParams, blend_characters
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.fonts import letters_in
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS, Analysed

MOST_DONORS = 800
"""Components are learned from this many glyphs, which make far more pairs than a font has."""
QUICK_PIXELS = 1e7
"""With up to this many in all the donors, learning from them follows the controls."""
CHECK_SIZE = 48
"""Pixels at which the font's letters are drawn, to check that a new character is none of them."""


@dataclass(frozen=True, eq=False)
class Blends:
    ink: Bools


def _blend(params: BlendParams, analysed: Analysed, report: Report) -> Blends:
    return Blends(blend_characters(analysed, params))


BLENDS = Stage("blends", BlendParams, Blends, _blend, "Blending", (EIGEN,))


@dataclass(frozen=True, eq=False)
class Stock:
    """Components to compose with, and the characters that a new one must differ from."""

    donors: GlyphSet
    dictionary: Dictionary
    known_labels: tuple[str, ...]
    known_features: Floats


@one_blas_thread()
def take_stock(params: Params, glyphs: GlyphSet, report: Report = silent) -> Stock:
    """Every letter of the set's fonts is known. For pictures, only the set itself is."""
    donors = glyphs.subset(np.random.default_rng(0).permutation(len(glyphs))[:MOST_DONORS])
    dictionary = components.learn(donors.ink, parts=2, report=span(report, 0, 0.6))
    known = glyphs
    if glyphs.drawing:
        letters = dict.fromkeys([*glyphs.labels, *letters_in(glyphs.drawing, glyphs.fonts)])
        drawing, step = glyphs.drawing.replace(size=CHECK_SIZE), span(report, 0.6, 0.75)
        known = draw_characters(list(letters), drawing, skip_missing=True, report=step)
    features = gradient_features(known.images, span(report, 0.75, 1))
    return Stock(donors, dictionary, known.labels, features.astype(np.float16))


STOCK = Stage(
    "stock",
    Params,
    Stock,
    take_stock,
    "Learning components",
    inputs=(EIGEN_GLYPHS,),
    quick=lambda params, glyphs: glyphs.images[:MOST_DONORS].size <= QUICK_PIXELS,
    stored=False,
)


@dataclass(frozen=True, eq=False)
class Composed:
    characters: Compositions
    donors: GlyphSet
    likest: tuple[str, ...]
    """For each, the label of the most similar character that exists."""
    checked: int


@one_blas_thread()
def compose_characters(params: Batch, stock: Stock, report: Report = silent) -> Composed:
    known = stock.known_features.astype(np.float32)
    made = compose(stock.donors.ink, stock.dictionary, known, params.new, params.seed, report)
    likest = tuple(stock.known_labels[row] for row in made.likest)
    return Composed(made, stock.donors, likest, len(known))


COMPOSITIONS = Stage(
    "compositions",
    Batch,
    Composed,
    compose_characters,
    "Composing",
    (STOCK,),
    derived=lambda recipe: Batch.of(recipe[BLENDS]),
)


def _invented(
    params: Params, analysed: Analysed, blends: Blends, composed: Composed, report: Report
) -> Analysed:
    return replace(analysed, blended=blends.ink, composed=composed.characters.ink)


INVENTED = Stage(
    "invented",
    Params,
    Analysed,
    _invented,
    "Gathering",
    (EIGEN, BLENDS, COMPOSITIONS),
    stored=False,
)

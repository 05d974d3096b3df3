"""New characters: blended from eigen-glyphs, and composed from the components of the set."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.compute.eigen import Batch, BlendParams, blend_characters
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.glyphset import INK_LEVEL, GlyphSet
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent, split_report
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.eigen import EIGEN, EIGEN_GLYPHS, Analysed


@dataclass(frozen=True, eq=False)
class Blends:
    ink: Bools


def _blend(params: BlendParams, analysed: Analysed, report: Report) -> Blends:
    return Blends(blend_characters(analysed, params))


BLENDS = Stage("blends", BlendParams, Blends, _blend, "Blending", (EIGEN,))


@dataclass(frozen=True, eq=False)
class Composed:
    ids: tuple[str, ...]
    """Blank for those of a version 1 file, which were made from pixels alone."""
    images: Bytes
    """(M, H, W), with bright ink."""

    @property
    def ink(self) -> Bools:
        return self.images >= INK_LEVEL


def compose_characters(params: Batch, glyphs: GlyphSet, report: Report = silent) -> Composed:
    from glyphstudio.dictionaries.composing.inventing import inventions

    cell, ids, images = glyphs.images.shape[1:], list[str](), []
    cutting, composing = split_report(report, 1, 1)
    for split, pieces in islice(inventions(glyphs, params.seed, cutting), params.new):
        composing(len(ids) / params.new)
        ids.append(str(split))
        images.append(Outline.of(piece.outline for piece in pieces).image(*cell))
    return Composed(tuple(ids), np.array(images, np.uint8).reshape(-1, *cell))


COMPOSITIONS = Stage(
    "compositions",
    Batch,
    Composed,
    compose_characters,
    "Composing",
    (EIGEN_GLYPHS,),
    derived=lambda recipe: Batch.of(recipe[BLENDS]),
)


def _invented(
    params: Params, analysed: Analysed, blends: Blends, composed: Composed, report: Report
) -> Analysed:
    return replace(analysed, blended=blends.ink, composed=composed.ink)


INVENTED = Stage(
    "invented",
    Params,
    Analysed,
    _invented,
    "Gathering",
    (EIGEN, BLENDS, COMPOSITIONS),
    stored=False,
)

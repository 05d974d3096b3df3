"""What the colours and shapes of a map's points stand for."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.embedding.groups import shape_groups
from glyphstudio.compute.features.structure import COUNTS, NAMES, structure_features
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.glyphs.order import reading_order
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.maps import FEATURES, Described

COLOUR_BY = {"label": "Label", "writer": "Writer", "group": "Shape group"} | {n: n for n in NAMES}
LEVELS = 7
"""The steps of a colour scale."""


class ColourParams(Params):
    by: str = param("label", "Colour by", "What the colours and shapes of the points stand for.")


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    names: tuple[str, ...]
    classes: Ints
    """(N,): which of the names each glyph has."""
    ordered: bool = False
    """Whether the names are steps of a scale."""

    @property
    def gathers(self) -> bool:
        """Whether a good map keeps each class together."""
        return self.title in (COLOUR_BY["label"], COLOUR_BY["group"])


@one_blas_thread()
def colour_glyphs(params: ColourParams, described: Described, report: Report = silent) -> Colouring:
    """Labels that hardly repeat would each have a colour, so their shape groups are shown."""
    glyphs, by = described.glyphs, params.by
    if by in NAMES:
        values = structure_features(glyphs.images, report)[:, NAMES.index(by)]
        return _scale(by, values, whole=NAMES.index(by) < COUNTS)
    if by == "writer":
        column = glyphs.writers or ["Unknown"] * len(glyphs)
    elif by == "label" and 2 * len(set(glyphs.labels)) <= len(glyphs):
        column = glyphs.labels
    else:
        groups = shape_groups(glyphs.labels, described.features.vectors)
        return Colouring(COLOUR_BY["group"], *numbered(groups))
    places = {name: place for place, name in enumerate(reading_order(column))}
    return Colouring(COLOUR_BY[by], tuple(places), np.array([places[name] for name in column]))


def _scale(title: str, values: Floats, whole: bool) -> Colouring:
    """A step for each value where there are few, or else steps that are about equally full."""
    starts = np.unique(values)
    even = np.unique(np.quantile(values, np.arange(LEVELS) / LEVELS, method="lower"))
    starts = even if len(starts) > 2 * LEVELS else starts[:LEVELS]
    classes = starts.searchsorted(values, side="right") - 1
    style = ".0f" if whole else ".2f"
    names = []
    for step, low in enumerate(starts):
        high = values[classes == step].max()
        names.append(f"{low:{style}}" if low == high else f"{low:{style}} to {high:{style}}")
    return Colouring(title, tuple(names), classes, ordered=True)


COLOURING = Stage("colouring", ColourParams, Colouring, colour_glyphs, "Colouring", (FEATURES,))

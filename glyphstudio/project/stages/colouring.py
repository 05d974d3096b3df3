"""What the colours and shapes of a map's points stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.embedding.groups import shape_groups
from glyphstudio.compute.features.structure import COUNTS, NAMES, structure_features
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.glyphs.columns import is_numeric, texts
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.order import reading_order
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params, param
from glyphstudio.printing.charts import Scatter
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.maps import FEATURES, UNKNOWN, Described, Mapped

COLOUR_BY = {"label": "Label", "writer": "Writer", "group": "Shape group"} | {n: n for n in NAMES}
LEVELS = 7
"""The steps of a colour scale."""
COLUMN = "column:"
"""Comes before the name of one of the set's own columns, which may be any word."""


def colour_choices(glyphs: GlyphSet) -> dict[str, str]:
    """What a set can be coloured by, with a title for each."""
    own = {COLUMN + name: name for name in glyphs.carried if name != "writer"}
    rest = {by: title for by, title in COLOUR_BY.items() if glyphs.pictured or by not in NAMES}
    return {"label": COLOUR_BY["label"]} | own | rest


def origin_choice(params: GlyphParams) -> str:
    """The choice that tells apart the fonts or sets that are joined, or else labels."""
    return COLUMN + ("font" if params.also_font else "set") if params.is_joined else "label"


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
    def steps(self) -> int:
        """How many of the names are on the scale. After them may come one for unknown values."""
        return self.ordered * (len(self.names) - (self.names[-1] == UNKNOWN))

    def figure(self, mapped: Mapped) -> Scatter:
        title = f"{mapped.chart.title}, by {self.title}"
        labels = [self.names[number] for number in self.classes]
        return Scatter(title, "", "", mapped.coordinates, labels, self.names, self.steps)

    @property
    def gathers(self) -> bool:
        """Whether a good map keeps each class together."""
        return self.title in (COLOUR_BY["label"], COLOUR_BY["group"])


@one_blas_thread()
def colour_glyphs(params: ColourParams, described: Described, report: Report = silent) -> Colouring:
    """Labels that hardly repeat would each have a colour, so their shape groups are shown."""
    glyphs, choices = described.glyphs, colour_choices(described.glyphs)
    by = params.by if params.by in choices else "label"
    if by in NAMES:
        values = structure_features(glyphs.images, report)[:, NAMES.index(by)]
        return _scale(by, values, ".0f" if NAMES.index(by) < COUNTS else ".2f", skewed=True)
    column: Sequence[str]
    if by.startswith(COLUMN):
        if is_numeric(values := glyphs.table[choices[by]]) and np.isfinite(values).any():
            return _scale(choices[by], values, "d" if values.dtype.kind in "iu" else ".4g")
        column = [name or UNKNOWN for name in texts(values)]
    elif by == "writer":
        column = [name or UNKNOWN for name in glyphs.writers or [""] * len(glyphs)]
    elif by == "label" and 2 * len(set(glyphs.labels)) <= len(glyphs):
        column = [label or UNKNOWN for label in glyphs.labels]
    else:
        groups = shape_groups(glyphs.labels, described.features.vectors)
        return Colouring(COLOUR_BY["group"], *numbered(groups))
    places = {name: place for place, name in enumerate(reading_order(column))}
    return Colouring(choices[by], tuple(places), np.array([places[name] for name in column]))


def _scale(title: str, values: Floats, style: str, *, skewed: bool = False) -> Colouring:
    """A step for each value where there are few, or else steps that are about equally full. Of
    `skewed` values, such as counts of dots, the few highest share the last step."""
    is_known = np.isfinite(values)
    starts = np.unique(known := values[is_known])
    even = np.unique(np.quantile(known, np.arange(LEVELS) / LEVELS, method="lower"))
    starts = even if len(starts) > (1 + skewed) * LEVELS else starts[:LEVELS]
    classes = np.where(is_known, starts.searchsorted(values, side="right") - 1, len(starts))
    names = []
    for step, low in enumerate(starts):
        high = values[classes == step].max()
        names.append(f"{low:{style}}" if low == high else f"{low:{style}} to {high:{style}}")
    return Colouring(title, (*names, *[UNKNOWN] * (not is_known.all())), classes, ordered=True)


COLOURING = Stage("colouring", ColourParams, Colouring, colour_glyphs, "Colouring", (FEATURES,))

"""The labelled samples that recognisers learn from and are judged on."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from glyphstudio.errors import UserError, counted
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import P, Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Recipe, Stage
from glyphstudio.project.stages.glyphs import (
    DataChoice,
    choice_stage,
    example_stage,
)

QUICK_GLYPHS, QUICK_LABELS = 1500, 100
"""Up to these, training follows the controls."""


class SampleParams(DataChoice):
    example: Literal["thai", "tai-tham", "urdu"] = param(
        "thai",
        "Example",
        "Synthetic handwriting, made from the bundled font.",
        labels={"tai-tham": "Tai Tham (Lanna)"},
        when={"data": ("example",)},
    )


class Verdicts(Params):
    labels: dict[str, str] = param({}, "Labels", "What the user decided, by each glyph's identity.")

    @property
    def is_corrected(self) -> bool:
        return bool(self.labels)


def labelled(params: Params, glyphs: GlyphSet, report: Report = silent) -> GlyphSet:
    """Those that have labels. In a set with none, their numbers would pass for labels."""
    has_label = glyphs.column("label") != ""
    if not (glyphs.labelled and has_label.any()):
        raise UserError(
            "The source has no array called labels. Add one, with a label for each image, or a "
            "table of them as --columns. "
            "In Python, an array has no labels: give GlyphSet(images, labels)."
        )
    if has_label.all():
        return glyphs
    note = f"Left out {counted(int((~has_label).sum()), 'glyph')} with no label."
    return replace(glyphs[has_label], notes=(*glyphs.notes, note))


SAMPLE_EXAMPLE = example_stage(
    "sample-example",
    lambda recipe: GlyphParams(source=recipe[SAMPLES].example, synthetic_writers=10),
)
SAMPLES: Stage[SampleParams, GlyphSet] = choice_stage(
    "samples", SampleParams, SAMPLE_EXAMPLE, labelled
)


def lightened(recipe: Recipe, stage: Stage[P, Any], **lighter: int) -> P:
    """On the example, settings left to be chosen take `lighter` values, to show at once."""
    params = recipe[stage]
    unset = {name: value for name, value in lighter.items() if getattr(params, name) is None}
    return params.replace(**unset) if recipe[SAMPLES].data == "example" else params


def is_small(glyphs: GlyphSet) -> bool:
    return len(glyphs) <= QUICK_GLYPHS and len(set(glyphs.labels)) <= QUICK_LABELS


def describe_samples(glyphs: GlyphSet) -> str:
    """`440 synthetic samples of 44 labels, by 10 writers`."""
    writers = set(glyphs.writers or ())
    kind = "printed sample" if glyphs.drawing else "synthetic sample" if glyphs.fonts else "sample"
    by = f", by {counted(len(writers), 'writer')}" if writers else ""
    return f"{counted(len(glyphs), kind)} of {counted(len(set(glyphs.labels)), 'label')}{by}"


def blank_notes(glyphs: GlyphSet, effect: str) -> list[str]:
    """A form's empty boxes keep their rows and labels, and are easily overlooked."""
    if not (blanks := int((np.ptp(glyphs.images, axis=(1, 2)) == 0).sum())):
        return []
    return [
        f"Found {counted(blanks, 'blank glyph')}, {effect}. "
        "Exclude blanks, or scan with --skip-empty."
    ]

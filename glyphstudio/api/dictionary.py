from typing import Literal, Unpack

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options
from glyphstudio.compute.dictionary.methods import LearnParams, MethodName
from glyphstudio.files import StrPath
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.dictionary import (
    Learned,
    drawn_like,
    encode_glyphs,
    learn_glyphs,
)


class LearnOptions(GlyphOptions, total=False):
    """Keywords for learning: see `LearnParams`."""

    method: MethodName
    rank: int | None
    seed: int
    iterations: int | None
    tries: int | None
    lambda1: float | None
    lambda2: float | None
    epsilon: float
    start: Literal["positive", "binary"]
    schedule: Literal["rising", "constant"]


def learn(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[LearnOptions],
) -> Learned:
    """Learn atoms that stack into the glyphs. `out` is a dictionary file (.npz)."""
    drawing, learning = sort_options(options, GlyphParams, LearnParams)
    params = LearnParams(**learning)
    glyphs = glyphs_from(source, drawing, span(report, 0, 0.03))
    learned = learn_glyphs(params, glyphs, span(report, 0.03, 0.97))
    if out is not None:
        learned.save(out, span(report, 0.97, 1))
    return learned


def encode(
    source: Source = None,
    *,
    dictionary: StrPath | Learned,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[GlyphOptions],
) -> Learned:
    """Write glyphs with a dictionary's atoms. Characters are drawn as its own were."""
    (drawing,) = sort_options(options, GlyphParams)
    known = dictionary if isinstance(dictionary, Learned) else Learned.open(dictionary)
    defaults = drawn_like(known.glyphs)
    if drawing.get("font"):
        defaults = defaults.replace(face=None, axes={})
    glyphs = glyphs_from(
        source, drawing, span(report, 0, 0.1), defaults=defaults, frame=known.glyphs.frame
    )
    encoded = encode_glyphs(glyphs, known, span(report, 0.1, 0.97))
    if out is not None:
        encoded.save(out, span(report, 0.97, 1))
    return encoded

from typing import Any, Literal, Unpack

from glyphstudio.api.options import (
    GlyphOptions,
    Source,
    draws_characters,
    glyphs_from,
    sort_options,
)
from glyphstudio.compute.dictionary.methods import LearnParams, MethodName
from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.dictionary import (
    Learned,
    drawn_like,
    encode_glyphs,
    learn_glyphs,
)
from glyphstudio.project.stages.parts import CutParams, Parts, cut_glyphs


class LearnOptions(GlyphOptions, total=False):
    """Keywords for learning: see `LearnParams`."""

    method: MethodName
    rank: int | None
    parts: int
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
    known = _opened(dictionary)
    glyphs = _glyphs_for(known, source, drawing, span(report, 0, 0.1))
    encoded = encode_glyphs(glyphs, known, span(report, 0.1, 0.97))
    if out is not None:
        encoded.save(out, span(report, 0.97, 1))
    return encoded


def decompose(
    source: Source = None,
    *,
    dictionary: StrPath | Learned | None = None,
    parts: int | None = None,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[GlyphOptions],
) -> Parts:
    """Give each ink pixel to a part. `out` is an .npz, or a picture of the parts (.png)."""
    (drawing,) = sort_options(options, GlyphParams)
    params = CutParams(parts=parts)
    known = None if dictionary is None else _opened(dictionary)
    glyphs = _glyphs_for(known, source, drawing, span(report, 0, 0.1))
    cut = cut_glyphs(params, glyphs, known, span(report, 0.1, 0.97))
    if out is not None:
        cut.save(out, span(report, 0.97, 1))
    return cut


def _opened(dictionary: StrPath | Learned) -> Learned:
    return dictionary if isinstance(dictionary, Learned) else Learned.open(dictionary)


def _glyphs_for(
    known: Learned | None, source: Source, drawing: dict[str, Any], report: Report
) -> GlyphSet:
    """Characters are drawn as the dictionary's own were. Images stay as they are."""
    if known is None or not draws_characters(source):
        return glyphs_from(source, drawing, report)
    defaults = drawn_like(known.glyphs)
    if drawing.get("font"):
        defaults = defaults.replace(face=None, axes={})
    return glyphs_from(source, drawing, report, defaults=defaults, frame=known.glyphs.frame)

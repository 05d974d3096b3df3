from dataclasses import replace
from typing import Literal, Unpack

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options
from glyphstudio.compute.eigen import BlendParams, EigenParams, blend_characters
from glyphstudio.files import StrPath
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.eigen import Analysed, analyse


class EigenOptions(GlyphOptions, total=False):
    """Keywords for eigen-glyphs: see `EigenParams` and `BlendParams`."""

    components: int
    new: int
    seed: int
    smoothing: float
    strokes: Literal["plain", "dilated", "eroded"]


def eigen(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[EigenOptions],
) -> Analysed:
    """Find the principal components of the glyphs' pixels. `out` is an .npz.

    With `new`, also make that many characters by blending, and as many by composing.
    """
    drawing, finding, making = sort_options(options, GlyphParams, EigenParams, BlendParams)
    params, batch = EigenParams(**finding), BlendParams(**making)
    end = 0.2 if "new" in making else 0.97
    glyphs = glyphs_from(source, drawing, span(report, 0, 0.3 * end))
    analysed = analyse(params, glyphs, span(report, 0.3 * end, end))
    if "new" in making:
        from glyphstudio.project.stages.invention import compose_characters, take_stock

        stock = take_stock(Params(), glyphs, span(report, end, 0.85))
        composed = compose_characters(batch, stock, span(report, 0.85, 0.97)).characters.ink
        analysed = replace(analysed, blended=blend_characters(analysed, batch), composed=composed)
    if out is not None:
        analysed.save(out, span(report, 0.97, 1))
    return analysed

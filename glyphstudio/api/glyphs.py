from typing import Unpack

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options
from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.glyphs import export_glyphs


def render(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[GlyphOptions],
) -> GlyphSet:
    """Draw or read glyphs. `out` is an .npz, a contact sheet (.png), or a folder for PNGs."""
    (drawing,) = sort_options(options, GlyphParams)
    glyphs = glyphs_from(source, drawing, span(report, 0, 0.5))
    if out is not None:
        export_glyphs(glyphs, out, span(report, 0.5, 1))
    return glyphs

from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import glyphs as api
from glyphstudio.cli.common import Json, SourceArgument, flags_from, progress_bar, summarise
from glyphstudio.glyphs.sources import GlyphParams


@flags_from(glyphs=GlyphParams)
def render(
    source: SourceArgument = None,
    /,
    *,
    out: Annotated[Path, Parameter(help="An .npz, a contact sheet (.png), or a folder for PNGs.")],
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Drawing") as report:
        glyphs = api.render(source, out=out, report=report, **options)
    summarise(
        as_json,
        f"{glyphs.describe()}. Wrote {out}.",
        glyphs.notes,
        glyphs=len(glyphs),
        shape=glyphs.images.shape,
        fonts=glyphs.fonts,
        axes=glyphs.drawing.axes if glyphs.drawing else {},
        out=out,
    )

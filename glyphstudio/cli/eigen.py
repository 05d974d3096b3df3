from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import eigen as api
from glyphstudio.cli.common import (
    Json,
    OutFile,
    SourceArgument,
    flags_from,
    progress_bar,
    summarise,
)
from glyphstudio.compute.eigen import BlendParams, EigenParams
from glyphstudio.glyphs.sources import GlyphParams

New = Annotated[
    int | None,
    Parameter(help="Also blend and compose this many new characters.", group="New characters"),
]


@flags_from(glyphs=GlyphParams, components=EigenParams, new_characters=BlendParams)
def eigen(
    source: SourceArgument = None,
    /,
    *,
    out: OutFile,
    new: New = None,
    as_json: Json = False,
    **options: Any,
) -> None:
    if new is not None:
        options["new"] = new
    with progress_bar("Finding eigen-glyphs") as report:
        found = api.eigen(source, out=out, report=report, **options)
    made = (
        "" if found.composed is None else f"Blended {new:,} and composed {len(found.composed):,}. "
    )
    summarise(
        as_json, f"{found.describe()}. {made}Wrote {out}.", found.notes, **found.facts(), out=out
    )

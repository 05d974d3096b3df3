from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import maps as api
from glyphstudio.cli.common import Json, SourceArgument, flags_from, progress_bar, summarise
from glyphstudio.compute.embedding.maps import MapParams
from glyphstudio.compute.features.mix import FeatureParams
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.stages.placing import PlaceParams


@flags_from(glyphs=GlyphParams, features=FeatureParams, map=MapParams, placing=PlaceParams)
def embed(
    source: SourceArgument = None,
    /,
    *,
    out: Annotated[Path, Parameter(help="An .npz or a .csv.")],
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Mapping") as report:
        made = api.embed(source, out=out, report=report, **options)
    summarise(as_json, f"{made.describe()}. Wrote {out}.", made.notes, **made.facts(), out=out)

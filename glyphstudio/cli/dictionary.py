from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import dictionary as api
from glyphstudio.cli.common import (
    Json,
    OutFile,
    SourceArgument,
    flags_from,
    progress_bar,
    summarise,
)
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.stages.dictionary import Learned


@flags_from(glyphs=GlyphParams, learning=LearnParams)
def learn(
    source: SourceArgument = None, /, *, out: OutFile, as_json: Json = False, **options: Any
) -> None:
    with progress_bar("Learning") as report:
        learned = api.learn(source, out=out, report=report, **options)
    _summarise(learned, out, as_json)


@flags_from(glyphs=GlyphParams)
def encode(
    source: SourceArgument = None,
    /,
    *,
    dictionary: Annotated[Path, Parameter(help="A file that learn wrote.")],
    out: OutFile,
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Encoding") as report:
        encoded = api.encode(source, dictionary=dictionary, out=out, report=report, **options)
    _summarise(encoded, out, as_json)


def _summarise(learned: Learned, out: Path, as_json: bool) -> None:
    summarise(
        as_json,
        f"{learned.describe()}. Wrote {out}.",
        learned.glyphs.notes,
        method=learned.params.method,
        glyphs=len(learned.glyphs),
        rank=len(learned.atoms),
        wrong_pixels=learned.wrong_pixels,
        left_whole=learned.left_whole,
        seconds=learned.seconds,
        out=out,
    )

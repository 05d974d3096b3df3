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
from glyphstudio.errors import counted
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.stages.dictionary import Learned
from glyphstudio.project.stages.parts import CutParams

_MOST_LISTED = 12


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


@flags_from(glyphs=GlyphParams, cutting=CutParams)
def decompose(
    source: SourceArgument = None,
    /,
    *,
    dictionary: Annotated[
        Path | None, Parameter(help="A file that learn wrote. Default: the bundled dictionary.")
    ] = None,
    out: Annotated[Path | None, Parameter(help="An .npz of parts, or a picture (.png).")] = None,
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Cutting") as report:
        cut = api.decompose(source, dictionary=dictionary, out=out, report=report, **options)
    lines = [
        f"{item}  {cut.describe(row)}" for row, item in enumerate(cut.glyphs.items[:_MOST_LISTED])
    ]
    if len(cut.glyphs) == 1 and not out:
        lines.insert(0, cut.sketch(0))
    wrote = f" Wrote {out}." if out else ""
    lines.append(f"Took apart {counted(len(cut.glyphs), 'glyph')}.{wrote}")
    trees = [cut.found.tree(row) for row in range(len(cut.glyphs))]
    summarise(as_json, "\n".join(lines), cut.glyphs.notes, **cut.facts(), trees=trees, out=out)


def _summarise(learned: Learned, out: Path, as_json: bool) -> None:
    sentence = f"{learned.describe()}. Wrote {out}."
    summarise(as_json, sentence, learned.glyphs.notes, **learned.facts(), out=out)

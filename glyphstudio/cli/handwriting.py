from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import handwriting as api
from glyphstudio.cli.common import (
    Json,
    OutFile,
    SourceArgument,
    flags_from,
    progress_bar,
    summarise,
)
from glyphstudio.errors import counted
from glyphstudio.glyphs.glyphset import DEFAULT_SIZE
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.sources import Corrections, GlyphParams
from glyphstudio.printing.forms import FormParams


@flags_from(form=FormParams, glyphs=GlyphParams)
def form(
    source: SourceArgument = None, /, *, out: OutFile, as_json: Json = False, **options: Any
) -> None:
    with progress_bar("Laying out") as report:
        blank = api.form(source, out=out, report=report, **options)
    sentence = f"{blank.describe()}. Wrote {out}."
    summarise(as_json, sentence, blank.prompts.notes, **blank.facts(), out=out)


@flags_from(reading=Sheets, corrections=Corrections)
def scan(
    *files: Annotated[Path, Parameter(help="Images, TIFFs or PDFs of forms, or folders of them.")],
    out: Annotated[Path, Parameter(help="An .npz, a contact sheet (.png), or a folder for PNGs.")],
    size: Annotated[int, Parameter(help="The side of a glyph in pixels.")] = DEFAULT_SIZE,
    encoding: Annotated[str, Parameter(help="Of the file of labels, such as gbk.")] = "utf-8",
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Reading forms") as report:
        read = api.scan(*files, out=out, size=size, encoding=encoding, report=report, **options)
    facts = read.facts()
    summarise(
        as_json,
        f"{counted(len(read), 'glyph')} by {counted(facts['writers'], 'writer')}: "
        f"{read.review.describe()}. Wrote {out}.",
        read.notes,
        **facts,
        flagged={name: flagged.nonzero()[0] for name, flagged in read.review.flags.items()},
        out=out,
    )

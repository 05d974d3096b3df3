from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import recognition as api
from glyphstudio.cli.common import (
    Json,
    OutFile,
    OutFolder,
    SourceArgument,
    flags_from,
    progress_bar,
    summarise,
)
from glyphstudio.compute.recognition.methods import MethodParams
from glyphstudio.compute.recognition.regions import RegionParams
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.stages.evaluation import EvaluateParams


@flags_from(glyphs=GlyphParams, training=MethodParams, regions=RegionParams)
def train(
    source: SourceArgument = None, /, *, out: OutFile, as_json: Json = False, **options: Any
) -> None:
    with progress_bar("Training") as report:
        trained = api.train(source, out=out, report=report, **options)
    sentence = f"{trained.describe()}. Wrote {out}."
    summarise(as_json, sentence, trained.notes, **trained.facts(), out=out)


@flags_from(glyphs=GlyphParams)
def recognize(
    source: SourceArgument = None,
    /,
    *,
    model: Annotated[Path, Parameter(help="A file that train wrote.")],
    out: OutFile,
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Recognising") as report:
        found = api.recognize(source, model=model, out=out, report=report, **options)
    summarise(as_json, f"{found.describe()}. Wrote {out}.", found.notes, **found.facts(), out=out)


@flags_from(glyphs=GlyphParams, methods=EvaluateParams, regions=RegionParams)
def evaluate(
    source: SourceArgument = None,
    /,
    *,
    test: Annotated[
        str | None, Parameter(help="A source to test on, in place of cross-validation.")
    ] = None,
    out: OutFolder,
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Evaluating") as report:
        result = api.evaluate(source, test=test, out=out, report=report, **options)
    header, rows = result.table()
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows)]
    summary = "\n".join([f"{result.describe()}. Wrote {out}.", *table])
    summarise(as_json, summary, result.notes, **result.facts(), out=out)

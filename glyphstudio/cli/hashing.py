from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.api import hashing as api
from glyphstudio.cli.common import (
    Json,
    OutFile,
    OutFolder,
    SourceArgument,
    flags_from,
    progress_bar,
    summarise,
)
from glyphstudio.compute.hashing.bench import BenchParams
from glyphstudio.compute.hashing.figures import FigureParams, Number
from glyphstudio.compute.hashing.methods import TITLES, HashParams, HashSettings
from glyphstudio.errors import counted
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.printing.robustness import percent
from glyphstudio.project.stages.pictures import Reading

_LINES = 10
"""How many queries the summary describes."""


@flags_from(hashing=HashParams, images=Reading, glyphs=GlyphParams)
def hash(
    source: SourceArgument = None, /, *, out: OutFile, as_json: Json = False, **options: Any
) -> None:
    with progress_bar("Hashing") as report:
        hashed = api.hash(source, out=out, report=report, **options)
    sentence = f"Hashed {counted(len(hashed.items), 'picture')} with {hashed.method}. Wrote {out}."
    summarise(as_json, sentence, hashed.notes, **hashed.facts(), out=out)


@flags_from(hashing=HashParams, images=Reading, glyphs=GlyphParams)
def match(
    queries: Annotated[
        str | None, Parameter(help="The pictures to find: a source or a hash file.")
    ] = None,
    gallery: Annotated[
        str | None, Parameter(help="Where to look: a source or a hash file.")
    ] = None,
    /,
    *,
    out: OutFile,
    query_text: Annotated[
        str | None, Parameter(help="Characters to find, in place of the queries.")
    ] = None,
    reframe: Annotated[
        bool, Parameter(help="Also try each query off centre and closer up, as if cut out by hand.")
    ] = False,
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Matching") as report:
        matches = api.match(
            queries,
            gallery,
            query_text=query_text,
            reframe=reframe,
            out=out,
            report=report,
            **options,
        )
    count, among = matches.distances.shape
    lines = [matches.describe(query) for query in range(min(count, _LINES))]
    lines.append(f"Compared {counted(count, 'picture')} with {among:,}. Wrote {out}.")
    facts = matches.facts() | {"nearest": matches.nearest, "out": out}
    summarise(as_json, "\n".join(lines), matches.notes, **facts)


@flags_from(
    bench=BenchParams,
    figures=FigureParams,
    hashing=HashSettings,
    images=Reading,
    glyphs=GlyphParams,
)
def robustness(
    source: SourceArgument = None,
    /,
    *,
    out: OutFolder,
    figures: Annotated[
        tuple[Number, ...],
        Parameter(help="Also draw these figures of the paper.", consume_multiple=True),
    ] = (),
    as_json: Json = False,
    **options: Any,
) -> None:
    with progress_bar("Measuring") as report:
        measured = api.robustness(source, figures=figures, out=out, report=report, **options)
    assert measured.bench is not None
    lines = [f"{'':16}{'Equal error rate':>18}{'True accepts at 0.1% false':>29}"]
    for score in measured.bench.overall:
        errors, accepts = percent(score.rates.equal_error), percent(score.rates.true_accepts)
        lines.append(f"{TITLES[score.method]:16}{errors:>18}{accepts:>29}")
    lines.append(f"{measured.bench.describe()}. Wrote tables and charts in {out}.")
    summarise(as_json, "\n".join(lines), measured.notes, **measured.facts(), out=out)

import os
from collections.abc import Sequence
from typing import TypedDict, Unpack

from glyphstudio.api.dictionary import LearnOptions
from glyphstudio.api.options import Source, glyphs_from, sort_options
from glyphstudio.arrays import Bytes
from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.files import StrPath
from glyphstudio.glyphs.images import write_png
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.printing.cards import CardSheets
from glyphstudio.printing.page import Paper
from glyphstudio.printing.stacking import StackParams, stack_files
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.deck import Deck, DeckParams, make_deck
from glyphstudio.project.stages.dictionary import learn_glyphs


class DeckOptions(LearnOptions, total=False):
    """Keywords for a deck: see `DeckParams` and `CardSheets`."""

    paper: Paper
    card_size: float
    design: int | None


class StackOptions(TypedDict, total=False):
    """Keywords for stacking: see `StackParams`."""

    page: int
    dpi: float


def deck(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[DeckOptions],
) -> Deck:
    """Make cards that stack into the characters. `out` gets cards.pdf and recipes.pdf."""
    drawing, learning, dealing, printing = sort_options(
        options, GlyphParams, LearnParams, DeckParams, CardSheets
    )
    params, choices, sheets = LearnParams(**learning), DeckParams(**dealing), CardSheets(**printing)
    glyphs = glyphs_from(source, drawing, span(report, 0, 0.05))
    learned = learn_glyphs(params, glyphs, span(report, 0.05, 0.6))
    made = make_deck(choices, learned, span(report, 0.6, 0.8))
    if out is not None:
        made.export(out, sheets, span(report, 0.8, 1))
    return made


def stack(
    *files: StrPath | Sequence[StrPath],
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[StackOptions],
) -> Bytes:
    """Lay slides (PDF or PNG) over each other, giving (H, W) grey. `out` is a PNG."""
    paths = [p for f in files for p in ([f] if isinstance(f, str | os.PathLike) else f)]
    light = stack_files(paths, StackParams(**options), report)
    if out is not None:
        write_png(out, light)
    return light

"""From the glyphs of pages to groups, counts and text."""

from pathlib import Path

import numpy as np

from glyphstudio.dictionaries.transcripts import Groups, Transcript, transcribe
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.paging.book import Book
from glyphstudio.glyphs.picks import by_row
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import AnyStage, Recipe, Stage
from glyphstudio.project.stages.glyphs import BOOK, GLYPHS, SOURCE

QUICK_GLYPHS = 10_000
"""Up to this many glyphs, the groups follow each change of a box."""


class GroupParams(Params):
    strictness: float = param(
        0.5,
        "Strictness",
        "Higher gives smaller groups, with fewer strangers in them.",
        slider=True,
        ge=0,
        le=1,
    )
    among: str | None = param(
        None,
        "Suggest from",
        "A built-in set such as big5, or any characters that a font has. Default: all the sets.",
        advanced=True,
    )


def find_groups(params: GroupParams, glyphs: GlyphSet, report: Report = silent) -> Groups:
    from glyphstudio.dictionaries.grouping import group_glyphs

    return group_glyphs(glyphs.images, params.strictness, params.among, report)


def _example_glyphs(params: Params, book: Book, report: Report) -> GlyphSet:
    return book.glyphs({}, report=report)


def _glyphs(recipe: Recipe) -> AnyStage:
    return SOURCE if recipe[GLYPHS].are_pages else _EXAMPLE


def _transcribe(params: GlyphParams, whole: GlyphSet, found: Groups, report: Report) -> Transcript:
    """A selection is for the other panels: the text has every glyph that is not excluded."""
    own = by_row(params, whole)
    return transcribe(whole, found, own.relabel, np.setdiff1d(range(len(whole)), own.exclude))


def _export(transcript: Transcript, recipe: Recipe, folder: Path, report: Report) -> list[Path]:
    return transcript.export(folder, report) if recipe[GLYPHS].are_pages else []


_EXAMPLE = Stage(
    "page-example", Params, GlyphSet, _example_glyphs, "Cutting", (BOOK,), stored=False
)
GROUPS = Stage(
    "page-groups",
    GroupParams,
    Groups,
    find_groups,
    "Grouping characters",
    lambda recipe: (_glyphs(recipe),),
    quick=lambda params, glyphs: len(glyphs) <= QUICK_GLYPHS,
)
TRANSCRIPT = Stage(
    "transcript",
    GlyphParams,
    Transcript,
    _transcribe,
    "Counting",
    lambda recipe: (_glyphs(recipe), GROUPS),
    effort=0,
    export=_export,
    derived=lambda r: r[GLYPHS].unselected() if r[GLYPHS].are_pages else GlyphParams(),
)

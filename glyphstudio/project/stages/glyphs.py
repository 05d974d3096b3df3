"""The glyph set that the panels share, and the examples that some open on."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import numpy as np

from glyphstudio.errors import UserError
from glyphstudio.glyphs.array_sets import resized
from glyphstudio.glyphs.curation import curate
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.glyphset import Frame, GlyphSet
from glyphstudio.glyphs.paging.book import Book, read_book
from glyphstudio.glyphs.paging.example import example_book
from glyphstudio.glyphs.paging.layout import Direction
from glyphstudio.glyphs.picks import by_row
from glyphstudio.glyphs.picture_sources import thresholded
from glyphstudio.glyphs.several import join_sources
from glyphstudio.glyphs.source_paths import pile_of
from glyphstudio.glyphs.sources import GlyphParams, annotate, load_glyphs
from glyphstudio.params import P, Params, param
from glyphstudio.progress import Report, silent, span, with_reports
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage


def make_glyphs(
    params: GlyphParams, report: Report = silent, frame: Frame | None = None
) -> GlyphSet:
    """The glyphs of a source, in synthetic handwriting if that is asked for."""
    if not params.synthetic_writers:
        return _load(params, report, frame)
    from glyphstudio.compute.handwriting import handwrite

    printed = _load(params.whole(), span(report, 0, 0.2), frame)
    if not printed.pictured:
        raise UserError("Synthetic writers need images, and the set has only features.")
    written = handwrite(printed, params.synthetic_writers, report=span(report, 0.2, 1))
    rows = np.tile(np.arange(len(printed)), params.synthetic_writers)
    columns = {name: column[rows] for name, column in printed.columns.items()}
    if printed.split:
        columns["split"] = printed.column("split")[rows]
    return curate(written.with_columns(columns), params)


def _load(params: GlyphParams, report: Report, frame: Frame | None) -> GlyphSet:
    if not params.is_joined:
        return load_glyphs(params, report, frame)
    joined = _join_sets(params, report) if params.sets else join_sources(params, report, frame)
    return curate(annotate(joined, params), params)


def _join_sets(params: GlyphParams, report: Report) -> GlyphSet:
    sets = {
        name: _curate(own, make_glyphs(own.whole(), step), step)
        for (name, own), step in with_reports(params.sets.items(), report)
    }
    return resized(GlyphSet.join(sets), params.size)


class BookParams(Params):
    source: str | None = param(None, "Source", "A file or folder of pages. Default: an example.")
    files: tuple[str, ...] | None = param(None, "Files", "Read only these files of a folder.")
    lines: Direction = param("auto", "Lines", "Which way they are read.")

    def files_named(self) -> list[str]:
        paths = GlyphParams(source=self.source, files=self.files).paths if self.source else []
        return list(map(str, paths))


def _read_book(params: BookParams, report: Report) -> Book:
    if params.source is None:
        return example_book()
    return read_book(*pile_of(params.source, params.files), params.lines, report)


BOOK = Stage(
    "book",
    BookParams,
    Book,
    _read_book,
    "Finding characters",
    effort=4,
    derived=lambda r: BookParams.of(r[GLYPHS]) if r[GLYPHS].are_pages else BookParams(),
)
"""It is a stage so that a change to one box reads no page again."""


def _read_source(params: GlyphParams, book: Book | None = None, *, report: Report) -> GlyphSet:
    if book is None:
        return make_glyphs(params, report)
    return annotate(thresholded(book.glyphs(params.boxes, params.size, report), params), params)


SOURCE: Stage[GlyphParams, GlyphSet] = Stage(
    "source",
    GlyphParams,
    GlyphSet,
    _read_source,
    "Reading glyphs",
    lambda recipe: (BOOK,) if recipe[GLYPHS].are_pages else (),
    effort=1,
    derived=lambda recipe: recipe[GLYPHS].whole(),
)
"""Every glyph of the source. It is a stage so that choosing or correcting rows reads no files."""


def _curate(params: GlyphParams, whole: GlyphSet, report: Report) -> GlyphSet:
    return curate(whole, by_row(params, whole))


def _export(glyphs: GlyphSet, recipe: Recipe, folder: Path, report: Report) -> list[Path]:
    """Only a set that was scanned or corrected is a result: any other is its source over again."""
    params = recipe[GLYPHS]
    if not (params.scans or params.pages or params.is_corrected):
        return []
    export_glyphs(glyphs, path := folder / "glyphs.npz", report)
    return [path]


GLYPHS: Stage[GlyphParams, GlyphSet] = Stage(
    "glyphs", GlyphParams, GlyphSet, _curate, "Selecting", (SOURCE,), effort=0, export=_export
)


class Naming(Params):
    name: str | None = param(None, "Name", "What this set is called.", advanced=True, max_length=60)


NAMING = Section("glyph-set", Naming)


class DataChoice(Params):
    """For a panel that opens on an example of its own."""

    data: Literal["example", "glyphs"] = param(
        "example",
        "Glyphs",
        "The built-in example, or the set that the Glyphs panel shows.",
        labels={"example": "Built-in example", "glyphs": "My glyph set"},
    )


def example_stage(name: str, example: Callable[[Recipe], GlyphParams]) -> AnyStage:
    """The stage that draws a panel's own example."""
    return Stage(name, GlyphParams, GlyphSet, make_glyphs, "Drawing glyphs", derived=example)


def choice_stage(
    name: str, params: type[P], example: AnyStage, run: Callable[..., GlyphSet] | None = None
) -> Stage[P, GlyphSet]:
    """The stage that gives the `example` or the glyph set, as its `DataChoice` says."""

    def inputs(recipe: Recipe) -> tuple[AnyStage]:
        return (GLYPHS if recipe[stage].data == "glyphs" else example,)

    passing = run or (lambda params, glyphs, report: glyphs)
    stage: AnyStage = Stage(name, params, GlyphSet, passing, "Selecting", inputs, effort=0)
    return stage


def settings_stage(name: str, params: type[P], *, per_set: bool = True) -> Stage[P, P]:
    """Settings that several stages share. As a stage, they enter the key of each."""
    return Stage(
        name, params, params, lambda own, report: own, "Reading", effort=0, per_set=per_set
    )

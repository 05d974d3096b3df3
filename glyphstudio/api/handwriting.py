import os
from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any, TypedDict, Unpack

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.review import Review, review_glyphs
from glyphstudio.glyphs.scanning.options import LabelBy, Sheets, Turn, WriterBy
from glyphstudio.glyphs.sources import Corrections, GlyphParams, files_as_source, load_glyphs
from glyphstudio.printing.forms import Direction, FormParams
from glyphstudio.printing.page import Paper
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.glyphs import export_glyphs
from glyphstudio.project.stages.handwriting import BlankForm, make_form


class FormOptions(GlyphOptions, total=False):
    """Keywords for a blank form: see `FormParams`."""

    paper: Paper
    box_size: int
    repeats: int
    direction: Direction | None


class ScanOptions(TypedDict, total=False):
    """Keywords for reading forms: see `Sheets` and `Corrections`."""

    rows: int | None
    columns: int | None
    labels: StrPath | None
    text: str | None
    right_to_left: bool
    label_by: LabelBy | None
    turn: Turn | None
    writer_by: WriterBy
    centre: bool
    keep_colours: bool
    skip_empty: bool
    exclude: tuple[int, ...]
    relabel: dict[int, str]


class Scanned(GlyphSet):
    """The boxes of some forms, as a glyph set that any other function takes."""

    @cached_property
    def review(self) -> Review:
        """Which of them are empty, clipped or duplicate."""
        with one_blas_thread():
            return review_glyphs(self)

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"writers": len(set(self.writers or ()))} | self.review.facts()


def form(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[FormOptions],
) -> BlankForm:
    """Lay out a blank form with a box for each character. `out` is a PDF."""
    drawing, printing = sort_options(options, GlyphParams, FormParams)
    blank = make_form(FormParams(**printing), glyphs_from(source, drawing, span(report, 0, 0.1)))
    if out is not None:
        blank.write(out, span(report, 0.1, 1))
    return blank


def scan(
    *files: StrPath | Sequence[StrPath],
    out: StrPath | None = None,
    size: int | None = None,
    encoding: str = "utf-8",
    report: Report = silent,
    **options: Unpack[ScanOptions],
) -> Scanned:
    """Cut the glyphs from filled-in forms: images, TIFFs, PDFs or folders of them.

    A page that cannot be read is named in the result's `notes`. `out` is as for `render`.
    """
    paths = [p for f in files for p in ([f] if isinstance(f, str | os.PathLike) else f)]
    if not paths:
        raise UserError("Name at least one scan, or a folder of them.")
    sheets, corrections = sort_options(options, Sheets, Corrections)
    reading: dict[str, Any] = {
        "scans": True,
        "sheets": Sheets(**sheets),
        "size": size,
        "encoding": encoding,
    }
    glyphs = load_glyphs(
        GlyphParams(**files_as_source(paths), **reading, **corrections), span(report, 0, 0.9)
    )
    if out is not None:
        export_glyphs(glyphs, out, span(report, 0.9, 1))
    return Scanned(**{field.name: getattr(glyphs, field.name) for field in fields(glyphs)})

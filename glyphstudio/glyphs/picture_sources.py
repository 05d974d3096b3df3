"""A source that holds pictures, read as what they are: pages, forms or a data set."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.source_paths import holds_images, pile_of, source_path
from glyphstudio.progress import Report, silent, span

if TYPE_CHECKING:
    from glyphstudio.glyphs.sources import GlyphParams


def load_pictures(
    params: "GlyphParams", box_labels: Callable[[], list[str]], report: Report
) -> GlyphSet:
    """`box_labels` is asked only for forms."""
    from glyphstudio.glyphs.datasets import read_data_set

    path = source_path(params.source)
    suffix = "" if path.is_dir() else path.suffix.lower()
    if params.pages is None and not params.scans and holds_images(path):
        from glyphstudio.glyphs.paging.telling import holds_pages

        if holds_pages(params.paths, span(report, 0, 0)):
            is_form = bool(look_for_forms(params.paths, span(report, 0, 0)))
            if is_form and suffix != ".pdf":
                raise UserError(
                    f"{params.source} holds forms with boxes: read them with scan. "
                    "Or give --pages to cut out all writing, or --no-pages to keep each whole."
                )
            glyphs = load_pictures(
                params.replace(pages=not is_form, scans=is_form), box_labels, report
            )
            note = "These are pages, and were cut into characters. --no-pages keeps each whole."
            return replace(glyphs, notes=(*[note] * (suffix != ".pdf"), *glyphs.notes))
    if params.pages and not params.scans:
        from glyphstudio.glyphs.paging.book import read_book

        book = read_book(*pile_of(params.source, params.files), params.lines, span(report, 0, 0.8))
        glyphs = book.glyphs(params.boxes, params.size, span(report, 0.8, 1))
    elif params.scans or suffix == ".pdf":
        from glyphstudio.glyphs.scanning.batch import read_forms

        root, names = pile_of(params.source, params.files)
        glyphs = read_forms(root, names, params.sheets, box_labels(), params.size, report)
    else:
        reading = path, params.files, params.size, params.encoding
        glyphs = read_data_set(*reading, own_tables=not params.columns, report=report)
    return thresholded(glyphs, params)


def thresholded(glyphs: GlyphSet, params: "GlyphParams") -> GlyphSet:
    if params.threshold is None:
        return glyphs
    return replace(glyphs, images=(glyphs.images >= params.threshold) * np.uint8(255))


def look_for_sheets(paths: Sequence[Path], report: Report = silent) -> dict[str, bool]:
    """The setting that says what some pictures are: `scans` of forms, `pages`, or neither."""
    from glyphstudio.glyphs.paging.telling import holds_pages

    if look_for_forms(paths, report):
        return {"scans": True}
    return {"pages": True} if holds_pages(paths, report) else {}


def look_for_forms(paths: Sequence[Path], report: Report = silent) -> bool | None:
    """`scanning.batch.holds_forms`, whose libraries then load on the thread that asks."""
    from glyphstudio.glyphs.scanning.batch import holds_forms

    return holds_forms(paths, report)

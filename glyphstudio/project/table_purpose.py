"""What a dropped CSV or spreadsheet is for, going by its columns."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.headings import is_called
from glyphstudio.glyphs.side_tables import lay_against
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.glyphs.table_sets import layout_of
from glyphstudio.glyphs.tables import read_rows
from glyphstudio.inputs import as_path
from glyphstudio.progress import Report, silent

Purpose = Literal["class list", "columns", "source"]
_OF_A_CLASS = r"(holder|pupil|student|member|message|secret|clue)s?( names?)?"


def purpose_of(
    table: Path, params: GlyphParams, glyphs: GlyphSet | None, report: Report = silent
) -> Purpose:
    """It gives "columns" to the user's `glyphs` if it names their files or labels."""
    from glyphstudio.sharing.class_files import read_class_list

    kind = (layout := layout_of(table, params.encoding)).kind
    if layout.is_wide:
        return "source"
    with suppress(UserError):
        rows = list(read_rows(table, params.encoding, report))
        first = rows[0] if rows else []
        if any(is_called(cell, _OF_A_CLASS) for cell in first) and any(
            is_called(cell, r"(group|team|station)s?.*") for cell in first
        ):
            return "class list"
        source = as_path(params.source)
        # Another set's list of files may well have the same names.
        is_near = kind != "files" or table.parent in (source, source.parent)
        is_other = params.is_on_disk and source != table and len(first) > 1 and is_near
        if glyphs and is_other and lay_against(glyphs, rows, table.name, in_order=False):
            return "columns"
        if kind in ("text", "unclear") and read_class_list(table, params.encoding):
            return "class list"
    return "source"

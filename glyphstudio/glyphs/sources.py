"""From what the user names, a SOURCE or typed text, to a glyph set."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN, distinct_characters, read_characters
from glyphstudio.glyphs.curation import curate
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.fonts import choose_face
from glyphstudio.glyphs.glyphset import Drawing, Frame, GlyphSet
from glyphstudio.glyphs.order import reading_order
from glyphstudio.glyphs.paging.layout import Direction, Edits
from glyphstudio.glyphs.picture_sources import load_pictures
from glyphstudio.glyphs.scanning.labels import parse_labels, stored_labels
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.source_paths import holds_pictures, source_path
from glyphstudio.inputs import TABLE_SUFFIXES, as_path
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, silent


class Corrections(Params):
    """What a review changed. Rows are the source's own, so each holds whatever else is chosen."""

    exclude: tuple[int, ...] = param((), "Exclude", "Leave out these rows, counted from 0.")
    relabel: dict[int, str] = param({}, "Relabel", "New labels for some rows, as --relabel.12 A.")


class Picks(Params):
    """The corrections and the selection of a project. They name glyphs by identity and not by row,
    so they follow them when the source changes: see `glyphs.picks`."""

    excluded: tuple[str, ...] = param((), "Excluded", "The glyphs that are left out.")
    labels: dict[str, str] = param({}, "Labels", "A new label for some glyphs.")
    selected: tuple[str, ...] = param((), "Selected", "If there are any, the only ones in use.")


class GlyphParams(Corrections, Drawing):
    """Which glyphs, and how they are drawn."""

    source: File = param(
        "demo", "Source", "A built-in set, a text, a table, images, an archive or arrays."
    )
    text: str | None = param(None, "Text", "Characters to draw, in place of a source.")
    script: str | None = param(
        None, "Only script", "Keep one Unicode script of a text, such as Han.", advanced=True
    )
    encoding: str = param(
        "utf-8", "Encoding", "Of a text file with no byte-order mark, such as gbk.", advanced=True
    )
    skip_missing: bool = param(
        False,
        "Leave out missing characters",
        "Leave out what the font lacks, rather than stop.",
        advanced=True,
    )
    synthetic_writers: int = param(
        0,
        "Synthetic writers",
        "Turn the glyphs into synthetic handwriting, by this many imagined writers.",
        advanced=True,
        ge=0,
        le=10_000,
    )
    files: tuple[str, ...] | None = param(None, "Files", "Read only these files of a folder.")
    rows: tuple[int, ...] | None = param(None, "Rows", "Keep only these rows, counted from 0.")
    scans: bool = param(
        False, "Scans of forms", "The source is filled-in forms: cut the glyphs from their boxes."
    )
    sheets: Sheets = param(Sheets(), "Sheets", "Options of the scan command, as --sheets.rows 10.")
    pages: bool | None = param(
        None,
        "Pages",
        "The source is pages of text: cut them into characters. Default: if it looks so.",
    )
    lines: Direction = param(
        "auto",
        "Lines",
        "Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.",
        labels={
            "auto": "Auto",
            "columns": "Columns",
            "rows": "Rows",
            "columns-ltr": "Columns, from the left",
            "rows-rtl": "Rows, from the right",
        },
    )
    boxes: dict[str, Edits] = param(
        {}, "Boxes", "What the user changed on each page, by its identity.", flag=False
    )
    also: tuple[str, ...] = param((), "Further sources", "Sources to join to the first.")
    also_font: tuple[str, ...] = param((), "Further fonts", "Fonts to draw the characters in too.")
    sets: dict[str, "GlyphParams"] = param(
        {},
        "Sets",
        "Named sets to join, each with its corrections, in place of a source.",
        flag=False,
    )
    columns: File | None = param(
        None,
        "Columns from",
        "A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.",
        advanced=True,
    )
    label_column: str | None = param(
        None, "Labels from", "The column that holds the labels.", advanced=True
    )
    own_features: File | None = param(
        None,
        "Own features",
        "An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.",
        advanced=True,
    )
    where: str | None = param(
        None, "Only where", "Keep the glyphs that meet a condition, such as: age > 30."
    )
    picks: Picks = param(Picks(), "Corrections", "What a review changed.", flag=False)

    @property
    def is_on_disk(self) -> bool:
        return self.text is None and self.source not in BUILT_IN

    @property
    def is_joined(self) -> bool:
        return bool(self.also or self.also_font or self.sets)

    @property
    def are_pages(self) -> bool:
        """Whether the glyphs are just those of some pages, so that each has its place on one."""
        is_plain = not (self.scans or self.is_joined or self.synthetic_writers)
        return bool(self.pages) and self.is_on_disk and is_plain

    @property
    def is_corrected(self) -> bool:
        by_row = self.exclude or self.relabel
        return bool(by_row or self.picks.excluded or self.picks.labels or self.boxes)

    @property
    def paths(self) -> list[Path]:
        """The files or folders that a source on disk names."""
        return [Path(os.path.normpath(Path(self.source, name))) for name in self.files or ["."]]

    def files_named(self) -> list[str]:
        names = self.font, self.sheets.labels, self.columns, self.own_features, *self.also_font
        others = [name for name in names if name and name not in BUILT_IN]
        parts = *self.sets.values(), *(GlyphParams(source=source) for source in self.also)
        others += [name for part in parts for name in part.files_named()]
        if not (self.is_on_disk and self.source):
            return others
        return [*map(str, [*self.paths, *_companions(self)]), *others]

    def whole(self) -> Self:
        """The source as it is, with no rows chosen and no corrections."""
        return self.replace(rows=None, where=None, exclude=(), relabel={}, picks=Picks())

    def unselected(self) -> Self:
        """With its corrections, but with no rows chosen."""
        return self.replace(rows=None, where=None, picks=self.picks.replace(selected=()))

    def with_source(self, **changes: Any) -> Self:
        """Other glyphs, drawn as these are, without what held only for this source."""
        own = {"source", "text", "synthetic_writers", "files", "scans", "sheets", "also", "sets"}
        own |= {"also_font", "columns", "label_column", "own_features"}
        own |= {"pages", "lines", "boxes"}
        kept = {name: value for name, value in self.whole() if name not in own}
        return type(self)(**kept | changes)

    def kept_rows(self, count: int) -> tuple[int, ...] | None:
        """Those chosen and not excluded, of a source with `count` rows. None is all of them."""
        if not all(0 <= row < count for row in [*self.exclude, *self.relabel]):
            raise UserError(f"The rows to exclude or relabel run from 0 to {count - 1:,}.")
        if not (excluded := set(self.exclude)):
            return self.rows
        if kept := tuple(row for row in self.rows or range(count) if row not in excluded):
            return kept
        raise UserError("Every chosen glyph is excluded. Choose more rows, or exclude fewer.")


def load_glyphs(
    params: GlyphParams, report: Report = silent, frame: Frame | None = None
) -> GlyphSet:
    """Of the first source and font alone: `make_glyphs` joins any others."""
    if (characters := source_characters(params)) is None:
        glyphs = load_pictures(params, lambda: _box_labels(params.sheets, params.encoding), report)
    else:
        glyphs = draw_characters(
            characters,
            with_language(params),
            skip_missing=params.skip_missing,
            frame=frame,
            report=report,
        )
    return curate(annotate(glyphs, params), params)


def annotate(glyphs: GlyphSet, params: GlyphParams) -> GlyphSet:
    """With what the user's table and features say of each glyph."""
    if params.columns or (_table_kind(params) == "characters" and not params.is_joined):
        from glyphstudio.glyphs.side_tables import with_tables

        table = as_path(params.columns or params.source)
        try:
            glyphs = with_tables(glyphs, [(table.name, table)], params.encoding, named=True)
        except UserError as error:
            if params.columns:
                raise
            glyphs = replace(glyphs, notes=(*glyphs.notes, f"No columns were taken: {error}"))
    if params.own_features:
        from glyphstudio.glyphs.datasets import with_features

        glyphs = with_features(glyphs, as_path(params.own_features), params.encoding)
    if params.label_column:
        glyphs = glyphs.with_columns({"label": glyphs.column(params.label_column)})
        glyphs = replace(glyphs, notes=tuple(n for n in glyphs.notes if "--label-column" not in n))
    return glyphs


def source_characters(params: GlyphParams) -> list[str] | None:
    """The characters to draw, or None if the source holds pictures."""
    if params.sets or (text := _source_text(params)) is None:
        return None
    characters = distinct_characters(text, params.script)
    if not characters:
        name = params.source if params.text is None else "The text"
        raise UserError(f"{name} has no {params.script + ' ' if params.script else ''}characters.")
    return characters


def _source_text(params: GlyphParams) -> str | None:
    if params.text is not None:
        return params.text
    if params.source in BUILT_IN:
        return " ".join(BUILT_IN[params.source].characters())
    path = source_path(params.source)
    if not holds_characters(params):
        return None
    from glyphstudio.glyphs.table_sets import characters_in

    return characters_in(path, params.encoding, params.script)


def _table_kind(params: GlyphParams) -> str:
    """What a source that is a table holds. With a `script`, its characters are what is wanted."""
    if not params.is_on_disk or params.script:
        return "text"
    from glyphstudio.glyphs.table_sets import layout_of

    return layout_of(as_path(params.source), params.encoding).kind


def _companions(params: GlyphParams) -> list[Path]:
    """The other files that are read with a source."""
    if params.files or params.scans or params.pages or holds_characters(params):
        return []
    from glyphstudio.glyphs.datasets import companions

    return companions(as_path(params.source), params.encoding)


def holds_characters(params: GlyphParams) -> bool:
    """Whether a source names characters to draw, rather than holding images."""
    if not params.is_on_disk:
        return not params.sets
    is_data = params.scans or params.pages or holds_pictures(as_path(params.source))
    return not is_data and _table_kind(params) not in ("files", "numbers")


def with_language(params: GlyphParams) -> GlyphParams:
    """Settle the regional forms: those asked for, or the named face's, or the built-in set's."""
    if params.language:
        return params
    built_in = BUILT_IN.get(params.source) if params.text is None else None
    language = built_in.language if built_in else None
    if params.font:
        language = choose_face(params.font, params.face, language).language or language
    return params.replace(language=language)


def _box_labels(sheets: Sheets, encoding: str) -> list[str]:
    """What the boxes of someone else's form hold, in order. A text keeps its repeats."""
    if sheets.text is None and sheets.labels is None:
        return []
    if stored := stored_labels(sheets, encoding):
        return stored
    params = GlyphParams(source=sheets.labels or "", text=sheets.text, encoding=encoding)
    if sheets.text is None and as_path(params.source).suffix.lower() in TABLE_SUFFIXES:
        return parse_labels(read_characters(source_path(params.source), encoding), sheets)
    if (text := _source_text(params)) is None:
        return reading_order(load_glyphs(params).labels)
    return parse_labels(text, sheets)

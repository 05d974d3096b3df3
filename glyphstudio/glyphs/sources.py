"""From what the user names, a SOURCE or typed text, to a glyph set."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, read_arrays, read_text
from glyphstudio.glyphs.charsets import BUILT_IN, distinct_characters, every_character
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.fonts import BITMAP_FONT_SUFFIXES, FONT_SUFFIXES, choose_face
from glyphstudio.glyphs.glyphset import Drawing, Frame, GlyphSet
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent

IMAGE_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".avif"),
    *(".pbm", ".pgm", ".ppm", ".pnm", ".jp2"),
}
_NUMBERING = {"source", "text", "script", "skip_missing", "synthetic_writers", "files", "scans"}
"""The settings that decide which glyph is in which row."""


class Corrections(Params):
    """What a review changed. Rows are the source's own, so each holds whatever else is chosen."""

    exclude: tuple[int, ...] = param((), "Exclude", "Leave out these rows, counted from 0.")
    relabel: dict[int, str] = param({}, "Relabel", "New labels for some rows, as --relabel.12 A.")


class GlyphParams(Corrections, Drawing):
    """Which glyphs, and how they are drawn."""

    source: str = param(
        "demo", "Source", "A built-in set, a text file, an image, a folder of images or an .npz."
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
    read_at: float = param(0, "Read at", "When the files were chosen: a new time reads them again.")

    def replace(self, **changes: Any) -> Self:
        """Corrections go when their rows would hold other glyphs, unless they are given again."""
        if any(changes[name] != getattr(self, name) for name in changes.keys() & _NUMBERING):
            changes = {"exclude": (), "relabel": {}, **changes}
        return super().replace(**changes)

    def whole(self) -> Self:
        """The source as it is, with no rows chosen and no corrections."""
        return self.replace(rows=None, exclude=(), relabel={})

    def kept_rows(self, count: int) -> tuple[int, ...] | None:
        """Those chosen and not excluded, of a source with `count` rows. None is all of them."""
        if not all(0 <= row < count for row in [*self.exclude, *self.relabel]):
            raise UserError(f"The rows to exclude or relabel run from 0 to {count - 1:,}.")
        if not (excluded := set(self.exclude)):
            return self.rows
        if kept := tuple(row for row in self.rows or range(count) if row not in excluded):
            return kept
        raise UserError("Every chosen glyph is excluded. Choose more rows, or exclude fewer.")

    def source_rows(self, glyphs: Sequence[int]) -> tuple[int, ...]:
        """Where some glyphs of the set that these settings give are in the whole source."""
        excluded = set(self.exclude)
        chosen = self.rows or range(max(glyphs, default=0) + 1 + len(excluded))
        kept = [row for row in chosen if row not in excluded]
        return tuple(kept[glyph] for glyph in glyphs)


def load_glyphs(
    params: GlyphParams, report: Report = silent, frame: Frame | None = None
) -> GlyphSet:
    characters = source_characters(params)
    if characters is None:
        glyphs = _load_pictures(params, report)
    else:
        glyphs = draw_characters(
            characters,
            with_language(params),
            skip_missing=params.skip_missing,
            frame=frame,
            report=report,
        )
    return curate(glyphs, params)


def curate(whole: GlyphSet, params: GlyphParams) -> GlyphSet:
    """A whole source with its corrections made, and only the chosen rows."""
    if params.relabel:
        labels = tuple(params.relabel.get(row, old) for row, old in enumerate(whole.labels))
        whole = replace(whole, labels=labels)
    return keep_rows(whole, params.kept_rows(len(whole)))


def keep_rows(glyphs: GlyphSet, rows: tuple[int, ...] | None) -> GlyphSet:
    if rows is None:
        return glyphs
    if not rows or not 0 <= min(rows) <= max(rows) < len(glyphs):
        raise UserError(f"Choose at least one row, from 0 to {len(glyphs) - 1:,}.")
    return glyphs.subset(list(rows))


def source_characters(params: GlyphParams) -> list[str] | None:
    """The characters to draw, or None if the source holds pictures."""
    if (text := _source_text(params)) is None:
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
    return None if params.scans or holds_pictures(path) else read_text(path, params.encoding)


def source_path(source: str) -> Path:
    path = Path(source).expanduser()
    if not source or not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it bears any name
        raise UserError(
            f"There is no file, folder or built-in set called {source}. "
            f"The sets are {', '.join(BUILT_IN)}; to draw characters, use --text."
        )
    if path.suffix.lower() in FONT_SUFFIXES | BITMAP_FONT_SUFFIXES:
        raise UserError(f"{source} is a font. Give it as --font, with a source or --text to draw.")
    return path


def another_source(**changes: Any) -> dict[str, Any]:
    """Changes of `GlyphParams` that choose other glyphs, and drop what held only for the last."""
    from_disk = "source" in changes and changes["source"] not in BUILT_IN
    fresh: dict[str, Any] = {"rows": None, "exclude": (), "relabel": {}, "synthetic_writers": 0}
    fresh |= {"files": None, "scans": False, "sheets": Sheets()}
    return fresh | {"read_at": time.time() if from_disk else 0} | changes


def files_as_source(paths: Sequence[StrPath]) -> dict[str, Any]:
    """The `source` and `files` that name these files or folders, in this order."""
    if len(paths) == 1:
        return {"source": str(Path(paths[0]).expanduser().absolute()), "files": None}
    places = [os.path.abspath(Path(path).expanduser()) for path in paths]  # noqa: PTH100 - keeps links
    folder = os.path.commonpath([Path(place).parent for place in places])
    return {"source": folder, "files": tuple(os.path.relpath(place, folder) for place in places)}


def holds_images(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in {".pdf", *IMAGE_SUFFIXES}


def holds_pictures(path: Path) -> bool:
    return holds_images(path) or path.suffix.lower() == ".npz"


def look_for_forms(paths: Sequence[Path], report: Report = silent) -> bool | None:
    """`scanning.batch.holds_forms`, whose libraries then load on the thread that asks."""
    from glyphstudio.glyphs.scanning.batch import holds_forms

    return holds_forms(paths, report)


def with_language(params: GlyphParams) -> GlyphParams:
    """Settle the regional forms: those asked for, or the named face's, or the built-in set's."""
    if params.language:
        return params
    built_in = BUILT_IN.get(params.source) if params.text is None else None
    language = built_in.language if built_in else None
    if params.font:
        language = choose_face(params.font, params.face, language).language or language
    return params.replace(language=language)


def _load_pictures(params: GlyphParams, report: Report) -> GlyphSet:
    from glyphstudio.glyphs.pictures import from_arrays, from_files

    path = source_path(params.source)
    suffix = "" if path.is_dir() else path.suffix.lower()
    if params.scans or suffix == ".pdf":
        from glyphstudio.glyphs.scanning.batch import read_forms

        root, names = (path, params.files or ["."]) if path.is_dir() else (path.parent, [path.name])
        labels = _box_labels(params.sheets, params.encoding)
        glyphs = read_forms(root, names, params.sheets, labels, params.size, report)
    elif suffix == ".npz":
        glyphs = from_arrays(read_arrays(path), params.source, params.size, report)
    else:
        glyphs = from_files(path, params.size, params.files, report)
    if params.threshold is None:
        return glyphs
    return replace(glyphs, images=(glyphs.images >= params.threshold) * np.uint8(255))


def _box_labels(sheets: Sheets, encoding: str) -> list[str]:
    """What the boxes of someone else's form hold, in order. A text keeps its repeats."""
    if sheets.text is None and sheets.labels is None:
        return []
    params = GlyphParams(source=sheets.labels or "", text=sheets.text, encoding=encoding)
    if (text := _source_text(params)) is None:
        return list(dict.fromkeys(load_glyphs(params).labels))
    if not (characters := every_character(text)):
        raise UserError("The labels hold no characters.")
    return characters

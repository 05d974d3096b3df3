"""From what the user names, a SOURCE or typed text, to a glyph set."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from glyphstudio.errors import UserError
from glyphstudio.files import read_arrays, read_text
from glyphstudio.glyphs.charsets import BUILT_IN, distinct_characters
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.fonts import BITMAP_FONT_SUFFIXES, FONT_SUFFIXES, choose_face
from glyphstudio.glyphs.glyphset import Drawing, Frame, GlyphSet
from glyphstudio.params import param
from glyphstudio.progress import Report, silent

IMAGE_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".avif"),
    *(".pbm", ".pgm", ".ppm", ".pnm", ".jp2"),
}


class GlyphParams(Drawing):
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
    read_at: float = param(0, "Read at", "When the files were chosen: a new time reads them again.")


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
    return keep_rows(glyphs, params.rows)


def keep_rows(glyphs: GlyphSet, rows: tuple[int, ...] | None) -> GlyphSet:
    if rows is None:
        return glyphs
    if not rows or not 0 <= min(rows) <= max(rows) < len(glyphs):
        raise UserError(f"Choose at least one row, from 0 to {len(glyphs) - 1:,}.")
    return glyphs.subset(list(rows))


def source_characters(params: GlyphParams) -> list[str] | None:
    """The characters to draw, or None if the source holds pictures."""
    if params.text is not None:
        name, text = "The text", params.text
    elif params.source in BUILT_IN:
        name, text = params.source, " ".join(BUILT_IN[params.source].characters())
    elif holds_pictures(path := source_path(params.source)):
        return None
    else:
        name, text = params.source, read_text(path, params.encoding)
    characters = distinct_characters(text, params.script)
    if not characters:
        raise UserError(f"{name} has no {params.script + ' ' if params.script else ''}characters.")
    return characters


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


def files_as_source(paths: Sequence[Path]) -> tuple[str, tuple[str, ...] | None]:
    """Chosen or dropped paths as a `source` and its `files`."""
    if len(paths) == 1:
        return str(paths[0]), None
    folder = os.path.commonpath([path.parent for path in paths])
    return folder, tuple(os.path.relpath(path, folder) for path in paths)


def holds_pictures(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in {".npz", *IMAGE_SUFFIXES}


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
    if path.suffix.lower() == ".npz" and not path.is_dir():
        glyphs = from_arrays(read_arrays(path), params.source, params.size, report)
    else:
        glyphs = from_files(path, params.size, params.files, report)
    if params.threshold is None:
        return glyphs
    return replace(glyphs, images=(glyphs.images >= params.threshold) * np.uint8(255))

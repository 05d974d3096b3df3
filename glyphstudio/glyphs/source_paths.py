"""The files and folders that a source names, and what their names say that they hold."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.fonts import BITMAP_FONT_SUFFIXES, FONT_SUFFIXES
from glyphstudio.inputs import PAGE_SUFFIXES, as_path, is_archive, is_array_file

_UNREAD = dict.fromkeys((".7z", ".rar", ".gz", ".bz2", ".xz"), "Unpack it first.") | dict.fromkeys(
    (".h5", ".hdf5", ".mat", ".parquet", ".arrow", ".pkl", ".pickle", ".pt", ".pth"),
    "Save its arrays with numpy.savez, as images and labels.",
)


def source_path(source: str) -> Path:
    path = as_path(source)
    if not source or not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it bears any name
        raise UserError(
            f"There is no file, folder or built-in set called {source}. "
            f"The sets are {', '.join(BUILT_IN)}; to draw characters, use --text."
        )
    if path.suffix.lower() in FONT_SUFFIXES | BITMAP_FONT_SUFFIXES:
        raise UserError(f"{source} is a font. Give it as --font, with a source or --text to draw.")
    if path.suffix.lower() in _UNREAD and not holds_pictures(path):
        raise UserError(f"{path.suffix} files cannot be read. {_UNREAD[path.suffix.lower()]}")
    return path


def files_as_source(paths: Sequence[StrPath]) -> dict[str, Any]:
    """The `source` and `files` that name these files or folders, in this order."""
    if len(paths) == 1:
        return {"source": str(as_path(paths[0]).absolute()), "files": None}
    places = [os.path.abspath(as_path(path)) for path in paths]  # noqa: PTH100 - keeps links
    folder = os.path.commonpath([Path(place).parent for place in places])
    return {"source": folder, "files": tuple(os.path.relpath(place, folder) for place in places)}


def pile_of(source: str, files: Sequence[str] | None) -> tuple[Path, Sequence[str]]:
    """A folder, and the names in it of a source's files or folders."""
    path = source_path(source)
    return (path, files or ["."]) if path.is_dir() else (path.parent, [path.name])


def holds_images(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in PAGE_SUFFIXES


def holds_pictures(path: Path) -> bool:
    """Going by its name. A table may hold them too."""
    return holds_images(path) or is_array_file(path) or is_archive(path)

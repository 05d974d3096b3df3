"""Which files a name on disk stands for, and whether they have changed."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from glyphstudio.progress import Report, silent, span, tracked

IMAGE_SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".avif"),
    *(".pbm", ".pgm", ".ppm", ".pnm", ".jp2", ".heic", ".heif", ".hif"),
}
PAGE_SUFFIXES = {".pdf", *IMAGE_SUFFIXES}


def as_path(name: str | os.PathLike[str]) -> Path:
    """With ~ expanded. Unlike `Path.expanduser`, it bears a name such as ~draft."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def folder_files(folder: Path) -> list[Path]:
    """The files below a folder, sorted by path, without those that systems leave behind."""

    def is_litter(name: str) -> bool:
        return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")

    found = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent)
        folders[:] = [
            name
            for name in folders
            if not is_litter(name) and not here.resolve().is_relative_to((here / name).resolve())
        ]
        found += [here / name for name in names if not is_litter(name)]
    return sorted(found)


def files_of(name: str) -> list[Path]:
    """The file of that name, or the pictures below a folder."""
    path = as_path(name)
    if name and os.path.isdir(path):  # noqa: PTH112 - os.path bears any text as a name
        return [file for file in folder_files(path) if file.suffix.lower() in PAGE_SUFFIXES]
    return [path] if os.path.isfile(path) else []  # noqa: PTH113


def is_among(file: Path, names: Iterable[str]) -> bool:
    """Whether a file that exists is one of these inputs, or is read with one that is a folder."""
    places = [file, *file.parents] if file.suffix.lower() in PAGE_SUFFIXES else [file]
    found = filter(os.path.exists, map(as_path, names))
    return any(place.samefile(name) for name in found for place in places)


def overlap(these: Sequence[Path], those: Sequence[Path]) -> bool:
    """Whether one of these files and folders is, holds or lies in one of those."""
    return any(
        not set(inner).isdisjoint(place for path in paths for place in (path, *path.parents))
        for inner, paths in [(these, those), (those, these)]
    )


class Stamp(NamedTuple):
    """Of a file, or of the pictures of a folder. It is empty if there are none."""

    contents: str = ""
    status: str = ""
    """From names, sizes and times. While those stand, the contents need not be read again."""


def stamp(name: str, report: Report = silent, last: Stamp | None = None) -> Stamp:
    found = {}
    for file in tracked(files_of(name), span(report, 0, 0)):
        with suppress(OSError):
            found[file] = (status := file.stat()).st_size, status.st_mtime_ns
    if not found:
        return Stamp()
    could_swap_unseen = len(set(found.values())) < len(found)
    quick = "" if could_swap_unseen else hashlib.sha256(ascii(found).encode()).hexdigest()[:16]
    if last and quick and quick == last.status:
        return last
    digest = hashlib.sha256()
    for file in tracked(found, span(report, 0, 0)):
        with suppress(OSError), file.open("rb") as stream:
            digest.update(os.fsencode(file) + hashlib.file_digest(stream, "sha1").digest())
    return Stamp(digest.hexdigest()[:16], quick)

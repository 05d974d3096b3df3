"""Which files a name on disk stands for, and whether they have changed."""

import hashlib
import os
import re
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
SPREADSHEET_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
TABLE_SUFFIXES = {".csv", ".tsv", *SPREADSHEET_SUFFIXES}
_ARRAYS = re.compile(r".*(\.np[yz]|[-._]idx\d?([-._]\w+)?(\.gz)?|ubyte(\.gz)?)", re.I | re.S)
_ARCHIVES = re.compile(r".*\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))", re.I | re.S)
_LISTS = re.compile(r".*(label|annotation|metadata|gt|train|test|val)[^.]*\.(txt|jsonl?)", re.I)
"""Files that give labels as a table does."""
_NOT_DATA = re.compile(r"(^|/)(~\$|sample_?submission)", re.I)
"""Excel's lock, and a competition's example of an answer, whose labels are made up."""
_OUR_TABLES = re.compile(
    rb"(\xef\xbb\xbf)?(item,label,(confidence|writer,x|ids)|(group,)?row,item,|true,|method,)"
)
"""How the tables of results begin. They are never taken for a part of the set beside them."""


def as_path(name: str | os.PathLike[str]) -> Path:
    """With ~ expanded. Unlike `Path.expanduser`, it bears a name such as ~draft."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def is_array_file(path: Path) -> bool:
    """An .npz, an .npy, or an IDX file as MNIST has."""
    return path.suffix.lower() not in PAGE_SUFFIXES | TABLE_SUFFIXES | {".txt"} and bool(
        _ARRAYS.fullmatch(path.name)
    )


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVES.fullmatch(path.name))


def is_table(path: Path, name: str = "") -> bool:
    """Whether a file is a table of the user's, and not one of our results.
    One from an archive has a `name` there."""
    name = name or path.name
    if _NOT_DATA.search(name) or not (
        path.suffix.lower() in TABLE_SUFFIXES or _LISTS.fullmatch(name)
    ):
        return False
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                return not _OUR_TABLES.match(stream.read(64))
    return False


def is_litter(name: str) -> bool:
    """Whether a system put it in a folder or on a drive, unseen by the user."""
    windows = "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"
    return name.startswith(".") or name.lower() in (*windows, "__macosx")


def folder_files(folder: Path) -> list[Path]:
    """The files below a folder, sorted by path, without those that systems leave behind."""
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
    """The file of that name, or the pictures and tables below a folder. In a folder with no
    pictures, its arrays count too."""
    path = as_path(name)
    if name and os.path.isdir(path):  # noqa: PTH112 - os.path bears any text as a name
        files = folder_files(path)
        if any(file.suffix.lower() in PAGE_SUFFIXES for file in files):
            return [f for f in files if f.suffix.lower() in PAGE_SUFFIXES or is_table(f)]
        return [file for file in files if is_array_file(file) or is_table(file)]
    return [path] if os.path.isfile(path) else []  # noqa: PTH113


def is_among(file: Path, names: Iterable[str]) -> bool:
    """Whether a file that exists is one of these inputs, or is read with one that is a folder."""
    found = list(filter(os.path.exists, map(as_path, names)))
    folders = [name for name in found if any(map(name.samefile, file.parents))]
    return any(map(file.samefile, found)) or any(
        file.suffix.lower() in PAGE_SUFFIXES or file in files_of(str(folder.resolve()))
        for folder in folders
    )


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

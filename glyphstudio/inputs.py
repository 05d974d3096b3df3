"""Which files a name on disk stands for, and whether they have changed."""

import hashlib
import math
import os
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from glyphstudio.progress import Report, silent

_NEVER_PICTURES = {".gstudio", ".npz", ".csv"}
"""What users save beside their images, and is no part of the folder as a source."""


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
    """The file of that name, or those that a folder gives as a source."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - os.path bears any text as a name
    if name and os.path.isdir(path):  # noqa: PTH112
        return [file for file in folder_files(path) if file.suffix.lower() not in _NEVER_PICTURES]
    return [path] if os.path.isfile(path) else []  # noqa: PTH113


def is_among(file: Path, names: Iterable[str]) -> bool:
    """Whether a file that exists is one of these inputs, or is read with one that is a folder."""
    places = [file] if file.suffix.lower() in _NEVER_PICTURES else [file, *file.parents]
    found = filter(os.path.exists, map(os.path.expanduser, names))
    return any(place.samefile(name) for name in found for place in places)


def stamp(name: str, report: Report = silent, as_of: float = math.inf) -> str:
    """A word that changes when a file does, or any file of a folder. Empty if there is none.

    It goes by names, sizes and times, which survive a backup. Files that are alike in both size
    and time could swap names unseen, so their contents count too. A stamp `as_of` an earlier
    time is today's only if nothing was written since.
    """
    found = {}
    for file in files_of(name):
        report(0)
        with suppress(OSError):
            status = file.stat()
            found[file] = status.st_size, status.st_mtime_ns * (status.st_mtime <= as_of)
    alike, digest = Counter(found.values()), hashlib.sha256()
    for file, status_of in found.items():
        report(0)
        digest.update(os.fsencode(f"{file}{status_of}"))
        if alike[status_of] > 1:
            with suppress(OSError):
                digest.update(zlib.crc32(file.read_bytes()).to_bytes(4))
    return digest.hexdigest()[:16] if found else ""

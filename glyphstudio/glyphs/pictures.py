"""Glyph sets from pictures: an image, or a folder whose sub-folders are labels."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.columns import Column
from glyphstudio.glyphs.glyphset import DEFAULT_SIZE, GlyphSet, check_room, checksum
from glyphstudio.glyphs.headings import split_kind
from glyphstudio.glyphs.images import bright_ink, fit_cell, read_pages
from glyphstudio.inputs import folder_files
from glyphstudio.progress import Report, silent, tracked

LARGEST_OWN_SIZE = 256
"""Images of one size, up to this, keep it. Others are fitted to the default cell."""

_EXPORTED_NAME = re.compile(r"\d{5,} (.*)", re.S)

Reader = Callable[[Path], Iterable[Bytes]]
"""Gives the pages of a file."""


class Page(NamedTuple):
    grey: Bytes
    file: Path
    number: int
    """Within its file, from 0."""
    name: str


def list_files(path: Path, only: Sequence[str] | None = None) -> list[Path]:
    """A file itself, or the files below a folder."""
    if not path.is_dir():
        return [path]
    if not only:
        return folder_files(path)
    return sorted(file for name in only for file in list_files(path / name))


def named_files(path: Path, files: Sequence[Path]) -> dict[str, Path]:
    """The files that `list_files` gave, by their names within the folder."""
    root = path if path.is_dir() else path.parent
    return {readable(Path(os.path.relpath(file, root)).as_posix()): file for file in files}


def read_files(
    path: Path, files: Mapping[str, Path], read: Reader, notes: list[str], report: Report
) -> Iterator[Page]:
    """The pages of some `named_files`. Those of a folder that fail join `notes`."""
    skipped = []
    for name, file in tracked(files.items(), report):
        try:
            pages = list(read(file))
        except UserError:
            if file == path:
                raise
            skipped.append(name)
            continue
        for number, grey in enumerate(pages):
            yield Page(grey, file, number, name + f" page {number + 1}" * (len(pages) > 1))
    unread = listed(skipped, 50, ", ")
    if len(skipped) == len(files):
        raise UserError(
            f"{path} holds no images." + (f" Not readable: {unread}." if unread else "")
        )
    if skipped:
        count = counted(len(skipped), "file")
        notes.append(f"Skipped {count} that could not be read as images: {unread}.")


def from_files(
    path: Path, files: Mapping[str, Path], size: int | None, report: Report = silent
) -> GlyphSet:
    """The images among the `files` of a folder or an archive, labelled by their folders."""
    check_room(len(files), size or 1, size or 1)
    glyphs, names, plain_names, sums = [], [], [], []
    notes: list[str] = []
    oversized, name_of = False, {file: name for name, file in files.items()}
    read = partial(read_pages, at_least=2 * (size or LARGEST_OWN_SIZE))
    for page in read_files(path, files, read, notes, report):
        ink = bright_ink(page.grey)
        oversized |= max(ink.shape) > LARGEST_OWN_SIZE
        shrink = size or max(ink.shape) > LARGEST_OWN_SIZE
        glyphs.append(fit_cell(ink, size or DEFAULT_SIZE) if shrink else ink)
        names.append(page.name)
        plain_names.append(name_of[page.file])
        sums.append(checksum(page.grey))
    if not size and (oversized or len({glyph.shape for glyph in glyphs}) > 1):
        glyphs = [fit_cell(glyph, DEFAULT_SIZE) for glyph in glyphs]
    labels, split = labels_and_split(plain_names)
    levels = _levels(labels)
    if levels:
        notes.append(
            f"Each label is a path, such as {labels[0]}, though the last folders repeat. "
            f'If those are the labels, give --label-column "folder {len(levels)}".'
        )
    return GlyphSet(
        np.stack(glyphs),
        labels,
        files=tuple(names),
        notes=tuple(notes),
        split=split,
        checksums=np.array(sums),
        columns=levels,
    )


def _levels(labels: Sequence[str]) -> dict[str, Column]:
    """A column for each level of folders, where ann/A and ben/A may be one class or two."""
    paths = {label: label.split("/") for label in set(labels)}
    depths, ends = {*map(len, paths.values())}, {path[-1] for path in paths.values()}
    if len(depths) > 1 or len(ends) == len(paths):
        return {}
    levels = zip(*map(paths.__getitem__, labels), strict=True)
    return {f"folder {number}": np.array(level) for number, level in enumerate(levels, 1)}


def labels_and_split(names: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    """A level of folders such as train and test is the split. Folders that hold every class, as
    `images` does in images/A/1.png, are no part of a label."""
    folders = [tuple(name.split("/")[:-1]) for name in names]
    distinct, split = set(folders), None
    for level in range(min(map(len, distinct))):
        here = {folder[level] for folder in distinct}
        if all(map(split_kind, here)) and len(set(map(split_kind, here))) > 1:
            split = tuple(folder[level] for folder in folders)
            folders = [folder[:level] + folder[level + 1 :] for folder in folders]
            break
    distinct = set(folders)
    shared = shared_depth(distinct)
    if len(distinct) == 1 and not split:
        shared = max(shared - 1, 0)
    labels = ["/".join(folder[shared:]) for folder in folders]
    if split and any(labels):  # a test part often comes without its labels
        return tuple(labels), split
    return tuple(label or _own_label(n) for label, n in zip(labels, names, strict=True)), split


def shared_depth(folders: Iterable[Sequence[str]]) -> int:
    """How many levels some paths have in common."""
    levels = zip(*folders, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def _own_label(name: str) -> str:
    stem = PurePosixPath(name).stem
    exported = _EXPORTED_NAME.fullmatch(stem)
    return unquote(exported[1], errors="backslashreplace") if exported else stem


def readable(name: str) -> str:
    """macOS decomposes file names, and old archives leave bytes in them that are not text. Those
    are spelt out, so that different names stay different."""
    text = os.fsencode(name).decode(sys.getfilesystemencoding(), "backslashreplace")
    return composed(text)

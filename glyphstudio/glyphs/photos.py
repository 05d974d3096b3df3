"""Pictures as they are: any size and aspect, with their own tones, and too many to hold at once."""

import os
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bytes, Ints
from glyphstudio.errors import UserError, counted
from glyphstudio.glyphs.archives import unpacked
from glyphstudio.glyphs.array_sets import sort_arrays
from glyphstudio.glyphs.columns import Column, flattened
from glyphstudio.glyphs.curation import curate
from glyphstudio.glyphs.datasets import column_tables, tables_beside
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.image_arrays import as_grey
from glyphstudio.glyphs.images import looks_whole, read_pages
from glyphstudio.glyphs.pictures import labels_and_split, list_files, named_files, read_files
from glyphstudio.glyphs.side_tables import with_tables
from glyphstudio.glyphs.source_paths import source_path
from glyphstudio.glyphs.sources import GlyphParams, annotate
from glyphstudio.inputs import PAGE_SUFFIXES, is_archive, is_table
from glyphstudio.progress import Report, silent, span

_ENOUGH = 512
"""Pixels along the shorter side. A larger JPEG is decoded at a fraction of its size."""
_HELD_BYTES = 2**27
"""How much of a folder stays in memory. The rest is read when it is asked for."""
_BLANK = np.zeros((1, 1), np.uint8)
_ONCE = threading.Lock()
"""Several threads read a set, and each would make a cached property of its own."""


@dataclass(frozen=True, eq=False)
class PictureSet:
    items: tuple[str, ...]
    """A name for each picture."""
    images: Bytes | None = None
    """(N, H, W), unless the pictures are in files."""
    pages: tuple[tuple[str, int], ...] = ()
    """Otherwise the file of each, and its page from 0."""
    is_ink: bool = False
    """Whether they are glyphs, with bright ink."""
    notes: tuple[str, ...] = ()
    rows: Ints | None = None
    """As in `GlyphSet`."""
    carried: dict[str, Column] = field(default_factory=dict)
    """The set's own columns."""
    archive: tuple[str, str] | None = None
    """If the `pages` name files within an archive: its path, and the encoding of those names."""

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, row: int, /) -> Bytes:
        if self.images is not None:
            return self.images[row]
        file, page = self.pages[row]
        if (file, page) in self._held:
            return self._held[file, page]
        with _ONCE:
            path = self._unpacked[file] if self.archive else file
            damaged = self.damaged
        try:
            for picture in islice(read_pages(path, _ENOUGH), page, None):
                return picture
        except UserError:
            if looks_whole(path):  # damaged within, which should not stop the search of a folder
                damaged.add(row)
                return _BLANK
            raise
        raise UserError(f"{file} has lost page {page + 1}. Choose the pictures again.")

    def __iter__(self) -> Iterator[Bytes]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def damaged(self) -> set[int]:
        """The rows that came blank when they were asked for, as their files could not be read."""
        return set()

    @cached_property
    def _held(self) -> dict[tuple[str, int], Bytes]:
        return {}

    @cached_property
    def _unpacked(self) -> dict[str, Path]:
        """The archive's files, unpacked again for as long as this set lasts."""
        assert self.archive
        weakref.finalize(self, (stack := ExitStack()).close)
        return stack.enter_context(unpacked(Path(self.archive[0]), self.archive[1]))

    def describe(self) -> str:
        return counted(len(self), "glyph" if self.is_ink else "picture")

    def subset(self, rows: Sequence[int]) -> Self:
        if not rows or not 0 <= min(rows) <= max(rows) < len(self):
            raise UserError(f"Choose at least one row, from 0 to {len(self) - 1:,}.")
        part = replace(
            self,
            items=tuple(self.items[row] for row in rows),
            images=None if self.images is None else self.images[list(rows)],
            pages=self.pages and tuple(self.pages[row] for row in rows),
            rows=np.array(rows),
            carried={name: column[list(rows)] for name, column in self.carried.items()},
        )
        part._held.update(self._held)
        return part

    @classmethod
    def of_glyphs(cls, glyphs: GlyphSet) -> Self:
        return cls(
            glyphs.items,
            glyphs.images,
            is_ink=True,
            notes=glyphs.notes,
            rows=glyphs.rows,
            carried=_carried(glyphs),
        )

    @classmethod
    def of_arrays(cls, arrays: Mapping[str, NDArray[Any]], name: str) -> Self:
        found = sort_arrays(arrays, name)
        if found.images is None:
            raise UserError(f"{name} holds features, but no images.")
        images = as_grey(found.images, name)
        columns = [arrays[key] for key in ("files", "labels") if key in arrays]
        names = next((c.tolist() for c in columns if c.shape == (len(images),)), range(len(images)))
        own = flattened(found.columns)
        carried = {key: column for key, column in own.items() if key not in ("label", "file")}
        is_on_black = np.median(images[:, [0, -1]]) == 0
        is_ink = bool("labels" in arrays and "files" not in arrays and is_on_black)
        return cls(tuple(map(str, names)), images, is_ink=is_ink, carried=carried)

    @classmethod
    def of_files(cls, params: GlyphParams, report: Report = silent) -> Self | None:
        """An image file, or the images in a folder or an archive, with the columns and rows that
        they would have as glyphs. None for an archive of other things."""
        path = source_path(params.source)
        if path.is_dir() or not is_archive(path):
            files = named_files(path, list_files(path, params.files))
            return cls._read(path, files, params, None, report)
        with unpacked(path, params.encoding, span(report, 0, 0.3)) as files:
            if not any(file.suffix.lower() in PAGE_SUFFIXES for file in files.values()):
                return None
            archive = os.fspath(path.absolute()), params.encoding
            return cls._read(path, files, params, archive, span(report, 0.3, 1))

    @classmethod
    def _read(
        cls,
        path: Path,
        files: Mapping[str, Path],
        params: GlyphParams,
        archive: tuple[str, str] | None,
        report: Report,
    ) -> Self:
        tables = column_tables(files)
        names = {file: name for name, file in files.items() if not is_table(file, name)}
        items, plain_names, pages, held, room = [], [], [], {}, _HELD_BYTES
        notes: list[str] = []

        def read(file: Path) -> Iterable[Bytes]:
            is_deferred = room <= 0 and file != path and looks_whole(file)
            return [_BLANK] if is_deferred else read_pages(file, _ENOUGH)

        for page in read_files(path, {n: f for f, n in names.items()}, read, notes, report):
            items.append(page.name)
            plain_names.append(name := names[page.file])
            pages.append((name if archive else os.fspath(page.file.absolute()), page.number))
            if (room := room - page.grey.nbytes) > 0:
                held[pages[-1]] = page.grey
        labels, split = labels_and_split(plain_names)
        blanks = np.zeros((len(items), 1, 1), np.uint8)  # columns are joined to a set of glyphs
        known = GlyphSet(blanks, labels, files=tuple(items), notes=tuple(notes), split=split)
        if not params.files:
            tables |= {table.name: table for table in tables_beside(path)}
        if tables and not params.columns:
            known = with_tables(known, list(tables.items()), params.encoding)
        known = annotate(known, params)
        whole = cls(
            known.items,
            pages=tuple(pages),
            notes=known.notes,
            carried=_carried(known),
            archive=archive,
        )
        whole._held.update(held)
        rows = curate(known, params).rows
        return whole if rows is None else whole.subset(rows.tolist())


def _carried(glyphs: GlyphSet) -> dict[str, Column]:
    """With the labels too, unless the names of the pictures already hold them."""
    is_told = not glyphs.labelled or all(map(str.__contains__, glyphs.items, glyphs.labels))
    return ({} if is_told else {"label": glyphs.table["label"]}) | glyphs.carried

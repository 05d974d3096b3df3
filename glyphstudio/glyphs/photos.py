"""Pictures as they are: any size and aspect, with their own tones, and too many to hold at once."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bytes, Ints
from glyphstudio.errors import UserError, counted
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.images import read_pages
from glyphstudio.glyphs.pictures import grey_images, list_files, read_files
from glyphstudio.progress import Report, silent

_ENOUGH = 512
"""Pixels along the shorter side. A larger JPEG is decoded at a fraction of its size."""
_HELD_BYTES = 2**27
"""How much of a folder stays in memory. The rest is read again when it is asked for."""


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

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, row: int, /) -> Bytes:
        if self.images is not None:
            return self.images[row]
        file, page = self.pages[row]
        if (file, page) in self._held:
            return self._held[file, page]
        for picture in islice(read_pages(file, _ENOUGH), page, None):
            return picture
        raise UserError(f"{file} has lost page {page + 1}. Choose the pictures again.")

    def __iter__(self) -> Iterator[Bytes]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def _held(self) -> dict[tuple[str, int], Bytes]:
        return {}

    def describe(self) -> str:
        return counted(len(self), "glyph" if self.is_ink else "picture")

    def subset(self, rows: Sequence[int]) -> Self:
        if not rows or not 0 <= min(rows) <= max(rows) < len(self):
            raise UserError(f"Choose at least one row, from 0 to {len(self) - 1:,}.")
        return replace(
            self,
            items=tuple(self.items[row] for row in rows),
            images=None if self.images is None else self.images[list(rows)],
            pages=self.pages and tuple(self.pages[row] for row in rows),
            rows=np.array(rows),
        )

    @classmethod
    def of_glyphs(cls, glyphs: GlyphSet) -> Self:
        return cls(glyphs.items, glyphs.images, is_ink=True, notes=glyphs.notes, rows=glyphs.rows)

    @classmethod
    def of_arrays(cls, arrays: Mapping[str, NDArray[Any]], name: str) -> Self:
        images = grey_images(arrays, name)
        columns = [arrays[key] for key in ("files", "labels") if key in arrays]
        names = next((c.tolist() for c in columns if c.shape == (len(images),)), range(len(images)))
        return cls(tuple(map(str, names)), images)

    @classmethod
    def of_files(
        cls, path: Path, only: Sequence[str] | None = None, report: Report = silent
    ) -> Self:
        """An image file, or every image below a folder."""
        items, pages, held, room = [], [], {}, _HELD_BYTES
        notes: list[str] = []
        for page in read_files(path, list_files(path, only), _ENOUGH, notes, report):
            items.append(page.name)
            pages.append((os.fspath(page.file.absolute()), page.number))
            if (room := room - page.grey.nbytes) > 0:
                held[pages[-1]] = page.grey
        pictures = cls(tuple(items), pages=tuple(pages), notes=tuple(notes))
        pictures._held.update(held)
        return pictures

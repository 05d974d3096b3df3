"""Files of pages, each with the boxes that were found on it, and those as a glyph set."""

import hashlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bytes, Ints
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import reading
from glyphstudio.glyphs.glyphset import GlyphSet, check_room, checksum
from glyphstudio.glyphs.page_files import by_reason, list_pages, read_grey
from glyphstudio.glyphs.paging.edits import edited
from glyphstudio.glyphs.paging.layout import Direction, Edits, Layout
from glyphstudio.inputs import TABLE_SUFFIXES
from glyphstudio.progress import Report, silent, tracked, with_reports

GLYPH_SIZE = 64
_KEPT = 3000
"""The most pixels along the picture that a project keeps of a page."""


@dataclass(frozen=True, eq=False)
class Page:
    name: str
    identity: str
    """From its file's contents, so that its edits follow it when that is renamed or moved."""
    size: tuple[int, int]
    """Its own width and height, which boxes are measured in."""
    jpeg: Bytes
    found: Layout

    def picture(self) -> Bytes:
        """In grey, with dark ink, and perhaps reduced."""
        return np.asarray(Image.open(io.BytesIO(self.jpeg.tobytes())))

    def glyphs(self, edits: Edits, size: int) -> tuple[Layout, Bytes]:
        """The last answer is kept, so that an edit costs the cutting of one page."""
        from glyphstudio.glyphs.paging.crops import cut_out

        if (last := self._last.get((edits, size))) is None:
            layout = edited(self.found, edits)
            grey = self.picture()
            scale = grey.shape[1] / self.size[0]
            known = self.found.boxes if len(self.found.boxes) else layout.boxes
            sides = (known[:, 2:] - known[:, :2]).max(axis=1) * scale
            usual = float(np.median(sides)) if len(sides) else size
            last = layout, cut_out(grey, np.rint(layout.boxes * scale).astype(int), usual, size)
            self._last.clear()
            self._last[edits, size] = last
        return last

    @cached_property
    def _last(self) -> dict[tuple[Edits, int], tuple[Layout, Bytes]]:
        return {}


@dataclass(frozen=True, eq=False)
class Book:
    pages: tuple[Page, ...]
    notes: tuple[str, ...] = ()

    def glyphs(
        self, edits: Mapping[str, Edits], size: int | None = None, report: Report = silent
    ) -> GlyphSet:
        """In reading order, with the columns `page`, `line` and `boxes`."""
        size = size or GLYPH_SIZE
        check_room(sum(len(page.found.boxes) for page in self.pages), size, size)
        cut = [p.glyphs(edits.get(p.identity, Edits()), size) for p in tracked(self.pages, report)]
        places = [
            (page, box)
            for page, (layout, _) in zip(self.pages, cut, strict=True)
            for box in layout.boxes
        ]
        if not places:
            names = listed([page.name for page in self.pages], 3, ", ")
            raise UserError(
                f"No characters were found on {names}. They must stand apart, in columns or rows."
            )
        notes = [*self.notes]
        if blank := [p.name for p, (_, own) in zip(self.pages, cut, strict=True) if not len(own)]:
            notes.append(f"No characters were found on {listed(blank, 20, ', ')}.")
        if gone := edits.keys() - {page.identity for page in self.pages}:
            notes.append(f"Your boxes are kept for {counted(len(gone), 'page')} no longer here.")
        return GlyphSet(
            np.concatenate([images for _, images in cut]),
            tuple(map(str, range(len(places)))),
            files=tuple(f"{page.name} at {box[0]} {box[1]}" for page, box in places),
            notes=tuple(notes),
            labelled=False,
            checksums=np.array([_checksum(page, box) for page, box in places]),
            columns={
                "page": np.array([page.name for page, _ in places]),
                "line": np.concatenate([layout.lines + 1 for layout, _ in cut]),
                "boxes": np.array([box for _, box in places]),
            },
        )


def _checksum(page: Page, box: Ints) -> int:
    return checksum(np.array([int(page.identity, 16) >> 1, *box], "<i8"))


def read_book(
    root: Path, names: Sequence[str], direction: Direction = "auto", report: Report = silent
) -> Book:
    """`names` are files or folders, from `root`. A page that fails is noted and passed over."""
    files, failures = list_pages(root, names, report)
    for reason, failed in list(failures.items()):  # transcripts and the like lie among scans
        failed[:] = [n for n in failed if n in names or not _is_text(Path(n))]
        if not failed:
            del failures[reason]
    if len(names) > 1:  # files from afar would otherwise be named by their whole paths
        short = [page._replace(name=Path(page.name).name) for page in files]
        files = short if len({page.name for page in short}) == len(files) else files
    pages, digest = [], cache(_digest)
    for file, step in with_reports(files, report):
        step(0)
        try:
            identity = hashlib.sha256(digest(file.file) + b"%d" % file.number).hexdigest()[:16]
            pages.append(read_page(read_grey(file), file.name, identity, direction, step))
        except UserError as error:
            failures[str(error).replace(str(file.file), "It")].append(file.name)
    if not pages:
        raise UserError(" ".join(by_reason(failures)) or f"{root} holds no pages.")
    return Book(tuple(pages), tuple(f"Skipped {reason}" for reason in by_reason(failures)))


def read_page(
    grey: Bytes, name: str, identity: str, direction: Direction = "auto", report: Report = silent
) -> Page:
    from glyphstudio.glyphs.paging.finder import find_characters
    from glyphstudio.glyphs.paging.ink import dark_on_light

    picture = Image.fromarray(grey := dark_on_light(grey))
    found = find_characters(grey, direction, report)
    picture.thumbnail((_KEPT, _KEPT))
    picture.save(stream := io.BytesIO(), "JPEG", quality=92)
    height, width = grey.shape
    return Page(name, identity, (width, height), np.frombuffer(stream.getvalue(), np.uint8), found)


def _is_text(file: Path) -> bool:
    return file.suffix.lower() in {*TABLE_SUFFIXES, ".txt", ".xml", ".json"}


def _digest(file: Path) -> bytes:
    with reading(file) as stream:
        return hashlib.file_digest(stream, "sha256").digest()  # type: ignore[call-overload]

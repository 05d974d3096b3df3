"""Files of scans as one glyph set, with its writers. A page that fails is noted and passed over."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice, pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError, counted
from glyphstudio.glyphs.glyphset import DEFAULT_SIZE, GlyphSet, check_room, checksum
from glyphstudio.glyphs.images import count_pages, read_colour
from glyphstudio.glyphs.page_files import PageFile, by_reason, list_pages
from glyphstudio.glyphs.pdf import render_pdf_page
from glyphstudio.glyphs.pictures import list_files, readable
from glyphstudio.glyphs.scanning.options import Sheets, WriterBy
from glyphstudio.glyphs.scanning.reader import SMALLEST_PAGE, Reader, Sheet, has_boxes, is_form
from glyphstudio.progress import Report, silent, with_reports

_LONGEST = 2600
"""Pixels along a page that a PDF is drawn at: over 200 dpi."""
_ENOUGH = 2000
"""A JPEG with twice this many pixels on its shorter side is read at half size."""
_SAMPLED = 400, 400
"""The pixels of a page that its checksum is taken from."""


def read_forms(
    root: Path,
    names: Sequence[str],
    sheets: Sheets,
    labels: Sequence[str],
    size: int | None,
    report: Report = silent,
) -> GlyphSet:
    """The boxes of every page, in order. `names` are files or folders, from `root`."""
    size = size or DEFAULT_SIZE
    reader = Reader(sheets, labels, size)
    pages, failures = list_pages(root, names, report)
    read: dict[PageFile, Sheet] = {}
    remarks = defaultdict(list)
    images: list[Bytes] = []
    clipped: list[bool] = []
    sums: list[int] = []
    for page, step in with_reports(pages, report):
        step(0)
        try:
            picture = _picture(page)
            sheet = reader.read(picture, step)
        except UserError as error:
            failures[str(error).replace(str(page.file), "It")].append(page.name)
            continue
        check_room(len(images) + len(sheet.cells), size, size)
        images += [cell.glyph(size, sheets.centre) for cell in sheet.cells]
        clipped += [cell.clipped for cell in sheet.cells]
        of_page = checksum(np.asarray(picture.resize(_SAMPLED, Image.Resampling.NEAREST)))
        sums += [of_page ^ box for box in range(len(sheet.cells))]
        read[page] = replace(sheet, cells=[])
        if sheet.note:
            remarks[sheet.note].append(page.name)
    skipped = by_reason(failures)
    if not read:
        raise UserError(" ".join(skipped) or f"{root} holds no scans.")

    writers = _writers(read, sheets.writer_by)
    boxes = [(page, n, k) for page, sheet in read.items() for n, k in enumerate(sheet.labels, 1)]
    notes = [f"Skipped {reason}" for reason in skipped]
    notes += by_reason(remarks)
    if not labels and any(sheet.form is None for sheet in read.values()):
        notes.append("The boxes are labelled by number. Say what they hold with --labels.")
    glyphs = GlyphSet(
        np.stack(images),
        tuple(label for _, _, label in boxes),
        tuple(writers[page] for page, _, _ in boxes),
        tuple(f"{page.name} box {box}" for page, box, _ in boxes),
        notes=tuple(notes),
        clipped=np.array(clipped),
        checksums=np.array(sums),
    )
    if not sheets.skip_empty:
        return glyphs
    if not len(written := np.flatnonzero(glyphs.images.any(axis=(1, 2)))):
        raise UserError(f"Every box of {counted(len(read), 'page')} is empty.")
    return replace(glyphs.subset(written), rows=None)


def holds_forms(paths: Sequence[Path], report: Report = silent) -> bool | None:
    """Going by their first few files: True for pages of boxes, False for single pictures that no
    form can be read from, and otherwise None."""
    files = (file for path in paths for file in list_files(path))
    ruled_out = []
    for file in islice(files, 3):
        report(0)
        with suppress(UserError):
            page = PageFile(file, 0, "", "")
            picture = _picture(page)
            is_small = min(picture.size) < SMALLEST_PAGE
            if not is_small and is_form(picture):
                return True
            is_single = not page.is_pdf and count_pages(file) == 1  # others may open on a cover
            ruled_out.append(is_small or (is_single and not has_boxes(picture, report)))
    return False if ruled_out and all(ruled_out) else None


def _picture(page: PageFile) -> Image.Image:
    if page.is_pdf:
        return render_pdf_page(page.file, page.number, longest=_LONGEST)
    return read_colour(page.file, page.number, _ENOUGH)


def _writers(read: dict[PageFile, Sheet], by: WriterBy) -> dict[PageFile, str]:
    """Each page's writer, named after the first page, file or folder that they wrote."""
    if by == "page":
        return {page: page.name for page in read}
    if by == "file":
        return {page: page.file_name for page in read}
    if by == "folder":
        return {p: p.file_name.rpartition("/")[0] or readable(p.file.parent.name) for p in read}
    writers: dict[PageFile, str] = {}
    for _, run in groupby(read, lambda page: (page.file.parent, read[page].form)):
        pages = list(run)
        starts = copy_starts([read[page].page for page in pages])
        for first, end in pairwise([*starts, len(pages)]):
            writers |= dict.fromkeys(pages[first:end], pages[first].name)
    return writers


def copy_starts(numbers: Sequence[int]) -> list[int]:
    """Where each copy of a form starts, in a pile with these page numbers. The pile may run
    backwards, and pages may be missing."""
    if len(set(numbers)) == len(numbers):
        return [0]
    steps = np.diff(numbers)
    breaks = min(np.flatnonzero(steps <= 0), np.flatnonzero(steps >= 0), key=len)
    return [0, *(breaks + 1).tolist()]

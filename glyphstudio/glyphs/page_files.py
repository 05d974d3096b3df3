"""The pages of images, TIFFs and PDFs, in the order that a scanner numbered them."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.images import count_pages, read_colour
from glyphstudio.glyphs.order import natural_key
from glyphstudio.glyphs.pdf import count_pdf_pages, render_pdf_page, scanned_dpi
from glyphstudio.glyphs.pictures import list_files, readable
from glyphstudio.progress import Report

PDF_DPI = 200
"""For a page of a PDF that is not a scan, and so has no pixels of its own."""
_WHOLE = 1 << 20
"""More pixels than any side has, so that a JPEG is read at its full size."""


class PageFile(NamedTuple):
    file: Path
    number: int
    file_name: str
    name: str

    @property
    def is_pdf(self) -> bool:
        return _is_pdf(self.file)


def list_pages(
    root: Path, names: Sequence[str], report: Report
) -> tuple[list[PageFile], defaultdict[str, list[str]]]:
    """Every page, and the files that cannot be opened, by reason."""
    pages, failures = [], defaultdict(list)
    for file in dict.fromkeys(file for name in names for file in pile(root / name)):
        report(0)
        name = readable(Path(os.path.relpath(file, root)).as_posix())
        try:
            count = count_pdf_pages(file) if _is_pdf(file) else count_pages(file)
        except UserError as error:
            failures[str(error).replace(f" {file}", " it").replace(str(file), "It")].append(name)
            continue
        pages += [
            PageFile(file, n, name, f"{name} page {n + 1}" if count > 1 else name)
            for n in range(count)
        ]
    return pages, failures


def pile(path: Path) -> list[Path]:
    """A file, or those of a folder."""
    return sorted(list_files(path), key=lambda file: [*map(natural_key, file.parts)])


def read_grey(page: PageFile) -> Bytes:
    """In the page's own pixels."""
    if not page.is_pdf:
        return np.asarray(read_colour(page.file, page.number, _WHOLE).convert("L"))
    dpi = scanned_dpi(page.file, page.number) or PDF_DPI
    return np.asarray(render_pdf_page(page.file, page.number, dpi, grey=True))


def by_reason(pages: Mapping[str, list[str]]) -> list[str]:
    return [f"{listed(names, 50, ', ')}: {reason}" for reason, names in pages.items()]


def _is_pdf(file: Path) -> bool:
    return file.suffix.lower() == ".pdf"

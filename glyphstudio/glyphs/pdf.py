"""The pages of a PDF as pictures."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from PIL import Image

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, reading

MOST_PAGE_PIXELS = 150e6
_PDFIUM = threading.Lock()  # PDFium is not thread-safe


def count_pdf_pages(path: StrPath) -> int:
    with _opened(path) as document:
        return len(document)


def read_pdf_text(path: StrPath, number: int | None = None) -> str:
    """The text of a page. With none named, the file's keywords, or else its first page's text."""
    with _opened(path) as document:
        if number is None and (keywords := document.get_metadata_value("Keywords")):
            return keywords
        with closing(document[number or 0]) as page, closing(page.get_textpage()) as text:
            return text.get_text_bounded()


def scanned_dpi(path: StrPath, number: int) -> float | None:
    """The resolution of the picture that fills a page, if one does."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    with _opened(path) as document, closing(document[number]) as page:
        width, height = page.get_size()
        found = [0.0]
        for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = picture.get_bounds()
            if (right - left) * (top - bottom) > 0.8 * width * height:
                found.append(72 * max(picture.get_px_size()) / max(right - left, top - bottom))
        return max(found) or None


def render_pdf_page(
    path: StrPath | bytes, number: int, dpi: float = 0, *, longest: int = 0, grey: bool = False
) -> Image.Image:
    """A page at `dpi`, or with `longest` pixels along its longer side."""
    with _opened(path) as document, closing(document[number]) as page:
        width, height = page.get_size()
        scale = dpi / 72 or longest / max(width, height)
        if width * height * scale**2 > MOST_PAGE_PIXELS:
            name = "the PDF" if isinstance(path, bytes) else path
            raise UserError(f"A page of {name} is over the limit of 150 million pixels.")
        # A hair under, or an exact size is rounded up and the page stretched to it.
        with closing(page.render(scale=scale * (1 - 1e-6), grayscale=grey)) as bitmap:
            return bitmap.to_pil().convert("L" if grey else "RGB")


@contextmanager
def _opened(path: StrPath | bytes) -> Iterator[Any]:
    """A file, or the bytes of a PDF that was just made."""
    import pypdfium2

    if isinstance(path, bytes):
        with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as document:
            yield document
        return
    with reading(path) as stream, _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(stream)) as document:
                yield document
        except pypdfium2.PdfiumError:
            raise UserError(f"{path} is damaged, locked with a password, or not a PDF.") from None

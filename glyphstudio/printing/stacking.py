"""Printed slides laid over each other."""

import io
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from PIL import Image, ImageOps

from glyphstudio.arrays import Bools, Bytes, Floats
from glyphstudio.errors import UserError, listed
from glyphstudio.files import StrPath
from glyphstudio.glyphs.images import read_pages
from glyphstudio.params import Params, param
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.printing.sent_slides import read_slides, sent_pages
from glyphstudio.printing.set_codes import set_codes
from glyphstudio.progress import Report, silent
from glyphstudio.results import Result, Shown, View

T = TypeVar("T")
_CODED = {".svg", ".html", ".txt"}
_LEAST_SHOWN = 800
"""Pixels along the longer side of a revealed stack."""


class StackParams(Params):
    page: int = param(1, "Page", "Which page of each file to stack.", ge=1)
    dpi: float = param(254, "Resolution", "Dots per inch, for PDFs.", ge=20, le=1200)


class Stack(Result, np.ndarray[Any, np.dtype[np.uint8]]):
    """An array of (H, W) grey: the light that passes every slide."""

    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        return f"grey levels of shape {self.shape}"

    def overview(self) -> View:
        return ["A stack shows its secret, so it is left out. To see it, call .reveal()."]

    def reveal(self) -> Shown:
        """Its picture. A notebook that shows it holds the secret."""
        return Shown("The slides, stacked", [png_of(self.view(np.ndarray))])

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from it is a plain array, or a number."""
        plain = array.view(np.ndarray)
        return plain[()] if return_scalar else plain


def png_of(light: Bools | Bytes) -> bytes:
    """Cells are enlarged by a whole number, so that they stay sharp."""
    image = Image.fromarray(light).convert("L")
    zoom = math.ceil(_LEAST_SHOWN / max(image.size))
    image = ImageOps.scale(image, zoom, Image.Resampling.NEAREST)
    image.save(stream := io.BytesIO(), "PNG", compress_level=1)
    return stream.getvalue()


def stack_files(paths: Sequence[StrPath], params: StackParams, report: Report = silent) -> Stack:
    """PDFs meet at their top left corners, as A4 and Letter sheets of the same artwork do. If any
    file is neither a PDF nor a picture, all are stacked from their codes, at a pixel a cell."""
    if not paths:
        raise UserError("Name at least one slide to stack.")
    suffixes = {Path(path).suffix.lower() for path in paths}
    layers = _coded(paths, params.page) if suffixes & _CODED else _drawn(paths, params)
    light: Floats | None = None
    codes: dict[StrPath, set[str]] = {}
    for number, (path, (slide, sets)) in enumerate(zip(paths, layers, strict=True)):
        report(number / len(paths))
        codes[path] = sets
        if light is None:
            light = np.ones(slide.shape, np.float32)
        if slide.shape != light.shape and suffixes != {".pdf"}:
            raise UserError(
                f"{path} is {slide.shape[1]} x {slide.shape[0]} px, but {paths[0]} is "
                f"{light.shape[1]} x {light.shape[0]}. Stack slides of one set, in one format."
            )
        height, width = np.minimum(slide.shape, light.shape)
        light = light[:height, :width] * (slide[:height, :width] / np.float32(255))
    assert light is not None
    stack = np.rint(light * 255).astype(np.uint8).view(Stack)
    # A slide that was printed again is alone on a sheet that had several sets.
    if not all(each <= max(codes.values(), key=len) for each in codes.values()):
        whose = [f"{path} is of {' '.join(sorted(each))}" for path, each in codes.items() if each]
        stack.notes = (f"The set codes differ, so this shows nothing: {listed(whose, 5, ', ')}.",)
    return stack


def _drawn(paths: Sequence[StrPath], params: StackParams) -> Iterator[tuple[Bytes, set[str]]]:
    """Each file's page as grey levels, with the sets that are on it."""
    for path in paths:
        is_pdf = Path(path).suffix.lower() == ".pdf"
        pages = pdf_pages(path, params.dpi) if is_pdf else read_pages(path)
        yield _page(pages, params.page, path), set_codes(path, params.page - 1)


def _coded(paths: Sequence[StrPath], page: int) -> Iterator[tuple[Bytes, set[str]]]:
    """Of a file with several sets, the one that most files have."""
    files = [sent_pages(read_slides(path)) for path in paths]
    files_with = Counter(code for pages in files for code in {code for code, _ in pages})
    for path, pages in zip(paths, files, strict=True):
        code = max((code for code, _ in pages), key=files_with.__getitem__)
        sent = _page((each for each in pages.values() if each.code == code), page, path)
        is_clear = ~np.any([slide.toner for slide in sent.slides], axis=0)
        yield is_clear * np.uint8(255), {code}


def _page(pages: Iterable[T], number: int, path: StrPath) -> T:
    for page in islice(pages, number - 1, None):
        return page
    raise UserError(f"{path} has no page {number}.")

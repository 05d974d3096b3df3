"""Printed slides laid over each other."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.errors import UserError, listed
from glyphstudio.files import StrPath
from glyphstudio.glyphs.images import read_pages
from glyphstudio.params import Params, param
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.printing.set_codes import set_codes
from glyphstudio.progress import Report, silent
from glyphstudio.results import Result


class StackParams(Params):
    page: int = param(1, "Page", "Which page of each file to stack.", ge=1)
    dpi: float = param(254, "Resolution", "Dots per inch, for PDFs.", ge=20, le=1200)


class Stack(Result, np.ndarray[Any, np.dtype[np.uint8]]):
    """An array of (H, W) grey: the light that passes every slide."""

    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        return f"grey levels of shape {self.shape}"

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from it is a plain array, or a number."""
        plain = array.view(np.ndarray)
        return plain[()] if return_scalar else plain


def stack_files(paths: Sequence[StrPath], params: StackParams, report: Report = silent) -> Stack:
    """PDFs meet at their top left corners, as A4 and Letter sheets of the same artwork do."""
    if not paths:
        raise UserError("Name at least one PDF or PNG to stack.")
    if any(Path(path).suffix.lower() == ".svg" for path in paths):
        raise UserError("SVG slides cannot be stacked here. Export them as PDF or PNG.")
    is_pdf = [Path(path).suffix.lower() == ".pdf" for path in paths]
    light: Floats | None = None
    for number, path in enumerate(paths):
        report(number / len(paths))
        pages = pdf_pages(path, params.dpi) if is_pdf[number] else read_pages(path)
        slide = next(islice(pages, params.page - 1, None), None)
        if slide is None:
            raise UserError(f"{path} has no page {params.page}.")
        if light is None:
            light = np.ones(slide.shape, np.float32)
        if slide.shape != light.shape and not all(is_pdf):
            raise UserError(
                f"{path} is {slide.shape[1]} x {slide.shape[0]} px, but {paths[0]} is "
                f"{light.shape[1]} x {light.shape[0]}. Stack slides of one set, in one format."
            )
        height, width = np.minimum(slide.shape, light.shape)
        light = light[:height, :width] * (slide[:height, :width] / np.float32(255))
    assert light is not None
    stack = np.rint(light * 255).astype(np.uint8).view(Stack)
    codes = {path: set_codes(path, params.page - 1) for path in paths}
    # A slide that was printed again is alone on a sheet that had several sets.
    if not all(each <= max(codes.values(), key=len) for each in codes.values()):
        whose = [f"{path} is of {' '.join(sorted(each))}" for path, each in codes.items() if each]
        stack.notes = (f"The set codes differ, so this shows nothing: {listed(whose, 5, ', ')}.",)
    return stack

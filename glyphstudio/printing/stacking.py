"""Printed slides laid over each other."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.images import read_pages
from glyphstudio.params import Params, param
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.progress import Report, silent


class StackParams(Params):
    page: int = param(1, "Page", "Which page of each file to stack.", ge=1)
    dpi: float = param(254, "Resolution", "Dots per inch, for PDFs.", ge=20, le=1200)


def stack_files(paths: Sequence[StrPath], params: StackParams, report: Report = silent) -> Bytes:
    """(H, W) grey: the light that passes every slide. PDFs meet at their top left corners, as
    A4 and Letter sheets of the same artwork do."""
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
    return np.rint(light * 255).astype(np.uint8)

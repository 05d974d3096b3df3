"""A blank form for handwriting. `glyphs.scanning.layout` says where its parts go."""

import math
import unicodedata
import zlib
from typing import Literal

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.scanning import layout
from glyphstudio.glyphs.scanning.layout import FormPage
from glyphstudio.params import Params, param
from glyphstudio.printing.outline import outlines
from glyphstudio.printing.page import Line, Mark, Page, Paper, Shape, Text
from glyphstudio.progress import Report, batches, silent

Direction = Literal["left-to-right", "right-to-left"]

MOST_PAGES = 2000
_MOST_CODE_BYTES = 360
"""With more, a module of the code would be under 0.4 mm."""
_ADVICE = (
    "Write each character once in the box below it, clear of the lines.",
    "Use one dark pen. Leave the two codes and the four round marks clean.",
    "Scan the page, or photograph it with all four round marks in view.",
)


class FormParams(Params):
    paper: Paper = param("A4", "Paper", "The boxes are the same size on either.")
    box_size: int = param(
        20,
        "Box size",
        "The side of a box.",
        unit="mm",
        ge=layout.SMALLEST_BOX,
        le=layout.LARGEST_BOX,
    )
    repeats: int = param(1, "Boxes for each", "How often each character is written.", ge=1, le=200)
    direction: Direction | None = param(
        None,
        "Direction",
        "Which way the rows run. Default: that of the script.",
        labels={"left-to-right": "Left to right", "right-to-left": "Right to left"},
    )


def plan_form(labels: list[str], params: FormParams) -> list[FormPage]:
    """Deal distinct labels to the boxes of as many pages as they need."""
    room = math.prod(layout.grid_shape(params.box_size))
    pages = math.ceil(len(labels) * params.repeats / room)
    if pages > MOST_PAGES:
        raise UserError(
            f"The form would have {pages:,} pages, over the limit of {MOST_PAGES:,}. "
            "Choose fewer characters, or fewer --repeats."
        )
    if not all(label and "\0" not in label for label in labels):
        raise UserError("Some glyphs have no label, so their boxes could not be named.")
    # Arabic-script numerals are written left to right, but listed as their letters are.
    leftwards = sum(
        unicodedata.bidirectional(label[0]) in ("R", "AL", "AN") or "۰" <= label[0] <= "۹"
        for label in labels
    )
    usual = "right-to-left" if 2 * leftwards > len(labels) else "left-to-right"
    right_to_left = (params.direction or usual) == "right-to-left"
    boxes = tuple(label for label in labels for _ in range(params.repeats))
    form = zlib.crc32(repr((labels, params.repeats, params.box_size)).encode()) & 0xFFFF
    return [
        FormPage(boxes[batch], params.box_size, right_to_left, form, page, pages)
        for page, batch in enumerate(batches(len(boxes), room))
    ]


def form_pages(
    plan: list[FormPage], prompts: GlyphSet, paper: Paper, report: Report = silent
) -> list[Page]:
    """`prompts` has a picture of each label."""
    pictures = dict(zip(prompts.labels, prompts.ink, strict=True))
    pages: list[Page] = []
    for page in plan:
        marks = [*_wording(page), *_corner_marks(), _code(page, 0), _code(page, 1)]
        for label, box in zip(page.labels, page.boxes(), strict=True):
            report(len(pages) / len(plan))
            middle = box.mean(axis=0)
            outer = middle + (box - middle) * (1 + 2 * layout.RULE / page.box)
            marks += [Shape([outer, box]), _prompt(pictures[label], middle[0], box[0, 1])]
        pages.append(Page(paper, marks))
    return pages


def _wording(page: FormPage) -> list[Mark]:
    left, right = layout.CODES[1, 0, 0], layout.CODES[1, 1, 0] + 7
    return [
        Text("Handwriting form", left, 19, 7, bold=True),
        Text(f"Page {page.page + 1} of {page.pages}", left, 26, 3.4, grey=0.3),
        Text("Writer", left, 38, 3.4),
        Line([(left + 12, 38.5), (layout.CODES[0, 0, 0] - 12, 38.5)], 0.15),
        *(Text(line, right, 244 + 5.5 * n, 3.4) for n, line in enumerate(_ADVICE)),
        Text(f"Glyph Studio form {page.form:04X}", right, 264, 2.6, grey=0.3),
    ]


def _corner_marks() -> list[Mark]:
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    circles = [r * np.column_stack([np.cos(angles), np.sin(angles)]) for r in layout.MARK_RADII]
    return [Shape(circles, x, y) for x, y in layout.MARKS]


def _code(page: FormPage, copy: int) -> Shape:
    import zxingcpp

    content = page.encode(copy)
    if len(content) > _MOST_CODE_BYTES:
        raise UserError(
            "The labels are too long for the code on each page. "
            "Shorten them, or choose a larger --box-size, which puts fewer on a page."
        )
    symbol = zxingcpp.create_barcode(content, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    modules = np.asarray(symbol.to_image(add_quiet_zones=False)) == 0
    x, y = layout.CODES[copy, 0]
    return Shape(outlines(modules, smooth=False), x, y, layout.CODE_SIDE / len(modules))


def _prompt(ink: Bools, x: float, box_top: float) -> Shape:
    scale = (layout.PROMPT - 1.3) / len(ink)
    top = box_top - layout.PROMPT
    return Shape(outlines(ink), x - scale * ink.shape[1] / 2, top, scale)

"""Pages as vector PDF at true size, and PDF pages back as pixels."""

import io
import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageOps
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from glyphstudio.arrays import Bytes, Ints
from glyphstudio.files import StrPath
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.pdf import count_pdf_pages, render_pdf_page
from glyphstudio.printing.outline import rectangles
from glyphstudio.printing.page import (
    PAPERS,
    SHARE_BEFORE,
    Cells,
    Curves,
    Group,
    Line,
    Mark,
    Page,
    Shape,
    Text,
)
from glyphstudio.progress import Report, silent

_CURVE, _LINE, _MOVE = "%d %d %d %d %d %d c ", "%d %d l ", "\n%d %d m "
_STEPS = np.array([_CURVE, _LINE, _MOVE + _CURVE, _MOVE + _LINE], object)


def pdf_bytes(
    pages: Sequence[Page], title: str, report: Report = silent, set_codes: Sequence[str] = ()
) -> bytes:
    rl_config.useA85 = False  # or it recodes every page, in Python, a quarter larger
    stream = io.BytesIO()
    canvas = Canvas(stream, pageCompression=1)
    canvas.setTitle(title)
    canvas.setKeywords(", ".join(f"Set {code}" for code in set_codes))
    canvas.setCreator("Glyph Studio")
    canvas.setViewerPreference("PrintScaling", "None")
    for number, page in enumerate(pages):
        width, height = PAPERS[page.paper]
        canvas.setPageSize((width * mm, height * mm))
        canvas.transform(mm, 0, 0, -mm, 0, height * mm)
        for mark in page.marks:
            report(number / len(pages))
            _draw(canvas, mark)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _draw(canvas: Canvas, mark: Mark) -> None:
    canvas.addLiteral("q")
    match mark:
        case Group():
            canvas.addLiteral(f"1 0 0 1 {mark.x:.4f} {mark.y:.4f} cm")
            for inner in mark.marks:
                _draw(canvas, inner)
        case Shape() if mark.polygons:
            canvas.transform(mark.scale, 0, 0, mark.scale, mark.x, mark.y)
            canvas.setFillGray(mark.grey)
            # PDF has no exponents, and %g writes one for anything under 0.0001 but zero.
            loops = (points.round(3).ravel().tolist() for points in mark.polygons)
            paths = (
                ("%g %g m " + "%g %g l " * (len(xy) // 2 - 1) + "h") % tuple(xy) for xy in loops
            )
            canvas.addLiteral("\n".join([*paths, "f*"]))
        case Curves() if mark.outline:
            # Points are whole numbers of a unit under 0.002 mm, as those are quicker to write.
            unit = 2.0 ** -math.ceil(math.log2(500 * mark.scale or 1))
            scale = f"{mark.scale * unit:.10f}"
            place = f"{scale} 0 0 {scale} {mark.x:.4f} {mark.y:.4f} cm {mark.grey:.4f} g "
            canvas.addLiteral(place + _filled(mark.outline, unit))
        case Cells() if mark.band:
            canvas.transform(mark.side, 0, 0, mark.side, mark.x + mark.band, mark.y + mark.band)
            canvas.setFillGray(0)
            ground, corners, side = mark.windows()
            canvas.addLiteral("%.4f %.4f %.4f %.4f re" % tuple(ground))  # noqa: UP031
            canvas.addLiteral(_squares(corners, side) + "f*")
        case Cells():
            canvas.transform(mark.side, 0, 0, mark.side, mark.x, mark.y)
            canvas.setFillGray(0)
            boxes = rectangles(mark.toner)
            canvas.addLiteral("%d %d %d %d re\n" * len(boxes) % tuple(boxes.ravel().tolist()) + "f")
        case Line():
            dash = f"{mark.dash:.4f}" if mark.dash else ""
            path = " l ".join(f"{x:.4f} {y:.4f}" for x, y in mark.points).replace(" l", " m", 1)
            canvas.addLiteral(f"{mark.grey:.4f} G {mark.width:.4f} w [{dash}] 0 d {path} l S")
        case Text():
            canvas.addLiteral(f"1 0 0 -1 {mark.x:.4f} {mark.y:.4f} cm {mark.grey:.4f} g")
            canvas.setFont("Helvetica-Bold" if mark.bold else "Helvetica", mark.size)
            canvas.drawString(
                -SHARE_BEFORE[mark.align] * canvas.stringWidth(mark.text), 0, mark.text
            )
    canvas.addLiteral("Q")


def _filled(outline: Outline, unit: float) -> str:
    curves = np.concatenate(outline.loops).reshape(-1, 4, 2)
    # Viewers fatten a plain rectangle, such as l or 一, to whole pixels, but not curves.
    is_line = (curves[:, ::2] == curves[:, 1::2]).all((1, 2)) & (len(curves) != 4)
    is_first = np.zeros(len(curves), bool)
    is_first[np.cumsum([0, *map(len, outline.loops[:-1])])] = True
    is_written = np.column_stack([is_first, ~is_line, ~is_line, np.ones_like(is_line)])
    steps = "".join(_STEPS[2 * is_first + is_line])
    return steps % tuple(np.rint(curves[is_written] / unit).astype(int).ravel().tolist()) + "f"


def _squares(corners: Ints, side: float) -> str:
    """A slide has thousands, so their text is put together from a table of the numbers."""
    numbers = np.array([f"{n} " for n in range(corners.max(initial=0) + 1)], "S")
    ending = np.frombuffer(f"{side:.4g} {side:.4g} re\n".encode(), np.uint8)
    starts = (
        numbers[np.ascontiguousarray(corners)]
        .view(np.uint8)
        .reshape(len(corners), 2 * numbers.itemsize)
    )
    lines = np.hstack([starts, np.broadcast_to(ending, (len(corners), len(ending)))])
    return lines[lines > 0].tobytes().decode()


def page_image(page: Page, dpi: float) -> Image.Image:
    return render_pdf_page(pdf_bytes([page], ""), 0, dpi)


def page_png(page: Page, dpi: float = 100) -> bytes:
    framed = ImageOps.expand(page_image(page, dpi), 2, "silver")
    framed.save(stream := io.BytesIO(), "PNG", compress_level=1)
    return stream.getvalue()


def pdf_pages(path: StrPath, dpi: float) -> Iterator[Bytes]:
    """Each page of a PDF as (H, W) grey."""
    for page in range(count_pdf_pages(path)):
        yield np.array(render_pdf_page(path, page, dpi, grey=True))

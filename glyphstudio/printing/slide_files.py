"""A print job as files, in each format."""

import io
from collections.abc import Iterator

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from glyphstudio.printing.jobs import PrintJob
from glyphstudio.printing.slides import Slide, SlideSheets, SlideSize
from glyphstudio.progress import Report, silent


def job_files(
    job: PrintJob, size: SlideSize, sheets: SlideSheets, report: Report = silent
) -> Iterator[tuple[str, bytes]]:
    """Names and contents. A PDF holds a whole job, an SVG a sheet, and a PNG a slide."""
    title = job.name.replace("-", " ").capitalize()
    if sheets.format == "png":
        for number, sheet in enumerate(job.sheets):
            report(number / len(job.sheets))
            yield from ((f"{slide.name}.png", _png(slide)) for slide in sheet.values())
    elif sheets.format == "svg":
        from glyphstudio.printing.svg import svg_bytes

        for number, page in enumerate(job.pages(size, sheets.paper, report), 1):
            yield f"{job.name}{f'-sheet-{number}' * (number > 1)}.svg", svg_bytes(page, title)
    else:
        from glyphstudio.printing.pdf import pdf_bytes

        codes = sorted({slide.of.code for sheet in job.sheets for slide in sheet.values()})
        yield f"{job.name}.pdf", pdf_bytes([*job.pages(size, sheets.paper)], title, report, codes)


def _png(slide: Slide) -> bytes:
    stream, dpi, words = io.BytesIO(), 25.4 / slide.of.cell, PngInfo()
    words.add_text("Comment", f"Set {slide.of.code}")
    picture = Image.fromarray(~slide.of.toner(slide.number, slide.page))
    picture.save(stream, "PNG", dpi=(dpi, dpi), pnginfo=words)
    return stream.getvalue()

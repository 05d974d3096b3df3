"""A print job as files, in each format. Every file carries the codes of the slides in it."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from glyphstudio.files import safe_name
from glyphstudio.printing.jobs import PrintJob
from glyphstudio.printing.slide_codes import slide_code
from glyphstudio.printing.slides import Slide, SlideSheets, SlideSize
from glyphstudio.printing.web_page import web_page
from glyphstudio.progress import Report, silent, span, tracked
from glyphstudio.translation import phrases

_PDF_LINE = 200
"""Characters. A PDF's lines should be under 256."""


def job_files(
    job: PrintJob, size: SlideSize, sheets: SlideSheets, report: Report = silent
) -> Iterator[tuple[str, bytes]]:
    """Names and contents. A PDF holds a whole job, an SVG a sheet, a PNG a slide, and a web page
    all that the job has of one group."""
    title = job.name.replace("-", " ").capitalize()
    slides = [slide for sheet in job.sheets for slide in sheet.values()]
    if sheets.format == "png":
        yield from ((f"{slide.name}.png", _png(slide)) for slide in tracked(slides, report))
    elif sheets.format == "html" and slides[0].is_key:
        yield f"{job.name}.html", web_page(slides, phrases(sheets.pupil_language))
    elif sheets.format == "html":
        say, is_puzzle = (
            phrases(sheets.pupil_language),
            sheets.combined and not (sheets.only or slides[0].role),
        )
        one_of_each = {slide.group: replace(slide, page=1) for slide in slides}
        for slide in tracked(one_of_each.values(), report):
            numbers = range(1, slide.of.holders + 1) if is_puzzle else [slide.number]
            pages = range(1, slide.of.pages + 1)
            held = [replace(slide, number=n, page=page) for n in numbers for page in pages]
            puzzle = f"group-{slide.group}-" * bool(slide.group) + "slides"
            whose = [safe_name(name) for name in slide.of.names[slide.number - 1 : slide.number]]
            yield (
                f"{puzzle if is_puzzle else '-'.join([slide.name, *whose])}.html",
                web_page(held, say),
            )
    elif sheets.format == "svg":
        from glyphstudio.printing.svg import svg_bytes

        for index, page in enumerate(job.pages(size, sheets.paper, report)):
            name = job.name + f"-sheet-{index + 1}" * bool(index)
            codes = "\n".join(map(slide_code, job.sheets[index].values()))
            yield f"{name}.svg", svg_bytes(page, title, codes)
    else:
        from glyphstudio.printing.pdf import pdf_bytes

        sets, printed = sorted({s.of.code for s in slides}), [*job.pages(size, sheets.paper)]
        pdf = pdf_bytes(printed, title, span(report, 0, 0.8), sets)
        yield f"{job.name}.pdf", _with_codes(pdf, tracked(slides, span(report, 0.8, 1)))


def _with_codes(pdf: bytes, slides: Iterable[Slide]) -> bytes:
    """As comments after the table of offsets, where they move nothing."""
    comments = "".join(
        f"% {code[start : start + _PDF_LINE]}\n"
        for code in map(slide_code, slides)
        for start in range(0, len(code), _PDF_LINE)
    )
    body, keyword, offset = pdf.rpartition(b"startxref")
    return body + comments.encode() + keyword + offset


def _png(slide: Slide) -> bytes:
    stream, dpi, words = io.BytesIO(), 25.4 / slide.of.cell, PngInfo()
    words.add_text("Comment", f"Set {slide.of.code}")
    words.add_text("Slide", slide_code(slide))
    picture = Image.fromarray(~slide.of.toner(slide.number, slide.page))
    picture.save(stream, "PNG", dpi=(dpi, dpi), pnginfo=words)
    return stream.getvalue()

"""The glyph set that the panels share, and the files that it is exported as."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, safe_name, write_arrays, writing, writing_folder
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.glyphset import Frame, GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, curate, load_glyphs
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import AnyStage, Recipe, Stage


def make_glyphs(
    params: GlyphParams, report: Report = silent, frame: Frame | None = None
) -> GlyphSet:
    """The glyphs of a source, in synthetic handwriting if that is asked for."""
    if not params.synthetic_writers:
        return load_glyphs(params, report, frame)
    from glyphstudio.compute.handwriting import handwrite

    printed = load_glyphs(params.whole(), span(report, 0, 0.2), frame)
    written = handwrite(printed, params.synthetic_writers, report=span(report, 0.2, 1))
    return curate(written, params)


SOURCE: Stage[GlyphParams, GlyphSet] = Stage(
    "source",
    GlyphParams,
    GlyphSet,
    make_glyphs,
    "Reading glyphs",
    derived=lambda recipe: recipe[GLYPHS].whole(),
)
"""Every glyph of the source. It is a stage so that choosing or correcting rows reads no files."""


def _glyphs(params: GlyphParams, whole: GlyphSet | None = None, *, report: Report) -> GlyphSet:
    return make_glyphs(params, report) if whole is None else curate(whole, params)


def _read_first(params: GlyphParams) -> tuple[AnyStage, ...]:
    return (SOURCE,) if params.text is None and params.source not in BUILT_IN else ()


def _export(glyphs: GlyphSet, recipe: Recipe, folder: Path, report: Report) -> list[Path]:
    """Only a set that was scanned or corrected is a result: any other is its source over again."""
    params = recipe[GLYPHS]
    if not (params.scans or params.exclude or params.relabel):
        return []
    export_glyphs(glyphs, path := folder / "glyphs.npz", report)
    return [path]


GLYPHS: Stage[GlyphParams, GlyphSet] = Stage(
    "glyphs", GlyphParams, GlyphSet, _glyphs, "Drawing glyphs", _read_first, export=_export
)


class DataChoice(Params):
    """For a panel that opens on an example of its own."""

    data: Literal["example", "glyphs"] = param(
        "example",
        "Glyphs",
        "The built-in example, or the set that the Glyphs panel shows.",
        labels={"example": "Built-in example", "glyphs": "From the Glyphs panel"},
    )


def example_or_glyphs(example: AnyStage) -> Callable[[DataChoice], tuple[AnyStage, ...]]:
    """The `inputs` of a stage whose parameters extend `DataChoice`."""
    return lambda params: (GLYPHS if params.data == "glyphs" else example,)


def example_stage(name: str, example: GlyphParams) -> Stage[Params, GlyphSet]:
    """The stage that draws a panel's own example."""
    return Stage(
        name, Params, GlyphSet, lambda _, report: make_glyphs(example, report), GLYPHS.doing
    )


LARGEST_SHEET = 8000
"""Pixels along a contact sheet's side. A larger set is shown smaller."""


def export_glyphs(glyphs: GlyphSet, path: StrPath, report: Report = silent) -> None:
    """Write an .npz, a contact sheet (.png), or a folder of PNGs, as the name says."""
    target = Path(path).expanduser()
    suffix = "" if target.is_dir() else target.suffix.lower()
    if suffix == ".npz":
        write_arrays(target, glyphs.arrays(), report)
    elif suffix == ".png":
        _write_contact_sheet(glyphs, target, report)
    elif suffix:
        raise UserError(f"Cannot write {suffix}. End the name in .npz or .png, or name a folder.")
    else:
        _write_folder(glyphs, target, report)


def _write_contact_sheet(glyphs: GlyphSet, path: Path, report: Report) -> None:
    from PIL import Image

    columns = math.ceil(math.sqrt(len(glyphs)))
    height, width = glyphs.images.shape[1:]
    scale = min(LARGEST_SHEET / (columns * 1.1 * max(height, width)), 1)
    cell = max(int(width * scale), 1), max(int(height * scale), 1)
    gap = max(cell) // 10
    across, down = cell[0] + gap, cell[1] + gap
    rows = math.ceil(len(glyphs) / columns)
    sheet = Image.new("L", (columns * across + gap, rows * down + gap), 255)
    for row, image in enumerate(glyphs.images):
        report(row / len(glyphs))
        corner = gap + row % columns * across, gap + row // columns * down
        sheet.paste(Image.fromarray(255 - image).resize(cell, Image.Resampling.BOX), corner)
    with writing(path) as stream:
        sheet.save(stream, "PNG", compress_level=3)


def _write_folder(glyphs: GlyphSet, folder: Path, report: Report) -> None:
    """Black on white, named by row and label, so that the folder reads back as the same set."""
    from PIL import Image

    digits = max(len(str(len(glyphs))), 5)
    with writing_folder(folder) as draft:
        for row, (image, label) in enumerate(zip(glyphs.images, glyphs.labels, strict=True)):
            report(row / len(glyphs))
            name = f"{row + 1:0{digits}} {safe_name(label[:50])}.png"
            Image.fromarray(255 - image).save(draft / name, compress_level=1)

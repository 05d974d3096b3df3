"""A glyph set as files: arrays, a contact sheet, or a folder of PNGs."""

import math
from pathlib import Path

from PIL import Image

from glyphstudio.files import (
    StrPath,
    check_suffix,
    safe_name,
    write_arrays,
    writing,
    writing_folder,
)
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.inputs import as_path
from glyphstudio.progress import Report, silent, tracked

LARGEST_SHEET = 8000
"""Pixels along a contact sheet's side. A larger set is shown smaller."""


def export_glyphs(glyphs: GlyphSet, path: StrPath, report: Report = silent) -> None:
    """Write an .npz, a contact sheet (.png), or a folder of PNGs, as the name says."""
    target = as_path(path)
    if target.is_dir() or not target.suffix:
        _write_folder(glyphs, target, report)
    elif check_suffix(path, ".npz", ".png") == ".npz":
        write_arrays(path, glyphs.arrays(), report)
    else:
        _write_contact_sheet(glyphs, target, report)


def _write_contact_sheet(glyphs: GlyphSet, path: Path, report: Report) -> None:
    columns = math.ceil(math.sqrt(len(glyphs)))
    height, width = glyphs.images.shape[1:]
    scale = min(LARGEST_SHEET / (columns * 1.1 * max(height, width)), 1)
    cell = max(int(width * scale), 1), max(int(height * scale), 1)
    gap = max(cell) // 10
    across, down = cell[0] + gap, cell[1] + gap
    rows = math.ceil(len(glyphs) / columns)
    sheet = Image.new("L", (columns * across + gap, rows * down + gap), 255)
    for row, image in enumerate(tracked(glyphs.images, report)):
        corner = gap + row % columns * across, gap + row // columns * down
        sheet.paste(Image.fromarray(255 - image).resize(cell, Image.Resampling.BOX), corner)
    with writing(path) as stream:
        sheet.save(stream, "PNG", compress_level=3)


def _write_folder(glyphs: GlyphSet, folder: Path, report: Report) -> None:
    """Black on white, named by row and label, so that the folder reads back as the same set."""
    digits = max(len(str(len(glyphs))), 5)
    with writing_folder(folder) as draft:
        for row, image in enumerate(tracked(glyphs.images, report)):
            name = f"{row + 1:0{digits}} {safe_name(glyphs.labels[row][:50])}.png"
            Image.fromarray(255 - image).save(draft / name, compress_level=1)

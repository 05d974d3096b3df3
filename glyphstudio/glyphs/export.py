"""A glyph set as files: arrays, a contact sheet, or a folder of PNGs."""

import math
from pathlib import Path

from PIL import Image

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, safe_name, writing, writing_folder
from glyphstudio.glyphs.columns import texts
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.item_tables import with_carried
from glyphstudio.inputs import as_path
from glyphstudio.npz import write_arrays
from glyphstudio.progress import Report, silent, tracked
from glyphstudio.text_files import columns_text

LARGEST_SHEET = 8000
"""Pixels along a contact sheet's side. A larger set is shown smaller."""


def export_glyphs(
    glyphs: GlyphSet, path: StrPath, report: Report = silent, *, by: str | None = None
) -> None:
    """Write an .npz, a contact sheet (.png), the columns (.csv), or a folder of PNGs, as the name
    says. A folder may have a sub-folder for each value of the column `by`."""
    target = as_path(path)
    if target.is_dir() or not target.suffix:
        _write_folder(glyphs, target, by, report)
    elif by:
        raise UserError(f"--folders-by writes a folder. Name it without {target.suffix}.")
    elif (suffix := check_suffix(path, ".npz", ".png", ".csv")) == ".npz":
        write_arrays(path, glyphs.arrays(), report)
    elif suffix == ".csv":
        table = {"row": glyphs.source_rows, "item": glyphs.items, "label": glyphs.labels}
        with writing(path) as stream:
            stream.write(columns_text(with_carried(table, glyphs.carried)).encode())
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


def _write_folder(glyphs: GlyphSet, folder: Path, by: str | None, report: Report) -> None:
    """Black on white, named by row and label, and with any columns in labels.csv, so that the
    folder reads back as the same set."""
    digits, files = max(len(str(len(glyphs))), 5), []
    groups = texts(glyphs.column(by)) if by else None
    with writing_folder(folder) as draft:
        for row, image in enumerate(tracked(glyphs.images, report)):
            name = f"{row + 1:0{digits}} {safe_name(glyphs.labels[row][:50])}.png"
            if groups:
                name = f"{safe_name(groups[row][:50]) or 'unknown'}/{name}"
                (draft / name).parent.mkdir(exist_ok=True)
            Image.fromarray(255 - image).save(draft / name, compress_level=1)
            files.append(name)
        if groups or glyphs.carried:
            table = with_carried({"file": files, "label": glyphs.labels}, glyphs.carried)
            (draft / "labels.csv").write_bytes(columns_text(table).encode())

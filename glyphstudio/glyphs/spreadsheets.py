"""The cells of a spreadsheet, as text."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import time

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, reading
from glyphstudio.npz import check_unpacked
from glyphstudio.text_files import MAX_TEXT_BYTES


def read_sheets(path: StrPath, most_rows: int | None = None) -> list[list[list[str]]]:
    """The rows of each sheet."""
    from python_calamine import CalamineError, load_workbook

    with reading(path) as stream:
        data = io.BytesIO(stream.read(MAX_TEXT_BYTES))
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(data) as packed:
        check_unpacked(path, sum(e.file_size for e in packed.infolist()), len(data.getvalue()))
    data.seek(0)
    try:
        book = load_workbook(data)
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        )
        cells = [sheet.to_python(skip_empty_area=False, nrows=most_rows) for sheet in sheets]
    except CalamineError as error:
        raise UserError(f"{path} cannot be read as a spreadsheet: {error}") from None
    return [[[cell_text(cell) for cell in row] for row in rows] for rows in cells]


def filled_sheets(path: StrPath) -> Iterator[list[list[str]]]:
    """Each that is not blank, without the empty columns at its sides."""
    for rows in read_sheets(path):
        if used := [place for place, cells in enumerate(zip(*rows, strict=False)) if any(cells)]:
            yield [row[used[0] : used[-1] + 1] for row in rows]


def cell_text(cell: object) -> str:
    """As it was typed: 7 rather than 7.0, and 9:30 without seconds."""
    if isinstance(cell, time) and not cell.second:
        return cell.isoformat("minutes")
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)

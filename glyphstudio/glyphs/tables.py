"""The rows of a CSV, a spreadsheet or a list in JSON, as text."""

import codecs
import csv
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import webencodings

from glyphstudio.errors import UserError
from glyphstudio.files import MAX_ARRAY_BYTES, check_unpacked, decode_text, read_text, reading
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.columns import Column, as_text, parsed
from glyphstudio.glyphs.headings import label_heading
from glyphstudio.glyphs.spreadsheets import read_sheets
from glyphstudio.inputs import SPREADSHEET_SUFFIXES
from glyphstudio.progress import Report, silent

Row = list[str]
_HEAD_BYTES = 2**16


def read_rows(path: Path, encoding: str = "utf-8", report: Report = silent) -> Iterator[Row]:
    """The rows that are not blank: of a spreadsheet, those of its first sheet that has any."""
    rows: Iterable[Row]
    if (suffix := path.suffix.lower()) in SPREADSHEET_SUFFIXES:
        rows = next(sheets(path), [])
    elif suffix in (".json", ".jsonl"):
        rows = _json_rows(path, encoding)
    else:
        rows = _text_rows(path, encoding, report)
    return (row for row in rows if any(row))


def sheets(path: Path) -> Iterator[list[Row]]:
    """Each that is not blank, without the empty columns at its left."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as book:
        check_unpacked(path, sum(entry.file_size for entry in book.infolist()), path.stat().st_size)
    for rows in read_sheets(path):
        if used := [place for place, cells in enumerate(zip(*rows, strict=False)) if any(cells)]:
            yield [row[used[0] : used[-1] + 1] for row in rows]


def _json_rows(path: Path, encoding: str) -> list[Row]:
    """From a list of records, one record to a line, or an object with a value for each name."""
    text = read_text(path, encoding)
    try:
        is_lines = path.suffix.lower() == ".jsonl"
        data = (
            [*map(json.loads, filter(str.strip, text.split("\n")))]
            if is_lines
            else json.loads(text)
        )
    except (ValueError, RecursionError):
        raise UserError(f"{path} is not valid JSON.") from None
    if isinstance(data, dict):
        data = [{"name": k} | (v if isinstance(v, dict) else {"label": v}) for k, v in data.items()]
    records = [each for each in data if isinstance(each, dict)] if isinstance(data, list) else []
    names = list(dict.fromkeys(name for record in records for name in record))
    return [names, *([as_text(record.get(name)) for name in names] for record in records)]


def _text_rows(path: Path, encoding: str, report: Report) -> Iterator[Row]:
    """A row at a time, since a table of pixels may be far larger than any text."""
    with reading(path) as stream:
        if (size := path.stat().st_size) > MAX_ARRAY_BYTES:
            raise UserError(f"{path} is over the limit of 4 GB.")
        decode_text(b"", str(path), encoding)  # refuses an unknown encoding
        head = stream.read(_HEAD_BYTES)
        codec = webencodings.decode(head, encoding)[1].codec_info.name
        if head.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            codec = "utf-8-sig" if codec == "utf-8" else "utf-16"
        first = head.decode(codec, "ignore").lstrip("\r\n").partition("\n")[0]
        sign = "\t" if "\t" in first else max(",;|", key=first.count)
        if path.suffix.lower() == ".txt" and sign not in first:
            sign = " "
        stream.seek(0)
        lines = io.TextIOWrapper(stream, codec, newline="")
        rows = csv.reader(lines, delimiter=sign, skipinitialspace=True)
        try:
            for number, row in enumerate(rows):
                if number % 100 == 0:
                    report(stream.tell() / size)
                yield row
        except UnicodeDecodeError:
            raise UserError(
                f"{path} is not {encoding} text. Name its encoding with --encoding, such as gbk."
            ) from None
        except csv.Error as error:
            raise UserError(f"{path} cannot be read as a table: {error}.") from None


def clean(cell: str) -> str:
    """As it was before `table_text` guarded it from a spreadsheet."""
    cell = composed(cell.strip()) if not cell.isascii() else cell.strip()
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def headings_of(row: Sequence[str] | None, width: int) -> list[str]:
    """Distinct names for the columns, with numbers for those that have none."""
    names: dict[str, None] = {}
    for place in range(width):
        name = clean(row[place]) if row and place < len(row) else ""
        names[f"{name or 'column'} {place + 1}" if not name or name in names else name] = None
    return list(names)


def cells_at(rows: Sequence[Row], place: int) -> list[str]:
    return [clean(row[place]) if place < len(row) else "" for row in rows]


def columns_of(rows: Sequence[Row], names: Sequence[str]) -> dict[str, Column]:
    """Labels stay as they are written, so that 1.10 is not 1.1."""
    label = label_heading(names)
    cells = {name: cells_at(rows, place) for place, name in enumerate(names)}
    return {n: np.array(c, str) if n == label else parsed(c) for n, c in cells.items()}

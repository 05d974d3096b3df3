"""The rows of a CSV, a spreadsheet or a list in JSON, as text."""

import codecs
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import webencodings

from glyphstudio.errors import UserError
from glyphstudio.files import reading
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.columns import NO_NUMBER, Column, as_text, is_numeric, parsed
from glyphstudio.glyphs.headings import are_headings, is_unnamed, label_heading
from glyphstudio.glyphs.spreadsheets import filled_sheets
from glyphstudio.inputs import SPREADSHEET_SUFFIXES, TABLE_SUFFIXES
from glyphstudio.npz import MAX_ARRAY_BYTES
from glyphstudio.progress import Report, silent
from glyphstudio.text_files import decode_text, read_text

Row = list[str]
_HEAD_BYTES = 2**16
_TOP_ROWS = 20
"""From these the separator is told, and among them the headings are looked for."""
_QUOTED = {",": '","', '"': '""""'}
_DECIMAL = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum|mean|average|[合总總][计計]|平均")
_FLOAT = re.compile(r"-?\d+\.\d+(e[-+]\d+)?")


def read_rows(path: Path, encoding: str = "utf-8", report: Report = silent) -> Iterator[Row]:
    """Those of the first of `read_tables`."""
    return next(read_tables(path, encoding, report), iter(()))


def read_tables(path: Path, encoding: str, report: Report = silent) -> Iterator[Iterator[Row]]:
    """The table of a file, or of each sheet, without its title, units, totals and blank rows."""
    tables: Iterable[Iterable[Row]]
    if (suffix := path.suffix.lower()) in SPREADSHEET_SUFFIXES:
        tables = filled_sheets(path)
    elif suffix in (".json", ".jsonl"):
        tables = [_json_rows(path, encoding)]
    else:
        tables = [_text_rows(path, encoding, report)]
    return (_above_total(from_headings(filter(any, rows))) for rows in tables)


def from_headings(rows: Iterable[Row]) -> Iterator[Row]:
    """Without any title above a row of known headings, or units below it."""
    return _without_units(_below_title(iter(rows)))


def _below_title(rows: Iterator[Row]) -> Iterator[Row]:
    """A title is whatever stands above a row of known headings and fills fewer cells."""
    top = list(islice(rows, _TOP_ROWS))
    filled = [sum(map(bool, row)) for row in top]
    starts = (
        number
        for number in range(1, len(top) - 1)
        if max(filled[:number]) < filled[number] >= max(filled) - 1 and are_headings(top[number])
    )
    yield from top[next(starts, 0) :]
    yield from rows


def _without_units(rows: Iterator[Row]) -> Iterator[Row]:
    """Units are a row under known headings that has only words, and only over numbers."""
    top = list(islice(rows, _TOP_ROWS))
    if len(top) > 3 and are_headings(top[0]):
        places = [
            place for place, cell in enumerate(top[1]) if cell.strip().lower() not in NO_NUMBER
        ]
        is_number = [
            [is_numeric(parsed(cells_at(top[first:], p))) for first in (1, 2)] for p in places
        ]
        if places and all(each == [False, True] for each in is_number):
            del top[1]
    yield from top
    yield from rows


def _above_total(rows: Iterator[Row]) -> Iterator[Row]:
    """A total is a last row of numbers, led by a word such as Total that leads no other row."""
    last, leads = None, 0
    for row in rows:
        if last is not None:
            yield last
        last = row
        leads += bool(_TOTAL.fullmatch(row[0].strip()))
    if last is not None:
        is_total = leads == 1 and _TOTAL.fullmatch(last[0].strip()) and is_numeric(parsed(last[1:]))
        if not is_total:
            yield last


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
        top = [*filter(str.strip, head.decode(codec, "ignore").splitlines())][:_TOP_ROWS]
        stream.seek(0)
        lines: Iterable[str] = (text := io.TextIOWrapper(stream, codec, newline=""))
        if 2 * sum(len(line.strip()) == 1 for line in top) > len(top):  # a character to a line
            sign, lines = ",", (_QUOTED.get(line.strip(), line) for line in text)
        else:
            sign = _separator(top, path.suffix.lower())
        rows = csv.reader(lines, delimiter=sign, skipinitialspace=True)
        try:
            for number, row in enumerate(rows):
                if number % 100 == 0:
                    report(stream.tell() / size)
                if sign == ";":  # which spreadsheets use where the comma is the decimal mark
                    yield [c.replace(",", ".") if _DECIMAL.fullmatch(c) else c for c in row]
                else:
                    yield row
        except UnicodeDecodeError:
            raise UserError(
                f"{path} is not {encoding} text. Name its encoding with --encoding, such as gbk."
            ) from None
        except csv.Error as error:
            raise UserError(f"{path} cannot be read as a table: {error}.") from None


def _separator(lines: Sequence[str], suffix: str) -> str:
    """The sign that parts the most lines into the same number of cells."""
    if lines and "\t" in lines[0]:
        return "\t"

    def alike(sign: str) -> int:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=sign) if len(row) > 1)
        return max(widths.values(), default=0)

    sign = max("\t;,|", key=alike)
    if suffix not in TABLE_SUFFIXES and 2 * alike(sign) <= len(lines):
        return " "
    return sign if alike(sign) else ","


def clean(cell: str) -> str:
    """As it was before `table_text` guarded it from a spreadsheet."""
    cell = composed(cell.strip()) if not cell.isascii() else cell.strip()
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def headings_of(row: Sequence[str] | None, width: int) -> list[str]:
    """Distinct names for the columns, with numbers for those that have none."""
    names: dict[str, None] = {}
    for place in range(width):
        name = clean(row[place]) if row and place < len(row) else ""
        stem = name or ("unnamed" if row else "column")
        names[f"{stem} {place + 1}" if not name or name in names else name] = None
    return list(names)


def cells_at(rows: Sequence[Row], place: int) -> list[str]:
    return [clean(row[place]) if place < len(row) else "" for row in rows]


def columns_of(rows: Sequence[Row], names: Sequence[str]) -> dict[str, Column]:
    """Without those that have no heading and say nothing, such as the index that pandas writes."""
    label = label_heading(names)
    cells = {name: cells_at(rows, place) for place, name in enumerate(names)}
    return {
        name: _labels(own) if name == label else parsed(own)
        for name, own in cells.items()
        if not (is_unnamed(name) and _is_filler(own))
    }


def _is_filler(cells: Sequence[str]) -> bool:
    return not any(cells) or (len(set(cells)) == len(cells) and all(map(str.isdecimal, cells)))


def _labels(cells: Sequence[str]) -> Column:
    """As written, so that 1.10 is not 1.1, unless all are whole numbers saved as floats."""
    if all(_FLOAT.fullmatch(cell) and float(cell).is_integer() for cell in set(cells) - {""}):
        cells = [cell and as_text(float(cell)) for cell in cells]
    return np.array(cells, str)

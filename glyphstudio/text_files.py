"""Text in any encoding, and tables as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import webencodings

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, reading, writing

MAX_TEXT_BYTES = 64 * 2**20


def read_text(path: StrPath, encoding: str = "utf-8") -> str:
    with reading(path) as stream:
        return decode_text(stream.read(MAX_TEXT_BYTES + 1), str(path), encoding)


def decode_text(data: bytes, name: str, encoding: str = "utf-8") -> str:
    """Bytes as text. A byte-order mark overrides `encoding`."""
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_TEXT_BYTES >> 20} MB for text.")
    choices = "such as gbk, big5, shift_jis or utf-16le"
    wrong = UserError(
        f"{name} is not {encoding} text. Name its encoding with --encoding, {choices}."
    )
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except LookupError:
        raise UserError(f"{encoding!r} is not a known --encoding. Use a name {choices}.") from None
    except UnicodeDecodeError:
        raise wrong from None
    if "\0" in text:
        raise wrong
    return text


def table_rows(text: str, separator: str, **dialect: Any) -> list[list[str]]:
    """It raises `csv.Error`."""
    lines = io.StringIO(text, newline=None)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect))


def table_text(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> str:
    """CSV in which text stays text: a cell that a spreadsheet would run gets a leading quote.
    Beyond ASCII, Excel needs a byte-order mark in a file. Text with tabs is for the clipboard."""

    def inert(cell: object) -> object:
        is_formula = isinstance(cell, str) and re.match(
            r"(?![-+]?[\d.]+(e[-+]\d+|%)?$)[-+=@\t\r].", cell, re.S
        )
        return f"'{cell}" if is_formula else cell

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    table = text.getvalue()
    return table if table.isascii() or separator == "\t" else f"\ufeff{table}"


def columns_text(columns: Mapping[str, Iterable[object]]) -> str:
    return table_text(list(columns), zip(*columns.values(), strict=True))


def write_csv(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    check_suffix(path, ".csv")
    with writing(path) as stream:
        stream.write(table_text(header, rows).encode())


def write_columns(path: StrPath, columns: Mapping[str, Iterable[object]]) -> None:
    write_csv(path, list(columns), zip(*columns.values(), strict=True))

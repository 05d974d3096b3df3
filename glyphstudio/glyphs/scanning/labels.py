"""What the boxes of someone else's form hold, from a table or a text. Repeats are kept."""

import csv
import json
from contextlib import suppress
from itertools import chain, takewhile, zip_longest
from pathlib import Path

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import every_character
from glyphstudio.glyphs.headings import label_heading
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.spreadsheets import cell_text, filled_sheets
from glyphstudio.glyphs.tables import from_headings
from glyphstudio.inputs import SPREADSHEET_SUFFIXES, as_path
from glyphstudio.text_files import read_text, table_rows

_TABLE_SUFFIXES = (".csv", ".tsv")
_LONGEST_LETTER = 2
"""Characters in a letter such as ch. A longer word above single letters is their heading."""
_DIGITS = "01234567890"
"""A run of these is a digit to each box, and not a number."""
_COMMAS = str.maketrans("，、،；", ",,,;")

Rows = list[list[str]]


def parse_labels(text: str, sheets: Sheets) -> list[str]:
    """The labels in reading order. An empty one stands for a box that is left out."""
    is_table = Path(sheets.labels or "").suffix.lower() in _TABLE_SUFFIXES
    try:
        labels = _from_table(_rows(text), sheets) if is_table else _from_text(text, sheets)
    except csv.Error as error:
        raise UserError(f"The labels cannot be read as a table: {error}.") from None
    return _complete(labels)


def stored_labels(sheets: Sheets, encoding: str) -> list[str] | None:
    """Those of a spreadsheet's first sheet, or of a JSON list of numbers, words or rows of them.
    None if the labels are given in another way."""
    path = as_path(sheets.labels or "")
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        return _complete(_from_table(_squared(next(filled_sheets(path), [])), sheets))
    if path.suffix.lower() == ".json":
        with suppress(ValueError, RecursionError):
            if isinstance(items := json.loads(read_text(path, encoding)), list):
                cells = [*chain(*(item if isinstance(item, list) else [item] for item in items))]
                is_plain = all(isinstance(cell, str | int | float | None) for cell in cells)
                if is_plain and not all(isinstance(cell, str) for cell in cells):
                    return _complete(["" if c is None else _cleaned(cell_text(c)) for c in cells])
    return None


def _complete(labels: list[str]) -> list[str]:
    while labels and not labels[-1]:
        labels.pop()
    if not labels:
        raise UserError("The labels hold no characters.")
    return labels


def _from_text(text: str, sheets: Sheets) -> list[str]:
    """A label to each character, unless the text is plainly a list."""
    characters, words = every_character(text), _cleaned(text).split()
    page, plain = _labels_on_a_page(sheets), text.translate(_COMMAS)
    if len(characters) == page or "".join(characters) in _DIGITS:
        return characters
    if any(plain.count(sign) > 1 for sign in ",;"):
        cells = [cell for row in _rows(plain) for cell in row if cell]
        is_parted = len(cells) > len(text.strip().splitlines())
        if is_parted and (len(cells) == page or all(map(_is_short, cells))):
            return _from_table(_rows(plain), sheets)
    if len(words) > 1 and _heading(words[:1]) and all(map(_is_short, words[1:])):
        return words[1:]
    if 2 * sum(map(_is_character, words)) > len(words):
        return [label for word in words for label in (word if _is_run(word) else [word])]
    only_words_fit = page > 1 and len(words) % page == 0 and len(characters) % page != 0
    is_list = only_words_fit or (len(words) > 1 and all(map(_is_short, words)))
    return words if is_list else characters


def _from_table(rows: Rows, sheets: Sheets) -> list[str]:
    """The column with a known heading, or else every cell, row by row."""
    if not rows:
        return []
    if len(rows[0]) == 1:
        return _from_column([row[0] for row in rows], sheets)
    top, *body = from_headings(rows)
    first, *rest = rows
    is_like_form = len(rows) == sheets.rows and len(first) == sheets.columns
    # A table in the shape of the form may just have a word such as tag or 汉字 in its first row.
    if (heading := _heading(top)) and (not is_like_form or heading.casefold() == "label"):
        return [row[top.index(heading)] for row in body]
    page, cells = _labels_on_a_page(sheets), [*chain(*rows)]
    if is_like_form:
        return cells
    columns_below = zip(*rest, strict=True)
    is_headed = not any(map(_is_short, first)) and any(
        all(map(_is_short, column)) for column in columns_below
    )
    has_other_columns = len(first) != sheets.columns
    if is_headed and not has_other_columns and len(cells) - len(first) == page:
        return cells[len(first) :]
    is_numbered = all(row[0].isdecimal() for row in rest) and not rows[-1][-1].isdecimal()
    has_index = has_other_columns and len(rest) > 1 and is_numbered
    if has_index or (has_other_columns and len(rows) == page) or (is_headed and len(cells) != page):
        raise _unclear(sheets)
    return cells


def _from_column(cells: list[str], sheets: Sheets) -> list[str]:
    """A heading and empty lines would shift every label after them, so the count of boxes decides
    what they are. Under a known heading, an empty line is a box left out unless that cannot fit."""
    first, *rest = cells = _below_title(cells, sheets)
    is_known = _heading([first]) is not None
    looks_headed = len(first) > _LONGEST_LETTER and not _is_short(first)
    looks_headed &= any(rest) and all(_is_short(cell) for cell in rest if cell)
    labels = rest if is_known or looks_headed else cells
    page, filled = _labels_on_a_page(sheets) or 1, [*filter(None, labels)]
    if not any(labels[1::2]):  # double spaced
        return filled
    if len(labels) in (sheets.rows, sheets.columns) or len(labels) % page == 0:
        return labels
    if len(filled) % page == 0:
        return filled
    if not is_known and (looks_headed or len(filled) < len(labels) or len(rest) % page == 0):
        raise _unclear(sheets)
    return labels


def _below_title(cells: list[str], sheets: Sheets) -> list[str]:
    """A title stands above a known heading. Among words, that heading may itself be a label, such
    as "symbol", so there the count of boxes decides."""
    top = [*takewhile(lambda cell: not _is_short(cell), cells)]
    heading = _heading(top)
    if len(top) == len(cells) or heading is None or heading == cells[0]:
        return cells
    headed, page = cells[top.index(heading) :], _labels_on_a_page(sheets) or 1
    if all(_is_short(cell) for cell in headed[1:] if cell):
        return headed
    whole_fits, rest_fits = len(cells) % page == 0, (len(headed) - 1) % page == 0
    if whole_fits == rest_fits:
        raise _unclear(sheets)
    return cells if whole_fits else headed


def _heading(cells: list[str]) -> str | None:
    """The one that heads a column of labels. One letter, such as y, y' or 字, is a label."""
    words = [cell for cell in cells if sum(map(str.isalnum, cell)) > 1]
    return label_heading(words) or next((word for word in words if word.casefold() == "name"), None)


def _unclear(sheets: Sheets) -> UserError:
    return UserError(
        f"It is unclear which cells of {sheets.labels or 'the text'} are the labels. "
        "Put them in one column, headed “label”."
    )


def _rows(text: str) -> Rows:
    """The text as a table, by the sign that parts its headings, or else its first row."""
    lines = [_cleaned(line) for line in text.splitlines()]
    if all(map(_is_character, filter(None, lines))):  # even a comma or a quote
        return _trimmed([[line] for line in lines])
    tables = [_trimmed(_tidied(table_rows(text, sign))) for sign in ",;\t"]

    def fitness(table: Rows) -> tuple[int, bool, int]:
        top = next(from_headings(table), [])
        return sum(map(bool, top)), _heading(top) is not None, len(top)

    return _squared(max(tables, key=fitness))


def _squared(rows: Rows) -> Rows:
    """Rows of one length, without empty rows and columns at the edges. Blank lines are dropped
    where there are several columns."""
    rows = _trimmed(_tidied(rows))
    if any(any(row[1:]) for row in rows):
        rows = [row for row in rows if row not in ([], [""])]
    columns = _trimmed([*map(list, zip_longest(*rows, fillvalue=""))])
    return [list(row) for row in zip(*columns, strict=True)]


def _tidied(rows: Rows) -> Rows:
    return [[*map(_cleaned, row)] for row in rows]


def _trimmed(rows: Rows) -> Rows:
    filled = [number for number, row in enumerate(rows) if any(row)]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def _labels_on_a_page(sheets: Sheets) -> int:
    rows, columns = sheets.rows or 0, sheets.columns or 0
    return {"row": rows, "column": columns, "box": rows * columns}[sheets.label_by or "box"]


def _cleaned(text: str) -> str:
    return " ".join(filter(None, ("".join(every_character(word)) for word in text.split())))


def _is_character(word: str) -> bool:
    return len(every_character(word)) == 1


def _is_short(word: str) -> bool:
    """Whether it is one character, or a number."""
    return _is_character(word) or (word.isdecimal() and not _is_run(word))


def _is_run(word: str) -> bool:
    return len(word) > 4 and word in _DIGITS

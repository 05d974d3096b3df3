"""A table as a source: of characters, of image files, or of pixels or features."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import reading
from glyphstudio.glyphs.array_sets import from_arrays
from glyphstudio.glyphs.charsets import graphemes, read_characters
from glyphstudio.glyphs.columns import NO_NUMBER, Column, texts
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.headings import by_meaning, is_called, is_known, label_heading
from glyphstudio.glyphs.image_arrays import are_pixels, square_side
from glyphstudio.glyphs.side_tables import is_image
from glyphstudio.glyphs.tables import (
    Row,
    cells_at,
    clean,
    columns_of,
    headings_of,
    read_rows,
    read_tables,
)
from glyphstudio.inputs import SPREADSHEET_SUFFIXES, TABLE_SUFFIXES
from glyphstudio.npz import MAX_ARRAY_BYTES
from glyphstudio.progress import Report, silent

_SAMPLE = 100
"""Rows from which a table's kind is told."""
_MANY = 8
"""So many columns of numbers are features, even beside a column of distinct characters."""
_WIDE = 50
_NUMBERING = r"(image |sample |row )?(id|idx|index|no|number)|row|unnamed \d+"
_MANY_NUMBERS = re.compile(rb"\s*([-+]?\d[\d.]*(e[-+]\d+)?[ \t,;]+){63}")
"""How a table of pixels starts, whatever its file is called."""


@dataclass(frozen=True)
class Layout:
    kind: Literal["text", "characters", "files", "numbers", "unclear"]
    headings: tuple[str, ...] = ()
    is_headed: bool = False
    places: tuple[int, ...] = ()
    """The column of characters or of files, or those of the numbers."""

    @property
    def is_wide(self) -> bool:
        """Whether it is a set of its own, with too many numbers to be another set's columns."""
        return len(self.places) > _WIDE


def layout_of(path: Path, encoding: str = "utf-8", *, numbers: bool = False) -> Layout:
    """What a table holds, by its first rows. One that cannot be read is left to fail as text.
    With `numbers`, even a few columns of them count for more than its files or characters."""
    try:
        status = path.stat()
        if path.suffix.lower() not in TABLE_SUFFIXES and not _starts_with_numbers(path):
            return Layout("text")
        return _layout(path, encoding, 2 if numbers else _MANY, status.st_mtime_ns, status.st_size)
    except (OSError, UserError):
        return Layout("text")


def _starts_with_numbers(path: Path) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with reading(path) as stream:
        return bool(_MANY_NUMBERS.match(stream.read(2048)))


@lru_cache(maxsize=8)
def _layout(path: Path, encoding: str, many: int, *_stamp: int) -> Layout:
    rows = list(islice(read_rows(path, encoding), _SAMPLE))
    width = max(map(len, rows), default=0)
    # Drawing all that a table holds is right only if that has no words or numbers in it.
    has_words = any(re.search("[A-Za-z0-9]{2}", cell) for row in rows for cell in row)
    is_unclear = width > 1 and has_words and path.suffix.lower() in TABLE_SUFFIXES
    plain = Layout("unclear" if is_unclear else "text", tuple(headings_of(None, width)))
    if len(rows) < 2:
        return plain
    first, body = [*rows[0], *[""] * width], rows[1:]
    columns = [cells_at(body, place) for place in range(width)]
    known = [[cell for cell in cells if cell.lower() not in NO_NUMBER] for cells in columns]
    numeric = [p for p, cells in enumerate(known) if cells and all(map(_is_number, cells))]

    def layout(kind: Literal["characters", "files"], place: int, is_headed: bool) -> Layout:
        headings = headings_of(rows[0] if is_headed else None, width)
        return Layout(kind, tuple(headings), is_headed, (place,))

    files = [p for p, cells in enumerate(columns) if all(map(is_image, cells))]
    if files and len(numeric) < many:
        return layout("files", files[0], not is_image(clean(first[files[0]])))
    single = [
        place
        for place, cells in enumerate(columns)
        if place not in numeric and all(len(graphemes(cell)) == 1 for cell in cells)
    ]
    distinct = [place for place in single if len(set(columns[place])) == len(body)]
    named = [place for place in single if label_heading([first[place]])]
    if (distinct and len(numeric) < many) or (named and len(numeric) < 2):
        is_headed = len(graphemes(clean(first[(named or distinct)[0]]))) > 1 or bool(named)
        if len(single) == 1 or named:
            return layout("characters", (named or distinct)[0], is_headed)
    is_wordy = (not "".join(c).isascii() and len(set(c)) == len(c) for c in columns)
    if len(numeric) < many and any(is_wordy):  # such as words with their counts
        return plain
    return _numbers_layout(rows[0], columns, numeric, files) or plain


def _numbers_layout(
    top: Row, columns: Sequence[Sequence[str]], numeric: Sequence[int], files: Sequence[int]
) -> Layout | None:
    """Which columns hold the values, and which the labels and the files."""
    width = len(columns)
    first = [*map(clean, top), *[""] * width]
    # An array that pandas saved has its columns headed 0, 1, 2 and so on.
    is_counted = any(first[start : start + 3] == ["0", "1", "2"] for start in (0, 1)) and all(
        int(b) == int(a) + 1 for a, b in pairwise(filter(str.isdecimal, first))
    )
    is_headed = is_counted or not all(_is_number(first[place]) for place in numeric)
    is_headed |= any(is_known(cell) and len(cell) > 1 for cell in first[:width])
    headings = headings_of(top if is_headed else None, width)
    filled = [place for place in range(width) if any(columns[place])]
    places = _named_values(headings, numeric) if is_headed else list(numeric)
    others = [p for p in filled if p not in places and p not in files]
    others = [p for p in others if not (is_headed and _is_bookkeeping(headings[p]))]
    if not (others or label_heading(headings)) and (not is_headed or square_side(len(places) - 1)):
        values = _without_label(columns, places)
        places, others = values, [*set(places) - set(values)]
    if len(places) < 2:
        return None
    if len(others) == 1 and not label_heading(headings):
        headings[others[0]] = "label"
    for place in files[:1]:
        headings[place] = "file"
    return Layout("numbers", tuple(headings), is_headed, tuple(places))


def _named_values(headings: Sequence[str], numeric: Sequence[int]) -> list[int]:
    """Columns numbered alike, as pixel1, pixel2 and so on; or else all that say nothing else."""
    label = label_heading(headings)
    usable = [p for p in numeric if headings[p] != label and not _is_bookkeeping(headings[p])]
    families = defaultdict[str, list[int]](list)
    for place in usable:
        families[re.sub(r"\d+", "0", headings[place])].append(place)
    largest = max(families.values(), key=len, default=[])
    return largest if square_side(len(largest)) or len(largest) > 0.9 * len(usable) else usable


def _without_label(columns: Sequence[Sequence[str]], numeric: Sequence[int]) -> list[int]:
    """Where no heading says so, a number at one end of each row may be its label."""
    if square_side(len(numeric)) or len(numeric) < 3:
        return list(numeric)
    values = np.array(
        [[float(c) if _is_number(c) else np.nan for c in columns[p]] for p in numeric]
    )
    is_whole = (values == values.round()).all(axis=1)
    if side := square_side(len(numeric) - 1):
        # The corner pixel of an image is like the one beside it, and a label is not.
        start, end = np.abs(values[[0, -1]] - values[[side, -1 - side]]).mean(axis=1)
        is_last = is_whole[-1] and (not is_whole[0] or (end > start and np.ptp(values[0]) == 0))
        return list(numeric[:-1] if is_last else numeric[1:] if is_whole[0] else numeric)
    if is_whole[0] != is_whole[-1] and not is_whole[1:-1].any():
        return list(numeric[1:] if is_whole[0] else numeric[:-1])
    return list(numeric)


def _is_bookkeeping(heading: str) -> bool:
    is_label = label_heading([heading]) is not None
    return is_called(heading, _NUMBERING) or (
        is_known(heading) and not (is_label and len(heading) == 1)
    )


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return cell.isascii()


def key_cells(path: Path, layout: Layout, encoding: str) -> list[str]:
    """The characters or the files that a table lists."""
    return cells_at(list(read_rows(path, encoding))[layout.is_headed :], layout.places[0])


def characters_in(path: Path, encoding: str, script: str | None) -> str:
    """The characters of a text or a table. With a `script`, those of every cell are wanted."""
    layout = Layout("text") if script else layout_of(path, encoding)
    if layout.kind == "unclear":
        first = listed([clean(cell)[:20] for cell in next(read_rows(path, encoding))], 4, ", ")
        raise UserError(
            f"{path} is a table ({first}), but it is unclear what it lists. Head its column of "
            "characters “character”, or give --script to draw all of one script. If it describes "
            "images, give those as the source and it as --columns."
        )
    if layout.kind == "characters":
        return " ".join(key_cells(path, layout, encoding))
    if len(layout.headings) > 1 or path.suffix.lower() in SPREADSHEET_SUFFIXES:
        return " ".join(
            cell for rows in read_tables(path, encoding) for row in rows for cell in row
        )
    return read_characters(path, encoding, script)


def read_numbers(
    path: Path, layout: Layout, encoding: str, report: Report = silent
) -> tuple[Floats, dict[str, Column]]:
    """The matrix that a table holds, and its other columns."""
    width, places = len(layout.headings), layout.places
    others = sorted(set(range(width)) - set(places))
    is_run = places[-1] - places[0] == len(places) - 1
    values, rest = bytearray(), list[Row]()
    rows = islice(enumerate(read_rows(path, encoding, report), 1), layout.is_headed, None)
    for number, row in rows:
        if len(row) <= places[-1] or any(row[width:]):
            raise UserError(f"{path} has {width:,} columns, but row {number:,} has {len(row):,}.")
        cells = row[places[0] : places[-1] + 1] if is_run else [row[place] for place in places]
        try:
            values += np.array(cells, np.float32).tobytes()
        except ValueError:
            wrong = next(place for place in places if not _is_number(row[place]))
            raise UserError(
                f"{path} has no number in row {number:,}, under {layout.headings[wrong]}."
            ) from None
        if len(values) > MAX_ARRAY_BYTES:
            raise UserError(f"The numbers in {path} are over the limit of 4 GB.")
        rest.append([row[place] for place in others if place < len(row)])
    matrix = np.frombuffer(values, np.float32).reshape(len(rest), len(places))
    columns = columns_of(rest, [layout.headings[place] for place in others])
    return matrix, {name: column for name, column in columns.items() if any(texts(column))}


def from_numbers(path: Path, layout: Layout, encoding: str, report: Report = silent) -> GlyphSet:
    """A row for each glyph: its pixels, if they make a square picture, or else its features."""
    matrix, columns = read_numbers(path, layout, encoding, report)
    is_named = bool(re.match("pix|px", layout.headings[layout.places[-1]], re.I))
    if is_named and not square_side(matrix.shape[1]):
        raise UserError(
            f"The {matrix.shape[1]:,} pixels in each row of {path} make no square. "
            "Save the images in an .npz, as N x H x W."
        )
    kind = "images" if is_named or are_pixels(matrix) else "features"
    glyphs = from_arrays({kind: matrix}, path.name).with_columns(by_meaning(columns))
    if kind == "images" or not layout.is_headed:
        return glyphs
    used = listed([layout.headings[place] for place in layout.places], 6, ", ")
    note = f"Read {counted(matrix.shape[1], 'column')} as features: {used}."
    return replace(glyphs, notes=(note, *glyphs.notes))

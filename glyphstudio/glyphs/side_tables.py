"""Joining a table to the glyphs that it describes: by file name, by label, or row for row."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import numpy as np

from glyphstudio.arrays import Ints
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.columns import Column, is_numeric, parsed, stacked, texts
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.headings import (
    FILES,
    by_meaning,
    is_called,
    is_unnamed,
    label_heading,
    split_kind,
)
from glyphstudio.glyphs.tables import Row, cells_at, columns_of, headings_of, read_tables
from glyphstudio.inputs import PAGE_SUFFIXES

Index = dict[str, list[int]]
"""The rows of a set that go by each name."""
_SAMPLE = 2000
"""Rows from which the column that names the glyphs is chosen."""


@dataclass(frozen=True)
class Joined:
    """A table laid against a set."""

    columns: dict[str, Column]
    lines: Ints
    """(N,): the table's line for each glyph, or -1."""
    by: str
    """What the two have in common: "file", "label", "writer" or "row"."""
    count: int
    """Of the table's lines."""


def with_tables(
    glyphs: GlyphSet, tables: Sequence[tuple[str, Path]], encoding: str, *, named: bool = False
) -> GlyphSet:
    """With the columns of these tables, each under its name within the set's folder. One that has
    nothing in common with the set is passed over, unless the user `named` it."""
    found: dict[str, Column] = {}
    used, unused, notes, covered = [], [], [], np.zeros(len(glyphs), bool)
    for name, path in tables:
        try:
            sheets = list(map(list, read_tables(path, encoding)))
        except UserError as error:
            if named or re.search("label|meta|annot|train|test", name, re.I):
                raise
            notes.append(str(error))
            continue
        in_order = named or not glyphs.files
        tries = (lay_against(glyphs, rows, name, in_order=in_order) for rows in sheets)
        if (joined := next(filter(None, tries), None)) is None:
            if named:
                raise no_match(glyphs, next(iter(sheets), []), name)
            unused.append(name)
            continue
        columns, is_listed = _meant(glyphs, joined, name, notes), joined.lines >= 0
        for heading, column in columns.items():
            padded = column if is_listed.all() else stacked(heading, [column, None], [0, 1])
            own = padded[joined.lines]
            found[heading] = _merged(found[heading], own, name) if heading in found else own
        used.append(name)
        covered |= is_listed
    if unused:
        notes.append(
            f"Not used, for naming none of these files or labels: {listed(unused, 3, ', ')}. "
            "To join a table row for row, give it as --columns."
        )
    if not used:
        return replace(glyphs, notes=(*glyphs.notes, *notes))
    source = listed(used, 4, ", ")
    if found:
        notes.insert(0, f"Took {listed(list(found), 8, ', ')} from {source}.")
    if missing := [glyphs.items[row] for row in np.flatnonzero(~covered)]:
        notes.append(f"Not in {source}: {counted(len(missing), 'glyph')}, {listed(missing, 5)}.")
    for heading in found.keys() & {"label", "writer", "split"} & glyphs.table.keys():
        new = np.array(texts(found[heading]))
        if heading != "label" or _has_own_labels(glyphs):
            found[heading] = np.where(new == "", glyphs.table[heading], new)
    return replace(glyphs.with_columns(found), notes=(*glyphs.notes, *notes))


def no_match(glyphs: GlyphSet, rows: Sequence[Row], name: str) -> UserError:
    return UserError(
        f"{name} has no column of this set's files or labels, such as {glyphs.items[0]}, and has "
        f"{counted(len(rows), 'row')} for {counted(len(glyphs), 'glyph')}. Add such a column."
    )


def lay_against(
    glyphs: GlyphSet, rows: Sequence[Row], name: str, *, in_order: bool
) -> Joined | None:
    """By the column that names most glyphs. Failing that, row for row if that may be `in_order`."""
    if not rows:
        return None
    width = max(map(len, rows))
    headings = headings_of(rows[0], width)
    sample = [cells_at(rows[:_SAMPLE], place) for place in range(width)]
    is_row_for_row = len(rows) - len(glyphs) in (0, 1)
    keys = {
        key: _rows_by_value(glyphs.table[key])
        for key in ("label", "writer")[not _has_own_labels(glyphs) :]
        if key in glyphs.table
    }
    # Labels that repeat come first, since class 1 might pass for the file 1.png.
    repeating = {key: index for key, index in keys.items() if len(index) < len(glyphs)}
    files = {"file": _files_by_name(glyphs, name)} if glyphs.files else {}
    keys = repeating | files | keys
    hits = {
        (by, place): _hits(cells, index, by, len(glyphs))
        for by, index in keys.items()
        for place, cells in enumerate(sample)
        if not (by in repeating and is_row_for_row and len(rows) > len(index) + 1)
    }
    if any(hits.values()):
        by, place = max(hits, key=hits.__getitem__)
        if by == "file" and not any(map(is_image, sample[place])):
            places = [p for p in range(width) if hits[by, p]]
            place = max(places, key=lambda p: (_likelihood(headings[p]), hits["file", p]))
        first, index = sample[place][0], keys[by]
        is_headed = not (_named(first, index, by) or is_image(first))
        body = rows[is_headed:]
        headings = headings if is_headed else headings_of(None, width)
        columns = columns_of(body, headings)
        columns.pop(headings[place], None)
        return Joined(columns, _lines(glyphs, body, place, index, by, name), by, len(body))
    if not (in_order and is_row_for_row):
        return None
    is_headed = len(rows) > len(glyphs)
    columns = columns_of(rows[is_headed:], headings if is_headed else headings_of(None, width))
    return Joined(columns, np.arange(len(glyphs)), "row", len(glyphs))


def _likelihood(heading: str) -> int:
    """That a column names the files, where they are numbers and a count of rows fits them too."""
    if is_unnamed(heading) or is_called(heading, "index|idx|row|no"):
        return 0
    return 2 if is_called(heading, "id") else 3 if is_called(heading, FILES) else 1


def _named(cell: str, index: Index, by: str) -> list[int]:
    """A file's path may start above the set's folder, as on the machine that wrote it."""
    cell = _plain(cell)
    while by == "file" and cell not in index and "/" in cell:
        cell = cell.partition("/")[2]
    return index.get(cell, [])


def _hits(cells: Sequence[str], index: Index, by: str, count: int) -> int:
    """How many files or labels a column names: none, unless that is plainly its purpose."""
    distinct = set(cells)
    hits = sum(bool(_named(cell, index, by)) for cell in distinct)
    if by == "file" and any(map(is_image, distinct)):
        return hits and hits + len(cells)
    is_key = 2 * len(distinct) > len(cells) if by == "file" else len(distinct) == len(cells)
    most = min(len(distinct), count if by == "file" else len(index))
    return hits if is_key and 2 * hits >= most else 0


def is_image(cell: str) -> bool:
    return "." + cell.rpartition(".")[2].lower() in PAGE_SUFFIXES and "." in cell


def _lines(
    glyphs: GlyphSet, body: Sequence[Row], place: int, index: Index, by: str, name: str
) -> Ints:
    lines = np.full(len(glyphs), -1)
    for line, cell in enumerate(cells_at(body, place)):
        rows = _named(cell, index, by)
        if by == "file" and len({_file_of(glyphs.items[row]) for row in rows}) > 1:
            both = listed([glyphs.items[row] for row in rows], 2, " or ")
            raise UserError(f"In {name}, {cell} could be {both}. Give each file with its folder.")
        if rows and lines[rows[0]] >= 0 and body[lines[rows[0]]] != body[line]:
            raise UserError(f"{name} has two different rows for {cell}. Keep one.")
        lines[rows] = line
    return lines


def _meant(glyphs: GlyphSet, joined: Joined, name: str, notes: list[str]) -> dict[str, Column]:
    """The columns under the names that a set knows, with the labels found if it lacks them."""
    columns = by_meaning(joined.columns)
    has_classes = _has_own_labels(glyphs) and 1 < len(set(glyphs.labels)) < len(glyphs)
    if joined.by == "label" or (glyphs.labelled and not glyphs.files):
        # The set has its labels, so these are further names for them.
        heading = label_heading(joined.columns)
        renamed = {"label": heading if heading and heading != "label" else "label (column)"}
        return {renamed.get(key, key): column for key, column in columns.items()}
    others = [heading for heading in columns if heading not in ("writer", "split", "file")]
    if "label" not in columns and others and joined.by != "writer" and not has_classes:
        marks = np.array([columns[h] for h in others if is_numeric(columns[h])])
        if (
            len(marks) == len(others) > 1
            and np.isin(marks, (0, 1)).all()
            and (marks.sum(0) == 1).all()
        ):
            columns = {h: c for h, c in columns.items() if h not in others}
            columns["label"] = np.array(others)[marks.argmax(axis=0)]
        elif others[0].startswith(("column ", "unnamed ")) or others == ["0"]:
            columns["label"] = columns.pop(others[0])
        elif len(others) == 1 and not _has_own_labels(glyphs):
            columns["label"] = columns[others[0]]
            notes.append(f"The labels are taken to be {others[0]}, the only column of {name}.")
        else:
            notes.append(
                f"No column of {name} is headed label. To take the labels from "
                f"{listed(others, 4, ' or ')}, name it with --label-column."
            )
    if (kind := split_kind(Path(name).stem)) and not glyphs.split and not (joined.lines >= 0).all():
        columns.setdefault("split", np.full(joined.count, kind))
    return columns


def _has_own_labels(glyphs: GlyphSet) -> bool:
    """Rather than numbers, or the names of its files, unless those are characters: 好.png."""
    pairs = zip(glyphs.files or (), glyphs.labels, strict=False)
    is_by_file = bool(glyphs.files) and all(PurePosixPath(f).stem == label for f, label in pairs)
    are_characters = all(len(label) == 1 and not label.isdigit() for label in glyphs.labels)
    return glyphs.labelled and (are_characters or not is_by_file)


def _merged(old: Column, new: Column, name: str) -> Column:
    """Two tables may each describe some of the glyphs, but may not disagree."""
    was, now = np.array(texts(old)), np.array(texts(new))
    if (clash := (was != now) & (was != "") & (now != "")).any():
        raise UserError(
            f"{name} says {now[clash][0]} where another table beside the images says "
            f"{was[clash][0]}. Choose one with --columns."
        )
    merged = np.where(now == "", was, now)
    return parsed(merged.tolist()) if is_numeric(old) and is_numeric(new) else merged


def _files_by_name(glyphs: GlyphSet, table: str) -> Index:
    """The rows that each way of naming a file could mean. A whole path from the table's own folder
    outranks the end of a longer one, and train.csv speaks of the training images."""
    folder, kind = table.rpartition("/")[0], split_kind(Path(table).stem)
    kinds = {name: split_kind(name) for name in set(glyphs.split or ())}
    ends, wholes = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for row, file in enumerate(map(_file_of, glyphs.items)):
        if kind and glyphs.split and kind in kinds.values() and kinds[glyphs.split[row]] != kind:
            continue
        if folder and not file.startswith(f"{folder}/") and split_kind(folder):
            continue
        parts = _plain(file).split("/")
        wholes[_plain(file.removeprefix(f"{folder}/"))].append(row)
        for start in range(len(parts)):
            end = "/".join(parts[start:])
            for way in {end, end.rpartition(".")[0] or end}:
                ends[way].append(row)
    # A spreadsheet drops the zeros of 007.
    numbers = {way.lstrip("0") or "0": rows for way, rows in ends.items() if way.isdecimal()}
    return numbers | ends | wholes


def _rows_by_value(column: Column) -> Index:
    index = defaultdict[str, list[int]](list)
    for row, value in enumerate(texts(column)):
        index[_plain(value)].append(row)
    return index


def _file_of(item: str) -> str:
    return re.sub(r" page \d+$", "", item)


def _plain(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./") if len(name) > 1 else name

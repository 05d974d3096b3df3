"""Data sets as people have them: folders, archives, arrays and tables, with what lies beside."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.archives import unpacked
from glyphstudio.glyphs.array_files import labels_beside, read_array_files
from glyphstudio.glyphs.array_sets import (
    as_features,
    from_arrays,
    has_role,
    names_labels,
    resized,
    sort_arrays,
)
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.headings import split_kind
from glyphstudio.glyphs.pictures import from_files, labels_and_split, list_files, named_files
from glyphstudio.glyphs.side_tables import lay_against, no_match, with_tables
from glyphstudio.glyphs.table_sets import from_numbers, key_cells, layout_of, read_numbers
from glyphstudio.inputs import PAGE_SUFFIXES, TABLE_SUFFIXES, is_archive, is_array_file, is_table
from glyphstudio.progress import Report, silent, span, with_reports

Files = Mapping[str, Path]
"""By their names within a folder or an archive."""


def read_data_set(
    path: Path,
    only: Sequence[str] | None = None,
    size: int | None = None,
    encoding: str = "utf-8",
    *,
    own_tables: bool = True,
    report: Report = silent,
) -> GlyphSet:
    """Unless `own_tables` is false, the tables in and beside the set give it columns."""
    tables: dict[str, Path] = {}
    if path.is_dir():
        files = named_files(path, list_files(path, only))
        glyphs = _from_folder(path, files, size, encoding, own_tables, report)
    elif is_archive(path):
        with unpacked(path, encoding, span(report, 0, 0.3)) as files:
            from glyphstudio.glyphs.paging.telling import holds_pages

            glyphs = _from_folder(path, files, size, encoding, own_tables, span(report, 0.3, 1))
            if holds_pages([*files.values()], span(report, 1, 1)):
                note = f"{path.name} holds pages. Unpack it to have them cut into characters."
                glyphs = replace(glyphs, notes=(note, *glyphs.notes))
    elif is_array_file(path):
        arrays = read_array_files({file.name: file for file in (path, *labels_beside(path))})
        glyphs = from_arrays(arrays, str(path), size, report)
        if not glyphs.labelled and "idx3" in path.name:
            note = f"It has no labels: put its labels-idx1 file beside {path.name}."
            glyphs = replace(glyphs, notes=(*glyphs.notes, note))
    elif path.suffix.lower() in PAGE_SUFFIXES:
        glyphs = from_files(path, named_files(path, [path]), size, report)
    elif (layout := layout_of(path, encoding)).kind == "numbers":
        glyphs = resized(from_numbers(path, layout, encoding, report), size)
        if own_tables and not glyphs.labelled:
            tables |= {table.name: table for table in labels_beside(path)}
    else:
        glyphs = from_files(path, listed_files(path, encoding), size, report)
        tables[path.name] = path
    if own_tables and not only:
        tables |= {table.name: table for table in tables_beside(path)}
    return with_tables(glyphs, list(tables.items()), encoding) if tables else glyphs


def companions(path: Path, encoding: str) -> list[Path]:
    """The files that are read with a source, though they lie outside it."""
    if path.suffix.lower() in TABLE_SUFFIXES and layout_of(path, encoding).kind == "files":
        with suppress(UserError, OSError):
            return list(
                dict.fromkeys(file.parent for file in listed_files(path, encoding).values())
            )
    is_matrix = is_array_file(path) or path.suffix.lower() in TABLE_SUFFIXES
    return [*(labels_beside(path) if is_matrix else ()), *tables_beside(path)]


def tables_beside(path: Path) -> list[Path]:
    """Those that share a set's name; or labels.csv and the like, beside a folder called images."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 - keeps links
    if (
        not os.path.lexists(path)
        or not path.name
        or path.suffix.lower() in TABLE_SUFFIXES | PAGE_SUFFIXES
    ):
        return []
    stems = [path.name if path.is_dir() else path.stem.removesuffix(".tar")]
    if stems[0].lower() in ("images", "imgs", "img", "data", "x"):
        stems += ["labels", "metadata", "annotations"]
    stems.append(f"{stems[0]}_labels")
    names = (stem + suffix for stem in stems for suffix in sorted(TABLE_SUFFIXES))
    return [*column_tables({name: path.parent / name for name in names}).values()]


def column_tables(files: Files) -> dict[str, Path]:
    """Those that may say something of each picture, and are not sets of numbers themselves."""
    return {n: f for n, f in files.items() if is_table(f, n) and not layout_of(f).is_wide}


def listed_files(table: Path, encoding: str) -> dict[str, Path]:
    """The images that a table names, in its order: from its folder, or from one folder there."""
    names = [
        cell.replace("\\", "/") for cell in key_cells(table, layout_of(table, encoding), encoding)
    ]
    below = sorted(filter(Path.is_dir, table.parent.iterdir()))
    homes = [f for f in below if any(os.path.isfile(f / name) for name in names[:20])]  # noqa: PTH113
    if any(os.path.isfile(table.parent / name) for name in names[:20]):  # noqa: PTH113
        homes = [table.parent]
    homes = [home for home in homes if home.name == table.stem] or homes
    if len(homes) != 1:
        where = f"in {listed([h.name for h in homes], 3, ' and ')}" if homes else "not beside it"
        raise UserError(
            f"{table} names images, such as {names[0]}, that are {where}. "
            "Give their folder as the source, and this table as --columns."
        )
    return {name: homes[0] / name for name in names if name}


def with_features(glyphs: GlyphSet, path: Path, encoding: str) -> GlyphSet:
    """With the matrix of a file: a table's rows by file name or label, an array's in order."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        if (layout := layout_of(path, encoding, numbers=True)).kind != "numbers":
            raise UserError(f"{path} is not a table with several columns of numbers.")
        matrix, columns = read_numbers(path, layout, encoding)
        keys = [list(map(str, row)) for row in zip(*columns.values(), strict=True)]
        if keys and (joined := lay_against(glyphs, keys, path.name, in_order=False)):
            if len(missing := np.flatnonzero(joined.lines < 0)):
                raise UserError(f"{path} has no features for {glyphs.items[missing[0]]}.")
            matrix = matrix[len(keys) - joined.count :][joined.lines]
        elif "file" in columns and glyphs.files:
            raise no_match(glyphs, keys, path.name)
    else:
        found = sort_arrays(read_array_files({"features": path}), str(path))
        if found.features is None:
            raise UserError(f"{path} has no array called features.")
        matrix = found.features
    if len(matrix) != len(glyphs):
        raise UserError(
            f"{path} has {counted(len(matrix), 'row')}, for {counted(len(glyphs), 'glyph')}."
        )
    return replace(glyphs, features=as_features(matrix, str(path)))


def _from_folder(
    path: Path, files: Files, size: int | None, encoding: str, own_tables: bool, report: Report
) -> GlyphSet:
    """Its images; or where it has none, its arrays; or else its tables of numbers."""
    tables = {name: file for name, file in files.items() if is_table(file, name)}
    arrays = {name: file for name, file in files.items() if is_array_file(Path(name))}
    has_images = any(file.suffix.lower() in PAGE_SUFFIXES for file in files.values())
    if arrays and not has_images:
        glyphs = _from_array_files(path, arrays, size, report)
    elif not has_images and (
        numbers := {n: f for n, f in tables.items() if layout_of(f, encoding).kind == "numbers"}
    ):
        return resized(_from_number_tables(numbers, tables, encoding, report), size)
    else:
        others = {
            n: f
            for n, f in files.items()
            if n not in tables and f.suffix.lower() not in TABLE_SUFFIXES
        }
        glyphs = from_files(path, others, size, report)
    narrow = [*column_tables(tables).items()] if own_tables else []
    return with_tables(glyphs, narrow, encoding) if narrow else glyphs


def _from_number_tables(numbers: Files, tables: Files, encoding: str, report: Report) -> GlyphSet:
    """A table such as y_train.csv has the labels of the one for the same part of the split."""
    labels = {name: file for name, file in tables.items() if names_labels(Path(name).stem)}
    wanted = {name: file for name, file in numbers.items() if name not in labels}
    parts = {}
    for (name, file), step in with_reports((wanted or numbers).items(), report):
        part = from_numbers(file, layout_of(file, encoding), encoding, step)
        own = [(n, f) for n, f in labels.items() if wanted and split_kind(n) == split_kind(name)]
        parts[name] = part if part.labelled else with_tables(part, own, encoding)
    return _as_one(parts)


def _from_array_files(path: Path, files: Files, size: int | None, report: Report) -> GlyphSet:
    """Each file is a whole set, or a class, or an image, or else one array of a set."""
    each = {name: read_array_files({name: file}) for name, file in files.items()}
    if len(each) > 1 and all(len(arrays) > 1 for arrays in each.values()):
        return resized(_as_one({n: from_arrays(a, n) for n, a in each.items()}), size, report)
    pooled = {key: array for arrays in each.values() for key, array in arrays.items()}
    if len(pooled) == len(each) > 1 and all(
        array.ndim > 1 and not has_role(key.rpartition("/")[2]) for key, array in pooled.items()
    ):
        labels, split = labels_and_split(list(files))
        parts = [from_arrays({"data": array}, key) for key, array in pooled.items()]
        rows = np.repeat(range(len(parts)), list(map(len, parts)))
        known = {"label": labels} | ({"split": split} if split else {})
        glyphs = GlyphSet.join(parts).with_columns({k: np.array(v)[rows] for k, v in known.items()})
        return resized(glyphs, size, report)
    return from_arrays(pooled, str(path), size, report)


def _as_one(parts: dict[str, GlyphSet]) -> GlyphSet:
    kinds = {name: split_kind(name) for name in parts}
    if len(parts) == 1:
        return parts.popitem()[1]
    if not all(kinds.values()):
        return GlyphSet.join(parts)
    return GlyphSet.join(p.with_columns({"split": [kinds[n]] * len(p)}) for n, p in parts.items())

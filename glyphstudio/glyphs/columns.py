"""Columns: what is known about each glyph of a set, as text or as numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glyphstudio.errors import UserError

Column = NDArray[Any]
"""(N,) of text or numbers, or (N, K) of numbers. What is unknown is "" or NaN."""

_NUMBER = re.compile(r"[-+]?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
"""Without leading zeros or very many digits, since 007 and a serial number are names."""
NO_NUMBER = {"", "na", "n/a", "nan", "null", "#n/a", "#div/0!", "#value!", "#num!"}
_BOX_SIDES = "left", "top", "right", "bottom"


def as_column(values: ArrayLike) -> Column:
    """An array that a file can hold: of numbers, or else of text."""
    column = np.asarray(values)
    if column.dtype.kind in "biufU":
        return column
    cells = [np.nan if _is_unknown(cell) else cell for cell in column.ravel().tolist()]
    if all(isinstance(cell, int | float) for cell in cells):
        return np.array(cells, float).reshape(column.shape)
    return np.array([as_text(cell) for cell in cells], str).reshape(column.shape)


def parsed(cells: Sequence[str]) -> Column:
    """A table's column: numbers, if that is all that it holds."""
    known = set(cells) - {cell for cell in set(cells) if cell.lower() in NO_NUMBER}
    if not known or not all(map(_NUMBER.fullmatch, known)):
        return np.array(cells, str)
    numbers = np.array([cell if cell in known else "nan" for cell in cells], float)
    is_whole = (np.abs(numbers) < 2**53).all() and (numbers == numbers.round()).all()
    return numbers.astype(np.int64) if is_whole else numbers


def is_numeric(column: Column) -> bool:
    return column.dtype.kind in "iuf"


def as_text(cell: object) -> str:
    """3.0 is "3", and what is unknown is empty."""
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if _is_unknown(cell):
        return ""
    if isinstance(cell, float | np.floating) and float(cell).is_integer() and -1e15 < cell < 1e15:
        return str(int(cell))
    return str(cell)


def _is_unknown(cell: object) -> bool:
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA is neither equal nor unequal
        return True


def texts(values: Iterable[object]) -> tuple[str, ...]:
    is_plain = isinstance(values, np.ndarray) and values.dtype != np.float32  # which 0.1 outgrows
    return tuple(map(as_text, values.tolist() if is_plain else values))  # type: ignore[attr-defined]


def flattened(columns: Mapping[str, Column]) -> dict[str, Column]:
    """With one value to a cell: `boxes` becomes left, top, right and bottom."""
    flat = {}
    for name, column in columns.items():
        if column.ndim == 1:
            flat[name] = column
        elif name == "boxes" and column.shape[1] == len(_BOX_SIDES):
            flat |= dict(zip(_BOX_SIDES, column.T, strict=True))
        else:
            flat |= {f"{name} {number}": part for number, part in enumerate(column.T, 1)}
    return flat


def stacked(name: str, parts: Sequence[Column | None], counts: Sequence[int]) -> Column:
    """One column from those of several sets, blank where a set lacks it."""
    known = [part for part in parts if part is not None]
    if len(shapes := {part.shape[1:] for part in known}) > 1:
        raise UserError(f"The sets cannot be joined: their {name} differ in width.")
    shape, is_text = shapes.pop(), any(part.dtype.kind == "U" for part in known)
    filled = [
        np.full((count, *shape), np.nan) if part is None else part
        for part, count in zip(parts, counts, strict=True)
    ]
    if is_text:
        filled = [np.array(texts(part.ravel()), str).reshape(part.shape) for part in filled]
    return np.concatenate(filled)

"""Tables of results, with a line for each glyph and the columns of its set."""

from collections.abc import Mapping, Sequence
from typing import Any

from glyphstudio.arrays import Ints
from glyphstudio.glyphs.columns import Column, texts


def item_table(
    items: Sequence[str],
    rows: Ints | None,
    columns: Mapping[str, Sequence[Any]],
    carried: Mapping[str, Column] | None = None,
) -> dict[str, Sequence[Any]]:
    """A table with a line for each item, and then the set's `carried` columns. Where lines and the
    source's rows part ways, because some were left out, it also gives the `row`."""
    table = {"item": items, **columns, **({} if rows is None else {"row": rows.tolist()})}
    return with_carried(table, carried or {})


def with_carried(table: Mapping[str, Any], carried: Mapping[str, Column]) -> dict[str, Any]:
    """A table of results, followed by a set's columns under names that it does not use."""
    whole = dict(table)
    for name, column in carried.items():
        while name in whole:
            name = f"{name} (column)"
        whole[name] = texts(column)
    return whole

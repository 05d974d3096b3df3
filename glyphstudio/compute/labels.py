"""Labels as numbered classes."""

from collections.abc import Sequence

import numpy as np

from glyphstudio.arrays import Ints


def numbered(labels: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The distinct labels in order of first use, and each glyph's place among them."""
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    return tuple(codes), np.array([codes[label] for label in labels])


def rows_by_class(classes: Ints) -> list[Ints]:
    return np.split(classes.argsort(kind="stable"), np.bincount(classes).cumsum()[:-1])

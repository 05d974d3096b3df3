"""Labels as numbered classes."""

from collections.abc import Sequence

import numpy as np

from glyphstudio.arrays import Floats, Ints


def numbered(labels: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The distinct labels in order of first use, and each glyph's place among them."""
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    return tuple(codes), np.array([codes[label] for label in labels])


def rows_by_class(classes: Ints) -> list[Ints]:
    return np.split(classes.argsort(kind="stable"), np.bincount(classes).cumsum()[:-1])


def sums_by_class(rows: Floats, classes: Ints, count: int) -> Floats:
    """(count, D): the sum of the (n, D) rows of each class."""
    sizes = np.bincount(classes, minlength=count)
    sums = np.zeros((count, rows.shape[1]), rows.dtype)
    ordered = rows.take(classes.argsort(kind="stable"), 0)
    sums[sizes > 0] = np.add.reduceat(ordered, (sizes.cumsum() - sizes)[sizes > 0])
    return sums


def class_means(vectors: Floats, classes: Ints) -> Floats:
    """(C, D). A class without samples gets zeros."""
    sizes = np.bincount(classes).clip(1)[:, None].astype(np.float32)
    return sums_by_class(vectors, classes, len(sizes)) / sizes

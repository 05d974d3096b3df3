"""Glyph sets from named arrays, whatever they are called and however they are laid out."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Floats
from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.columns import Column, as_column, is_numeric, stacked, texts
from glyphstudio.glyphs.glyphset import GlyphSet, check_room, checksum
from glyphstudio.glyphs.headings import by_meaning, is_called, label_heading, split_kind, words
from glyphstudio.glyphs.image_arrays import are_pixels, as_grey, feature_tiles, is_one_picture
from glyphstudio.glyphs.images import fit_cell
from glyphstudio.progress import Report, silent, tracked

Arrays = Mapping[str, NDArray[Any]]
_IMAGES = r"(.* )?(images?|imgs?|pixels)( .*)?"
_FEATURES = r"(.* )?(features?|feats?|embeddings?|vectors?)( .*)?"
_EITHER = r"(.* )?(x|data|inputs?|samples)"
_LABELS = r"(.* )?(labels?|lbls?|targets?|y)( .*)?"
_FILES = r"files?|file ?names?|(file )?paths?"
_CLASS_NAMES = r"classes|(class|label|target) names"


@dataclass
class Sorted:
    """Arrays by what they hold."""

    images: NDArray[Any] | None
    features: NDArray[Any] | None
    columns: dict[str, Column] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def from_arrays(
    arrays: Arrays, name: str, size: int | None = None, report: Report = silent
) -> GlyphSet:
    """The images or features among some arrays, with the others as labels and columns."""
    found = sort_arrays(arrays, name)
    features = None if found.features is None else as_features(found.features, name)
    if pictured := found.images is not None:
        images = as_grey(found.images, name)
        edges = np.concatenate([images[:, [0, -1]], images[:, :, [0, -1]].swapaxes(1, 2)], axis=2)
        if (edges > 127).mean() > 0.8:  # dark ink on light paper
            images = 255 - images
        sums = np.fromiter(map(checksum, images), np.int64)
    else:
        assert features is not None
        images, sums = feature_tiles(features), np.fromiter(map(checksum, features), np.int64)
        found.notes.append("There are no images: each tile shows the features of one row.")
    clipped = found.columns.pop("clipped", None)
    glyphs = GlyphSet(
        images,
        tuple(map(str, range(len(images)))),
        notes=tuple(found.notes),
        clipped=None if clipped is None else clipped.astype(bool),
        labelled=False,
        checksums=sums,
        features=features,
        pictured=pictured,
    )
    return resized(glyphs.with_columns(found.columns), size, report)


def resized(glyphs: GlyphSet, size: int | None, report: Report = silent) -> GlyphSet:
    if not size or glyphs.images.shape[1:] == (size, size):
        return glyphs
    check_room(len(glyphs), size, size)
    cells = np.empty((len(glyphs), size, size), np.uint8)
    for row, image in enumerate(tracked(glyphs.images, report)):
        cells[row] = fit_cell(image, size)
    return replace(glyphs, images=cells, drawing=None, frame=None)


def as_features(matrix: NDArray[Any], name: str) -> Floats:
    if matrix.ndim != 2 or matrix.size == 0 or matrix.dtype.kind not in "buif":
        raise UserError(
            f"The features in {name} should be numbers of shape N x D, "
            f"not {matrix.dtype} of shape {matrix.shape}."
        )
    with np.errstate(over="ignore"):
        features = matrix.astype(np.float32, order="C")
    if len(gaps := np.argwhere(~np.isfinite(features))):
        raise UserError(
            f"In {name}, feature {gaps[0, 1]} of row {gaps[0, 0]} is missing or infinite, "
            "counting from 0. Fill it in, or leave the row out."
        )
    return features


def sort_arrays(arrays: Arrays, name: str) -> Sorted:
    rest = _with_parts_joined(arrays, name)
    found = _images_and_features(rest, name)
    if found.images is not None and _are_counted_last(found.images, rest):
        found.images = np.moveaxis(found.images, -1, 0)
    count = len(found.features if found.images is None else found.images)  # type: ignore[arg-type]
    classes = next((rest.pop(k) for k in list(rest) if _names_classes(k, rest, count)), None)
    unnamed = [key for key in rest if re.fullmatch(r"arr_\d+", key)]
    label = label_heading(rest) or next((k for k in rest if names_labels(k)), None)
    label = label or next((k for k in unnamed if rest[k].shape[:1] == (count,)), None)
    unused = []
    for key, array in rest.items():
        if array.shape in [(count, 1), (1, count)]:
            array = array.ravel()
        if array.ndim in (1, 2) and len(array) == count:
            own = "label" if key == label else "file" if is_called(key, _FILES) else key
            found.columns[own] = _labels(array, classes, name) if key == label else as_column(array)
        elif key == label or key in ("writers", "files", "split", "clipped"):
            raise UserError(f"{name} has {count:,} images but {array.size:,} {key}.")
        elif array.ndim:
            unused.append(key)
    if unused:
        found.notes.append(f"Not used, for want of one row a glyph: {listed(unused, 8, ', ')}.")
    found.columns = by_meaning(found.columns)
    return found


def names_labels(name: str) -> bool:
    return is_called(name, _LABELS)


def has_role(name: str) -> bool:
    """Whether an array's name says what part of a set it is."""
    return bool(split_kind(name)) or is_called(
        name, "|".join([_IMAGES, _FEATURES, _EITHER, _LABELS])
    )


def _are_counted_last(images: NDArray[Any], others: Arrays) -> bool:
    """H x W x N, as MATLAB has them, which only the number of labels can tell."""
    counts = {array.size for key, array in others.items() if names_labels(key)}
    return images.ndim > 2 and counts == {images.shape[-1]} and len(images) not in counts


def _images_and_features(arrays: dict[str, NDArray[Any]], name: str) -> Sorted:
    """It takes them out of `arrays`: by their names, or else by their shapes."""
    every = ", ".join(arrays) or "none"

    def take(what: str, keys: list[str]) -> NDArray[Any] | None:
        if len(keys := [what] if what in arrays else keys) > 1:
            raise UserError(
                f"In {name}, the {what} could be {listed(keys, 4, ' or ')}. Call one {what}."
            )
        return arrays.pop(keys[0]) if keys else None

    numeric = {k: a for k, a in arrays.items() if a.dtype.kind in "buif" and a.ndim > 1}
    stacks = [key for key, array in numeric.items() if array.ndim > 2]
    named = [key for key in numeric if is_called(key, _IMAGES)]
    images = take("images", named or [k for k in stacks if is_called(k, _EITHER)] or stacks)
    matrices = [key for key in numeric if key in arrays and key not in stacks]
    features = take("features", [key for key in matrices if is_called(key, _FEATURES)])
    if features is not None and not arrays.pop("pictured", np.array(True)).all():
        images = None
    if images is not None or features is not None:
        return Sorted(images, features)

    matrices = [key for key in matrices if not names_labels(key)]
    likeliest = [k for k in matrices if is_called(k, _EITHER) or k == "arr_0"] or matrices
    if (matrix := take("features", likeliest)) is None:
        raise UserError(f"{name} has no array called images or features. It has: {every}.")
    if is_one_picture(matrix):
        return Sorted(matrix[None], None)
    if are_pixels(matrix):
        return Sorted(matrix, None)
    if matrix.dtype == np.uint8:
        raise UserError(
            f"The {matrix.shape[0]:,} x {matrix.shape[1]:,} bytes in {name} could be one image, "
            "flat images that are not square, or features. Save images as N x H x W, or call "
            "the array features."
        )
    return Sorted(None, matrix)


def _with_parts_joined(arrays: Arrays, name: str) -> dict[str, NDArray[Any]]:
    """x_train and x_test become one x, with a `split` that says which rows are which."""
    parts = defaultdict[str, dict[str, NDArray[Any]]](dict)
    for key, array in arrays.items():
        kind = split_kind(key) if array.ndim else ""
        own = " ".join(word for word in words(key) if not split_kind(word)) or "data"
        parts[kind][own if kind else key] = array
    rest = parts.pop("", {})
    if len(parts) < 2 or "images" in rest:
        return dict(arrays)
    kinds = sorted(parts, key=["train", "validation", "test"].index)
    counts = [len(max(parts[kind].values(), key=np.size)) for kind in kinds]
    for key in dict.fromkeys(key for kind in kinds for key in parts[kind]):
        each = [parts[kind].get(key) for kind in kinds]
        each = [a[:, 0] if a is not None and a.shape[1:] == (1,) else a for a in each]
        for kind, part, count in zip(kinds, each, counts, strict=True):
            has = 0 if part is None else len(part)
            is_withheld = part is None and kind == "test" and names_labels(key)
            if has != count and not is_withheld:
                raise UserError(f"The {kind} part of {name} has {count:,} rows but {has:,} {key}.")
        rest[key] = stacked(key, each, counts)
    return rest | {"split": np.repeat(kinds, counts)}


def _names_classes(key: str, arrays: Arrays, count: int) -> bool:
    return is_called(key, _CLASS_NAMES) and arrays[key].ndim == 1 and len(arrays[key]) != count


def _labels(array: NDArray[Any], classes: NDArray[Any] | None, name: str) -> Column:
    """One-hot rows become numbers, and numbers become the names of `classes`."""
    if array.dtype.kind == "f" and (blank := np.isnan(array).reshape(len(array), -1).all(1)).any():
        labels = np.full(len(array), "", object)
        labels[~blank] = _labels(array[~blank], classes, name) if not blank.all() else ""
        return labels.astype(str)
    if array.ndim == 2:
        if array.dtype.kind not in "buif" or not np.allclose(array.sum(axis=1), 1, atol=0.01):
            raise UserError(
                f"The labels in {name} have {array.shape[1]:,} columns, and are not one-hot. "
                "Give one label for each image."
            )
        array = array.argmax(axis=1)
    if classes is not None and is_numeric(array) and np.isin(array, range(len(classes))).all():
        array = classes[array.astype(int)]
    return np.array(texts(array), str)

"""Glyph sets from pictures: an image, a labelled folder, or an array of images."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bytes
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.glyphset import DEFAULT_SIZE, GlyphSet, check_room, checksum
from glyphstudio.glyphs.images import bright_ink, fit_cell, read_pages
from glyphstudio.inputs import folder_files
from glyphstudio.progress import Report, silent, tracked

LARGEST_OWN_SIZE = 256
"""Images of one size, up to this, keep it. Others are fitted to the default cell."""

_OVERSHOOT = 0.25
"""How far floats may stray beyond black and white, as a share of white. Rounding strays by a hair,
and Lanczos resampling of a sharp edge by about a fifth."""
_EXPORTED_NAME = re.compile(r"\d{5,} (.+)", re.S)


class Page(NamedTuple):
    grey: Bytes
    file: Path
    number: int
    """Within its file, from 0."""
    name: str
    label: str


def list_files(path: Path, only: Sequence[str] | None = None) -> list[Path]:
    """A file itself, or the files below a folder."""
    if not path.is_dir():
        return [path]
    return sorted(path / name for name in only) if only else folder_files(path)


def read_files(
    path: Path, files: Sequence[Path], at_least: int, notes: list[str], report: Report
) -> Iterator[Page]:
    """The pages of the files that `list_files` gave. Those of a folder that fail join `notes`."""
    is_folder = path.is_dir()
    root = path if is_folder else path.parent
    skipped = []
    for file in tracked(files, report):
        name = Path(os.path.relpath(file, root))
        try:
            pages = list(read_pages(file, at_least))
        except UserError:
            if not is_folder:
                raise
            skipped.append(readable(name.as_posix()))
            continue
        for number, grey in enumerate(pages):
            suffix = f" page {number + 1}" if len(pages) > 1 else ""
            yield Page(grey, file, number, readable(name.as_posix()) + suffix, _label(name))
    unread = listed(skipped, 50, ", ")
    if len(skipped) == len(files):
        raise UserError(
            f"{path} holds no images." + (f" Not readable: {unread}." if unread else "")
        )
    if skipped:
        count = counted(len(skipped), "file")
        notes.append(f"Skipped {count} that could not be read as images: {unread}.")


def from_files(
    path: Path, size: int | None, only: Sequence[str] | None = None, report: Report = silent
) -> GlyphSet:
    """An image file, or every image below a folder, whose sub-folders are the labels."""
    files = list_files(path, only)
    check_room(len(files), size or 1, size or 1)
    glyphs, labels, names, sums = [], [], [], []
    notes: list[str] = []
    oversized = False
    for page in read_files(path, files, 2 * (size or LARGEST_OWN_SIZE), notes, report):
        ink = bright_ink(page.grey)
        oversized |= max(ink.shape) > LARGEST_OWN_SIZE
        shrink = size or max(ink.shape) > LARGEST_OWN_SIZE
        glyphs.append(fit_cell(ink, size or DEFAULT_SIZE) if shrink else ink)
        labels.append(page.label)
        names.append(page.name)
        sums.append(checksum(page.grey))
    if not size and (oversized or len({glyph.shape for glyph in glyphs}) > 1):
        glyphs = [fit_cell(glyph, DEFAULT_SIZE) for glyph in glyphs]
    return GlyphSet(
        np.stack(glyphs),
        tuple(labels),
        files=tuple(names),
        notes=tuple(notes),
        checksums=np.array(sums),
    )


def _label(name: Path) -> str:
    if name.parent.name:
        return readable(name.parent.as_posix())
    stem = readable(name.stem)
    exported = _EXPORTED_NAME.fullmatch(stem)
    return unquote(exported[1], errors="backslashreplace") if exported else stem


def readable(name: str) -> str:
    """macOS decomposes file names, and old archives leave bytes in them that are not text. Those
    are spelt out, so that different names stay different."""
    text = os.fsencode(name).decode(sys.getfilesystemencoding(), "backslashreplace")
    return composed(text)


def from_arrays(
    arrays: Mapping[str, NDArray[Any]],
    name: str,
    size: int | None,
    report: Report = silent,
    *,
    strict: bool = False,
) -> GlyphSet:
    """The `images` of an .npz, with its `labels`, and its other arrays as columns."""
    images = grey_images(arrays, name)
    edges = np.concatenate([images[:, [0, -1]], images[:, :, [0, -1]].swapaxes(1, 2)], axis=2)
    if (edges > 127).mean() > 0.8:  # dark ink on light paper
        images = 255 - images
    sums = np.fromiter(map(checksum, images), np.int64)
    if size and images.shape[1:] != (size, size):
        check_room(len(images), size, size)
        cells = np.empty((len(images), size, size), np.uint8)
        for row, image in enumerate(tracked(images, report)):
            cells[row] = fit_cell(image, size)
        images = cells

    def column(key: str) -> tuple[str, ...] | None:
        if key not in arrays:
            return None
        values = arrays[key].ravel()
        if len(values) != len(images):
            raise UserError(f"{name} has {len(images):,} images but {len(values):,} {key}.")
        return tuple(
            value.decode(errors="replace") if isinstance(value, bytes) else str(value)
            for value in values.tolist()
        )

    labels = column("labels") or tuple(map(str, range(len(images))))
    clipped = arrays["clipped"].ravel().astype(bool) if column("clipped") else None
    writers, files = column("writers"), column("files")
    return GlyphSet(
        images,
        labels,
        writers,
        files,
        clipped=clipped,
        split=column("split"),
        labelled="labels" in arrays,
        checksums=sums,
        columns={
            key: array
            for key, array in arrays.items()
            if key not in ("images", "labels", "writers", "files", "split", "clipped", "features")
            and (strict or (array.ndim in (1, 2) and len(array) == len(images)))
        },
        features=arrays.get("features"),
    )


def grey_images(arrays: Mapping[str, NDArray[Any]], name: str) -> Bytes:
    """The `images` of an .npz as (N, H, W) bytes, from booleans, 0 to 1, 8 bits or 16."""
    if "images" not in arrays:
        raise UserError(
            f"{name} has no array called images. It has: {', '.join(arrays) or 'none'}."
        )
    images = arrays["images"]
    if images.ndim == 4 and images.shape[3] == 1:
        images = images[..., 0]
    if images.ndim != 3 or images.size == 0 or images.dtype.kind not in "buif":
        raise UserError(
            f"The images in {name} should be numbers of shape N x H x W, "
            f"not {images.dtype} of shape {images.shape}."
        )
    low, high = float(images.min()), float(images.max())
    if images.dtype == np.uint8 and high > 1:
        return images
    slack = _OVERSHOOT if images.dtype.kind == "f" else 0
    white = next((w for w in (1, 255, 65535) if high <= w * (1 + slack)), None)
    if white is None or not low >= -slack * max(high, 0):
        raise UserError(
            f"The images in {name} run from {low:g} to {high:g}. Scale them to 0 to 255."
        )
    # A scale of its own, such as 0 to 16 or 12 bits, would leave no pixel bright enough to be ink.
    peak = high if white > 1 and high < white / 2 else white
    return np.rint(np.clip(images * np.float32(255 / peak), 0, 255)).astype(np.uint8)

"""A set of equally sized glyph images, and how it was drawn."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from glyphstudio.arrays import Bools, Bytes, Ints
from glyphstudio.errors import UserError, counted
from glyphstudio.files import MAX_ARRAY_BYTES
from glyphstudio.params import File, Params, param
from glyphstudio.results import Result

DEFAULT_SIZE = 100
INK_LEVEL = 128

Language = Literal["zh-Hans", "zh-Hant", "ja", "ko"]


class Typeface(Params):
    """Which outlines characters have."""

    font: File | None = param(
        None, "Font", "A font file, or the name of an installed font. Default: the bundled fonts."
    )
    face: str | None = param(
        None,
        "Face",
        "The name or number of a face in a font collection.",
        coerce_numbers_to_str=True,
    )
    axes: dict[str, float] = param({}, "Axes", "Axes of a variable font, as --axes.wght 700.")
    language: Language | None = param(
        None,
        "Regional forms",
        "Whose forms of Chinese characters to draw. Default: those of the face or the set.",
        labels={"zh-Hans": "Mainland China", "zh-Hant": "Taiwan", "ja": "Japan", "ko": "Korea"},
        advanced=True,
    )


class Drawing(Typeface):
    """How characters become pixels."""

    size: int | None = param(
        None,
        "Size",
        f"The side of a glyph in pixels. Default: {DEFAULT_SIZE}, or the images' own size.",
        unit="px",
        ge=8,
        le=1024,
    )
    margin: float = param(
        0.02, "Margin", "Blank border, as a share of the side.", advanced=True, ge=0, le=0.4
    )
    threshold: int | None = param(
        None,
        "Threshold",
        "Make glyphs black and white: ink is this level and above. Default: keep grey edges.",
        advanced=True,
        ge=1,
        le=255,
    )


@dataclass(frozen=True)
class Frame:
    """The square of the page that a cell shows, in ems from the middle of a glyph's baseline."""

    x: float
    y: float
    side: float


@dataclass(frozen=True, eq=False)
class GlyphSet(Result):
    images: Bytes
    """(N, H, W), with bright ink."""
    labels: tuple[str, ...]
    writers: tuple[str, ...] | None = None
    files: tuple[str, ...] | None = None
    """Where each image came from, within its folder."""
    drawing: Drawing | None = None
    """For glyphs from a font: the settings, with the face and the forms that were chosen."""
    frame: Frame | None = None
    fonts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should know, such as files that were skipped."""
    clipped: Bools | None = None
    """(N,), for boxes of a form: whether the writing ran into the rule."""
    split: tuple[str, ...] | None = None
    """For a published data set: "test" for each glyph that its authors held out."""
    labelled: bool = True
    """False where the labels only number the images."""
    rows: Ints | None = None
    """(N,): where each stands in its source, if some were left out."""
    checksums: Ints | None = None
    """(N,), for images from files: of each as it was read, whatever size it has here."""

    def __post_init__(self) -> None:
        columns = self.labels, self.writers, self.files, self.clipped, self.split, self.rows
        if self.images.ndim != 3 or any(c is not None and len(c) != len(self) for c in columns):
            raise UserError("A glyph set needs images of N x H x W, and N labels and writers.")

    def __len__(self) -> int:
        return len(self.images)

    @cached_property
    def ink(self) -> Bools:
        return self.images >= INK_LEVEL

    @property
    def items(self) -> tuple[str, ...]:
        """A name for each row of an output: its file, or else its label."""
        return self.files or self.labels

    @property
    def source_rows(self) -> Ints:
        """(N,): the numbers that `--rows`, `--exclude` and every table give the glyphs."""
        return np.arange(len(self)) if self.rows is None else self.rows

    def describe(self) -> str:
        """`30 glyphs of 100 x 100 px, in Noto Sans`."""
        count, height, width = self.images.shape
        axes = self.drawing.axes if self.drawing else {}
        style = ", ".join([*self.fonts, *(f"{tag} {value:g}" for tag, value in axes.items())])
        origin = f"in {style}" if style else f"with {counted(len(set(self.labels)), 'label')}"
        return f"{counted(count, 'glyph')} of {width} x {height} px, {origin}"

    def facts(self) -> dict[str, Any]:
        count, height, width = self.images.shape
        return {"glyphs": count, "height": height, "width": width, "ink": float(self.ink.mean())}

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The set as an .npz holds it."""
        columns = {"labels": self.labels, "writers": self.writers, "files": self.files}
        columns["split"] = self.split
        arrays = {"images": self.images} | {k: np.array(v) for k, v in columns.items() if v}
        return arrays if self.clipped is None else arrays | {"clipped": self.clipped}

    def subset(self, rows: Ints | list[int]) -> Self:
        def pick(column: tuple[str, ...] | None) -> tuple[str, ...] | None:
            return None if column is None else tuple(column[row] for row in rows)

        return replace(
            self,
            images=self.images[rows],
            labels=pick(self.labels) or (),
            writers=pick(self.writers),
            files=pick(self.files),
            clipped=None if self.clipped is None else self.clipped[rows],
            split=pick(self.split),
            rows=self.source_rows[rows],
            checksums=None if self.checksums is None else self.checksums[rows],
        )


def item_table(
    items: Sequence[str], rows: Ints | None, columns: Mapping[str, Sequence[Any]]
) -> dict[str, Sequence[Any]]:
    """A table with a line for each item. Where lines and the source's rows part ways, because
    some were left out, it also gives the `row`."""
    return {"item": items, **columns, **({} if rows is None else {"row": rows.tolist()})}


def checksum(pixels: NDArray[Any]) -> int:
    """Two quick sums side by side, since 32 bits would collide in a large set."""
    data = pixels.tobytes()
    return zlib.crc32(data) << 31 ^ zlib.adler32(data)


def check_room(count: int, height: int, width: int) -> None:
    if count * height * width > MAX_ARRAY_BYTES:
        raise UserError(
            f"{count:,} glyphs of {width} x {height} px are over the limit of 4 GB. "
            "Choose a smaller size."
        )

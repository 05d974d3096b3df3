"""A set of equally sized glyph images, and how it was drawn."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glyphstudio.arrays import Bools, Bytes, Floats, Ints
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.columns import Column, as_column, as_text, flattened, texts
from glyphstudio.glyphs.image_arrays import as_grey
from glyphstudio.npz import MAX_ARRAY_BYTES
from glyphstudio.params import File, Params, param
from glyphstudio.results import Result, Tiles, View

DEFAULT_SIZE = 100
INK_LEVEL = 128

_FIELDS = {"label": "labels", "writer": "writers", "file": "files", "split": "split"}
"""The columns that a set has fields for."""
_SINGULAR = {kept: name for name, kept in _FIELDS.items()}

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
    """Glyphs and what is known about each. Slice it as an array, and join two with `+`."""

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
    columns: dict[str, Column] = field(default_factory=dict)
    """Anything else about each glyph, such as its font, its page or its writer's age."""
    features: Floats | None = None
    """(N, D): the user's own description of each glyph, for the map and the evaluation."""
    pictured: bool = True
    """False where there are only `features`, and each image is a tile that shows them."""

    def __post_init__(self) -> None:
        for name in ("labels", "writers", "files", "split"):
            values = getattr(self, name)
            if values is not None and not (type(values) is tuple and _are_text(values)):
                object.__setattr__(self, name, texts(values))
        if getattr(self.images, "dtype", None) not in (np.uint8, bool):
            object.__setattr__(self, "images", as_grey(np.asarray(self.images), "the set"))
        columns = {_free_name(name): as_column(values) for name, values in self.columns.items()}
        object.__setattr__(self, "columns", columns)
        own = self.labels, self.writers, self.files, self.clipped, self.split, self.rows
        if self.images.ndim != 3 or any(c is not None and len(c) != len(self) for c in own):
            raise UserError("A glyph set needs images of N x H x W, and N labels and writers.")
        for name, column in (columns | {"features": self.features}).items():
            if column is not None and (column.ndim not in (1, 2) or len(column) != len(self)):
                raise UserError(
                    f"There are {counted(len(self), 'glyph')}, but {name} has the shape "
                    f"{column.shape}. Give it a row for each glyph."
                )

    @staticmethod
    def from_arrays(
        images: ArrayLike | None = None,
        labels: ArrayLike | None = None,
        *,
        features: ArrayLike | None = None,
        columns: Mapping[str, ArrayLike] | None = None,
        **more: ArrayLike,
    ) -> "GlyphSet":
        """From arrays in any layout that an .npz may have. Further keywords are columns too.
        A list of images may have several sizes."""
        from glyphstudio.glyphs.array_sets import from_arrays

        if isinstance(images, list | tuple) and len({np.shape(each) for each in images}) > 1:
            images = GlyphSet.join(GlyphSet.from_arrays([each]) for each in images).images
        own = {"images": images, "labels": labels, "features": features}
        arrays = {name: as_column(values) for name, values in own.items() if values is not None}
        given = {**dict({} if columns is None else columns), **more}
        given = {_SINGULAR.get(name, str(name)): values for name, values in given.items()}
        return from_arrays(arrays, "the arrays").with_columns(given)

    @staticmethod
    def join(
        sets: "Iterable[GlyphSet] | Mapping[str, GlyphSet]", column: str = "set"
    ) -> "GlyphSet":
        """One after another, at the largest of their sizes. If they have names, those become a
        `column`."""
        from glyphstudio.glyphs.joining import join

        if isinstance(sets, Mapping):
            return join([each.with_columns({column: [n] * len(each)}) for n, each in sets.items()])
        return join(list(sets))

    def __add__(self, other: "GlyphSet") -> "GlyphSet":
        return self.join([self, other]) if isinstance(other, GlyphSet) else NotImplemented

    def __len__(self) -> int:
        return len(self.images)

    @property
    def shape(self) -> tuple[int, ...]:
        """(N, H, W). With it, scikit-learn splits a set as it does an array."""
        return self.images.shape

    def __getitem__(self, rows: int | slice | ArrayLike) -> Self:
        """The glyphs at a row, a slice, a list of rows or a mask."""
        if isinstance(rows, str):
            raise TypeError(f"A set is indexed by rows. For a column, use .column({rows!r}).")
        return self.subset(np.atleast_1d(np.arange(len(self))[rows]))  # type: ignore[index]

    def with_columns(self, columns: Mapping[str, ArrayLike]) -> Self:
        """With these columns too. A label, writer, file or split replaces the set's own."""
        own: dict[str, Any] = {_FIELDS[name]: columns[name] for name in columns if name in _FIELDS}
        rest = {name: as_column(columns[name]) for name in columns if name not in _FIELDS}
        labelled = self.labelled or "labels" in own
        return replace(self, **own, columns=self.columns | rest, labelled=labelled)

    @cached_property
    def table(self) -> dict[str, Column]:
        """All that is known about each glyph, with one value to a cell."""
        own = {name: getattr(self, kept) for name, kept in _FIELDS.items()}
        return {name: np.array(c, str) for name, c in own.items() if c} | flattened(self.columns)

    @property
    def carried(self) -> dict[str, Column]:
        """The columns that follow each glyph into a table of results."""
        return {name: c for name, c in self.table.items() if name not in ("label", "file")}

    def facts_of(self, row: int) -> list[str]:
        """`font: Kai`, for each column but the label, writer and file that has a value there."""
        cells = {name: as_text(c[row]) for name, c in self.carried.items() if name != "writer"}
        return [f"{name}: {cell}" for name, cell in cells.items() if cell]

    def column(self, name: str) -> Column:
        """One of `table`, by its name in any case."""
        found = [n for n in self.table if name.casefold() in (n.casefold(), f"{n}s".casefold())]
        if not found:
            raise UserError(
                f"The set has no column called {name}. It has {listed([*self.table], 20, ', ')}."
            )
        return self.table[name if name in found else found[0]]

    @cached_property
    def ink(self) -> Bools:
        return self.images >= INK_LEVEL

    def ink_of(self, row: int) -> Bools:
        """One glyph's, without the wait for all of `ink`."""
        return self.images[row] >= INK_LEVEL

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
        origin = f"in {style}" if style else f"with {counted(len({*self.labels} - {''}), 'label')}"
        origin = origin if self.labelled else "without labels"
        if self.labelled and (blank := self.labels.count("")):
            origin += f" and {blank:,} unlabelled"
        holds = [f"{width} x {height} px"] * self.pictured
        holds += [] if self.features is None else [counted(self.features.shape[1], "feature")]
        return f"{counted(count, 'glyph')} of {' and '.join(holds)}, {origin}"

    def overview(self) -> View:
        columns = [f"Columns: {listed([*self.carried], 20, ', ')}."] * bool(self.carried)
        return [Tiles(self.images, self.labels), *columns]

    def facts(self) -> dict[str, Any]:
        count, height, width = self.images.shape
        return {"glyphs": count, "height": height, "width": width, "ink": float(self.ink.mean())}

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The set as an .npz holds it."""
        names = {kept: getattr(self, kept) for kept in _FIELDS.values()}
        own = {"images": self.images, "clipped": self.clipped, "features": self.features}
        arrays = {name: array for name, array in own.items() if array is not None}
        if not self.pictured:
            arrays["pictured"] = np.array(False)
        return arrays | {name: np.array(c) for name, c in names.items() if c} | self.columns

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
            columns={name: column[rows] for name, column in self.columns.items()},
            features=None if self.features is None else self.features[rows],
        )


def _are_text(values: tuple[object, ...]) -> bool:
    return set(map(type, values)) <= {str}


def _free_name(name: str) -> str:
    """A column's name, changed if a set or its file already has a use for it."""
    taken = {*_FIELDS, *_FIELDS.values(), "images", "features", "clipped", "pictured", "$array"}
    return f"{name} (column)" if name in taken else str(name)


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

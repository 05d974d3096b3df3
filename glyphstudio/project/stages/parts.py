"""Taking any characters apart, with the bundled dictionary or the project's own."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from glyphstudio.arrays import Bytes
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.dictionaries.learned import Learned
from glyphstudio.dictionaries.shipped import Catalogue, shipped_catalogue, shipped_dictionary
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, check_suffix, write_arrays
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.images import write_png
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params, param
from glyphstudio.printing.palette import SERIES, rgb
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import AnyStage, Stage
from glyphstudio.project.stages.dictionary import DICTIONARY, glyphs_for
from glyphstudio.results import Result

SKETCH_LINES, SKETCH_INK = 16, 0.35
"""The height of a sketch, and the share of a character's patch that must be ink for it to show."""


@dataclass(frozen=True, eq=False)
class Parts(Result):
    glyphs: GlyphSet
    found: components.Decomposition

    @property
    def parts(self) -> Bytes:
        """(N, H, W): 0 for paper, else the part that owns the pixel."""
        return self.found.owners

    @property
    def notes(self) -> tuple[str, ...]:
        return self.glyphs.notes

    def describe(self, glyph: int | None = None) -> str:
        """The whole set, or one glyph: `3 parts: (1 + 2) + 3`."""
        if glyph is None:
            return f"Took apart {counted(len(self.glyphs), 'glyph')}"

        def spelled(tree: Tree) -> str:
            return str(tree) if isinstance(tree, int) else f"({' + '.join(map(spelled, tree))})"

        count = int(self.parts[glyph].max())
        tree = f": {spelled(self.found.tree(glyph))[1:-1]}" if count > 1 else ""
        return counted(count, "part") + tree

    def sketch(self, glyph: int) -> str:
        """A glyph for a terminal, with its ink drawn as the numbers of its parts."""
        owners = self.parts[glyph]
        bands = np.array_split(owners, min(SKETCH_LINES, len(owners)))
        cells = [np.array_split(band, min(2 * SKETCH_LINES, band.shape[1]), 1) for band in bands]
        marks = ([str(c.max()) if (c > 0).mean() > SKETCH_INK else " " for c in r] for r in cells)
        return "\n".join("".join(line).rstrip() for line in marks)

    def facts(self) -> dict[str, Any]:
        counts = self.parts.max(axis=(1, 2))
        return {
            "glyphs": len(counts),
            "mean_parts": float(counts.mean()),
            "left_whole": int((counts == 1).sum()),
        }

    def save(self, path: StrPath, report: Report = silent) -> None:
        """An .npz or, if the name ends in .png, a sheet with each part in its own colour."""
        if check_suffix(path, ".npz", ".png") == ".npz":
            arrays = {"parts": self.parts, "labels": np.array(self.glyphs.labels)}
            write_arrays(path, {**arrays, "atoms": self.found.atoms}, report)
            return
        columns = math.ceil(math.sqrt(len(self.parts)))
        cells = np.pad(self.parts, [(0, -len(self.parts) % columns), (4, 4), (4, 4)])
        sheet = np.block([list(row) for row in cells.reshape(-1, columns, *cells.shape[1:])])
        colours = np.array([rgb(c) for c in ("#ffffff", *SERIES)], np.uint8)
        write_png(path, colours[sheet])

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        paths = [Path(folder, "parts.npz"), Path(folder, "parts.png")]
        for path in paths:
            self.save(path, report)
        return paths


class CutParams(Params):
    parts: int | None = param(
        None,
        "Parts",
        "How many parts to cut: 2 is the top-level split. Default: as many as suit each glyph.",
        ge=1,
        le=components.MOST_PARTS,
    )


def cut_glyphs(
    params: CutParams, glyphs: GlyphSet, known: Learned | None = None, report: Report = silent
) -> Parts:
    dictionary = known.dictionary if known else shipped_dictionary()
    found = components.decompose(glyphs.ink, dictionary, parts=params.parts, report=report)
    return Parts(glyphs, found)


class DictionaryChoice(Params):
    dictionary: Literal["bundled", "learned"] = param(
        "bundled",
        "Dictionary",
        "The one learned from the bundled font, or the one under Atoms.",
        labels={"learned": "This project's"},
    )


def _own_dictionary(choice: DictionaryChoice) -> tuple[AnyStage, ...]:
    return (DICTIONARY,) if choice.dictionary == "learned" else ()


class PartsParams(CutParams, DictionaryChoice):
    pass


class TypedCharacters(GlyphParams):
    text: str | None = param("湖好想国这谢森病间", "Characters", "Any characters.")
    size: int | None = param(200, "Size", "Large, since one glyph fills the panel.")


def _library(
    params: DictionaryChoice, known: Learned | None = None, *, report: Report
) -> Catalogue:
    if known is None:
        return shipped_catalogue(report)
    return Catalogue(known.glyphs, known.atoms, known.usage, known.dictionary.placements)


CUT_GLYPHS: Stage[TypedCharacters, GlyphSet] = Stage(
    "cut-glyphs",
    TypedCharacters,
    GlyphSet,
    glyphs_for,
    "Drawing glyphs",
    lambda recipe: _own_dictionary(recipe[PARTS]),
    effort=1,
    stored=False,
)
PARTS: Stage[PartsParams, Parts] = Stage(
    "parts",
    PartsParams,
    Parts,
    cut_glyphs,
    "Taking apart",
    lambda recipe: (CUT_GLYPHS, *_own_dictionary(recipe[PARTS])),
)
LIBRARY: Stage[DictionaryChoice, Catalogue] = Stage(
    "library",
    DictionaryChoice,
    Catalogue,
    _library,
    "Opening",
    lambda recipe: _own_dictionary(recipe[LIBRARY]),
    stored=False,
)

"""Taking any characters apart, with the bundled dictionary or the project's own."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from glyphstudio.arrays import Bytes
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, write_arrays
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs
from glyphstudio.params import Params, param
from glyphstudio.printing.palette import SERIES, rgb
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import AnyStage, Stage
from glyphstudio.project.stages.dictionary import DICTIONARY, Learned, drawn_like
from glyphstudio.project.stages.shipped import Catalogue, shipped_catalogue, shipped_dictionary

SHOWN_SIZE = 200


@dataclass(frozen=True, eq=False)
class Parts:
    glyphs: GlyphSet
    found: components.Decomposition

    @property
    def parts(self) -> Bytes:
        """(N, H, W): 0 for paper, else the part that owns the pixel."""
        return self.found.owners

    def describe(self, glyph: int) -> str:
        """`3 parts: (1 + 2) + 3`."""

        def spelled(tree: Tree) -> str:
            return str(tree) if isinstance(tree, int) else f"({' + '.join(map(spelled, tree))})"

        count = int(self.parts[glyph].max())
        tree = f": {spelled(self.found.tree(glyph))[1:-1]}" if count > 1 else ""
        return counted(count, "part") + tree

    def sketch(self, glyph: int, lines: int = 16) -> str:
        """A glyph for a terminal, with its ink drawn as the numbers of its parts."""
        owners = self.parts[glyph]
        bands = np.array_split(owners, min(lines, len(owners)))
        cells = [np.array_split(band, min(2 * lines, band.shape[1]), axis=1) for band in bands]
        text = (
            "".join(str(c.max()) if (c > 0).mean() > 0.35 else " " for c in row) for row in cells
        )
        return "\n".join(line.rstrip() for line in text)

    def facts(self) -> dict[str, Any]:
        counts = self.parts.max(axis=(1, 2))
        return {
            "glyphs": len(counts),
            "mean_parts": float(counts.mean()),
            "left_whole": int((counts == 1).sum()),
        }

    def save(self, path: StrPath, report: Report = silent) -> None:
        """An .npz or, if the name ends in .png, a sheet with each part in its own colour."""
        if Path(path).suffix.lower() != ".png":
            arrays = {"parts": self.parts, "labels": np.array(self.glyphs.labels)}
            write_arrays(path, {**arrays, "atoms": self.found.atoms}, report)
            return
        from glyphstudio.glyphs.images import write_png

        columns = math.ceil(math.sqrt(len(self.parts)))
        cells = np.pad(self.parts, [(0, -len(self.parts) % columns), (4, 4), (4, 4)])
        sheet = np.vstack(
            [np.hstack(list(row)) for row in cells.reshape(-1, columns, *cells.shape[1:])]
        )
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
    return Parts(
        glyphs, components.decompose(glyphs.ink, dictionary, parts=params.parts, report=report)
    )


class DictionaryChoice(Params):
    dictionary: Literal["bundled", "learned"] = param(
        "bundled",
        "Dictionary",
        "The one learned from the bundled font, or the one on the Atoms side.",
        labels={"learned": "This project's"},
    )


def dictionary_option(params: DictionaryChoice) -> dict[str, str]:
    """For a copied command: the file that the Atoms side's own command writes."""
    return {"dictionary": "dictionary.npz"} if params.dictionary == "learned" else {}


def _own_dictionary(params: DictionaryChoice) -> tuple[AnyStage, ...]:
    return (DICTIONARY,) if params.dictionary == "learned" else ()


class PartsParams(CutParams, DictionaryChoice):
    text: str = param("湖好想国这谢森病间", "Characters", "Any characters.", max_length=500)


def _cut_text(params: PartsParams, known: Learned | None = None, *, report: Report) -> Parts:
    drawing = drawn_like(known.glyphs) if known else GlyphParams()
    glyphs = load_glyphs(drawing.replace(text=params.text, size=SHOWN_SIZE), span(report, 0, 0.1))
    return cut_glyphs(params, glyphs, known, span(report, 0.1, 1))


def _library(
    params: DictionaryChoice, known: Learned | None = None, *, report: Report
) -> Catalogue:
    if known is None:
        return shipped_catalogue(report)
    return Catalogue(known.glyphs, known.atoms, known.usage, known.dictionary.placements)


PARTS = Stage("parts", PartsParams, Parts, _cut_text, "Taking apart", _own_dictionary)
LIBRARY = Stage(
    "library", DictionaryChoice, Catalogue, _library, "Opening", _own_dictionary, stored=False
)

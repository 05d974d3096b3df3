"""Glyphs taken apart: whose each pixel is, what the parts are called, and the files of that."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from glyphstudio.arrays import Bools, Bytes
from glyphstudio.compute.dictionary.components import Decomposition
from glyphstudio.compute.dictionary.components.parts import Tree
from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.descriptions import Description, describe_glyphs
from glyphstudio.dictionaries.given_names import GivenName, GivenNames
from glyphstudio.dictionaries.recutting import Pieces
from glyphstudio.dictionaries.search import family, is_other_script
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, check_suffix
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.images import write_png
from glyphstudio.glyphs.item_tables import item_table
from glyphstudio.npz import write_arrays
from glyphstudio.printing.palette import SERIES, rgb
from glyphstudio.progress import Report, silent
from glyphstudio.results import MOST_TILES, Result, Tiles, View
from glyphstudio.text_files import write_columns

SUFFIXES = ".npz", ".png", ".csv", ".svg"
DOUBTFUL = 0.5
"""Below this confidence, a part's own name gives way to any that the user gave its atom."""
_UNNAMED = "These parts look too little like Han or Hangul components, so they have no names."
_COLOURS = np.array([rgb(c) for c in ("#ffffff", *SERIES)], np.uint8)
SKETCH_LINES, SKETCH_INK = 16, 0.35
"""The height of a sketch, and the share of a character's patch that must be ink for it to show."""


@dataclass(frozen=True, eq=False)
class Parts(Result):
    glyphs: GlyphSet
    found: Decomposition
    descriptions: tuple[Description, ...] = ()
    """One for each glyph, once they are `described`."""
    atoms: Bools | None = None
    """(R, h, w): those of the dictionary, by which the user's names find their parts."""
    corrected: tuple[int, ...] = ()
    """The rows whose cuts are the user's."""

    @property
    def parts(self) -> Bytes:
        """(N, H, W): 0 for paper, else the part that owns the pixel."""
        return self.found.owners

    @property
    def notes(self) -> tuple[str, ...]:
        is_named = any(description.is_named for description in self.descriptions)
        return self.glyphs.notes + (() if is_named else (_UNNAMED,))

    @property
    def ids(self) -> list[str]:
        """A description of each glyph, such as ⿰氵⿰古月. ？ is a part with no name."""
        return [description.ids() for description in self.descriptions]

    @property
    def names(self) -> list[list[str]]:
        """Of each glyph's parts, from number 1."""
        each = zip(self.descriptions, self.found.slots.tolist(), strict=True)
        return [[found.pieces[slot].name for slot in slots if slot >= 0] for found, slots in each]

    def described(self, report: Report = silent, *, familiar: bool = False) -> Self:
        """Of drawn characters, the script is known, and only Han and Hangul are named."""
        familiar = familiar or self.glyphs.drawing is not None
        found = describe_glyphs(self.found, familiar=familiar, report=report)
        own = (d.unnamed() if is_other_script(self.glyphs, n) else d for n, d in enumerate(found))
        return replace(self, descriptions=tuple(own))

    def put_right(self, cuts: FixedCuts, names: GivenNames, report: Report = silent) -> Self:
        """With the user's cuts, and their names for parts and atoms."""
        found, rows = cuts.applied(self.glyphs, self.found)
        descriptions = list(self.descriptions or self.described(report).descriptions)
        fixed = replace(self, found=found, corrected=tuple(rows))
        given: list[tuple[int, int, str]] = []
        if rows:
            some = Decomposition(found.owners[rows], found.atoms[rows], found.slots[rows])
            familiar = any(description.is_named for description in descriptions)
            again = Parts(self.glyphs.subset(rows), some).described(familiar=familiar)
            for row, description in zip(rows, again.descriptions, strict=True):
                descriptions[row] = description
                own = cuts.part_names(self.glyphs, row).items()
                given += [(row, int(found.slots[row, part - 1]), name) for part, name in own]
        of_atoms = {} if self.atoms is None else names.on(self.atoms)
        for row, part in np.argwhere(np.isin(found.atoms, list(of_atoms))).tolist():
            slot, name = int(found.slots[row, part]), of_atoms[found.atoms[row, part]]
            if _gives_way(descriptions[row], slot, name):
                given.append((row, slot, name.name))
        for row, slot, text in given:
            descriptions[row] = descriptions[row].with_name(slot, text, fixed.pieces(row))
        return replace(fixed, descriptions=tuple(descriptions))

    def pieces(self, glyph: int) -> Pieces:
        return Pieces.of(self.parts[glyph], self.found.slots[glyph])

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

    def overview(self) -> View:
        names = [each.ids() for each in self.descriptions[:MOST_TILES]] or self.glyphs.labels
        return [Tiles(self.parts, names, paint=_COLOURS.__getitem__)]

    def facts(self) -> dict[str, Any]:
        counts = self.parts.max(axis=(1, 2))
        return {
            "glyphs": len(counts),
            "mean_parts": float(counts.mean()),
            "left_whole": int((counts == 1).sum()),
        }

    def save(self, path: StrPath, report: Report = silent) -> None:
        """Arrays (.npz), descriptions (.csv), or a sheet in colours (.png) or outlines (.svg)."""
        glyphs = self.glyphs
        match check_suffix(path, *SUFFIXES):
            case ".npz":
                words = {"labels": np.array(glyphs.labels), "ids": np.array(self.ids)}
                write_arrays(
                    path, {"parts": self.parts, "atoms": self.found.atoms, **words}, report
                )
            case ".csv":
                columns = {"label": glyphs.labels, "ids": self.ids}
                table = item_table(glyphs.items, glyphs.rows, columns, glyphs.carried)
                write_columns(path, table)
            case ".svg":
                from glyphstudio.printing.part_outlines import write_parts_svg

                write_parts_svg(path, glyphs, self.parts, self.names, report)
            case _:
                write_png(path, self._sheet())

    def _sheet(self) -> Bytes:
        columns = math.ceil(math.sqrt(len(self.parts)))
        cells = np.pad(self.parts, [(0, -len(self.parts) % columns), (4, 4), (4, 4)])
        sheet = np.block([list(row) for row in cells.reshape(-1, columns, *cells.shape[1:])])
        return _COLOURS[sheet]

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """All but the outlines, which take long for a large set."""
        paths = [Path(folder, f"parts{suffix}") for suffix in SUFFIXES if suffix != ".svg"]
        for path in paths:
            self.save(path, report)
        return paths


def _gives_way(description: Description, slot: int, given: GivenName) -> bool:
    """A part that is plainly something else is not renamed along with its nearest atom."""
    piece = description.pieces[slot]
    is_open = piece.confidence < DOUBTFUL or family(piece.name) == family(given.was)
    return is_open and not description.is_fragment(slot)

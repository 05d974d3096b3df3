"""Learning a dictionary, keeping it in a file, and writing new characters with it."""

import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.methods import METHODS, LearnParams, learn_dictionary
from glyphstudio.compute.dictionary.model import Dictionary, wrong_pixels
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.glyphset import Drawing, GlyphSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, previewing, silent, span
from glyphstudio.records import Format
from glyphstudio.results import Result, Tiles, View

DICTIONARY_FILE = Format("dictionary")
NO_SHARED_PARTS = "Few parts recur cleanly in these glyphs, so the atoms may not be components."


@dataclass(frozen=True, eq=False)
class Learned(Result):
    """Glyphs, and a dictionary in which they are written."""

    glyphs: GlyphSet
    dictionary: Dictionary
    params: LearnParams
    seconds: float

    def __post_init__(self) -> None:
        found, cells = self.dictionary, self.glyphs.images.shape
        shapes = found.usage.shape, found.reconstruction.shape, found.atoms.ndim
        if shapes != ((cells[0], len(found.atoms)), cells, 3):
            raise UserError("The dictionary does not fit its glyphs.")

    @property
    def atoms(self) -> Bools:
        return self.dictionary.atoms

    @property
    def usage(self) -> Bools:
        return self.dictionary.usage

    @property
    def reconstruction(self) -> Bools:
        return self.dictionary.reconstruction

    @property
    def notes(self) -> tuple[str, ...]:
        return self.glyphs.notes + (() if self.dictionary.shares_parts else (NO_SHARED_PARTS,))

    @cached_property
    def wrong_pixels(self) -> float:
        """Pixels where the stacked atoms differ from the glyphs, as a share of their ink."""
        return float(wrong_pixels(self.glyphs.ink, self.reconstruction))

    @property
    def left_whole(self) -> int:
        """How many glyphs are a single atom, and so were not taken apart."""
        placed = self.dictionary.placements
        uses = self.usage.sum(axis=1) if placed is None else np.bincount(placed.glyph)
        return int((uses == 1).sum())

    def describe(self) -> str:
        stack = "stacks" if len(self.atoms) == 1 else "stack"
        return (
            f"{counted(len(self.atoms), 'atom')} {stack} into {counted(len(self.glyphs), 'glyph')} "
            f"with {self.wrong_pixels:.1%} wrong pixels; {self.left_whole:,} left whole"
        )

    def overview(self) -> View:
        stacks = Tiles(self.reconstruction, self.glyphs.labels, "Glyphs, as the atoms stack")
        return [Tiles(self.atoms, title="Atoms"), stacks]

    def facts(self) -> dict[str, Any]:
        return {
            "method": self.params.method,
            "glyphs": len(self.glyphs),
            "rank": len(self.atoms),
            "wrong_pixels": self.wrong_pixels,
            "left_whole": self.left_whole,
            "shares_parts": self.dictionary.shares_parts,
            "seconds": self.seconds,
        }

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        """Write the dictionary, and its atoms and stacks as contact sheets."""
        paths = [Path(folder, name) for name in ("dictionary.npz", "atoms.png", "stacks.png")]
        self.save(paths[0], span(report, 0, 0.6))
        for path, ink in zip(paths[1:], (self.atoms, self.reconstruction), strict=True):
            sheet = GlyphSet(ink * np.uint8(255), ("",) * len(ink))
            export_glyphs(sheet, path, span(report, 0.6, 1))
        return paths

    def save(self, path: StrPath, report: Report = silent) -> None:
        DICTIONARY_FILE.write(path, self, report, labels=np.array(self.glyphs.labels))

    @classmethod
    def open(cls, path: StrPath) -> "Learned":
        return DICTIONARY_FILE.read(path, cls)


def learn_glyphs(params: LearnParams, glyphs: GlyphSet, report: Report = silent) -> Learned:
    started = time.perf_counter()

    def learned(dictionary: Dictionary) -> Learned:
        result = Learned(glyphs, dictionary, LearnParams.of(params), time.perf_counter() - started)
        result.describe()  # counts the wrong pixels here, and not on the window's thread
        return result

    return learned(learn_dictionary(glyphs.ink, params, previewing(report, learned)))


def encode_glyphs(glyphs: GlyphSet, known: Learned, report: Report = silent) -> Learned:
    """Write other glyphs with the atoms of a dictionary, which stay as they are."""
    started = time.perf_counter()
    method = METHODS[known.params.method]
    dictionary = method.encode(glyphs.ink, known.dictionary, known.params, report)
    return Learned(glyphs, dictionary, known.params, time.perf_counter() - started)


def drawn_like(known: GlyphSet) -> GlyphParams:
    """Settings that draw new glyphs as a dictionary's own were drawn."""
    return GlyphParams(**dict(known.drawing or Drawing(size=known.images.shape[1])))

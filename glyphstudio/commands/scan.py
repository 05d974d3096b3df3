"""Cut the glyphs from filled-in forms. A page that cannot be read is named in the notes."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Flag, flags_of, paths_in
from glyphstudio.commands._recipe import changed_keywords, glyph_params
from glyphstudio.commands.render import Render
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.review import Review, review_glyphs
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.source_paths import files_as_source
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.glyphs import GLYPHS

_SHEET_FLAGS = flags_of("Reading", Sheets)
_GLYPH_FLAGS = flags_of("Glyphs", GlyphParams, "size", "encoding", "exclude", "relabel")
_FILES = "Images, TIFFs or PDFs of forms, or folders of them."


class Scanned(GlyphSet):
    """The boxes of some forms, as a glyph set that any other function takes."""

    @cached_property
    def review(self) -> Review:
        """Which of them are empty, clipped or duplicate."""
        with one_blas_thread():
            return review_glyphs(self)

    def describe(self) -> str:
        writers = counted(len(set(self.writers or ())), "writer")
        return f"{counted(len(self), 'glyph')} by {writers}: {self.review.describe()}"

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"writers": len(set(self.writers or ()))} | self.review.facts()


class Scan(Render):
    result = Scanned
    source = None
    extras = [
        Flag("files", str, (), _FILES, python=StrPath | Sequence[StrPath], place="many"),
        *_SHEET_FLAGS,
        *_GLYPH_FLAGS,
    ]

    def recipe(self) -> Recipe:
        if not (paths := paths_in(self.given.get("files", ()))):
            raise UserError("Name at least one scan, or a folder of them.")
        reading = self.values(_GLYPH_FLAGS) | {"sheets": Sheets(**self.values(_SHEET_FLAGS))}
        return Recipe().edit(GLYPHS, scans=True, **files_as_source(paths), **reading)

    def compute(self, report: Report) -> Scanned:
        glyphs = super().compute(report)
        return Scanned(**{field.name: getattr(glyphs, field.name) for field in fields(glyphs)})

    def facts(self, result: Any) -> dict[str, Any]:
        flagged = {name: np.flatnonzero(rows) for name, rows in result.review.flags.items()}
        return result.facts() | {"flagged": flagged}

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        """Or a call of `render`, if these are not scans, or have settings that only it takes."""
        params = glyph_params(project)
        options = changed_keywords(params)
        sheets = options.pop("sheets", {})
        options = {k: v for k, v in options.items() if k not in ("source", "files", "scans")}
        if not params.scans or options.keys() - {flag.name for flag in _GLYPH_FLAGS}:
            return Render.call(project)
        return Call("scan", tuple(map(str, params.paths)), sheets | options | {"out": "scans.npz"})

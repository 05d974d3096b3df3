"""Cut pages without boxes into characters, in reading order."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Flag, Output, flags_of, paths_in
from glyphstudio.commands._recipe import changed_keywords, glyph_params
from glyphstudio.commands.render import Render
from glyphstudio.dictionaries.transcripts import Transcript
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.source_paths import files_as_source
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.inputs import as_path
from glyphstudio.progress import Report, span
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.pages import GROUPS, TRANSCRIPT, GroupParams

_GLYPH_FLAGS = flags_of("Glyphs", GlyphParams, "lines", "size", "exclude", "relabel")
_GROUP_FLAGS = flags_of("Reading", GroupParams)
_FILES = "Images, TIFFs or PDFs of pages, or folders of them."
_READ = "Group the glyphs, and label each group from print. A .csv or .txt does so anyway."
_GUESSES = (
    "The characters are guesses from print, and many are wrong on a coarse scan. "
    "Check them in the window, under Glyphs, Pages."
)


class Segmented(GlyphSet):
    """The characters of some pages, as a glyph set that any other function takes."""

    transcript: Transcript | None = None
    """If they were read: it has their `counts()` and their `text()`."""

    @property
    def boxes(self) -> np.ndarray:
        """(N, 4): left, top, right and bottom, in the page's pixels."""
        return self.columns["boxes"]

    def describe(self) -> str:
        if self.transcript:
            return self.transcript.describe()
        return f"{counted(len(self), 'glyph')} on {counted(self.facts()['pages'], 'page')}"

    def facts(self) -> dict[str, Any]:
        read = self.transcript.facts() if self.transcript else {}
        return super().facts() | {"pages": len(np.unique(self.columns["page"]))} | read


class Segment(Render):
    result = Segmented
    source = None
    extras = [
        Flag("files", str, (), _FILES, python=StrPath | Sequence[StrPath], place="many"),
        *_GLYPH_FLAGS,
        Flag("read", bool, False, _READ, "Reading"),
        *_GROUP_FLAGS,
    ]
    out = Output(
        "An .npz, the counts (.csv), the text (.txt), a contact sheet (.png), or a folder.",
        "pages.npz",
        (".npz", ".csv", ".txt", ".png"),
        (),
        effort=0.05,
    )

    def recipe(self) -> Recipe:
        if not (paths := paths_in(self.given.get("files", ()))):
            raise UserError("Name at least one page, or a folder of them.")
        cutting = files_as_source(paths) | self.values(_GLYPH_FLAGS)
        return (
            Recipe().edit(GLYPHS, pages=True, **cutting).edit(GROUPS, **self.values(_GROUP_FLAGS))
        )

    def check(self, out: StrPath | None) -> None:
        super().check(out)
        if _is_transcript(out):
            self.given["read"] = True
        if self.project.recipe[GROUPS].changed() and not self.given.get("read"):
            raise UserError("--strictness and --among belong to --read, and would have no effect.")

    def compute(self, report: Report) -> Segmented:
        share = 0.6 if self.given.get("read") else 1
        glyphs, transcript = self.project.compute(GLYPHS, span(report, 0, share)), None
        if self.given.get("read"):
            transcript = self.project.compute(TRANSCRIPT, span(report, share, 1))
            groups = {row: n for n, group in enumerate(transcript.groups, 1) for row in group.rows}
            numbers = [groups[row] for row in transcript.characters]
            glyphs = glyphs.with_columns(
                {"label": [*transcript.characters.values()], "group": numbers}
            )
            glyphs = replace(glyphs, notes=(*glyphs.notes, _GUESSES))
        result = Segmented(**{field.name: getattr(glyphs, field.name) for field in fields(glyphs)})
        result.transcript = transcript
        return result

    def write(self, result: Any, out: StrPath, report: Report) -> GlyphSet:
        if not _is_transcript(out):
            return super().write(result, out, report)
        result.transcript.save(out, report)
        return result

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        """Or a call of `render`, if these are not pages, or have settings that only it takes."""
        params = glyph_params(project)
        options = changed_keywords(params)
        options = {k: v for k, v in options.items() if k not in ("source", "files", "pages")}
        if not params.are_pages or options.keys() - {flag.name for flag in _GLYPH_FLAGS}:
            return Render.call(project)
        options |= project.recipe[GROUPS].changed() | {"out": "counts.csv"}
        return Call("segment", tuple(map(str, params.paths)), options)


def _is_transcript(out: StrPath | None) -> bool:
    return out is not None and as_path(out).suffix.lower() in (".csv", ".txt")

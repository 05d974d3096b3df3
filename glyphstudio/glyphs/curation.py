"""Correcting a source's labels, and choosing among its rows."""

from dataclasses import replace
from typing import TYPE_CHECKING

from glyphstudio.errors import UserError
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.search import meeting

if TYPE_CHECKING:
    from glyphstudio.glyphs.sources import GlyphParams


def curate(whole: GlyphSet, params: "GlyphParams") -> GlyphSet:
    """A whole source with its corrections made, and only the chosen rows."""
    kept = params.kept_rows(len(whole))
    if params.relabel:
        labels = tuple(params.relabel.get(row, old) for row, old in enumerate(whole.labels))
        labelled = whole.labelled or params.relabel.keys() >= set(kept or range(len(whole)))
        whole = replace(whole, labels=labels, labelled=labelled)
    glyphs = keep_rows(whole, kept)
    if not (params.where and params.where.strip()):
        return glyphs
    if not (meets := meeting(glyphs, params.where)).any():
        raise UserError(f"There is no glyph where {params.where}.")
    return glyphs[meets]


def keep_rows(glyphs: GlyphSet, rows: tuple[int, ...] | None) -> GlyphSet:
    if rows is None:
        return glyphs
    if not rows or not 0 <= min(rows) <= max(rows) < len(glyphs):
        raise UserError(f"Choose at least one row, from 0 to {len(glyphs) - 1:,}.")
    return glyphs.subset(list(rows))

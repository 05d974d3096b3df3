"""Glyphs ranked by how likely their label is wrong, and the labels that the user has upheld."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bytes, Floats, Ints
from glyphstudio.compute.recognition.wrong_labels import doubt_labels
from glyphstudio.dictionaries.print_reader import print_reader
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath
from glyphstudio.glyphs.columns import Column
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.item_tables import with_carried
from glyphstudio.glyphs.picks import by_identity, by_row
from glyphstudio.glyphs.sources import GlyphParams, Picks
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage
from glyphstudio.project.stages.glyphs import GLYPHS, SOURCE
from glyphstudio.project.stages.samples import SAMPLES, Verdicts, blank_notes
from glyphstudio.results import MOST_TILES, Result, Tiles, View
from glyphstudio.text_files import write_columns


@dataclass(frozen=True, eq=False)
class Suspects(Result):
    """Every glyph, with the likeliest wrong label first."""

    rows: Ints
    """Where each stands in its source, from 0."""
    items: tuple[str, ...]
    labels: tuple[str, ...]
    suggested: tuple[str, ...]
    """The likeliest other label. Empty where there is nothing to go by."""
    scores: Floats
    """From 0 to 1. Above a half, the label is more likely wrong than right."""
    notes: tuple[str, ...] = ()
    carried: dict[str, Column] = field(default_factory=dict)
    first_images: Bytes | None = None
    """Of the most doubtful, for its picture."""

    def facts(self) -> dict[str, Any]:
        return {"glyphs": len(self.rows), "suspects": int((self.scores > 0.5).sum())}

    def describe(self) -> str:
        wrong = self.facts()["suspects"]
        return f"Checked {counted(len(self.rows), 'label')}; {wrong:,} probably wrong"

    def overview(self) -> View:
        rows = zip(self.labels[:MOST_TILES], self.suggested, self.scores > 0.5, strict=False)
        captions = [f"\u200e{own}\u200e → {other}" if wrong else own for own, other, wrong in rows]
        shown = self.items[:MOST_TILES] if self.first_images is None else self.first_images
        return [Tiles(shown, captions, "Most doubtful first", count=len(self.items))]

    def save(self, path: StrPath, report: Report = silent) -> None:
        own = {
            "row": self.rows.tolist(),
            "item": self.items,
            "label": self.labels,
            "suggested": self.suggested,
            "score": self.scores.round(6).tolist(),
        }
        write_columns(path, with_carried(own, self.carried))

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder, "suspects.csv"))
        return [path]


def find_suspects(
    params: Params, glyphs: GlyphSet, upheld: dict[int, str] | None = None, report: Report = silent
) -> Suspects:
    """`upheld` has the labels that are beyond doubt, by the source's rows."""
    suggested, scores = doubt_labels(glyphs.images, glyphs.labels, print_reader(), report)
    if not scores.any():
        raise UserError(
            "There is nothing to check these labels against. A review needs two labels and several "
            "glyphs of one, or labels that are characters. In a folder, sub-folders are labels."
        )
    notes = [*glyphs.notes, *blank_notes(glyphs, "which cannot be checked")]
    if alone := int(((suggested == "") & (np.ptp(glyphs.images, axis=(1, 2)) > 0)).sum()):
        notes.append(f"There was nothing to compare {counted(alone, 'glyph')} with.")
    if upheld:
        pairs = zip(glyphs.source_rows.tolist(), glyphs.labels, strict=True)
        scores[[upheld.get(row) == label for row, label in pairs]] = 0
    order = np.argsort(-scores, kind="stable")
    items, labels = (tuple(each[row] for row in order) for each in (glyphs.items, glyphs.labels))
    carried = {name: column[order] for name, column in glyphs.carried.items()}
    ranked = tuple(suggested[order].tolist()), scores[order]
    first = glyphs.images[order[:MOST_TILES]]
    return Suspects(glyphs.source_rows[order], items, labels, *ranked, tuple(notes), carried, first)


UPHELD = Section("upheld-labels", Verdicts)
"""The labels that were kept against a suggestion. They are apart from the corrections, since they
change no glyph and so outdate no result."""


def _as_picks(recipe: Recipe) -> GlyphParams:
    return recipe[GLYPHS].whole().replace(picks=Picks(labels=recipe[UPHELD].labels))


def upheld_rows(recipe: Recipe, whole: GlyphSet) -> dict[int, str]:
    return by_row(_as_picks(recipe), whole).relabel


def with_verdict(recipe: Recipe, whole: GlyphSet, row: int, label: str, *, upheld: bool) -> Recipe:
    """With this label for a row of the glyph set's `whole` source, and perhaps beyond doubt."""
    corrected = by_row(recipe[GLYPHS], whole).relabel
    if corrected.get(row, whole.labels[row]) != label:
        corrected = corrected | {row: label}
        if whole.labelled and label == whole.labels[row]:
            del corrected[row]
        recipe = recipe.set(GLYPHS, by_identity(recipe[GLYPHS], whole, relabel=corrected))
    if not upheld:
        return recipe
    kept = by_identity(_as_picks(recipe), whole, relabel=upheld_rows(recipe, whole) | {row: label})
    return recipe.edit(UPHELD, labels=kept.picks.labels)


UPHELD_ROWS: AnyStage = Stage(
    "upheld-rows",
    GlyphParams,
    dict,
    lambda params, whole, report: by_row(params, whole).relabel,
    "Selecting",
    (SOURCE,),
    effort=0,
    stored=False,
    takes_features=True,
    derived=_as_picks,
)


def _inputs(recipe: Recipe) -> tuple[AnyStage, ...]:
    has_upheld = recipe[UPHELD].labels and recipe[SAMPLES].data == "glyphs"
    return (SAMPLES, UPHELD_ROWS) if has_upheld else (SAMPLES,)


SUSPECTS = Stage("suspects", Params, Suspects, find_suspects, "Checking labels", _inputs)

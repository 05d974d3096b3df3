"""Rank labelled glyphs by how likely their label is wrong, and suggest the right one."""

from glyphstudio.commands._command import Output
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.project.stages.samples import SAMPLES
from glyphstudio.project.stages.suspects import SUSPECTS


class Review(RecipeCommand):
    goal = SUSPECTS
    fixed = {SAMPLES: {"data": "glyphs"}}
    out = Output("A CSV file of row, item, label, suggested and score.", "suspects.csv", (".csv",))

"""Make a font of labelled glyphs and, with --complete, of the rest of a set from their parts."""

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.dictionaries.hand_font import SUFFIXES
from glyphstudio.project.stages.font import FONT, WANTED, WRITTEN


class Font(RecipeCommand):
    goal = FONT
    sweepable = False
    sections = {stage: flags_of("Font", stage.params) for stage in (WANTED, FONT, WRITTEN)}
    fixed = {WANTED: {"complete": None}}
    out = Output("A TrueType font, or a WOFF2 for the web.", "hand.ttf", SUFFIXES, effort=0.05)

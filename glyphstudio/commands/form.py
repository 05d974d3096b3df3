"""Print a blank form for handwriting, with a box for each character."""

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.project.stages.handwriting import BLANK_FORM


class Form(RecipeCommand):
    goal = BLANK_FORM
    sections = {BLANK_FORM: flags_of("Form", BLANK_FORM.params)}
    out = Output("A PDF.", "form.pdf", (".pdf",), effort=0.9)

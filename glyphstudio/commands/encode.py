"""Write new glyphs with a dictionary's atoms. Characters are drawn as its own were."""

from glyphstudio.commands._command import REQUIRED, Flag, Output
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.project.stages.dictionary import DICTIONARY, ENCODED_GLYPHS, ENCODING


class Encode(RecipeCommand):
    goal = ENCODING
    source = ENCODED_GLYPHS
    sections = {DICTIONARY: [Flag("dictionary", str, REQUIRED, "A file that learn wrote.")]}
    in_memory = {"dictionary": DICTIONARY}
    out = Output("A dictionary file (.npz) of the new glyphs.", "new.npz", (".npz",))

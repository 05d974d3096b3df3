"""Learn atoms that stack into the glyphs."""

from dataclasses import replace

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.compute.dictionary.methods import FIELD_ORDER
from glyphstudio.project.project import Project
from glyphstudio.project.stages.dictionary import DICTIONARY


class Learn(RecipeCommand):
    goal = DICTIONARY
    sections = {DICTIONARY: flags_of("Learning", DICTIONARY.params, *FIELD_ORDER, "dictionary")}
    in_memory = {"dictionary": DICTIONARY}
    out = Output("A dictionary file (.npz).", "dictionary.npz", (".npz",))

    @classmethod
    def before(cls, call: Call, project: Project) -> list[Call]:
        """A call that uses the project's dictionary, after the one that learns it if need be."""
        opened = project.recipe[DICTIONARY].dictionary
        using = replace(call, options=call.options | {"dictionary": opened or cls.out.example})
        return [using] if opened else [cls.call(project), using]

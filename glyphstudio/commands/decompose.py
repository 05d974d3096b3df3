"""Take glyphs apart, giving each pixel of ink to a component, and name the parts."""

from typing import Any

from glyphstudio.commands._command import Flag, Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.dictionaries.parts import SUFFIXES, Parts
from glyphstudio.files import StrPath
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.parts import CUT_GLYPHS, PARTS, CutParams

_MOST_LISTED = 12
_DICTIONARY = "A file that learn wrote. Default: the bundled dictionary."


class Decompose(RecipeCommand):
    goal = PARTS
    source = CUT_GLYPHS
    sections = {
        DICTIONARY: [Flag("dictionary", str | None, None, _DICTIONARY)],
        PARTS: flags_of("Cutting", CutParams),
    }
    in_memory = {"dictionary": DICTIONARY}
    out = Output(
        "Parts (.npz), a picture (.png), outlines (.svg) or descriptions like ⿰氵青 (.csv).",
        "parts.npz",
        SUFFIXES,
        optional=True,
    )

    def recipe(self) -> Recipe:
        choice = "learned" if "dictionary" in self.given else "bundled"
        return super().recipe().edit(PARTS, dictionary=choice)

    def summary(self, result: Parts, out: StrPath | None) -> str:
        items = result.glyphs.items[:_MOST_LISTED]
        sketch = [result.sketch(0)] if len(items) == 1 and not out else []
        lines = [
            f"{item}  {result.describe(row)}  {result.descriptions[row].ids()}"
            for row, item in enumerate(items)
        ]
        return "\n".join([*sketch, *lines, super().summary(result, out)])

    def facts(self, result: Parts) -> dict[str, Any]:
        trees = list(map(result.found.tree, range(len(result.glyphs))))
        return result.facts() | {"trees": trees, "ids": result.ids, "names": result.names}

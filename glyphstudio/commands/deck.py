"""Print cards that stack into characters."""

from typing import Any

import numpy as np

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.commands.learn import Learn
from glyphstudio.errors import listed
from glyphstudio.files import StrPath
from glyphstudio.project.stages.deck import CARD_SHEETS, DECK, Extras
from glyphstudio.project.stages.deck import Deck as Cards

_FILES = "cards.pdf", "recipes.pdf"


class Deck(RecipeCommand):
    goal = DECK
    sections = {
        **Learn.sections,
        DECK: flags_of("Deck", DECK.params),
        CARD_SHEETS: flags_of("Printing", CARD_SHEETS.params),
    }
    in_memory = Learn.in_memory
    out = Output("A folder for cards.pdf and recipes.pdf.", "deck", folder=_FILES, effort=0.2)

    def summary(self, result: Cards, out: StrPath | None) -> str:
        also = (
            f" They also make {listed(result.extras.glyphs.labels, 40)}." if result.extras else ""
        )
        return f"{result.describe()}.{also}\nWrote {' and '.join(map(str, self.written))}."

    def facts(self, result: Cards) -> dict[str, Any]:
        extras = _recipes(result.extras) if result.extras else {}
        more = {"recipes": _recipes(result), "extra_recipes": extras, "files": self.written}
        return result.facts() | more


def _recipes(made: Cards | Extras) -> dict[str, list[int]]:
    pairs = zip(made.glyphs.items, made.recipes, strict=True)
    return {item: (np.flatnonzero(recipe) + 1).tolist() for item, recipe in pairs}

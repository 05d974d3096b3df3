"""Print cards that stack into characters, with recipes and exercises."""

from typing import Any

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.commands.learn import Learn
from glyphstudio.dictionaries import decks
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import StrPath
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.progress import Report
from glyphstudio.project.stages.deck import CARD_SHEETS, DECK
from glyphstudio.project.stages.shares import SLIDE_SHEETS

_FILES = tuple(f"{name}.pdf" for name in decks.DOCUMENTS)


class Deck(RecipeCommand):
    goal = DECK
    sections = {
        **Learn.sections,
        DECK: flags_of("Deck", DECK.params),
        CARD_SHEETS: flags_of("Printing", CARD_SHEETS.params),
        SLIDE_SHEETS: flags_of("Printing", SLIDE_SHEETS.params, "pupil_language"),
    }
    in_memory = Learn.in_memory
    out = Output(f"A folder for {', '.join(_FILES)}.", "deck", folder=_FILES, effort=0.3)

    def compute(self, report: Report) -> decks.Deck:
        deck: decks.Deck = super().compute(report)
        made = {*deck.glyphs.labels, *(deck.extras.glyphs.labels if deck.extras else ())}
        picked = graphemes(self.project.recipe[CARD_SHEETS].extras)
        if lacking := [each for each in picked if each.isalnum() and each not in made]:
            raise UserError(
                f"The cards do not make {listed(lacking, 40)}. Take that out of --extras, or add "
                "it to the deck's own characters."
            )
        return deck

    def summary(self, result: decks.Deck, out: StrPath | None) -> str:
        lines = [f"{result.describe()}."]
        if result.extras and not self.project.recipe[CARD_SHEETS].extras:
            labels = result.extras.glyphs.labels
            lines.append(
                f"They make {counted(len(labels), 'other')}, which only --extras prints: "
                f"{listed(labels, 40)}."
            )
        return "\n".join([*lines, f"Wrote {', '.join(map(str, self.written))}."])

    def facts(self, result: decks.Deck) -> dict[str, Any]:
        return result.facts() | {
            "names": [result.name(card) for card in range(len(result.cards))],
            "recipes": _recipes(result),
            "extra_recipes": _recipes(result.extras) if result.extras else {},
            "files": self.written,
        }


def _recipes(made: decks.Spelled) -> dict[str, list[int]]:
    items = enumerate(made.glyphs.items)
    return {item: [card + 1 for card in made.cards_of(row)] for row, item in items}

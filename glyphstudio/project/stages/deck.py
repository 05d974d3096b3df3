"""A dictionary as a deck of cards, with a recipe for each character that they spell."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.model import stack_atoms
from glyphstudio.compute.optics import Optics
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.params import Params
from glyphstudio.printing.cards import CardSheets, card_pages, recipe_pages
from glyphstudio.printing.page import Page
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.project.stages.dictionary import DICTIONARY, Learned


@dataclass(frozen=True, eq=False)
class Deck:
    cards: Bools
    """(C, H, W). They are numbered from 1 in print."""
    glyphs: GlyphSet
    """The characters that the cards spell legibly."""
    recipes: Bools
    """(N, C): the cards of each."""
    notes: tuple[str, ...] = ()

    @cached_property
    def stacks(self) -> Bools:
        return stack_atoms(self.cards, self.recipes)

    def pages(self, sheets: CardSheets, report: Report = silent) -> dict[str, list[Page]]:
        return {
            "cards": card_pages(self.cards, sheets, span(report, 0, 0.5)),
            "recipes": recipe_pages(
                self.glyphs.ink, self.stacks, self.recipes, sheets.paper, span(report, 0.5, 1)
            ),
        }

    def export(self, folder: StrPath, sheets: CardSheets, report: Report = silent) -> list[Path]:
        """Write cards.pdf and recipes.pdf."""
        from glyphstudio.printing.pdf import pdf_bytes

        documents = self.pages(sheets, span(report, 0, 0.5))
        contents = {
            f"{name}.pdf": pdf_bytes(pages, name.title(), span(report, (2 + n) / 4, (3 + n) / 4))
            for n, (name, pages) in enumerate(documents.items())
        }
        return write_files(folder, contents)


class DeckParams(Params):
    pass


def make_deck(params: DeckParams, learned: Learned, report: Report = silent) -> Deck:
    used = np.flatnonzero(learned.dictionary.usage.any(axis=0))
    return Deck(learned.dictionary.atoms[used], learned.glyphs, learned.dictionary.usage[:, used])


DECK = Stage("deck", DeckParams, Deck, make_deck, "Making cards", lambda params: (DICTIONARY,))
CARD_SHEETS = Section("card-sheets", CardSheets)
OPTICS = Section("optics", Optics)

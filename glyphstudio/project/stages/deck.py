"""A dictionary as a deck of cards, with a recipe for each character that they spell."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary import components
from glyphstudio.compute.dictionary.model import stack_atoms
from glyphstudio.compute.optics import Optics
from glyphstudio.dictionaries.learned import Learned
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.draw import draw_rivals
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.params import Params, param
from glyphstudio.printing.cards import CardSheets, card_pages, recipe_pages
from glyphstudio.printing.page import Page
from glyphstudio.progress import Report, silent, span, with_reports
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.results import Result

QUICK_GLYPHS = 500
"""Up to this many, a deck follows the controls."""


@dataclass(frozen=True, eq=False)
class Extras:
    """Other characters of the font that a deck happens to make."""

    glyphs: GlyphSet
    recipes: Bools
    """(len(glyphs), C)."""


@dataclass(frozen=True, eq=False)
class Deck(Result):
    cards: Bools
    """(C, H, W). They are numbered from 1 in print."""
    glyphs: GlyphSet
    """The characters that the cards spell legibly."""
    recipes: Bools
    """(N, C): the cards of each."""
    notes: tuple[str, ...] = ()
    extras: Extras | None = None

    @cached_property
    def stacks(self) -> Bools:
        return stack_atoms(self.cards, self.recipes)

    def pages(self, sheets: CardSheets, report: Report = silent) -> dict[str, list[Page]]:
        def listing(title: str, made: Deck | Extras) -> list[Page]:
            stacks, step = stack_atoms(self.cards, made.recipes), span(report, 0.2, 1)
            return recipe_pages(title, made.glyphs.ink, stacks, made.recipes, sheets.paper, step)

        recipes = listing("Recipes", self)
        if self.extras:
            recipes += listing("The cards also make", self.extras)
        return {"cards": card_pages(self.cards, sheets, span(report, 0, 0.2)), "recipes": recipes}

    def describe(self) -> str:
        return f"{counted(len(self.cards), 'card')} spell {counted(len(self.glyphs), 'character')}"

    def facts(self) -> dict[str, Any]:
        extras = len(self.extras.glyphs) if self.extras else 0
        return {"cards": len(self.cards), "characters": len(self.glyphs), "extras": extras}

    def export(self, folder: StrPath, sheets: CardSheets, report: Report = silent) -> list[Path]:
        """Write cards.pdf and recipes.pdf."""
        from glyphstudio.printing.pdf import pdf_bytes

        documents = self.pages(sheets, span(report, 0, 0.5))
        contents = {
            f"{name}.pdf": pdf_bytes(pages, name.title(), step)
            for (name, pages), step in with_reports(documents.items(), span(report, 0.5, 1))
        }
        return write_files(folder, contents)


class DeckParams(Params):
    design: int | None = param(
        None,
        "Cards",
        "Choose this many cards, so that they spell as many of the font's characters as they can.",
        ge=2,
        le=1000,
    )


def _designed(count: int, glyphs: GlyphSet, rivals: GlyphSet, report: Report) -> Deck:
    if len(rivals):
        images = np.concatenate([glyphs.images, rivals.images])
        glyphs = replace(glyphs, images=images, labels=glyphs.labels + rivals.labels, rows=None)
    found = components.design(glyphs.ink, shipped_dictionary(), count, report)
    made = np.flatnonzero(found.recipes.any(1))
    notes = (f"{len(found.cards)} cards spell as much as {count}.",) * (len(found.cards) < count)
    return Deck(found.cards, glyphs.subset(made), found.recipes[made], notes)


def _dealt(learned: Learned, rivals: GlyphSet, report: Report) -> Deck:
    """Cards for the learned glyphs, without any recipe that would not read as its own."""
    glyphs, asked, notes = learned.glyphs, learned.params.rank, []
    if learned.dictionary.placements is None:
        cards, recipes = learned.atoms, learned.usage
        right = components.legible(glyphs.ink, learned.reconstruction, rivals.ink, report)
    else:
        found = components.cards_for(glyphs.ink, learned.dictionary, rivals.ink, asked, report)
        cards, recipes, right = found.cards, found.recipes, np.ones(len(glyphs), np.bool_)
        if asked and len(cards) > asked:
            notes.append(
                f"{counted(asked, 'card')} cannot make every character readable, so the deck has "
                f"{len(cards):,}. Characters that share parts need fewer."
            )
    right = right & recipes.any(1)
    if not right.any():
        raise UserError("No stack reads as its character. Raise the rank, or use components.")
    if not right.all():
        names = [glyphs.items[row] for row in np.flatnonzero(~right)]
        notes.append(f"Left out, as their stacks would not read right: {listed(names, 40)}.")
    used = recipes[right].any(0)
    return Deck(
        cards[used], glyphs.subset(np.flatnonzero(right)), recipes[right][:, used], tuple(notes)
    )


def make_deck(params: DeckParams, learned: Learned, report: Report = silent) -> Deck:
    """Every recipe stacks nearer to its own character than to any other, chosen or not."""
    try:
        rivals = draw_rivals(learned.glyphs, span(report, 0, 0.15))
    except UserError:  # a project has been opened without its font
        rivals = learned.glyphs.subset([])
    if params.design:
        return _designed(params.design, learned.glyphs, rivals, span(report, 0.15, 1))
    deck = _dealt(learned, rivals, span(report, 0.15, 0.6))
    if not len(rivals):
        return deck
    recipes = components.spell(deck.cards, rivals.ink, learned.glyphs.ink, span(report, 0.6, 1))
    made = np.flatnonzero(recipes.any(1))
    return replace(deck, extras=Extras(rivals.subset(made), recipes[made]) if len(made) else None)


CARD_SHEETS = Section("card-sheets", CardSheets, per_set=False)
OPTICS = Section("optics", Optics, per_set=False)
DECK = Stage(
    "deck",
    DeckParams,
    Deck,
    make_deck,
    "Making cards",
    inputs=(DICTIONARY,),
    quick=lambda params, learned: len(learned.glyphs) <= QUICK_GLYPHS,
    export=lambda deck, recipe, folder, report: deck.export(folder, recipe[CARD_SHEETS], report),
)

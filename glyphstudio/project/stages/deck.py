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
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.params import Params, param
from glyphstudio.printing.cards import CardSheets, card_pages, recipe_pages
from glyphstudio.printing.page import Page
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.results import Result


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
        lists: dict[str, Deck | Extras | None] = {
            "Recipes": self,
            "The cards also make": self.extras,
        }
        recipes = []
        for title, each in lists.items():
            if each is not None:
                stacks = stack_atoms(self.cards, each.recipes)
                step = span(report, 0.2, 1)
                recipes += recipe_pages(
                    title, each.glyphs.ink, stacks, each.recipes, sheets.paper, step
                )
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
            f"{name}.pdf": pdf_bytes(pages, name.title(), span(report, (2 + n) / 4, (3 + n) / 4))
            for n, (name, pages) in enumerate(documents.items())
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


def _rivals(glyphs: GlyphSet, report: Report) -> GlyphSet:
    """The rest of the first built-in set that has half of the glyphs, drawn as they were."""
    drawing, own = glyphs.drawing, set(glyphs.labels)
    if drawing is not None:
        for known in sorted(BUILT_IN.values(), key=lambda s: s.language != drawing.language):
            characters = known.characters()
            if known.name != "demo" and 2 * len(own.intersection(characters)) >= len(own):
                # One of its own leads, so that the font has something to draw.
                others = [glyphs.labels[0], *(c for c in characters if c not in own)]
                drawn = draw_characters(
                    others, drawing, skip_missing=True, frame=glyphs.frame, clip=True, report=report
                )
                return replace(drawn.subset(np.arange(1, len(drawn))), notes=())
    return glyphs.subset([])


def _designed(count: int, glyphs: GlyphSet, rivals: GlyphSet, report: Report) -> Deck:
    if len(rivals):
        images = np.concatenate([glyphs.images, rivals.images])
        glyphs = replace(glyphs, images=images, labels=glyphs.labels + rivals.labels)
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
        rivals = _rivals(learned.glyphs, span(report, 0, 0.15))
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
    quick=lambda params, learned: len(learned.glyphs) <= 500,
    export=lambda deck, recipe, folder, report: deck.export(folder, recipe[CARD_SHEETS], report),
)

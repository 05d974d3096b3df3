"""A deck of cards with its recipes, and the pages that print it."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.compute.dictionary.model import stack_atoms
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, write_files
from glyphstudio.glyphs.artwork import Artwork
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.readings import gloss, readings_for
from glyphstudio.printing.cards import CardFace, CardSheets, card_pages, lettering
from glyphstudio.printing.page import Page
from glyphstudio.printing.recipes import Entry, exercise_pages, recipe_pages
from glyphstudio.progress import Report, silent, span, split_report, tracked
from glyphstudio.results import Result, Tiles, View
from glyphstudio.translation import ENGLISH, Phrases

DOCUMENTS = "cards", "recipes", "exercises", "answers"


@dataclass(frozen=True, eq=False)
class Spelled:
    """Characters, and the cards that stack into each."""

    glyphs: GlyphSet
    recipes: Bools
    """(N, C)."""
    orders: tuple[tuple[int, ...], ...] = ()
    """The same cards in writing order, where that is known."""
    outlines: Artwork | None = None
    """Those of the characters, if they were at hand."""

    def cards_of(self, row: int) -> tuple[int, ...]:
        return self.orders[row] if self.orders else (*np.flatnonzero(self.recipes[row]).tolist(),)


@dataclass(frozen=True, eq=False)
class Deck(Spelled, Result):
    _: KW_ONLY
    cards: Bools
    """(C, H, W). They are numbered from 1 in print."""
    names: tuple[str, ...] = ()
    """The character that each card is, or a blank. There are none in a deck of bare atoms."""
    artwork: Artwork | None = None
    """The cards' true outlines. Without it they are traced."""
    notes: tuple[str, ...] = ()
    extras: Spelled | None = None
    """Other characters of the font that the cards happen to make."""

    @cached_property
    def stacks(self) -> Bools:
        return stack_atoms(self.cards, self.recipes)

    @cached_property
    def listing(self) -> list[tuple[Spelled, int]]:
        """Where each of its own characters is, and then each extra."""
        lists = [self, self.extras] if self.extras else [self]
        return [(made, row) for made in lists for row in range(len(made.glyphs))]

    def unprinted(self, sheets: CardSheets) -> set[int]:
        """The places in `listing` of those that are left out, and of extras that are not picked."""
        omitted, picked = set(graphemes(sheets.omit)), set(graphemes(sheets.extras))
        labels = enumerate(made.glyphs.labels[row] for made, row in self.listing)
        own = len(self.glyphs)
        return {n for n, label in labels if label in omitted or (n >= own and label not in picked)}

    def name(self, card: int) -> str:
        return self.names[card] if self.names else ""

    def face(self, card: int) -> CardFace:
        if self.artwork:
            outline = self.artwork[card]
        else:
            from glyphstudio.glyphs.tracing import trace

            outline = trace(self.cards[card] * np.uint8(255))
        return CardFace(outline, self.cards.shape[1:], card + 1, self.name(card))

    def sum_of(self, cards: Sequence[int]) -> str:
        """`亻 + 尔`, with its number for a card that has no name to show."""
        return " + ".join(self.name(c) if lettering(self.name(c)) else str(c + 1) for c in cards)

    def pages(
        self, sheets: CardSheets, report: Report = silent, say: Phrases = ENGLISH
    ) -> dict[str, list[Page]]:
        """Those of each of the `DOCUMENTS`."""
        drawing, laying, outlining, listing = split_report(report, 1, 1, 4, 2)
        faces = [self.face(card) for card in tracked(range(len(self.cards)), drawing)]
        entries = list(self._entries(faces, sheets, outlining))
        exercises, answers = exercise_pages(entries, sheets.paper, say)
        recipes = recipe_pages(entries, sheets.paper, say, listing)
        each = card_pages(faces, sheets, say, laying), recipes, exercises, answers
        return dict(zip(DOCUMENTS, each, strict=True))

    def _entries(
        self, faces: list[CardFace], sheets: CardSheets, report: Report
    ) -> Iterator[Entry]:
        from glyphstudio.glyphs.outlines import Outlines

        language = self.glyphs.drawing.language if self.glyphs.drawing else None
        readings = sheets.readings or readings_for(self.glyphs.labels, language)
        outlines, unprinted = cache(Outlines), self.unprinted(sheets)
        for place, (made, row) in enumerate(tracked(self.listing, report)):
            if place not in unprinted:
                cards = [faces[card] for card in made.cards_of(row)]
                character = (
                    made.outlines[row] if made.outlines else outlines(made.glyphs).whole(row)
                )
                yield Entry(character, cards, gloss(made.glyphs.labels[row], readings))

    def describe(self) -> str:
        return f"{counted(len(self.cards), 'card')} spell {counted(len(self.glyphs), 'character')}"

    def overview(self) -> View:
        names = [self.sum_of([card]) for card in range(len(self.cards))]
        return [Tiles(self.cards, names, "Cards"), Tiles(self.stacks, self.glyphs.labels, "Stacks")]

    def facts(self) -> dict[str, Any]:
        extras = len(self.extras.glyphs) if self.extras else 0
        return {"cards": len(self.cards), "characters": len(self.glyphs), "extras": extras}

    def export(
        self, folder: StrPath, sheets: CardSheets, report: Report = silent, say: Phrases = ENGLISH
    ) -> list[Path]:
        """Write a PDF for each of the `DOCUMENTS`."""
        from glyphstudio.printing.pdf import pdf_bytes

        documents = self.pages(sheets, span(report, 0, 0.5), say)
        steps = split_report(span(report, 0.5, 1), *map(len, documents.values()))
        contents = {
            f"{name}.pdf": pdf_bytes(pages, name.title(), step)
            for (name, pages), step in zip(documents.items(), steps, strict=True)
        }
        return write_files(folder, contents)

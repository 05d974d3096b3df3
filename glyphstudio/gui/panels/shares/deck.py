"""A deck of transparent cards: stack them on the light table, and print them."""

from functools import partial

import numpy as np

from glyphstudio.commands import deck as deck_command
from glyphstudio.errors import counted
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.card_film import CardFilm
from glyphstudio.gui.panels.shares.light_table import LightTable
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.editors import Choice
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.paper import preview_and_print
from glyphstudio.printing.cards import card_places
from glyphstudio.project.stages.deck import CARD_SHEETS, DECK, OPTICS, Deck, Extras

_DESIGNED_CARDS = 24


class DeckPanel(Panel):
    command = deck_command.Deck
    wrote = "Wrote cards.pdf and recipes.pdf in {path}. Print the cards on film, at 100%."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.deck: Deck | None = None
        self.labels: list[str] = []
        self.recipes = np.zeros((0, 0), np.bool_)
        """Of the deck's own characters, then of the others that it happens to make."""
        self.table = LightTable[CardFilm](CardFilm.controls)
        self.characters, self.cards = Grid(44, 80), Grid(44, 80)
        self.table_card = Card(
            "Light table",
            self.table,
            button("Turn", self.table.turn, "Turn the top card (R).", "link"),
            button("Flip", self.table.flip, "Flip the top card (F).", "link"),
            button("Spread", self.table.spread, "Lay the cards side by side.", "link"),
            button("Stack", self.table.stack, "Bring the cards together (Enter).", "link"),
        )
        self.characters_card = Card("Characters", self.characters)
        trays = column((self.characters_card, 10), (Card("Cards", self.cards), 9))
        self.set_picture(row((self.table_card, 13), (trays, 7)))
        self.characters.picked.connect(self.spell)
        self.cards.picked.connect(self._toggle_card)
        self.table.moved.connect(self._read_table)

        self.mode = Choice({False: "My glyph set", True: "As many as possible"})
        self.mode.edited.connect(self._mode_chosen)
        tip = "Your own characters, or the most that some cards can spell."
        self.add_row("Spell", self.mode, tip)
        self.add_form(DECK, "design")
        self._design_form = self.forms[-1]
        self.add_heading("Printing")
        self.add_form(CARD_SHEETS, "paper", "card_size")
        self.add_form(OPTICS, "transmittance", "opacity")
        self.add_buttons(
            button("Print cards…", partial(self.print, "cards"), "Preview, then print on film."),
            button(
                "Print recipes…", partial(self.print, "recipes"), "Preview, then print on paper."
            ),
            needs=DECK,
        )
        self.add_buttons(self.export_button("Export PDFs…", "Export the deck", role="primary"))
        self.watch(DECK, self._show)

    def spell(self, character: int) -> None:
        """Bring a character's cards together."""
        self.table.lay((np.flatnonzero(self.recipes[character]) + 1).tolist())
        self.table.spread(at_once=True)
        self.table.stack()

    def print(self, document: str) -> None:
        if deck := self.session.result(DECK):
            work = partial(deck.pages, self.session[CARD_SHEETS])
            self.run("Laying out", work, lambda pages: preview_and_print(self, pages[document]))

    def refresh(self) -> None:
        designing = self.session[DECK].design is not None
        self.mode.show_value(designing)
        self._design_form.setVisible(designing)
        table, side = self.table, self.session[CARD_SHEETS].card_size
        table.optics = self.session[OPTICS]
        table.update()
        if deck := self.deck:
            if table.film and table.film.size != (side, side):
                self._show_cards(deck, list(table.poses))
            sheets = card_places(len(deck.cards), side)[-1][0] + 1
            self.sentence.setText(
                f"{counted(len(deck.cards), 'card')}, on {counted(sheets, 'sheet')} of film, spell "
                f"{counted(len(deck.glyphs), 'character')}. Pick a character, or some cards."
            )

    def _mode_chosen(self) -> None:
        self.session.edit(DECK, design=_DESIGNED_CARDS if self.mode.current() else None)

    def _show(self, deck: Deck) -> None:
        self.deck = deck
        lists: list[Deck | Extras] = [deck, deck.extras] if deck.extras else [deck]
        images = [image for each in lists for image in each.glyphs.images]
        self.labels = [name for each in lists for name in each.glyphs.labels]
        self.recipes = np.concatenate([each.recipes for each in lists])
        self.characters.show_pictures(images)
        self.characters.marked = range(len(deck.glyphs), len(images))
        extras = len(images) - len(deck.glyphs)
        self.characters_card.remark.setText(f"and {extras:,} more, in blue" if extras else "")
        self.cards.show_pictures(deck.cards, lambda card: str(card + 1))
        self._show_cards(deck, [])
        self.characters.pick(0)
        self.tell_notes(deck.notes)

    def _show_cards(self, deck: Deck, numbers: list[int]) -> None:
        self.table.lay([])
        self.table.show_film(CardFilm(deck.cards, self.session[CARD_SHEETS].card_size))
        self.table.lay(numbers)

    def _toggle_card(self, card: int) -> None:
        self.table.toggle(card + 1)
        if card + 1 in self.table.poses:
            self.table.spread()

    def _read_table(self) -> None:
        """Say what is on the table, and which character it is."""
        if self.deck is None:
            return
        cards = sorted(number - 1 for number in self.table.poses)
        chosen = np.isin(np.arange(len(self.deck.cards)), cards)
        matches = np.flatnonzero((self.recipes == chosen).all(axis=1))
        spelled = int(matches[0]) if len(matches) else None
        text = " + ".join(str(card + 1) for card in cards)
        if spelled is not None and self.table.is_stacked:
            text += f" = {self.labels[spelled]}"
        if text == self.table_card.remark.text():  # as in most frames of a drag
            return
        self.table_card.remark.setText(text)
        self.cards.highlight(self.cards.current if self.cards.hasFocus() else None, cards)
        self.characters.highlight(spelled, self.characters.marked)

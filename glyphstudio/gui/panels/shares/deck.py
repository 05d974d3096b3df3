"""A deck of transparent cards: stack them on the light table, and print them."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from glyphstudio.arrays import Bytes
from glyphstudio.commands import deck as deck_command
from glyphstudio.dictionaries.decks import Deck
from glyphstudio.errors import counted
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.card_film import CardFilm
from glyphstudio.gui.panels.shares.language_choice import LanguageChoice
from glyphstudio.gui.panels.shares.light_table import LightTable
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.editors import Choice, Paragraph, Switch
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.paper import preview_and_print
from glyphstudio.printing.cards import card_places, lettering
from glyphstudio.project.stages.deck import CARD_SHEETS, DECK, OPTICS
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.parts import PARTS
from glyphstudio.project.stages.shares import SLIDE_SHEETS
from glyphstudio.translation import phrases

_DESIGNED_CARDS = 24
_TYPING_PAUSE_MS = 700


class DeckPanel(Panel):
    command = deck_command.Deck
    wrote = (
        "Wrote cards, recipes, exercises and answers in {path}. Print the cards on film, at 100%."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.deck: Deck | None = None
        self.labels: list[str] = []
        self.recipes: list[tuple[int, ...]] = []
        """Of the deck's own characters, then of the others that it happens to make."""
        self.unprinted: set[int] = set()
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
        self.printed = Switch("Print")
        self.printed.setToolTip("Whether this character gets a recipe and an exercise.")
        self.printed.edited.connect(self._printing_chosen)
        self.table_card.remark.setFont(theme.glyph_font(1.15))
        self.characters_card = Card("Characters", self.characters, self.printed)
        self.recut = button("Correct a cut…", self._recut, "Take these characters apart.", "link")
        trays = column((self.characters_card, 10), (Card("Cards", self.cards, self.recut), 9))
        self.set_picture(row((self.table_card, 13), (trays, 7)))
        self.characters.picked.connect(self.spell)
        self.cards.picked.connect(self._toggle_card)
        self.table.moved.connect(self._read_table)

        self.text = Paragraph("Type or paste the characters to teach", pause=_TYPING_PAUSE_MS)
        self.text.setAccessibleName("Characters to teach")
        self.text.edited.connect(self._typed)
        self.add_setting(self.text)
        self.mode = Choice({False: "My characters", True: "As many as possible"})
        self.mode.edited.connect(self._mode_chosen)
        tip = "Your own characters, or the most that some cards can spell."
        self.add_row("Spell", self.mode, tip)
        self.add_form(DECK, "design")
        self._design_form = self.forms[-1]
        self.add_heading("Printing")
        self.add_form(CARD_SHEETS, "paper", "card_size", "extras", "omit", "readings")
        for name in ("extras", "omit"):
            self.editors[name].setFont(theme.glyph_font())
        self.add_form(SLIDE_SHEETS, "pupil_language", pupil_language=LanguageChoice(self))
        self.add_form(OPTICS, "transmittance", "opacity")
        for pair in (("cards", "recipes"), ("exercises", "answers")):
            self.add_buttons(*map(self._print_button, pair), needs=DECK)
        self.add_buttons(self.export_button("Export PDFs…", "Export the deck", role="primary"))
        self.watch(DECK, self._show)

    def spell(self, character: int) -> None:
        """Bring a character's cards together."""
        self.table.lay([card + 1 for card in self.recipes[character]])
        self.table.spread(at_once=True)
        self.table.stack()
        self.refresh()

    def print(self, document: str) -> None:
        if deck := self.session.result(DECK):
            sheets, language = self.session[CARD_SHEETS], self.session[SLIDE_SHEETS].pupil_language
            self.run(
                "Laying out",
                lambda report: deck.pages(sheets, report, phrases(language))[document],
                partial(preview_and_print, self),
            )

    def refresh(self) -> None:
        designing = self.session[DECK].design is not None
        self.text.show_value(self.session[GLYPHS].text)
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
            self._mark_unprinted(deck)

    def _print_button(self, document: str) -> QPushButton:
        tip = f"Preview, then print on {'film' if document == 'cards' else 'paper'}."
        return button(f"Print {document}…", partial(self.print, document), tip)

    def _typed(self) -> None:
        """The characters become the glyph set. Any other stays, as a set of its own."""
        text, params = self.text.current(), self.session[GLYPHS]
        if params.text is not None:
            self.session.edit(GLYPHS, text=text)
        elif text.strip():
            self.session.use_glyphs(params.with_source(text=text))

    def _recut(self) -> None:
        """In the deck's own font, since a correction belongs to one face."""
        self.session.edit(PARTS, own_set=True)
        self.session.panel_wanted.emit("parts")

    def _printing_chosen(self) -> None:
        if self.deck is None or (current := self.characters.current) is None:
            return
        label, sheets = self.labels[current], self.session[CARD_SHEETS]
        extras, omit = (
            "".join(each for each in graphemes(text) if each != label)
            for text in (sheets.extras, sheets.omit)
        )
        is_own, wanted = current < len(self.deck.glyphs), self.printed.current()
        extras += label * (wanted and not is_own)
        self.session.edit(CARD_SHEETS, extras=extras, omit=omit + label * (is_own and not wanted))

    def _mark_unprinted(self, deck: Deck) -> None:
        self.unprinted = rows = deck.unprinted(self.session[CARD_SHEETS])
        current = self.characters.current
        self.characters.redraw()
        self.characters_card.remark.setText("faint: not printed" if rows else "")
        self.printed.setEnabled(current is not None and len(graphemes(self.labels[current])) == 1)
        self.printed.show_value(current is not None and current not in rows)

    def _mode_chosen(self) -> None:
        self.session.edit(DECK, design=_DESIGNED_CARDS if self.mode.current() else None)

    def _show(self, deck: Deck) -> None:
        self.deck = deck
        self.labels = [made.glyphs.labels[row] for made, row in deck.listing]
        self.recipes = [made.cards_of(row) for made, row in deck.listing]

        def character(place: int) -> Bytes:
            made, row = deck.listing[place]
            return made.glyphs.images[row] // (4 if place in self.unprinted else 1)

        def caption(card: int) -> str:
            return f"{card + 1} {deck.name(card)}" if lettering(deck.name(card)) else str(card + 1)

        self.characters.show_items(len(self.labels), character)
        self.cards.show_pictures(deck.cards, caption)
        self._show_cards(deck, [])
        self.table_card.remark.clear()
        self.characters.pick(0)
        self.tell_notes(deck.notes)

    def _show_cards(self, deck: Deck, numbers: list[int]) -> None:
        self.table.lay([])
        self.table.show_film(CardFilm(deck, self.session[CARD_SHEETS].card_size))
        self.table.lay(numbers)

    def _toggle_card(self, card: int) -> None:
        self.table.toggle(card + 1)
        if card + 1 in self.table.poses:
            self.table.spread()

    def _read_table(self) -> None:
        """Say what is on the table, and which character it is."""
        if self.deck is None:
            return
        cards = [number - 1 for number in self.table.poses]
        matches = [row for row, recipe in enumerate(self.recipes) if {*recipe} == {*cards}]
        current = self.characters.current
        spelled = current if current in matches else next(iter(matches), None)
        text = self.deck.sum_of(sorted(cards) if spelled is None else self.recipes[spelled])
        if spelled is not None and self.table.is_stacked:
            text += f" = {self.labels[spelled]}"
        if text == self.table_card.remark.text():  # as in most frames of a drag
            return
        self.table_card.remark.setText(text)
        self.cards.highlight(self.cards.current if self.cards.hasFocus() else None, cards)
        self.characters.highlight(spelled)
        self._mark_unprinted(self.deck)

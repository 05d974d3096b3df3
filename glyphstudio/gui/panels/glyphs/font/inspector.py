"""Where one character's pieces came from, and the changes that a user makes to them."""

from typing import Any

import numpy as np

from glyphstudio.dictionaries.completing.completion import Edit, Loan
from glyphstudio.dictionaries.hand_font import HandFont
from glyphstudio.gui import theme
from glyphstudio.gui.panels.glyphs.font.pieces import Pieces
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, label, row
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.project.stages.font import FONT
from glyphstudio.project.stages.font_form import TO_WRITE

_HOW = "Drag a piece, or use the arrows. With Shift, they stretch it."


class Inspector(Card):
    def __init__(self, session: Session) -> None:
        self.pieces, self.donors = Pieces(), Grid(smallest=48, largest=60)
        self.donors.setAccessibleName("Donors for the piece")
        self._origin = label(role="muted", wrap=True)
        self.write_it = button("Put on the next form", self._ask, "To write it yourself.")
        self.reset = button("Reset", self._reset, "Take back its changes.", "link")
        beside = column(self._origin, (self.donors, 1), self.write_it, gap=4)
        picture = column((self.pieces, 1), label(_HOW, "muted", wrap=True), gap=4)
        super().__init__("", row((picture, 1), (beside, 1)), self.reset)
        for words in (self.remark, self._origin):
            words.setFont(theme.glyph_font())
        self._session, self.character = session, ""
        self._offered: list[str] = []
        self._font: HandFont | None = None
        self.pieces.chosen.connect(self._offer_donors)
        self.pieces.moved.connect(self._move)
        self.pieces.stretched.connect(self._stretch)
        self.donors.picked.connect(lambda number: self._change(donor=self._offered[number]))

    def inspect(self, font: HandFont, character: str) -> None:
        if character != self.character:
            self.pieces.current, self._offered = 0, []
        self._font, self.character = font, character
        made = font.made.get(character)
        self.pieces.show_made(made, font.written.glyphs.images.shape[1])
        self.title.setText(character or "No character")
        if made:
            self.remark.setText(", ".join(f"{p.component} from {p.donor}" for p in made.pieces))
        elif character in font.characters:
            self.remark.setText("is not made from parts")
        else:
            self.remark.setText("is not in the font" if character else "")
        self._offer_donors()
        self.refresh()

    def refresh(self) -> None:
        is_written = self._font and self.character in self._font.written.glyphs.labels
        self.write_it.setEnabled(bool(self.character.strip()) and not is_written)
        is_asked = self.character and self.character in self._session[TO_WRITE].asked
        self.write_it.setText("Take off the next form" if is_asked else "Put on the next form")
        self.reset.setVisible(any(e.character == self.character for e in self._session[FONT].edits))

    @property
    def _piece(self) -> Loan | None:
        return self.pieces.made.pieces[self.pieces.current] if self.pieces.made else None

    @property
    def _edit(self) -> Edit:
        """That of the chosen piece, or a blank one."""
        assert self._piece is not None
        key = self.character, self._piece.place
        found = (edit for edit in self._session[FONT].edits if (edit.character, edit.place) == key)
        return next(found, Edit(character=key[0], place=key[1]))

    def _offer_donors(self) -> None:
        piece = self._piece
        offered = [*dict.fromkeys([piece.donor, *piece.others])] if piece else []
        if {*offered} != {*self._offered}:  # or they would change places under the pointer
            self._offered = offered
        self._origin.setText(f"Take {piece.component} from" if piece else "")
        if self._font:
            glyphs = self._font.written.glyphs
            pictures = [glyphs.images[glyphs.labels.index(donor)] for donor in self._offered]
            self.donors.show_pictures(pictures, self._offered.__getitem__)
            self.donors.highlight(self._offered.index(piece.donor) if piece else None)

    def _move(self, right: float, down: float) -> None:
        x, y = np.clip([self._edit.right + right, self._edit.down + down], -0.5, 0.5).round(3)
        self._change(right=x, down=y)

    def _stretch(self, wider: float, taller: float) -> None:
        x, y = np.clip([self._edit.wider * wider, self._edit.taller * taller], 0.4, 2.5).round(3)
        self._change(wider=x, taller=y)

    def _change(self, **changes: Any) -> None:
        old = self._edit
        others = [edit for edit in self._session[FONT].edits if edit != old]
        recipe = self._session.project.recipe.edit(FONT, edits=(*others, old.replace(**changes)))
        self._session.set_recipe(recipe, (old.character, old.place, *changes))

    def _reset(self) -> None:
        kept = [edit for edit in self._session[FONT].edits if edit.character != self.character]
        self._session.set_recipe(self._session.project.recipe.edit(FONT, edits=kept))

    def _ask(self) -> None:
        asked, one = self._session[TO_WRITE].asked, self.character
        asked = asked.replace(one, "") if one in asked else asked + one
        self._session.set_recipe(self._session.project.recipe.edit(TO_WRITE, asked=asked))

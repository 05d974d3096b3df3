"""Components by frequency, and the characters that contain each."""

import numpy as np
from PySide6.QtGui import QGuiApplication

from glyphstudio.commands._call import Call
from glyphstudio.commands.learn import Learn
from glyphstudio.dictionaries.shipped import Catalogue
from glyphstudio.errors import counted
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, row
from glyphstudio.gui.widgets.editors import Words
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, in_colours
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.parts import LIBRARY


class ComponentsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.order: list[int] = []
        """Atoms, the most used first."""
        self.users: list[int] = []
        self._atom = 0
        self.components, self.characters = Grid(56, 90), Grid(56, 90)
        self.components_card = Card("Components", self.components)
        self.components_card.remark.setText("with how many characters contain each")
        self.characters_card = Card("Characters", self.characters)
        self.set_picture(row((self.components_card, 1), (self.characters_card, 1)))
        self.components.picked.connect(self._pick_component)
        self.characters.picked.connect(lambda n: self._mark_parts(self.users[n]))

        self.add_form(LIBRARY, "dictionary")
        self.search = Words("such as 河")
        self.search.edited.connect(self._find)
        self.add_row("Find", self.search, "Type a character to see its components.")
        self.add_buttons(button("Copy these characters", self._copy), needs=LIBRARY)
        self.add_primary("Use as the glyph set", self._use_as_glyphs, needs=LIBRARY)
        self.watch(LIBRARY, self._show)

    @property
    def text(self) -> str:
        """The characters that contain the chosen component."""
        return " ".join(self.catalogue.glyphs.labels[n] for n in self.users)

    def calls(self) -> list[Call]:
        """The cuts of the characters that contain the chosen component."""
        call = Call("decompose", (), {"text": self.text, "out": "parts.png"})
        is_learned = self.session[LIBRARY].dictionary == "learned"
        return Learn.before(call, self.session.project) if is_learned else [call]

    def _show(self, catalogue: Catalogue) -> None:
        self.catalogue, uses = catalogue, catalogue.usage.sum(axis=0)
        order = self.order = np.argsort(-uses, kind="stable").tolist()
        self.sentence.setText(
            f"{counted(len(order), 'component')}, learned from the pixels of "
            f"{counted(len(catalogue.glyphs), 'glyph')}. Click one to see all that contain it."
        )
        self.components.show_items(
            len(order), lambda n: catalogue.atoms[order[n]], lambda n: f"{uses[order[n]]:,}"
        )
        self.primary.setVisible(catalogue.glyphs.drawing is not None)
        self.components.pick(0)

    def _pick_component(self, place: int) -> None:
        self._atom = self.order[place]
        self.users = np.flatnonzero(self.catalogue.usage[:, self._atom]).tolist()
        self.components.highlight(place)
        self.characters.show_items(len(self.users), self._with_component_lit)
        self.characters.highlight(None)
        self.characters_card.remark.setText(f"{len(self.users):,} contain it")

    def _with_component_lit(self, place: int) -> Picture:
        glyph, colours = self.users[place], theme.colours()
        layers = [self.catalogue.glyphs.ink[glyph], self.catalogue.ink_of(self._atom, glyph)]
        return in_colours(layers, [colours.text, colours.series[1]])

    def _mark_parts(self, glyph: int) -> None:
        places = np.flatnonzero(self.catalogue.usage[glyph, self.order]).tolist()
        self.components.highlight(self.components.current, places)

    def _find(self) -> None:
        wanted = self.search.text().strip()
        if not (self.order and wanted):
            return
        labels = self.catalogue.glyphs.labels
        glyph = next((labels.index(name) for name in (wanted, wanted[-1]) if name in labels), None)
        if glyph is None or not self.catalogue.usage[glyph].any():
            self.tell(f"{wanted} is not among this dictionary's glyphs. Try it under Take apart.")
            return
        self.notice.hide()
        self.components.pick(int(self.catalogue.usage[glyph, self.order].argmax()))
        self.characters.pick(self.users.index(glyph))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text)
        self.tell(f"Copied {counted(len(self.users), 'character')}.")

    def _use_as_glyphs(self) -> None:
        self.session.use_glyphs(self.session[GLYPHS].with_source(text=self.text))
        self.session.panel_wanted.emit("glyphs")

"""Any typed character, taken apart."""

from dataclasses import replace

from glyphstudio.commands._call import Call
from glyphstudio.commands.decompose import Decompose
from glyphstudio.commands.learn import Learn
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.dictionary.exploded import Exploded
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column
from glyphstudio.gui.widgets.editors import Paragraph
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Picture, in_colours
from glyphstudio.project.stages.parts import CUT_GLYPHS, PARTS, Parts


class PartsPanel(Panel):
    command = Decompose
    exports = PARTS, replace(Decompose.out, example="parts.png")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cut: Parts | None = None
        self.exploded, self.grid = Exploded(), Grid(56, 104)
        self.card = Card("Parts", self.exploded)
        self.set_picture(column((self.card, 7), (Card("Your characters", self.grid), 2)))
        self.grid.picked.connect(self._explode)
        self.sentence.setText(
            "Type any character to see its parts. They are found from its pixels alone, "
            "and stack to exactly the character."
        )
        typed = Paragraph("Type or paste characters")
        self.add_form(CUT_GLYPHS, "text", text=typed)
        self.add_form(PARTS, "parts", "dictionary")
        self.add_buttons(self.export_button("Export parts…", "Export parts", role="primary"))
        self.watch(PARTS, self._show)

    def calls(self) -> list[Call]:
        (call,) = super().calls()
        is_learned = self.session[PARTS].dictionary == "learned"
        return Learn.before(call, self.session.project) if is_learned else [call]

    def _show(self, cut: Parts) -> None:
        before = set(self.cut.glyphs.labels) if self.cut else set()
        self.cut = cut
        self.grid.show_items(len(cut.glyphs), self._coloured)
        fresh = [row for row, name in enumerate(cut.glyphs.labels) if name not in before]
        self.grid.pick(fresh[0] if fresh else self.grid.current or 0)

    def _coloured(self, glyph: int) -> Picture:
        assert self.cut is not None
        owners = self.cut.parts[glyph]
        return in_colours([owners == part for part in (1, 2, 3, 4)], theme.colours().series)

    def _explode(self, glyph: int) -> None:
        assert self.cut is not None
        self.exploded.show_parts(self.cut.parts[glyph], self.cut.found.tree(glyph))
        self.card.title.setText(self.cut.glyphs.labels[glyph])
        self.card.remark.setText(self.cut.describe(glyph))

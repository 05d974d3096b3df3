"""Find a turned picture or glyph in the set."""

from glyphstudio.commands._call import Call
from glyphstudio.commands.hash import Hash
from glyphstudio.commands.match import Match
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.blocks import shown
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Strip, StripItem
from glyphstudio.project.stages.hashing import GALLERY
from glyphstudio.project.stages.inspection import LOOK_UP, LookUp
from glyphstudio.project.stages.pictures import PICTURES


class LookUpPanel(HashingPanel):
    command = Hash
    one_picture = LOOK_UP

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.found: LookUp | None = None
        self._is_ink = True
        self.pair, self.grid = Strip(), Grid(112, 150)
        self._back = button("Use the set", lambda: session.edit(LOOK_UP, file=None), role="link")
        self.card = Card("Query and match", self.pair, self._back)
        self.set_picture(column((self.card, 9), (Card("Nearest first", self.grid), 11)))
        self.grid.picked.connect(self._compare)

        self.add_form(GALLERY, "method")
        self.add_form(LOOK_UP, "row", "angle")
        self.add_hash_settings()
        self.add_buttons(self.export_button("Save the set's hashes…", "Save hashes"))
        self.add_buttons(self.picture_button("Look up a picture…", "primary"))
        self.watch(LOOK_UP, self._show)

    def refresh(self) -> None:
        super().refresh()
        own = self.session[LOOK_UP].file is not None
        self._back.setVisible(own)
        self.forms[1].setVisible(not own)

    def calls(self) -> list[Call]:
        """A turned picture of the set is in no file, so its command hashes the originals."""
        if file := self.session[LOOK_UP].file:
            flags = {"reframe": True} if self.session[GALLERY].method == "disc" else {}
            return [Match.call(self.session.project, file, **flags)]
        return super().calls()

    def _show(self, found: LookUp) -> None:
        pictures, gallery = self.session.result(PICTURES), self.session.result(GALLERY)
        assert pictures is not None and gallery is not None
        self.found, self._is_ink, nearest = found, pictures.is_ink, found.nearest
        self.sentence.setText(
            f"Drop a picture or glyph here, at any angle, to find it among {pictures.describe()}."
        )
        self.grid.show_items(
            len(nearest),
            lambda n: shown(nearest[n].picture, pictures.is_ink),
            lambda n: f"{round(nearest[n].distance, 3):.3g}  ·  {nearest[n].name}",
        )
        self.grid.pick(0)
        self.tell_notes(gallery.notes)

    def _compare(self, rank: int) -> None:
        assert self.found is not None
        query = self.found.query
        items: list[StripItem] = [(query.name, shown(query.picture, query.is_ink))]
        remark = "Too little detail to match."
        if self.found.nearest:
            match = self.found.nearest[rank]
            items += ["→", (match.name, shown(match.picture, self._is_ink))]
            remark = f"Distance {round(match.distance, 3):.3g}"
            if self.session[GALLERY].method == "disc":
                remark += f": {match.pose or 'too far to be the same'}"
        self.pair.show_items(lambda: items)
        self.card.remark.setText(remark)

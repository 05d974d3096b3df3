"""Find a turned picture or glyph in the set."""

from functools import partial

from glyphstudio.commands._call import Call
from glyphstudio.commands.hash import Hash
from glyphstudio.commands.match import Match
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.blocks import shown
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Card, button, column
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.pictures import Strip, StripItem
from glyphstudio.project.stages.hashing import GALLERY
from glyphstudio.project.stages.inspection import LOOK_UP, LookUp
from glyphstudio.project.stages.pictures import PICTURES


class LookUpPanel(HashingPanel):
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
        self.add_buttons(button("Save the set's hashes…", self._save), needs=GALLERY)
        self.add_buttons(button("Look up a picture…", self.ask_picture, role="primary"))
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
        return [Hash.call(self.session.project)]

    def _save(self) -> None:
        path = dialogs.ask_save(self, "Save hashes", "hashes.npz", "Hash file (*.npz)")
        if path and (hashed := self.session.result(GALLERY)):
            self.run("Saving", partial(hashed.save, path), f"Wrote {path}.")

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
        if gallery.notes:
            self.tell(" ".join(gallery.notes))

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

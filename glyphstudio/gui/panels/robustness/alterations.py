"""Which blocks of the paper's hash an edit has changed."""

from glyphstudio.commands._call import Call
from glyphstudio.commands.hash import Hash
from glyphstudio.commands.match import Match
from glyphstudio.compute.hashing.nmf import ALTERED
from glyphstudio.errors import counted
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.blocks import MarkedPicture, shown
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, row
from glyphstudio.gui.widgets.table import Table
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.hashing import GALLERY, HASH_SETTINGS
from glyphstudio.project.stages.inspection import ALTERATIONS, Alterations
from glyphstudio.project.stages.pictures import PICTURES

_DAB_SPACING = 4


class AlterationsPanel(HashingPanel):
    one_picture = ALTERATIONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.original, self.copy, self.table = MarkedPicture(), MarkedPicture(), Table()
        clear = button("Clear", lambda: session.edit(ALTERATIONS, dabs=(), file=None), role="link")
        self.cards = Card("Original", self.original), Card("Copy", self.copy, clear)
        self.verdict = Card("Blocks", self.table)
        self.set_picture(column((row(*((card, 1) for card in self.cards)), 2), (self.verdict, 1)))
        self.copy.dabbed.connect(self._dab)
        self.table.currentCellChanged.connect(self._show_block)

        self.add_form(ALTERATIONS, "row")
        self.add_hash_settings(without=("bits", "radius", "second_rank", "length", "key2", "key3"))
        self.add_buttons(self.picture_button("Check an edited copy…", "primary"))
        self.watch(ALTERATIONS, self._show)
        self.sentence.setText(
            "Paint on the copy, or drop an edited one. The paper's hash shows which of its blocks "
            "changed; smaller ones place an edit more closely."
        )

    def calls(self) -> list[Call]:
        """A painted copy is in no file, so its command is the one that hashes the originals."""
        edit, found = self.session[ALTERATIONS], self.session.result(ALTERATIONS)
        project = self.session.project.snapshot(
            self.session.project.recipe.edit(GALLERY, method="nmf")
        )
        if edit.file is None or found is None or found.original.row is None:
            return [Hash.call(project)]
        glyphs, row = self.session.result(GLYPHS), found.original.row
        if glyphs and self.session[PICTURES].as_glyphs:
            row = int(glyphs.source_rows[row])
        return [Match.call(project, edit.file, rows=[row])]

    def _dab(self, x: int, y: int) -> None:
        edit = self.session[ALTERATIONS]
        if edit.file is None and all(abs(x - a) + abs(y - b) >= _DAB_SPACING for a, b in edit.dabs):
            self.session.edit(ALTERATIONS, dabs=(*edit.dabs, (x, y)))

    def _show(self, found: Alterations) -> None:
        method = self.session[HASH_SETTINGS].block_hash(False).watching_all()
        altered = found.changes > ALTERED
        views = self.original, self.copy
        for view, card, one in zip(views, self.cards, (found.original, found.copy), strict=True):
            view.picture, view.method = shown(one.picture, found.original.is_ink), method
            card.remark.setText(one.name)
            view.update()
        self.copy.altered = altered.tolist()
        rows = [
            [n + 1, *method.corners[n], f"{change:.1f}", "Altered" if altered[n] else "–"]
            for n, change in sorted(enumerate(found.changes), key=lambda pair: -pair[1])
        ]
        self.table.show_rows(["Block", "Top", "Left", "Change in grey levels", "Verdict"], rows)
        is_whole = len(altered) == method.blocks  # an older project stored the keyed blocks alone
        self.verdict.remark.setText(
            f"{altered.sum()} of {counted(len(altered), 'block')} altered. "
            f"They cover {'the whole' if is_whole else 'part of the'} picture."
        )
        self._show_block()

    def _show_block(self) -> None:
        row = self.table.currentRow()
        known = 0 <= row < len(self.table.rows)
        self.copy.block = int(str(self.table.rows[row][0])) - 1 if known else None
        self.copy.update()

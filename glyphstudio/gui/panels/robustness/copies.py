"""The groups of copies in the set."""

from PySide6.QtCore import Qt

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output
from glyphstudio.commands.match import Match
from glyphstudio.compute.hashing.attacks import working_copy
from glyphstudio.compute.hashing.nmf import SIDE
from glyphstudio.errors import UserError, listed
from glyphstudio.gui.panels.robustness.base import HashingPanel
from glyphstudio.gui.panels.robustness.blocks import shown
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, column, label
from glyphstudio.gui.widgets.grid import Grid
from glyphstudio.gui.widgets.table import Table
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.progress import tracked
from glyphstudio.project.recipe import AnyStage
from glyphstudio.project.stages.copies import COPIES, Copies, pictures_searched
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.pictures import PICTURES

_MOST_SHOWN = 200
_EXAMPLE = "Built-in example"
_NONE = "No two of these pictures are copies.\nTo search your own, drop a folder here."


class CopiesPanel(HashingPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.groups: list[list[int]] = []
        self.table, self.grid = Table(), Grid(112, 220)
        self._reading = Latest(session.worker, "Reading pictures")
        self.card = Card("The group", self.grid)
        self._none = label(_NONE, "muted", wrap=True)
        self._none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._none.hide()
        listing = Card("Groups", column((self.table, 1), (self._none, 1)))
        self.set_picture(column((listing, 2), (self.card, 3)))
        self.table.currentCellChanged.connect(self._show_group)

        self.add_form(HASH_SETTINGS, "key")
        self.add_buttons(self.export_button("Save the list…", "Save the list of copies"))
        self.add_primary("Find copies", lambda: session.start(COPIES))
        self.watch(COPIES, self._show)
        self.sentence.setText("Drop a folder here to find the pictures that it holds twice.")

    @property
    def _shows_example(self) -> bool:
        return pictures_searched(self.session.project.recipe) is not PICTURES

    def refresh(self) -> None:
        super().refresh()
        if self._shows_example:
            self.source.show_value(_EXAMPLE, _EXAMPLE)

    @property
    def exports(self) -> tuple[AnyStage, Output]:
        return COPIES, Match.out_of_one

    def calls(self) -> list[Call]:
        if self._shows_example:
            raise UserError("No command makes this example. Drop a folder here first.")
        return [Match.call(self.session.project)]

    def _show(self, found: Copies) -> None:
        self.groups = found.groups
        self._none.setVisible(not self.groups)
        for part in (self.table, self.card):
            part.setVisible(bool(self.groups))
        are_glyphs = self.session[PICTURES].as_glyphs and not self._shows_example
        rule = (
            "Glyphs must be the same as they stand, so b is no copy of d."
            if are_glyphs
            else "A copy may be turned, cut, mirrored or resized."
        )
        self.sentence.setText(f"{found.describe()}. {rule} Drop a folder here to search it.")
        rows = [
            [listed([found.items[row] for row in group], separator=", "), len(group), number]
            for number, group in enumerate(self.groups, 1)
        ]
        self.table.show_rows(["Names", "Pictures", "Group"], rows)
        if self.table.currentRow() < 0:
            self.table.selectRow(0)
        self._show_group()
        self.tell_notes(() if self._shows_example else found.notes)

    def _show_group(self) -> None:
        pictures = self.session.result(pictures_searched(self.session.project.recipe))
        number = self.table.currentRow()
        if pictures is None:
            return
        rows = self.groups[number][:_MOST_SHOWN] if 0 <= number < len(self.groups) else []
        found = self.session.result(COPIES)
        turns = found.describe_turns(number) if found and rows else ""

        def show(job: Job) -> None:
            self.grid.show_pictures(job.result or [], lambda n: pictures.items[rows[n]])
            self.card.remark.setText(job.error or turns)

        self._reading.ask(
            lambda report: [
                shown(working_copy(pictures[row], SIDE), pictures.is_ink)
                for row in tracked(rows, report)
            ],
            show,
        )

"""Scans of forms in, and a review of any glyph set: relabel some glyphs, and exclude others."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from glyphstudio.arrays import Ints
from glyphstudio.commands.scan import Scan
from glyphstudio.errors import counted, listed
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.curation import curate
from glyphstudio.glyphs.export import export_glyphs
from glyphstudio.glyphs.picks import by_identity, by_row, count_gone
from glyphstudio.glyphs.review import FLAGS, Review
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.source_paths import holds_images
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui import theme
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.glyphs.adding_scans import SCANS, add_scans, open_scans
from glyphstudio.gui.panels.glyphs.exporting import export_menu
from glyphstudio.gui.panels.glyphs.handing_over import hand_over
from glyphstudio.gui.panels.glyphs.review_grid import ReviewGrid
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import Card, button, column, label, row
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.editors import Switch, view_choice
from glyphstudio.gui.widgets.figure import add_action
from glyphstudio.gui.widgets.place import PlaceLink
from glyphstudio.gui.widgets.sheet_choice import SheetChoice
from glyphstudio.progress import Report
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.handwriting import REVIEW

_FOLDER = Request("Open a folder of scans")
_VIEWS = {
    "all": "All, in order",
    "labels": "All, by label",
    "flagged": "Flagged",
    **{flag: flag.title() for flag in FLAGS},
    "corrected": "Corrected",
}


class HandwritingPanel(Panel):
    command = Scan

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.review: Review | None = None
        self.rows: Ints = np.arange(0)
        """The source's row in each cell of the grid."""
        self._excluded = set[int]()
        self._params = GlyphParams()
        """The recipe's, with the corrections by row."""
        self._listed = self._params

        self.grid = ReviewGrid()
        self.grid.badge = lambda cell: next(iter(self._flags(self.rows[cell])), "")
        self.grid.struck = lambda cell: self.rows[cell] in self._excluded
        self.grid.selected.connect(self._describe)
        self.view = view_choice("Which glyphs to show", _VIEWS, self._list)
        self.view.setMinimumContentsLength(11)
        self.show_all = button(
            "Show all", lambda: self._correct(rows=None), "End the selection.", "link"
        )
        self.notes = button("", self._tell_notes, "What was skipped, and why.", "link")
        self.notes.hide()
        self.place = PlaceLink(session)
        self.card = Card("Review", self.grid, self.place, self.notes, self.show_all, self.view)
        self.set_picture(self.card)
        self._add_corrections()

        names = [name for name in Sheets.model_fields if name != "skip_empty"]
        self.sheets = [
            SheetChoice(session, GLYPHS, *(n for n in names if Sheets.hints(n)["advanced"] == fine))
            for fine in (False, True)
        ]
        self._other_form = column(label("Someone else's form", "heading"), self.sheets[0])
        self.add_setting(self._other_form)
        self.add_setting(self.sheets[1], advanced=True)
        self.other_settings.append(Sheets)
        for form in self.sheets:
            form.refused.connect(self.complain)
        self.scans = Switch("These are scans of forms")
        self.scans.edited.connect(lambda: session.edit(GLYPHS, scans=self.scans.current()))
        self.add_setting(self.scans, advanced=True)
        export = export_menu(self, self.export)
        self.add_buttons(
            button("Map all", self._map, "Find the strays."),
            button("Train on all", self._train, "As corrected."),
            needs=REVIEW,
        )
        opening = partial(open_scans, self)
        self.add_buttons(open_button("Open a folder…", _FOLDER, opening), export)
        self.needs(REVIEW, export, self.grid, self._corrections)
        blank = button("Blank form…", self._blank_form, "Print a form for this glyph set.")
        self.add_buttons(blank, open_button("Open scans…", SCANS, opening, role="primary"))
        self.watch(REVIEW, self._show)

    def _add_corrections(self) -> None:
        self.label = QLineEdit(placeholderText="Label")
        self.label.setAccessibleName("Label of the selected glyphs")
        self.label.setFont(theme.glyph_font(1))
        self.label.returnPressed.connect(self.relabel)
        self.relabel_button = button("Relabel", self.relabel, "Give them this label (F2, Enter).")
        self.exclude_button = button(
            "Exclude", self.exclude, "Leave them out, or back in (Delete)."
        )
        self.undo_button = button("Undo", self.session.undo, "Take back the last change.")
        self.tidy_button = button(
            "Exclude empty and duplicate", self.tidy, "The first of each duplicate stays."
        )
        self._selection = label(role="heading")
        self._corrections = column(
            self._selection,
            row((self.label, 1), self.relabel_button),
            row(self.exclude_button, self.undo_button),
            self.tidy_button,
        )
        self.add_setting(self._corrections)
        add_action(self.grid, "Relabel", self._edit_label, "F2")
        add_action(self.grid, "Exclude or restore", self.exclude).setShortcuts(
            [QKeySequence("Del"), QKeySequence("Backspace")]
        )

    @property
    def selection(self) -> list[int]:
        return [int(row) for row in self.rows[sorted(self.grid.marked)]]

    @property
    def _is_current(self) -> bool:
        return self.review is not None and self.review is self.session.result(REVIEW)

    def relabel(self) -> None:
        """An empty label gives back the source's own."""
        if self.review is None or not self.selection:
            return
        text = composed(self.label.text().strip())
        own = self.review.glyphs.labels
        labels = self._params.relabel | dict.fromkeys(self.selection, text)
        self._correct(
            relabel={r: new for r, new in sorted(labels.items()) if new not in ("", own[r])}
        )
        self.grid.setFocus()

    def exclude(self) -> None:
        chosen = set(self.selection)
        self._exclude(
            self._excluded - chosen if chosen <= self._excluded else self._excluded | chosen
        )

    def tidy(self) -> None:
        self._exclude(self._excluded | self._worthless())

    def export(self, path: Path) -> None:
        if review := self.session.result(REVIEW):
            params = self.session[GLYPHS]

            def write(path: Path, report: Report) -> None:
                export_glyphs(curate(review.glyphs, by_row(params, review.glyphs)), path, report)

            self.write(write, path)

    def take_files(self, paths: list[Path]) -> bool:
        if not all(map(holds_images, paths)):
            return False
        if add_scans(self, *paths):
            self.tell(
                "These were added to the scans that were open. “Open scans” starts another set."
            )
        return True

    def refresh(self) -> None:
        params = self.session[GLYPHS]
        self._other_form.setVisible(params.scans)
        self.sheets[1].setVisible(params.scans)
        for choice in self.sheets:
            choice.refresh()
        self.scans.show_value(params.scans)
        self.scans.setEnabled(params.text is None and holds_images(Path(params.source)))
        self.show_all.setVisible(params != params.unselected())
        self.undo_button.setEnabled(self.session.can_undo)
        if params != self._listed:
            self._list()

    def _blank_form(self) -> None:
        window: Any = self.window()
        window.show_panel("font", then=lambda tab: tab.show_form_for_the_set())

    def _map(self) -> None:
        hand_over(self, "map", "map", {"map-glyphs": {"data": "glyphs"}})

    def _train(self) -> None:
        settings: dict[str, Any] = {"samples": {"data": "glyphs"}, "recogniser": {"model": None}}
        hand_over(self, "write", "recogniser", settings)

    def _edit_label(self) -> None:
        self.label.setFocus()
        self.label.selectAll()

    def _exclude(self, rows: Iterable[int]) -> None:
        self._correct(exclude=tuple(sorted(rows)))

    def _correct(self, **changes: object) -> None:
        """Each is a step of undo, however quickly they follow each other."""
        if review := self.session.result(REVIEW):
            params = by_identity(self.session[GLYPHS], review.glyphs, **changes)
            self.session.set_recipe(self.session.project.recipe.set(GLYPHS, params))

    def _show(self, review: Review) -> None:
        self.review, self.rows = review, np.arange(0)
        self.grid.marked = ()
        self._list()
        self.notes.setText(counted(len(review.glyphs.notes), "note"))
        self.notes.setVisible(bool(review.glyphs.notes))
        self._tell_notes()

    def _tell_notes(self) -> None:
        if self.review and self.review.glyphs.notes:
            self.tell(listed(self.review.glyphs.notes, 6, "\n"))

    def _list(self) -> None:
        """Fill the grid, and keep selected whatever is still in it."""
        if (review := self.review) is None or not self._is_current:
            return
        selection, glyphs = self.selection, review.glyphs
        self._listed = self.session[GLYPHS]
        self._params = params = by_row(self._listed, glyphs)
        self._excluded = set(params.exclude)
        rows = np.arange(len(glyphs))
        rows = rows[np.isin(rows, params.rows)] if params.rows else rows
        view, flags = self.view.current(), review.flags
        if view == "labels":
            rows = rows[np.argsort([self._label(row) for row in rows.tolist()], kind="stable")]
        elif view == "corrected":
            rows = rows[np.isin(rows, [*params.exclude, *params.relabel])]
        elif view != "all":
            wanted = [flagged for flag, flagged in flags.items() if view in (flag, "flagged")]
            rows = rows[np.any(wanted, axis=0)[rows]]
        self.rows = rows
        self.grid.show_items(
            len(rows),
            lambda cell: glyphs.images[rows[cell]],
            lambda cell: self._caption(rows[cell]),
        )
        self.grid.select(np.flatnonzero(np.isin(rows, selection)).tolist())
        self.tidy_button.setEnabled(not self._worthless() <= self._excluded)
        self.sentence.setText(_summary(review, params, count_gone(self._listed, glyphs)))

    def _describe(self) -> None:
        chosen = self.selection
        if self.review:
            self.place.point_at(self.review.glyphs, chosen[0] if len(chosen) == 1 else None)
        for control in (self.label, self.relabel_button, self.exclude_button):
            control.setEnabled(bool(chosen))
        self._selection.setText(
            f"{len(chosen):,} selected" if chosen else "Select glyphs to correct"
        )
        restoring = chosen and self._excluded.issuperset(chosen)
        self.exclude_button.setText("Restore" if restoring else "Exclude")
        labels = {self._label(row) for row in chosen}
        self.label.setText(labels.pop() if len(labels) == 1 else "")
        facts = [counted(len(self.rows), "glyph")]
        if self.review and len(chosen) == 1:
            row, review = chosen[0], self.review
            twin = f"duplicate of row {review.original[row]}"
            facts = [f"Row {row}", review.glyphs.items[row]]
            facts += [twin if flag == "duplicate" else flag for flag in self._flags(row)]
        self.card.remark.setText("  ·  ".join(facts))

    def _flags(self, row: int) -> list[str]:
        review = self.review
        if review is None:
            return []
        raised = review.empty[row], review.clipped[row], review.original[row] >= 0
        return [flag for flag, up in zip(FLAGS, raised, strict=True) if up]

    def _worthless(self) -> set[int]:
        review = self.review
        return set(np.flatnonzero(review.empty | review.duplicate).tolist()) if review else set()

    def _label(self, row: int) -> str:
        assert self.review is not None
        return self._params.relabel.get(row, self.review.glyphs.labels[row])

    def _caption(self, row: int) -> str:
        return self._label(row) + (" *" if row in self._params.relabel else "")


def _summary(review: Review, params: GlyphParams, gone: int) -> str:
    glyphs = review.glyphs
    writers = f" by {counted(len(set(glyphs.writers)), 'writer')}" if glyphs.writers else ""
    sentences = [f"{counted(len(glyphs), 'glyph')}{writers}: {review.describe()}."]
    if params.relabel:
        sentences.append(f"{len(params.relabel):,} relabelled (*).")
    if params.exclude:
        sentences.append(f"{len(params.exclude):,} excluded.")
    if gone:
        sentences.append(f"Corrections are kept for {counted(gone, 'glyph')} no longer here.")
    if params.rows:
        sentences.append(f"Only the {len(params.rows):,} that were chosen are shown, and in use.")
    elif glyphs.drawing:
        sentences.append(
            "These are from a font: drop scans or photographs of filled-in forms here."
        )
    return " ".join(sentences)

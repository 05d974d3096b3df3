"""Running an experiment in the window, and the card that says whether its findings held."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from glyphstudio.errors import UserError
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import GAP, append, button, column, label, row
from glyphstudio.gui.widgets.dialogs import LABELLED_FOLDER, Request, open_button
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.experiments import Experiment, experiment_named
from glyphstudio.project.experiments.findings import HEADER, Outcome
from glyphstudio.project.recipe import Recipe

_FILES = Request("Choose your data", "Text, images or arrays (*)", several=True)
_WIDTHS = (10, 5, 10, 9, 4)
"""The share of the room that each column of `HEADER` takes."""


class Verdicts(QFrame):
    """It shows only while the experiment's own panel is in view, with the experiment's settings."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Findings of the experiment")
        self.session = session
        self.experiment: Experiment | None = None
        self.outcome: Outcome | None = None
        self._recipe = Recipe()
        self._judged: Any = None
        self._panel: str | None = None
        self._work = Latest(session.worker, "Judging")
        self._font_search = Latest(session.worker, "Looking for a font")

        self.title, self.notes = label(role="heading"), label(role="muted", wrap=True)
        self._body, self._findings = column(), QWidget()
        self._copy = button("Copy", self._copy_outcome, "Copy the findings as text.", "link")
        tip = "Run this experiment on your own data."
        head = row(
            self.title,
            None,
            open_button("On my file…", _FILES, self.run_on_files, tip, "link"),
            open_button("On my folder…", LABELLED_FOLDER, self.run_on_files, tip, "link"),
            self._copy,
            button("Dismiss", self.dismiss, role="link"),
        )
        column(head, self._body, self.notes, into=self, margins=(GAP, 4, GAP, 6), gap=2)
        session.changed.connect(self._refresh)
        session.opened.connect(self.dismiss)
        self.hide()

    def run(self, experiment: Experiment) -> None:
        self._font_search.cancel()
        if experiment.font:
            self._font_search.ask(
                lambda report: experiment.with_installed_font(), lambda job: self.run(job.result)
            )
            return
        glyphs, session = experiment.glyphs, self.session
        recipe = session.with_glyphs(glyphs, exact=True) if glyphs else session.project.recipe
        self.experiment, self._recipe = experiment, experiment.applied_to(recipe)
        self.title.setText(experiment.title)
        self._await_result()
        session.set_recipe(self._recipe)
        session.panel_wanted.emit(experiment.panel)
        session.start(experiment.stage)

    def run_on_current(self, experiment: Experiment) -> None:
        """On the glyph set or, for hashes, on any photographs that have taken its place."""
        from glyphstudio.commands._recipe import glyph_params
        from glyphstudio.project.stages.glyphs import GLYPHS
        from glyphstudio.project.stages.pictures import PHOTOS, PICTURES

        session = self.session
        if experiment.data_section == GLYPHS.name:
            data = session[GLYPHS]
        elif experiment.data_section == PHOTOS.name and not session[PICTURES].as_glyphs:
            data = session[PHOTOS]
        else:
            try:
                data = glyph_params(session.project)
            except UserError:  # its corrections wait for it to be read, which this panel does
                session.panel_wanted.emit("glyphs")
                return
        self.run(experiment.on(data))

    def run_on_files(self, *paths: Path) -> None:
        from glyphstudio.glyphs.source_paths import files_as_source
        from glyphstudio.glyphs.sources import GlyphParams

        if self.experiment:
            data = GlyphParams(**files_as_source(paths))
            self.run(experiment_named(self.experiment.name).on(data))

    def follow_panel(self, name: str | None) -> None:
        self._panel = name
        self._refresh()

    def dismiss(self) -> None:
        self._work.cancel()
        self._font_search.cancel()
        self.experiment = self.outcome = None
        self.hide()

    def _refresh(self) -> None:
        if (experiment := self.experiment) is None:
            return
        project, stage = self.session.project, experiment.stage
        is_current = project.recipe.key(stage) == self._recipe.key(stage)
        self.setVisible(is_current and self._panel == experiment.panel)
        if is_current and (result := project.result(stage)) is not self._judged:
            self._await_result()
            self._judged = result
            if result is not None:
                judge = partial(experiment.outcome, project.snapshot(self._recipe))
                self._work.ask(judge, self._show_outcome)

    def _await_result(self) -> None:
        assert self.experiment
        self._work.cancel()
        self.outcome = self._judged = None
        self.notes.setText(" ".join(self.experiment.notes))
        self._show(label("The verdict comes when the run has ended."))

    def _show_outcome(self, job: Job) -> None:
        self.outcome = job.result
        self._show(label(job.error, wrap=True) if job.error else _table(job.result.rows()))

    def _show(self, findings: QWidget) -> None:
        self._findings.hide()
        self._findings.deleteLater()
        self._findings = findings
        append(self._body, findings)
        self._copy.setEnabled(self.outcome is not None)

    def _copy_outcome(self) -> None:
        if self.outcome:
            text = "\n".join([self.outcome.describe(), "", *self.outcome.notes])
            QGuiApplication.clipboard().setText(text)


def _table(rows: Sequence[Sequence[str]]) -> QWidget:
    """Of labels, since its cells must wrap and none may be scrolled out of view."""
    table = QWidget()
    grid = QGridLayout(table)
    grid.setContentsMargins(0, 0, 0, 2)
    grid.setHorizontalSpacing(GAP)
    grid.setVerticalSpacing(2)
    for line, cells in enumerate([HEADER, *rows]):
        for place, (heading, text) in enumerate(zip(HEADER, cells, strict=True)):
            role = "muted" if not line else "heading" if heading == "Verdict" else None
            cell = label(text, role, wrap=True)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, line, place)
            grid.setColumnStretch(place, _WIDTHS[place])
    return table

"""The frame that every panel shares: a sentence, the picture, and a narrow column of settings."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QPushButton,
    QWidget,
)

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Output
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.files import protecting
from glyphstudio.gui.session import Session
from glyphstudio.gui.watch import Watch, is_slow
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import Notice, append, button, column, label, row
from glyphstudio.gui.widgets.editors import Editor, editor_for
from glyphstudio.gui.widgets.form import Form, Rows
from glyphstudio.gui.widgets.settings_column import SettingsColumn
from glyphstudio.gui.worker import Job, window_first
from glyphstudio.params import Params
from glyphstudio.progress import Report
from glyphstudio.project.recipe import AnyStage, R, Section, Stage

T = TypeVar("T")


class Panel(QWidget):
    """Subclasses lay out their picture and settings, and say which stages they watch."""

    command: type[RecipeCommand]
    """The one that gives what the panel shows."""
    wrote = "Wrote {path}."
    """What to say after an export."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.forms: list[Form] = []
        self.editors: dict[str, Any] = {}
        """The controls of all the forms, by field."""
        self.other_settings: list[type[Params]] = []
        """Models whose fields have hand-made controls, so that errors can name them."""
        self._watches: list[Watch] = []
        self._tasks: list[Job] = []
        self._updates: list[Callable[[], object]] = []

        self.sentence = label(role="muted", wrap=True)
        self.notice = Notice()
        """For what the panel has to say. It goes when the recipe next changes."""
        self.status = Notice()
        """Why a result is missing."""
        self._told_about = session.project.recipe
        self._body = column(self.sentence, self.status, self.notice, gap=8)
        self._column = SettingsColumn(self.stop)
        self.stop_button = self._column.stop_button
        row((self._body, 1), self._column, into=self)
        session.changed.connect(self._refresh)
        session.worker.progressed.connect(self._show_progress)

    # Building a panel

    def set_picture(self, picture: QWidget) -> None:
        self.picture = picture
        append(self._body, (picture, 1))

    def add_setting(self, widget: QWidget, *, advanced: bool = False) -> None:
        self._column.add(widget, advanced=advanced)

    def add_figure(self, widget: QWidget) -> None:
        """A small picture below the settings."""
        self._column.add_figure(widget)

    def add_heading(self, text: str) -> None:
        self.add_setting(label(text, "heading"))

    def add_row(self, title: str, control: QWidget, tip: str) -> None:
        """A hand-made control, lined up with those of the forms."""
        rows = Rows()
        rows.add(title, control, tip)
        self.add_setting(rows)

    def make_form(self, section: Section[Any], *names: str, **editors: Editor) -> Form:
        """Controls for these fields, for the caller to place. `editors` replace the usual ones."""
        fields: dict[str, Any] = section.params.model_fields
        made = {name: editors.get(name) or editor_for(fields[name]) for name in names}
        form = Form(self.session, section, made)
        form.refused.connect(self.complain)
        self.forms.append(form)
        self.editors |= made
        return form

    def add_form(self, section: Section[Any], *names: str, **editors: Editor) -> dict[str, Any]:
        """The same in the column of settings. It gives the controls by name."""
        for advanced in (False, True):
            if chosen := [n for n in names if section.params.hints(n)["advanced"] == advanced]:
                self.add_setting(self.make_form(section, *chosen, **editors), advanced=advanced)
        return {name: self.editors[name] for name in names}

    def add_buttons(self, *buttons: QPushButton, needs: AnyStage | None = None) -> None:
        """A row at the foot of the settings."""
        self._column.add_buttons(*buttons)
        if needs:
            self.needs(needs, *buttons)

    def add_primary(
        self, text: str, action: Callable[[], object], needs: AnyStage | None = None
    ) -> None:
        self.primary = button(text, action, role="primary")
        self.add_buttons(self.primary, needs=needs)

    def add_start(self, stage: AnyStage, text: str, again: str) -> None:
        """A primary button that computes a stage, and then offers `again` with a new seed."""
        self.add_primary(text, partial(self.compute, stage))
        self._updates.append(
            lambda: self.primary.setText(again if self.is_finished(stage) else text)
        )

    def export_button(
        self, text: str, title: str, tip: str = "", role: str | None = None
    ) -> QPushButton:
        """It asks where to write, in a dialog with that `title`, and calls `export`."""

        def ask() -> None:
            _, out = self.exports
            if out.suffixes:
                usual_first = dict.fromkeys([Path(out.example).suffix, *out.suffixes])
                path = dialogs.ask_save(self, title, out.example, dialogs.one_of(*usual_first))
            else:
                path = dialogs.ask_folder(self, title, *out.folder or ())
            if path:
                self.export(path)

        widget = button(text, ask, tip, role)
        self.needs(self.exports[0], widget)
        return widget

    def needs(self, stage: AnyStage, *widgets: QWidget) -> None:
        """Enable widgets only while a stage has a current result, so nothing stale is exported."""

        def enable() -> None:
            for widget in widgets:
                widget.setEnabled(self.session.result(stage) is not None)

        self._updates.append(enable)

    def watch(
        self,
        stage: Stage[Any, R],
        show: Callable[[R], None],
        *dimmed: QWidget,
        preview: Callable[[Any], None] | None = None,
    ) -> None:
        """While the panel is in view, keep a stage computed, and `show` each new result.

        Previews go to `preview` or, if they are of the result's type, to `show`. The `dimmed`
        widgets, by default the whole picture, fade while what they show is stale.
        """
        self._watches.append(Watch(self.session, stage, show, preview, dimmed or [self.picture]))

    # For subclasses to override

    @property
    def exports(self) -> tuple[AnyStage, Output]:
        """The stage whose result `export` writes, and the kinds of file or folder that it takes."""
        return self.command.goal, self.command.out

    def refresh(self) -> None:
        """Bring hand-made controls into line with the recipe."""

    def take_files(self, paths: list[Path]) -> bool:
        """Use dropped files and return True, or leave them to become the glyph set."""
        return False

    def calls(self) -> list[Call]:
        """What "Copy as command" gives."""
        return [self.command.call(self.session.project)]

    def is_finished(self, stage: AnyStage) -> bool:
        """Whether it has a result, and not just what Stop left of one."""
        return self.session.result(stage) is not None

    # At work

    def compute(self, stage: AnyStage) -> None:
        """Start a stage: afresh if it was stopped, and with the next seed if it is finished."""
        if finished := self.is_finished(stage):
            self.session.edit(stage, seed=self.session[stage].seed + 1)
        self.session.start(stage, afresh=not finished and self.session.result(stage) is not None)

    def export(self, path: Path) -> None:
        (stage, out), recipe = self.exports, self.session.project.recipe
        if (result := self.session.result(stage)) is not None:
            write = result.save if out.suffixes else partial(stage.write, result, recipe)
            self.write(write, path)

    def write(self, write: Callable[[Path, Report], object], path: Path) -> None:
        inputs = self.session.project.recipe.files_named()

        def guarded(report: Report) -> None:
            with protecting(inputs):
                write(path, report)

        self.run_export(guarded, self.wrote.format(path=path))

    def run_export(
        self,
        work: Callable[[Report], T],
        done: Callable[[T], object] | str,
        doing: str = "Exporting",
    ) -> None:
        """`run`, for work that writes the user's files. Closing the window waits for it."""
        self.run(doing, work, done).is_export = True

    def run(
        self, doing: str, work: Callable[[Report], T], done: Callable[[T], object] | str = ""
    ) -> Job:
        """Do something that is not a stage off the window's thread.
        `work` must touch no widget. `done` is called with its result, or is a message to show."""

        def ended(job: Job) -> None:
            if job.error:
                self.complain(job.error)
            elif isinstance(done, str):
                self.tell(done)
            else:
                done(job.result)

        self._tasks.append(task := self.session.worker.start(doing, work, ended))
        return task

    def stop(self) -> None:
        for task in self._tasks:
            task.cancelled = True
        self.session.stop(*(watch.stage for watch in self._watches))
        self._show_progress()

    def tell(self, text: str, *, error: bool = False) -> None:
        self._told_about = self.session.project.recipe
        self.notice.tell(self._in_window_words(text), error=error, dismiss=True)

    def tell_notes(self, notes: Sequence[str]) -> None:
        if notes:
            self.tell(" ".join(notes))

    def complain(self, text: str) -> None:
        self.tell(text, error=True)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @window_first()
    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if self._told_about is not self.session.project.recipe:
            self.notice.hide()
        for form in self.forms:
            form.refresh()
        for watch in self._watches:
            watch.follow()
        for update in self._updates:
            update()
        self._explain()
        self._show_progress()
        self.refresh()

    def _explain(self) -> None:
        session = self.session
        stages = [watch.stage for watch in self._watches]
        idle = next((s for s in stages if session.result(s) is None and not session.job(s)), None)
        step = idle and session.project.next_step(idle)
        if idle is None or step is None:
            self.status.tell(None)
        elif error := session.error(idle):
            self.status.tell(self._in_window_words(error), error=True)
        else:
            self.status.tell(
                f"What is dimmed is out of date. {step.doing} starts when you say.",
                remedy=("Start", lambda: session.start(idle)),
            )

    def _show_progress(self) -> None:
        if not self.isVisible():
            return
        self._tasks = [t for t in self._tasks if t in self.session.worker.jobs and not t.cancelled]
        jobs = [*self._tasks, *filter(None, (watch.show_progress() for watch in self._watches))]
        self._column.show_job(next(filter(is_slow, jobs), None))

    def _in_window_words(self, message: str) -> str:
        """Errors name flags; here the same settings go by their titles."""
        models = [*(form.section.params for form in self.forms), *self.other_settings]
        fields = {name: field for model in models for name, field in model.model_fields.items()}

        def title(flag: re.Match[str]) -> str:
            field = fields.get(flag[1].replace("-", "_"))
            return f"“{field.title}”" if field else flag[0]

        return re.sub(r"--([a-z][a-z-]*)", title, message)

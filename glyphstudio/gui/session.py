"""The open project as the panels see it: edit, undo, and ask for results."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from glyphstudio.gui.worker import Job, Latest, Worker
from glyphstudio.params import P
from glyphstudio.project.project import Kept, Project
from glyphstudio.project.recipe import AnyStage, R, Recipe, Section, Stage

if TYPE_CHECKING:
    from glyphstudio.glyphs.sources import GlyphParams

State = tuple[Recipe, tuple[Kept, ...], int]

_ONE_GESTURE = 0.8
"""Edits of the same fields within this many seconds are undone together."""


class Session(QObject):
    changed = Signal()
    """The recipe, a result, or the state of a job."""
    opened = Signal()
    """Another project has taken this one's place."""
    panel_wanted = Signal(str)
    """Emit a panel's name to bring it to the front."""
    files_changed = Signal(list)
    """The names of files that have changed on disk, whose results were dropped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._jobs: dict[str, tuple[AnyStage, Job]] = {}
        self._checking = Latest(self.worker, "Checking files")
        self.open(Project())

    def open(self, project: Project, *, saved: bool = True) -> None:
        self._cancel(lambda stage, key: True)
        self._checking.cancel()
        self.project = project
        self._past: list[Recipe] = []
        self._future: list[Recipe] = []
        self._gesture: tuple[object, float] = (None, 0)
        self._goals: dict[AnyStage, str] = {}
        self._halted: dict[str, str | None] = {}  # by key: the error, or None if stopped
        self._asked_for = 0
        made = [s for s in project.recipe.sections if isinstance(s, Stage) and s.made]
        self._unsaved = {project.recipe.key(stage) for stage in made if not project.entry(stage)}
        self._saved = self.state if saved else None
        self.opened.emit()
        self.changed.emit()
        if project.changed_files:
            self.files_changed.emit(project.changed_files)

    @property
    def state(self) -> State:
        """What saving would keep: the recipe, what was made, and the results asked for."""
        return self.project.recipe, self.project.kept, self._asked_for

    @property
    def modified(self) -> bool:
        return self.state != self._saved

    def mark_saved(self, state: State) -> None:
        self._saved = state
        self.changed.emit()

    def __getitem__(self, section: Section[P]) -> P:
        return self.project.recipe[section]

    def edit(self, section: Section[Any], **changes: Any) -> None:
        """Change some fields, as one step of undo. A bad value raises `UserError`."""
        self.set_recipe(self.project.recipe.edit(section, **changes), (section, *changes))

    def set_recipe(self, recipe: Recipe, gesture: object = None) -> None:
        if recipe == self.project.recipe:  # as when the same file is chosen again
            self.check_files()
            return
        (last, then), now = self._gesture, time.monotonic()
        if gesture is None or gesture != last or now - then > _ONE_GESTURE:
            self._past.append(self.project.recipe)
        self._future.clear()
        self._move_to(recipe)
        self._gesture = gesture, now

    def use_glyphs(self, params: "GlyphParams") -> None:
        """Turn to other glyphs, and keep the work on the last ones as a set of its own."""
        self.set_recipe(self.with_glyphs(params))

    def with_glyphs(self, params: "GlyphParams", *, exact: bool = False) -> Recipe:
        from glyphstudio.project.glyph_sets import with_glyphs

        running = [stage for stage, _ in self._jobs.values()]
        return with_glyphs(self.project, params, running, exact=exact)

    def keep(self, stage: AnyStage, result: Any, how: str) -> None:
        self.project.keep(stage, result, how)
        self.changed.emit()

    def discard(self, kept: Kept) -> None:
        self.project.kept = tuple(other for other in self.project.kept if other is not kept)
        self.changed.emit()

    def check_files(self) -> None:
        """Look whether any file that was read has changed, and try again what failed."""

        def looked(job: Job) -> None:
            if changed := self.project.forget_outdated(job.result or {}):
                self._cancel(lambda stage, key: not stage.made)
                self.files_changed.emit(changed)
            self._halted = {key: error for key, error in self._halted.items() if error is None}
            self._go_on()

        self._checking.ask(self.project.restamping(), looked)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.project.recipe)
            self._move_to(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.project.recipe)
            self._move_to(self._future.pop())

    def _move_to(self, recipe: Recipe) -> None:
        before, self.project.recipe = self.project.recipe, recipe
        self._gesture = None, 0
        self._cancel(lambda stage, key: not recipe.leads_to(stage, key))
        if recipe.files_named() != before.files_named():
            self.check_files()
        self._goals = {stage: key for stage, key in self._goals.items() if key == recipe.key(stage)}
        self.changed.emit()

    def result(self, stage: Stage[Any, R]) -> R | None:
        """The current result, never a stale one."""
        return self.project.result(stage)

    def job(self, stage: AnyStage) -> Job | None:
        """The job that is working towards this stage, if any."""
        key = self._next_key(stage)
        return self._jobs[key][1] if key in self._jobs else None

    def error(self, stage: AnyStage) -> str | None:
        return self._halted.get(self._next_key(stage))

    def follow(self, stage: AnyStage) -> None:
        """Take the next step towards a result, if it is cheap or the user has asked for it."""
        step, key = self.project.next_step(stage), self._next_key(stage)
        if step is None or key in self._jobs or key in self._halted:
            return
        if stage in self._goals or self.project.is_quick(step):
            job = self.worker.start(step.doing, self.project.work(step), partial(self._ended, key))
            self._jobs[key] = step, job

    def start(self, stage: AnyStage, *, afresh: bool = False) -> None:
        """Work towards a result whatever it costs. `afresh` drops the one that there is."""
        if afresh:
            self._cancel(lambda other, key: stage in self.project.recipe.upstream(other))
            self.project.forget(stage)
        self._halted.clear()
        self.check_files()
        if self.result(stage) is None:
            self._goals[stage] = self.project.recipe.key(stage)
        self._go_on()

    def stop(self, *stages: AnyStage) -> None:
        """Cancel the work towards these stages, without waiting. It stays stopped until asked."""
        recipe = self.project.recipe
        for key in {*map(self._next_key, stages)} & self._jobs.keys():
            step, job = self._jobs.pop(key)
            job.cancelled = True
            self._goals = {g: k for g, k in self._goals.items() if step not in recipe.upstream(g)}
            if step.keeps_partial and isinstance(job.preview, step.result):
                self.project.give(step, job.preview)
            else:
                self._halted[key] = None
        if stages:
            self.changed.emit()

    def _next_key(self, stage: AnyStage) -> str:
        step = self.project.next_step(stage)
        return self.project.recipe.key(step) if step else ""

    def _cancel(self, unwanted: Callable[[AnyStage, str], bool]) -> None:
        for key, (stage, job) in list(self._jobs.items()):
            if unwanted(stage, key):
                job.cancelled = True
                del self._jobs[key]

    def _ended(self, key: str, job: Job) -> None:
        stage, _ = self._jobs.pop(key)
        if job.error:
            self._halted[key] = job.error
        else:
            self.project.file(job.result)
            self._asked_for += self._goals.get(stage) == key or key in self._unsaved
            self._goals = {goal: k for goal, k in self._goals.items() if k != key}
        self._go_on()

    def _go_on(self) -> None:
        for goal in list(self._goals):
            self.follow(goal)
        self.changed.emit()

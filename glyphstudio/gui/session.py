"""The open project as the panels see it: edit, undo, and ask for results."""

import time
from typing import Any

from PySide6.QtCore import QObject, Signal

from glyphstudio.gui.worker import Job, Worker
from glyphstudio.params import P
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage, R, Recipe, Section, Stage

_ONE_GESTURE = 0.8
"""Edits of the same fields within this many seconds are undone together."""


class Session(QObject):
    changed = Signal()
    """The recipe, a result, or the state of a job."""
    opened = Signal()
    """Another project has taken this one's place."""
    panel_wanted = Signal(str)
    """Emit a panel's name to bring it to the front."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._jobs: dict[AnyStage, tuple[str, Job]] = {}
        self.open(Project())

    def open(self, project: Project, *, saved: bool = True) -> None:
        self.stop(*self._jobs)
        self.project = project
        self._past: list[Recipe] = []
        self._future: list[Recipe] = []
        self._gesture: tuple[object, float] = (None, 0)
        self._goals: dict[AnyStage, str] = {}
        self._halted: dict[str, str | None] = {}  # by key: the error, or None if stopped
        self._made = 0
        self._saved = self.state if saved else None
        self.opened.emit()
        self.changed.emit()

    @property
    def state(self) -> tuple[Recipe, int]:
        """What saving would keep: the recipe, and the results that the user asked for."""
        return self.project.recipe, self._made

    @property
    def modified(self) -> bool:
        return self.state != self._saved

    def mark_saved(self, state: tuple[Recipe, int]) -> None:
        self._saved = state
        self.changed.emit()

    def __getitem__(self, section: Section[P]) -> P:
        return self.project.recipe[section]

    def edit(self, section: Section[Any], **changes: Any) -> None:
        """Change some fields, as one step of undo. A bad value raises `UserError`."""
        self.set_recipe(self.project.recipe.edit(section, **changes), (section, *changes))

    def set_recipe(self, recipe: Recipe, gesture: object = None) -> None:
        if recipe == self.project.recipe:
            return
        (last, then), now = self._gesture, time.monotonic()
        if gesture is None or gesture != last or now - then > _ONE_GESTURE:
            self._past.append(self.project.recipe)
        self._future.clear()
        self._move_to(recipe)
        self._gesture = gesture, now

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
        self.project.recipe = recipe
        self._gesture = None, 0
        for stage, (key, job) in list(self._jobs.items()):
            if key != recipe.key(stage):
                job.cancelled = True
                del self._jobs[stage]
        self._goals = {stage: key for stage, key in self._goals.items() if key == recipe.key(stage)}
        self.changed.emit()

    def result(self, stage: Stage[Any, R]) -> R | None:
        """The current result, never a stale one."""
        return self.project.result(stage)

    def job(self, stage: AnyStage) -> Job | None:
        """The job that is working towards this stage, if any."""
        step = self.project.next_step(stage)
        return self._jobs[step][1] if step in self._jobs else None

    def error(self, stage: AnyStage) -> str | None:
        step = self.project.next_step(stage)
        return self._halted.get(self.project.recipe.key(step)) if step else None

    def follow(self, stage: AnyStage) -> None:
        """Take the next step towards a result, if it is cheap or the user has asked for it."""
        step = self.project.next_step(stage)
        if step is None or step in self._jobs:
            return
        key, arguments = self.project.recipe.key(step), self.project.arguments(step)
        if key in self._halted or not (stage in self._goals or step.quick(*arguments)):
            return
        job = self.worker.start(
            step.doing,
            lambda report: step.run(*arguments, report=report),
            lambda job: self._ended(step, job),
        )
        self._jobs[step] = key, job

    def start(self, stage: AnyStage, *, afresh: bool = False) -> None:
        """Work towards a result whatever it costs. `afresh` drops the one that there is."""
        if afresh:
            self.stop(*(s for s in self._jobs if self._depends(s, stage)))
            self.project.forget(stage)
        self._halted.clear()
        if self.result(stage) is None:
            self._goals[stage] = self.project.recipe.key(stage)
            self.follow(stage)
        self.changed.emit()

    def stop(self, *stages: AnyStage) -> None:
        """Cancel the work towards these stages, without waiting. It stays stopped until asked."""
        for step in {self.project.next_step(stage) for stage in stages}:
            if step in self._jobs:
                key, job = self._jobs.pop(step)
                job.cancelled = True
                self._goals = {g: k for g, k in self._goals.items() if not self._depends(g, step)}
                if step.keeps_partial and isinstance(job.preview, step.result):
                    self.project.file(step, job.preview)
                else:
                    self._halted[key] = None
        if stages:
            self.changed.emit()

    def _depends(self, stage: AnyStage, on: AnyStage) -> bool:
        return stage is on or any(self._depends(s, on) for s in self.project.recipe.inputs(stage))

    def _ended(self, stage: AnyStage, job: Job) -> None:
        key, _ = self._jobs.pop(stage)
        if job.error:
            self._halted[key] = job.error
        else:
            self.project.file(stage, job.result)
            self._made += self._goals.pop(stage, None) is not None
        for goal in list(self._goals):
            self.follow(goal)
        self.changed.emit()

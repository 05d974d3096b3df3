"""A recipe with its results, and the .gstudio file that holds them."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from glyphstudio.files import StrPath
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import AnyStage, R, Recipe, Stage
from glyphstudio.project.stages import section_named
from glyphstudio.records import Format, restore

PROJECT_FILE = Format("project", version=1)
SUFFIX = ".gstudio"
STALE_BYTES = 2**29
"""How much of earlier results is kept, so that undo finds them ready."""


@dataclass(frozen=True)
class _Entry:
    stage: AnyStage
    result: Any
    inputs: tuple[str, ...]
    size: int


class Project:
    def __init__(self, recipe: Recipe | None = None) -> None:
        self.recipe = recipe or Recipe()
        self.panel = ""
        """The panel that was in view, which the project opens on."""
        self._results: dict[str, _Entry] = {}

    def result(self, stage: Stage[Any, R]) -> R | None:
        """The stage's result for the recipe as it is now, if that has been computed."""
        entry = self._results.get(self.recipe.key(stage))
        return entry.result if entry else None

    def next_step(self, stage: AnyStage) -> AnyStage | None:
        """The first stage that has to run on the way to this one's result."""
        if self.result(stage) is not None:
            return None
        return next(filter(None, map(self.next_step, self.recipe.inputs(stage))), stage)

    def arguments(self, stage: AnyStage) -> tuple[Any, ...]:
        return self.recipe[stage], *map(self.result, self.recipe.inputs(stage))

    def compute(self, stage: Stage[Any, R], report: Report = silent) -> R:
        while step := self.next_step(stage):
            self.file(step, step.run(*self.arguments(step), report=report))
        return self._results[self.recipe.key(stage)].result

    def file(self, stage: Stage[Any, R], result: R) -> None:
        """Keep a result as the current one, and let the oldest stale ones go."""
        inputs = tuple(map(self.recipe.key, self.recipe.inputs(stage)))
        self._results[self.recipe.key(stage)] = _Entry(stage, result, inputs, _size(result))
        kept = 0
        for key, entry in reversed(list(self._results.items())):
            if key != self.recipe.key(entry.stage):
                kept += entry.size
                if kept > STALE_BYTES:
                    self._forget(key)

    def forget(self, stage: AnyStage) -> None:
        """Drop a result, and all that were made from it, so that it is computed afresh."""
        self._forget(self.recipe.key(stage))

    def _forget(self, key: str) -> None:
        self._results.pop(key, None)
        for made in [made for made, entry in self._results.items() if key in entry.inputs]:
            self._forget(made)

    def snapshot(self, secrets: bool = True) -> "Project":
        """The recipe and its current results alone, safe to hand to another thread."""

        def shown(stage: Any) -> bool:
            inputs = self.recipe.inputs(stage) if isinstance(stage, Stage) else ()
            return secrets or (not stage.secret and all(map(shown, inputs)))

        current = {k: e for k, e in self._results.items() if k == self.recipe.key(e.stage)}
        sections = {*self.recipe.sections, *(entry.stage for entry in current.values())}
        copy = Project(Recipe({s: self.recipe[s] for s in sections if secrets or not s.secret}))
        copy._results = {key: entry for key, entry in current.items() if shown(entry.stage)}
        copy.panel = self.panel
        return copy

    @property
    def results(self) -> dict[AnyStage, Any]:
        return {entry.stage: entry.result for entry in self.snapshot()._results.values()}

    def save(self, path: StrPath, report: Report = silent) -> None:
        """Results are stored by stage, not by key, so they stay current when a release adds a
        parameter. Parameters are stored in full, so they hold when a release changes a default."""
        now = self.snapshot()
        content = {
            "recipe": {section.name: params for section, params in now.recipe.sections.items()},
            "results": {s.name: result for s, result in now.results.items() if s.stored},
            "panel": self.panel,
        }
        PROJECT_FILE.write(path, content, report)

    @classmethod
    def open(cls, path: StrPath) -> "Project":
        with PROJECT_FILE.reading(path) as content:
            sections = {section_named(name): values for name, values in content["recipe"].items()}
            project = cls(Recipe({s: s.params(**values) for s, values in sections.items()}))
            for name, result in content["results"].items():
                stage: Any = section_named(name)
                project.file(stage, restore(stage.result, result))
            project.panel = str(content["panel"])
            return project


def _size(value: object) -> int:
    if is_dataclass(value):
        return sum(_size(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, Mapping):
        return _size(list(value.values()))
    if isinstance(value, list | tuple):
        return len(value) * _size(value[0]) if value else 0
    return getattr(value, "nbytes", None) or sys.getsizeof(value)

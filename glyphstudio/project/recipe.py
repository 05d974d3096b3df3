"""An immutable recipe of parameters, and the pure stages that it passes through."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from glyphstudio.params import P, Params
from glyphstudio.progress import Report

R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class Section(Generic[P]):
    """A named group of parameters in a recipe."""

    name: str
    params: type[P]
    secret: bool = field(default=False, kw_only=True)
    """Kept only in a project that the user saves: never in an autosave or a copied command."""


@dataclass(frozen=True, eq=False)
class Stage(Section[P], Generic[P, R]):
    """A section that gives a result: `run(params, *results of inputs, report=report)`."""

    result: type[R]
    run: Callable[..., R]
    doing: str
    """What the progress bar says."""
    inputs: Callable[[P], tuple["AnyStage", ...]] = lambda params: ()
    quick: Callable[..., bool] = lambda params, *inputs: True
    """Whether it is cheap enough to follow the controls, rather than wait for the button."""
    keeps_partial: bool = False
    """Whether Stop files the last preview as the result."""
    stored: bool = True
    """Whether a project file holds the result. One that ships with the program need not."""
    export: Callable[[R, "Recipe", Path, Report], list[Path]] | None = None
    """Writes its tables and figures to a folder, if the result's own `export` cannot."""
    derived: Callable[["Recipe"], P] | None = None
    """For a stage with no settings of its own: its parameters, from those of other sections."""


AnyStage = Stage[Any, Any]


class Recipe:
    """Every setting of a project. A section that was never edited has its defaults."""

    def __init__(self, sections: Mapping[Section[Any], Params] | None = None) -> None:
        self.sections = dict(sections or {})
        self._keys: dict[AnyStage, str] = {}

    def __getitem__(self, section: Section[P]) -> P:
        params = self.sections.get(section)
        if isinstance(section, Stage) and section.derived:
            params = section.derived(self)
        return params if isinstance(params, section.params) else section.params()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and all(
            self[section] == other[section] for section in {*self.sections, *other.sections}
        )

    def set(self, section: Section[P], params: P) -> "Recipe":
        return Recipe({**self.sections, section: params})

    def edit(self, section: Section[P], **changes: Any) -> "Recipe":
        return self.set(section, self[section].replace(**changes))

    def inputs(self, stage: AnyStage) -> tuple[AnyStage, ...]:
        return stage.inputs(self[stage])

    def key(self, stage: AnyStage) -> str:
        """A hash of all that a stage's result depends on. A result under another key is stale."""
        if stage not in self._keys:
            parts = [stage.name, self[stage].model_dump_json(), *map(self.key, self.inputs(stage))]
            self._keys[stage] = hashlib.sha256("\0".join(parts).encode()).hexdigest()
        return self._keys[stage]

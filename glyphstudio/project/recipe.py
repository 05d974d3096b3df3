"""An immutable recipe of parameters, and the pure stages that it passes through."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from glyphstudio.params import P, Params
from glyphstudio.progress import Report

R = TypeVar("R")

DECLARED: dict[str, "Section[Any]"] = {}
"""The sections of the modules that are loaded, by the names that project files use."""


@dataclass(frozen=True, eq=False)
class Section(Generic[P]):
    """A named group of parameters in a recipe."""

    name: str
    params: type[P]
    per_set: bool = field(default=True, kw_only=True)
    """Whether each glyph set of a project has its own."""

    def __post_init__(self) -> None:
        DECLARED[self.name] = self


@dataclass(frozen=True, eq=False)
class Stage(Section[P], Generic[P, R]):
    """A section that gives a result: `run(params, *results of inputs, report=report)`."""

    result: type[R]
    run: Callable[..., R]
    doing: str
    """What the progress bar says."""
    inputs: tuple["AnyStage", ...] | Callable[["Recipe"], tuple["AnyStage", ...]] = ()
    _: KW_ONLY
    effort: float = 10
    """Its part of a command's progress bar, where reading the glyphs has 1."""
    quick: Callable[..., bool] = lambda params, *inputs: True
    """Whether it is cheap enough to follow the controls, rather than wait for the button."""
    keeps_partial: bool = False
    """Whether Stop files the last preview as the result."""
    stored: bool = True
    """Whether a project file holds the result."""
    made: bool = False
    """Whether the result cannot be computed again. Then it is never dropped, and `run` also gets
    the `earlier` ones, to take over whatever still holds."""
    takes_features: bool = False
    """Whether it can work on a glyph set that has no images. One that gives a set always can."""
    export: Callable[[R, "Recipe", Path, Report], list[Path]] | None = None
    """Writes its tables and figures to a folder, if the result's own `export` cannot."""
    derived: Callable[["Recipe"], P] | None = None
    """The parameters that it runs with, where they follow from other sections."""

    def write(self, result: Any, recipe: "Recipe", folder: Path, report: Report) -> list[Path]:
        if self.export:
            return self.export(result, recipe, folder, report)
        return result.export(folder, report)


AnyStage = Stage[Any, Any]
Sections = Mapping[Section[Any], Params]


class Recipe:
    """Every setting of a project. A section that was never edited has its defaults.

    A project has one or more glyph `sets`, each with its own sections. Those of the `current` one
    are in `sections`, with the ones that all sets share.
    """

    def __init__(
        self, sections: Sections | None = None, sets: Sequence[Sections] = ({},), current: int = 0
    ) -> None:
        self.sections, self.current = dict(sections or {}), current
        own = {section: params for section, params in self.sections.items() if section.per_set}
        self.sets = (*sets[:current], own, *sets[current + 1 :])
        self._keys: dict[AnyStage, str] = {}

    def __getitem__(self, section: Section[P]) -> P:
        params = self.sections.get(section)
        return params if isinstance(params, section.params) else section.params()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Recipe)
            and (self.current, len(self.sets)) == (other.current, len(other.sets))
            and all(
                ours[section] == theirs[section]
                for ours, theirs in zip(self.each_set, other.each_set, strict=True)
                for section in {*ours.sections, *theirs.sections}
            )
        )

    def set(self, section: Section[P], params: P) -> "Recipe":
        return Recipe({**self.sections, section: params}, self.sets, self.current)

    def edit(self, section: Section[P], **changes: Any) -> "Recipe":
        return self.set(section, self[section].replace(**changes))

    def on_set(self, number: int, sets: Sequence[Sections] | None = None) -> "Recipe":
        """With another of its glyph sets, or one of these `sets`, as the current one."""
        shared = {section: self[section] for section in self.sections if not section.per_set}
        return Recipe(shared | dict((sets or self.sets)[number]), sets or self.sets, number)

    @cached_property
    def each_set(self) -> list["Recipe"]:
        return [self if n == self.current else self.on_set(n) for n in range(len(self.sets))]

    def in_effect(self, section: Section[P]) -> P:
        """The parameters that a stage runs with, and that a copied command gives."""
        derive = section.derived if isinstance(section, Stage) else None
        return (derive(self) if derive else self[section]).in_use()

    def inputs(self, stage: AnyStage) -> tuple[AnyStage, ...]:
        return stage.inputs(self) if callable(stage.inputs) else stage.inputs

    def upstream(self, stage: AnyStage) -> list[AnyStage]:
        """A stage and all that it depends on, each after its own inputs."""
        before = (step for other in self.inputs(stage) for step in self.upstream(other))
        return [*dict.fromkeys(before), stage]

    def files(self, stage: AnyStage) -> list[str]:
        """The files and folders that a stage's result comes from."""
        names = (name for s in self.upstream(stage) for name in self.in_effect(s).files_named())
        return list(dict.fromkeys(names))

    def files_named(self) -> list[str]:
        """The files and folders that any setting of any glyph set reads."""
        every = (params for each in self.each_set for params in each.sections.values())
        return [name for params in every for name in params.files_named()]

    def key(self, stage: AnyStage) -> str:
        """A hash of all that a stage's result depends on. A result under another key is stale."""
        if stage not in self._keys:
            own = self.in_effect(stage).model_dump_json()
            parts = [stage.name, own, *map(self.key, self.inputs(stage))]
            self._keys[stage] = hashlib.sha256("\0".join(parts).encode()).hexdigest()
        return self._keys[stage]

    def leads_to(self, stage: AnyStage, key: str) -> bool:
        """Whether a result under this key is current for any of the glyph sets."""
        return key == self.key(stage) or any(key == each.key(stage) for each in self.each_set)

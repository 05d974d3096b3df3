"""A recipe with its results, which are a cache, and with what the user made, which is not."""

import sys
import threading
import time
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from glyphstudio.errors import UserError
from glyphstudio.inputs import Stamp, stamp
from glyphstudio.progress import Report, silent, split_report
from glyphstudio.project.recipe import AnyStage, R, Recipe, Stage

STALE_BYTES = 2**29
"""How much of earlier results is kept, so that undo finds them ready."""

Stamps = Mapping[str, Stamp]
"""For each file that a result came from, its `stamp` when it was read."""


@dataclass(frozen=True, eq=False)
class Entry:
    stage: AnyStage
    key: str
    result: Any
    stamps: Stamps


@dataclass(frozen=True, eq=False)
class Kept:
    """A made result that may exist outside the project, so it stays until the user removes it."""

    stage: AnyStage
    result: Any
    how: str
    """Such as "Printed"."""
    day: str

    @property
    def why(self) -> str:
        return f"{self.how} on {self.day}"

    @property
    def has_left(self) -> bool:
        """Whether it is known to have left the program, and was not just saved or previewed."""
        return self.how in ("Printed", "Exported")


class Project:
    def __init__(self, recipe: Recipe | None = None, *, stamped: bool = True) -> None:
        """A project that ends with one command need not be `stamped`."""
        self.recipe, self._stamped = recipe or Recipe(), stamped
        self.panel = ""
        """The panel that was in view, which the project opens on."""
        self.kept: tuple[Kept, ...] = ()
        self.changed_files: list[str] = []
        """Those that were found changed when the project was opened."""
        self.secrets_left_out = False
        self._cache: dict[str, Entry] = {}
        # A snapshot shares these two, so that the window and a save never make one thing twice.
        self._made: dict[str, Entry] = {}
        self._making = threading.Lock()
        self._last_seen: dict[AnyStage, Any] = {}

    def entry(self, stage: AnyStage) -> Entry | None:
        found = (self._made if stage.made else self._cache).get(self.recipe.key(stage))
        if found and stage.made:
            self._last_seen[stage] = found.result
        return found

    def result(self, stage: Stage[Any, R]) -> R | None:
        """The stage's result for the recipe as it is now, if that has been computed."""
        entry = self.entry(stage)
        return entry.result if entry else None

    @property
    def entries(self) -> list[Entry]:
        """The results of the current glyph set that are up to date."""
        every = [*self._cache.values(), *self._made.values()]
        return [entry for entry in every if entry.key == self.recipe.key(entry.stage)]

    def steps(self, stage: AnyStage) -> list[AnyStage]:
        """The stages that have to run on the way to this one's result, in order."""
        if self.entry(stage):
            return []
        before = (step for other in self.recipe.inputs(stage) for step in self.steps(other))
        return [*dict.fromkeys(before), stage]

    def next_step(self, stage: AnyStage) -> AnyStage | None:
        return next(iter(self.steps(stage)), None)

    def is_quick(self, stage: AnyStage) -> bool:
        return stage.quick(self.recipe[stage], *map(self.result, self.recipe.inputs(stage)))

    def work(self, stage: AnyStage) -> Callable[[Report], Entry]:
        """Running a stage whose inputs are ready, as a function that any thread can call."""
        params, key = self.recipe.in_effect(stage), self.recipe.key(stage)
        inputs, stamps = list(map(self.result, self.recipe.inputs(stage))), self._inherited(stage)

        def compute(report: Report) -> Entry:
            _check_images(stage, inputs)
            files = params.files_named() if self._stamped else ()
            own = {name: stamp(name, report) for name in files if name not in stamps}
            return Entry(stage, key, stage.run(params, *inputs, report=report), stamps | own)

        def make(report: Report) -> Entry:
            with self._making:
                if key not in self._made:
                    made = stage.run(params, *inputs, earlier=self._earlier(stage), report=report)
                    self._made[key] = Entry(stage, key, made, {})
                return self._made[key]

        return make if stage.made else compute

    def compute(self, stage: Stage[Any, R], report: Report = silent) -> R:
        steps = self.steps(stage)
        for step, part in zip(steps, split_report(report, *(s.effort for s in steps)), strict=True):
            self.file(self.work(step)(part))
        entry = self.entry(stage)
        assert entry is not None
        return entry.result

    def give(self, stage: Stage[Any, R], result: R, stamps: Stamps | None = None) -> None:
        """Take a result as the stage's current one, without running it."""
        key = self.recipe.key(stage)
        self.file(Entry(stage, key, result, self._inherited(stage) if stamps is None else stamps))

    def file(self, new: Entry) -> None:
        """Keep a result, and let the oldest of those that no glyph set needs go."""
        (self._made if new.stage.made else self._cache)[new.key] = new
        room = STALE_BYTES
        for entry in reversed(list(self._cache.values())):
            if not self.recipe.leads_to(entry.stage, entry.key):
                room -= _size(entry.result)
                if room < 0:
                    del self._cache[entry.key]

    def forget(self, stage: AnyStage) -> None:
        """Drop a result, and the current ones that came from it, so that they are computed afresh.
        A made one takes over from itself whatever still holds."""
        for entry in self.entries:
            if stage in self.recipe.upstream(entry.stage):
                self.entry(entry.stage)
                del (self._made if entry.stage.made else self._cache)[entry.key]

    def restamping(self) -> Callable[[Report], Stamps]:
        """Looking at every file that was read, as a function that any thread can call."""
        last = {name: then for entry in self._cache.values() for name, then in entry.stamps.items()}
        return lambda report: {name: stamp(name, report, then) for name, then in last.items()}

    def forget_outdated(self, now: Stamps) -> list[str]:
        """Drop the results whose files have changed, and name those files. A result whose file is
        gone stays, since it could not be computed again."""
        changed = set[str]()
        for key, entry in list(self._cache.items()):
            found = {name: now[name] for name in entry.stamps if name in now and now[name].contents}
            if other := {n for n in found if found[n].contents != entry.stamps[n].contents}:
                changed |= other
                del self._cache[key]
            else:
                self._cache[key] = replace(entry, stamps={**entry.stamps, **found})
        return sorted(changed)

    def keep(self, stage: AnyStage, result: Any, how: str, when: float | None = None) -> None:
        """Hold on to a made result, in place of any with the same `codes` of which no more left."""
        day = time.strftime("%Y-%m-%d", time.localtime(when))
        new = Kept(stage, result, how, day)
        left = {*result.printed_codes} if new.has_left else set()
        others = (
            kept
            for kept in self.kept
            if kept.result.codes != result.codes
            or (kept.has_left and not {*kept.result.printed_codes} <= left)
        )
        self.kept = (*others, new)

    def snapshot(self, recipe: Recipe | None = None) -> "Project":
        """The project as it is now, or with another recipe, safe to hand to another thread."""
        snapshot = copy(self)
        snapshot.recipe, snapshot._cache = recipe or self.recipe, dict(self._cache)
        snapshot._last_seen = dict(self._last_seen)
        return snapshot

    @property
    def holds_secrets(self) -> bool:
        made = [kept.result.params for kept in self.kept]
        return any(p != p.without_secrets() for p in [*self.recipe.sections.values(), *made])

    def without_secrets(self) -> "Project":
        """A snapshot with the secret settings blank, and so with nothing that came from them."""
        blank = {section: p.without_secrets() for section, p in self.recipe.sections.items()}
        bare = self.snapshot(Recipe(blank, self.recipe.sets, self.recipe.current))
        if self.holds_secrets:
            bare.kept, bare._made, bare._last_seen, bare.secrets_left_out = (), {}, {}, True
        return bare

    def _inherited(self, stage: AnyStage) -> dict[str, Stamp]:
        entries = filter(None, map(self.entry, self.recipe.inputs(stage)))
        return {name: word for entry in entries for name, word in entry.stamps.items()}

    def _earlier(self, stage: AnyStage) -> list[Any]:
        """What a stage has made: the one last seen, those kept, then the rest, newest first."""
        others: list[Entry | Kept] = [*reversed(self.kept), *reversed(list(self._made.values()))]
        last = [self._last_seen[stage]] if stage in self._last_seen else []
        return [*last, *(other.result for other in others if other.stage is stage)]


def _check_images(stage: AnyStage, inputs: list[Any]) -> None:
    """A set that has only features shows them as tiles, which must not pass for glyphs."""
    for given in inputs:
        is_taken = stage.takes_features or isinstance(given, stage.result)
        if not (is_taken or getattr(given, "pictured", True)):
            raise UserError(
                "This needs images, and the set has only features. It can be mapped and evaluated."
            )


def _size(value: object) -> int:
    if is_dataclass(value):
        return sum(_size(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, Mapping):
        return _size(list(value.values()))
    if isinstance(value, list | tuple):
        return len(value) * _size(value[0]) if value else 0
    return getattr(value, "nbytes", None) or sys.getsizeof(value)

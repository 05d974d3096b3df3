"""A command as a view of the recipe: keywords become settings, and settings become keywords."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Command, Flag, as_flag, flags_of
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.array_sets import from_arrays, resized
from glyphstudio.glyphs.curation import curate
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.picks import by_row
from glyphstudio.glyphs.sources import GlyphParams, annotate, holds_characters
from glyphstudio.inputs import as_path
from glyphstudio.params import Params
from glyphstudio.progress import Report
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage, Recipe, Section, Stage
from glyphstudio.project.stages.glyphs import GLYPHS, SOURCE, make_glyphs

Source = StrPath | GlyphSet | np.ndarray | None
SOURCE_FLAG = Flag(
    "source",
    list[str] | None,
    None,
    "A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are "
    "joined. Default: demo.",
    python=Source | Sequence[StrPath | GlyphSet],
    place="one",
)
_FONTS: dict[str, Any] = {"type": list[str] | None, "python": StrPath | Sequence[StrPath] | None}
GLYPH_FLAGS = [flag for flag in flags_of("Glyphs", GlyphParams) if flag.name != "source"]
OF_CHARACTERS = "font", "also_font", "face", "axes"
_OF_ANY_SET = {
    "source",
    "size",
    "rows",
    "exclude",
    "relabel",
    "where",
    "columns",
    "label_column",
    "own_features",
}
IN_MEMORY = "(in memory)"
"""What a recipe has in place of a file's name, where the result itself is given."""


class RecipeCommand(Command):
    """It computes one stage of a recipe that is made from its keywords."""

    goal: ClassVar[AnyStage]
    source: ClassVar[AnyStage | None] = GLYPHS
    """The stage that the SOURCE and the flags for drawing glyphs go to."""
    sections: ClassVar[dict[Section[Any], list[Flag]]] = {}
    """The others that have flags. A flag has the name of its field."""
    fixed: ClassVar[dict[Section[Any], dict[str, Any]]] = {}
    """Settings in which the command differs from a new window. A flag may still change them."""
    in_memory: ClassVar[dict[str, AnyStage]] = {}
    """The keywords that take a stage's result in place of a file."""
    idle_without: ClassVar[str] = ""
    """The flag without which some of the `sections` are not reached."""

    def __init_subclass__(cls) -> None:
        cls.result, cls.doing = vars(cls).get("result", cls.goal.result), cls.goal.doing

    @classmethod
    def flags(cls) -> list[Flag]:
        own = [
            replace(flag, default=cls.fixed.get(section, {}).get(flag.name, flag.default))
            for section, flags in cls.sections.items()
            for flag in flags
        ]
        own = [
            replace(flag, python=cls._accepted(flag.name)) if flag.name in cls.in_memory else flag
            for flag in own
        ]
        drawing = [replace(f, **_FONTS) if f.name == "font" else f for f in GLYPH_FLAGS]
        return [*cls.extras, *own, *([SOURCE_FLAG, *drawing] if cls.source else [])]

    @classmethod
    def _accepted(cls, name: str) -> Any:
        kind = cls.in_memory[name].result
        return Source if kind is GlyphSet else StrPath | kind | None

    # From keywords to a result

    def prepare(self) -> None:
        self._spread("font", "also_font")
        self._spread("source", "also")
        stages = self.in_memory | ({"source": source} if (source := self.source_stage()) else {})
        objects = {n: self.given[n] for n in stages if not isinstance(self.given.get(n, ""), str)}
        self.given |= dict.fromkeys(objects, IN_MEMORY)
        self.project = Project(recipe := self.recipe(), stamped=False)
        self.refuse_unused(recipe)
        self.inputs = recipe.files(self.goal_stage())
        for name, value in objects.items():
            self.project.give(stages[name], self.result_from(value, stages[name]))

    def _spread(self, name: str, further: str) -> None:
        """Of several fonts or sources, all but the first go to the flag for `further` ones."""
        several = self.given.get(name)
        if not (self.source and isinstance(several, list | tuple)):
            return
        if not several:
            del self.given[name]
        elif all(isinstance(each, str) for each in several):
            self.given[name] = several[0]
            if rest := (*several[1:], *self.given.get(further, ())):
                self.given[further] = rest
        elif name == "source" and all(isinstance(each, str | GlyphSet) for each in several):
            self.given[name] = GlyphSet.join(dict(map(_named_set, enumerate(several, 1))))

    def goal_stage(self) -> AnyStage:
        return self.goal

    def source_stage(self) -> AnyStage | None:
        return self.source

    def recipe(self) -> Recipe:
        settings: dict[Section[Any], Params] = {}
        for section in {**self.fixed, **self.sections}:
            values = self.fixed.get(section, {}) | self.values(self.sections.get(section, []))
            settings[section] = section.params(**values)
        if source := self.source_stage():
            drawing = self.values([SOURCE_FLAG, *GLYPH_FLAGS])
            if {"source", "text"} <= drawing.keys():
                raise UserError("Give either a source or --text, not both.")
            settings[source] = source.params(**dict(GlyphParams(**drawing)))
        return Recipe(settings)

    def values(self, flags: list[Flag]) -> dict[str, Any]:
        return {flag.name: self.given[flag.name] for flag in flags if flag.name in self.given}

    def refuse_unused(self, recipe: Recipe) -> None:
        """A setting that would be ignored is a mistake. A seed is not: scripts give one to all."""
        reached, source = recipe.upstream(self.goal_stage()), self.source_stage()
        groups = self.sections | ({source: [SOURCE_FLAG, *GLYPH_FLAGS]} if source else {})
        for section, flags in groups.items():
            params, beside = recipe[section], [recipe[other] for other in self.sections]
            is_idle = isinstance(section, Stage) and section not in reached
            for flag in flags:
                is_set = flag.name in self.given and flag.name in params.changed()
                if not is_set or flag.name in (*self.tolerated, "seed"):
                    continue
                if is_idle or not params.applies(flag.name, *beside):
                    raise UserError(self._no_effect(flag, params))

    def check(self, out: StrPath | None) -> None:
        """A font is refused here and not sooner, since `match` gives one to both of its sides."""
        super().check(out)
        source, drawn = self.source_stage(), [n for n in OF_CHARACTERS if self.given.get(n)]
        if source and drawn and not draws(glyphs := GlyphParams.of(self.project.recipe[source])):
            raise UserError(
                f"{as_flag(drawn[0])} draws characters, and {glyphs.source} holds images or "
                "numbers. Leave it out, or give characters to draw."
            )

    def _no_effect(self, flag: Flag, params: Params) -> str:
        name = "The source" if flag is SOURCE_FLAG else as_flag(flag.name)
        if opened := [other for other in self.in_memory if other in self.given and other != "test"]:
            return f"{name} has no effect with {as_flag(opened[0])}. Leave one of them out."
        when = params.hints(flag.name)["when"].items()
        needs = " and ".join(f"{as_flag(other)} {' or '.join(values)}" for other, values in when)
        return f"{name} belongs to {needs or self.idle_without}, and would have no effect here."

    def result_from(self, value: Any, stage: AnyStage) -> Any:
        """What is given in memory, as the result of a stage."""
        if stage.result is not GlyphSet:
            if not isinstance(value, stage.result):
                raise UserError(f"Give a file's name or a {stage.result.__name__}, not {value!r}.")
            return value
        params = GlyphParams.of(self.project.recipe.in_effect(stage))
        if unused := params.changed().keys() - _OF_ANY_SET:
            raise UserError(f"{', '.join(sorted(unused))} cannot change images in memory.")
        if not isinstance(value, GlyphSet):
            value = from_arrays({"data": np.asarray(value)}, "the array")
        whole = resized(value if value.rows is None else replace(value, rows=None), params.size)
        return curate(annotate(whole, params), params)

    def compute(self, report: Report) -> Any:
        return self.project.compute(self.goal_stage(), report)

    def write(self, result: Any, out: StrPath, report: Report) -> Any:
        if self.out.suffixes:
            return super().write(result, out, report)
        folder = as_path(out).absolute()
        self.written = self.goal.write(result, self.project.recipe, folder, report)
        return result

    # From a project to keywords

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        """The call that gives the project's own result, with a flag for each setting in effect."""
        recipe, options = project.recipe, dict[str, Any]()
        reached, defaults = recipe.upstream(cls.goal), {f.name: f.default for f in cls.flags()}
        beside = [recipe.in_effect(section) for section in cls.sections]
        for section, flags in cls.sections.items():
            if section in reached or not isinstance(section, Stage):
                params = recipe.in_effect(section)
                options |= {
                    flag.name: getattr(params, flag.name)
                    for flag in flags
                    if getattr(params, flag.name) != defaults[flag.name]
                    and params.applies(flag.name, *beside)
                }
        glyphs = cls.source_in(project) if cls.source else None
        if glyphs and glyphs.sets:
            raise UserError("No command names a project's joined sets. Export them as an .npz.")
        arguments = (glyphs.source,) if glyphs and glyphs.text is None else ()
        drawing = changed_keywords(glyphs) if glyphs else {}
        for name in ("source", *(OF_CHARACTERS if glyphs and not draws(glyphs) else ())):
            drawing.pop(name, None)
        return Call(cls.name(), arguments, drawing | options | {"out": cls.out.example} | more)

    @classmethod
    def source_in(cls, project: Project) -> GlyphParams | None:
        """The glyphs that the goal comes from: the project's, or a panel's example."""
        reached = project.recipe.upstream(cls.goal)
        sources = [s for s in reached if issubclass(s.params, GlyphParams) and s is not SOURCE]
        if not sources:
            return None
        return glyph_params(project, cls.source if cls.source in sources else sources[0])


def draws(params: GlyphParams) -> bool:
    """Whether a font has any effect."""
    return any(map(holds_characters, [params, *(GlyphParams(source=s) for s in params.also)]))


def _named_set(numbered: tuple[int, str | GlyphSet]) -> tuple[str, GlyphSet]:
    number, source = numbered
    if isinstance(source, GlyphSet):
        return f"set {number}", source
    return source, make_glyphs(GlyphParams(source=source))


def glyph_params(project: Project, stage: Any = GLYPHS) -> GlyphParams:
    """A stage's glyphs as flags can name them, which is with corrections by row."""
    params = GlyphParams.of(project.recipe.in_effect(stage))
    if params.boxes:
        raise UserError("No command names the boxes that you changed. Export the set as an .npz.")
    if not params.picks.changed():
        return params
    if (whole := project.result(SOURCE)) is None:
        raise UserError("The glyphs have not been read yet, so their rows are not known.")
    return by_row(params, whole)


def changed_keywords(params: Params) -> dict[str, Any]:
    return {k: v.changed() if isinstance(v, Params) else v for k, v in params.changed().items()}

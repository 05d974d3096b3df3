"""An experiment: settings of a recipe, and how to judge the source's claims by their result."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from glyphstudio.errors import UserError
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.experiments.findings import Finding, Outcome
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage, Recipe, Stage
from glyphstudio.project.stages import section_named

if TYPE_CHECKING:
    from glyphstudio.glyphs.sources import GlyphParams

Settings = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Run:
    """The results of one run, by the names of their stages."""

    project: Project
    report: Report

    def __getitem__(self, name: str) -> Any:
        return self.project.compute(_stage_named(name), self.report)


Judge = Callable[[Run], Sequence[Finding]]


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    panel: str
    judge: Judge
    settings: Settings
    """By section; fields that are not named return to their defaults. The last is the result."""
    _: KW_ONLY
    data: str
    """What it runs on."""
    theirs: str
    """What is as in the source."""
    ours: str
    """What stands in for what it does not give."""
    data_section: str = "glyphs"
    """The section that takes the user's own data."""
    for_own_data: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    """What else changes then. A section that is None is left alone."""
    font: str | None = None
    """The source's own, which is not bundled."""

    def on(self, data: "GlyphParams") -> Self:
        """The same experiment on the user's own data."""
        own = dict(self.for_own_data)
        own[self.data_section] = dict(data) | (own.get(self.data_section) or {})
        merged = {**own, **self.settings, **own}  # the result stays last
        settings = {name: values for name, values in merged.items() if values is not None}
        described = "typed text" if data.text is not None else data.source
        if data.synthetic_writers:
            described += ", in synthetic handwriting"
        return replace(self, settings=settings, data=described, font=None)

    def with_installed_font(self) -> Self:
        """In the source's `font`, if it is installed. The search may read every font there is."""
        if self.font is None:
            return self
        from glyphstudio.glyphs.fonts import faces_of

        try:
            faces_of(self.font)
        except UserError:
            data = f"{self.data} in Noto Sans, since the source's {self.font} is not installed"
            return replace(self, data=data, font=None)
        settings = self.settings | {"glyphs": self.settings["glyphs"] | {"font": self.font}}
        return replace(self, settings=settings, data=f"{self.data} in {self.font}", font=None)

    def applied_to(self, recipe: Recipe) -> Recipe:
        for name, values in self.settings.items():
            section = section_named(name)
            recipe = recipe.set(section, section.params(**values))
        return recipe

    def outcome(self, project: Project, report: Report = silent) -> Outcome:
        """Judge a project that it has been applied to, computing whatever that still lacks."""
        result = project.compute(self.stage, span(report, 0, 0.9))
        findings = tuple(self.judge(Run(project, span(report, 0.9, 1))))
        return Outcome(self.title, findings, (*self.notes, *getattr(result, "notes", ())))

    @property
    def notes(self) -> tuple[str, ...]:
        return f"Data: {self.data}.", f"From the source: {self.theirs}.", f"Ours: {self.ours}."

    @property
    def glyphs(self) -> Any:
        """The `GlyphParams` of its own glyph set, if it has one."""
        values = self.settings.get("glyphs")
        return None if values is None else section_named("glyphs").params(**values)

    @property
    def stage(self) -> AnyStage:
        return _stage_named(list(self.settings)[-1])


def _stage_named(name: str) -> AnyStage:
    stage = section_named(name)
    assert isinstance(stage, Stage)
    return stage

"""A project's named glyph sets. Each keeps its own corrections, settings and results."""

import os
from collections.abc import Iterable
from pathlib import Path

from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.inputs import overlap
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage, Recipe
from glyphstudio.project.stages.glyphs import GLYPHS, NAMING


def set_name(recipe: Recipe) -> str:
    """The name that the user gave the current set, or else one from its source."""
    params = recipe[GLYPHS]
    if params.text is not None:
        own = "".join(params.text.split())[:12]
    else:
        own = Path(params.source).name if params.is_on_disk else BUILT_IN[params.source].title
    return recipe[NAMING].name or own


def with_glyphs(
    project: Project, params: GlyphParams, running: Iterable[AnyStage] = (), *, exact: bool = False
) -> Recipe:
    """The recipe with these glyphs as the current set, and no work lost on the last one.

    A set that is from the same source already is taken up again, or if `exact`, one with the same
    settings. Otherwise a new set starts, with the other settings of the last, and the
    corrections of one whose files it may hold.
    """
    recipe = project.recipe
    for other in (recipe, *recipe.each_set):
        if other[GLYPHS] == params or (not exact and _origin(other[GLYPHS]) == _origin(params)):
            return other
    stages = [*running, *(entry.stage for entry in project.entries)]
    is_used = any(GLYPHS in recipe.upstream(stage)[:-1] for stage in stages)
    last = recipe[GLYPHS]
    is_own = last.is_on_disk or last.text or last != last.whole() or recipe[NAMING].name
    if is_used or is_own:
        recipe = recipe.on_set(len(recipe.sets), (*recipe.sets, recipe.sets[recipe.current]))
    if same := [each[GLYPHS] for each in recipe.each_set if _may_be_in(each[GLYPHS], params)]:
        params = params.replace(picks=same[-1].unselected().picks)
    return recipe.set(GLYPHS, params).edit(NAMING, name=None)


def without_current_set(recipe: Recipe) -> Recipe:
    rest = [each for number, each in enumerate(recipe.sets) if number != recipe.current]
    return recipe.on_set(max(recipe.current - 1, 0), rest)


def _origin(params: GlyphParams) -> object:
    return params.paths if params.text is None else params.text


def _may_be_in(old: GlyphParams, new: GlyphParams) -> bool:
    """Whether a corrected set has been moved, or has files in common with a new one."""
    return (old.is_corrected and old.is_on_disk and new.is_on_disk) and (
        not any(map(os.path.exists, old.paths)) or overlap(old.paths, new.paths)
    )

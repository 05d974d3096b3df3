"""A project's named glyph sets. Each keeps its own corrections, settings and results."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from glyphstudio.errors import listed
from glyphstudio.glyphs.array_files import labels_beside
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.headings import split_kind
from glyphstudio.glyphs.source_paths import files_as_source, holds_images
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.inputs import TABLE_SUFFIXES, is_array_file, overlap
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
    if params.sets:
        own = listed(list(params.sets), 2, " + ")
    elif params.also:
        own += f" and {len(params.also)} more"
    if params.also_font:
        own += f" in {len(params.also_font) + 1} fonts"
    return recipe[NAMING].name or own


def all_joined(recipe: Recipe) -> GlyphParams:
    """The project's sets as one, each with its corrections as they are now."""
    sets = {}
    for number, each in enumerate(recipe.each_set, 1):
        if not each[GLYPHS].is_joined:
            name = set_name(each)
            sets[f"{name} ({number})" if name in sets else name] = each[GLYPHS]
    return GlyphParams(sets=sets)


def sources_of(paths: Sequence[Path]) -> dict[str, Any]:
    """Several images are one set, and so are the folders of its labels. Anything else is a set of
    its own, to be joined to the others."""
    beside = {other for path in paths if is_array_file(path) for other in labels_beside(path)}
    paths = [path for path in paths if path not in beside]
    tables = [path for path in paths if path.suffix.lower() in TABLE_SUFFIXES]
    if len(tables) == 1 < len(paths) and all(holds_images(p) for p in paths if p not in tables):
        return sources_of([p for p in paths if p not in tables]) | {"columns": str(tables[0])}
    if len(paths) == 1 or (all(map(holds_images, paths)) and not all(map(_has_labels, paths))):
        return files_as_source(paths)
    first, *others = (str(path.absolute()) for path in paths)
    return {"source": first, "also": others}


def _has_labels(path: Path) -> bool:
    """Whether it is a folder of folders, other than one part of a split."""
    return path.is_dir() and not split_kind(path.name) and any(map(Path.is_dir, path.glob("[!.]*")))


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
    is_own = (
        last.is_on_disk
        or last.text
        or last.is_joined
        or last != last.whole()
        or recipe[NAMING].name
    )
    if is_used or is_own:
        recipe = recipe.on_set(len(recipe.sets), (*recipe.sets, recipe.sets[recipe.current]))
    if same := [each[GLYPHS] for each in recipe.each_set if _may_be_in(each[GLYPHS], params)]:
        params = params.replace(picks=same[-1].unselected().picks, boxes=same[-1].boxes)
    return recipe.set(GLYPHS, params).edit(NAMING, name=None)


def without_current_set(recipe: Recipe) -> Recipe:
    rest = [each for number, each in enumerate(recipe.sets) if number != recipe.current]
    return recipe.on_set(max(recipe.current - 1, 0), rest)


def _origin(params: GlyphParams) -> object:
    own = params.paths if params.text is None else params.text
    return own, params.also, params.sets


def _may_be_in(old: GlyphParams, new: GlyphParams) -> bool:
    """Whether a corrected set has been moved, or has files in common with a new one."""
    return (old.is_corrected and old.is_on_disk and new.is_on_disk) and (
        not any(map(os.path.exists, old.paths)) or overlap(old.paths, new.paths)
    )

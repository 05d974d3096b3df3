"""The .gstudio file.

Results are stored by stage, not by key, so they stay current when a release adds a parameter.
Parameters are stored in full, so they hold when a release changes a default.
"""

from contextlib import suppress
from functools import cache, partial
from typing import Any

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.inputs import Stamp, as_path, stamp
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.migrations import MIGRATIONS
from glyphstudio.project.project import Kept, Project
from glyphstudio.project.recipe import Recipe, Sections, Stage
from glyphstudio.project.stages import section_named
from glyphstudio.records import Format, restore

SUFFIX = ".gstudio"
PROJECT_FILE = Format("project", MIGRATIONS, SUFFIX)


def save_project(project: Project, path: StrPath, report: Report = silent) -> None:
    """What is still being made is finished first, so that the file holds what the window shows."""
    for stage in project.recipe.sections:
        if isinstance(stage, Stage) and stage.made:
            with suppress(UserError):  # settings that make nothing are saved all the same
                project.compute(stage, span(report, 0, 0))
    sets = [_set_content(project.snapshot(recipe)) for recipe in project.recipe.each_set]
    content = {
        "sets": sets,
        "current": project.recipe.current,
        "kept": [{"stage": k.stage.name, "result": k.result, "why": k.why} for k in project.kept],
        "panel": project.panel,
        "secrets_left_out": project.secrets_left_out,
    }
    made = project.kept or any(entry.stage.made for entry in project.entries)
    PROJECT_FILE.write(path, content, report, private=project.holds_secrets or bool(made))


def _set_content(project: Project) -> dict[str, Any]:
    entries = [entry for entry in project.entries if entry.stage.stored]
    sections = [*project.recipe.sections, *(entry.stage for entry in entries)]
    return {
        "recipe": {section.name: project.recipe[section] for section in sections},
        "results": {entry.stage.name: entry.result for entry in entries},
        "stamps": {entry.stage.name: entry.stamps for entry in entries},
    }


def open_project(path: StrPath, report: Report = silent) -> Project:
    """Without the results whose files have changed since: see `Project.changed_files`."""
    stamp_now = cache(partial(stamp, report=report))
    with PROJECT_FILE.reading(path) as content:
        saved = as_path(path).stat().st_mtime
        project, sets = Project(), [_sections(each["recipe"]) for each in content["sets"]]
        for number, each in enumerate(content["sets"]):
            project.recipe = Recipe(sets[number], sets, number)
            for name, result in each["results"].items():
                stage: Any = section_named(name)
                if name in each["stamps"]:
                    stamps = {file: Stamp(*words) for file, words in each["stamps"][name].items()}
                else:  # as in version 1, whose files are taken as they are now
                    stamps = {file: stamp_now(file) for file in project.recipe.files(stage)}
                project.give(stage, restore(stage.result, result), stamps)
        project.recipe = project.recipe.on_set(range(len(sets))[content["current"]])
        for kept in content["kept"]:
            stage = section_named(kept["stage"])
            how, _, day = str(kept["why"]).partition(" on ")
            project.kept += (Kept(stage, restore(stage.result, kept["result"]), how, day),)
        project.panel = str(content["panel"])
        project.secrets_left_out = bool(content["secrets_left_out"])
    for entry in project.entries:
        # A command may have printed these from the file, which could not record that.
        if entry.stage.made and all(k.result.codes != entry.result.codes for k in project.kept):
            project.keep(entry.stage, entry.result, "Saved", saved)
    project.changed_files = project.forget_outdated(project.restamping()(report))
    return project


def holds_made_things(path: StrPath) -> bool:
    """Whether a project file has slides or corrections. One that cannot be opened may have."""
    try:
        project = open_project(path)
    except UserError:
        return True
    settings = (params for each in project.recipe.each_set for params in each.sections.values())
    return bool(project.kept) or any(params.is_corrected for params in settings)


def _sections(stored: dict[str, Any]) -> Sections:
    sections = {section_named(name): values for name, values in stored.items()}
    return {section: section.params(**values) for section, values in sections.items()}

"""A saved project's tables and figures, without a window."""

from pathlib import Path

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, Written, safe_name
from glyphstudio.progress import Report, split_report
from glyphstudio.project.glyph_sets import set_name
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage, Stage


def replay(project: Project, folder: StrPath, recompute: bool, report: Report) -> Written:
    """Each stage that the project has set or computed, in a folder of its own. Glyph sets other
    than the current one go under "sets". All are computed before any is written."""
    jobs: list[tuple[Project, AnyStage, Path]] = []
    for number, recipe in enumerate(project.recipe.each_set, 1):
        each, is_current = project.snapshot(recipe), recipe is project.recipe
        below = "" if is_current else f"sets/{number} {safe_name(set_name(recipe)[:50])}"
        stages = {*recipe.sections, *(entry.stage for entry in each.entries)}
        for stage in sorted(stages, key=lambda section: section.name):
            if isinstance(stage, Stage) and (stage.per_set or is_current):
                if recompute and not stage.made:
                    each.forget(stage)
                if stage.stored and (stage.export or hasattr(stage.result, "export")):
                    jobs.append((each, stage, Path(folder, below, stage.name)))

    notes = [f"{name} has changed, so it was read again." for name in project.changed_files]
    steps, written, exported = split_report(report, *[1] * 2 * len(jobs)), Written(), set()
    for (each, stage, _), step in zip(jobs, steps, strict=False):
        if stage.made and not each.entry(stage):  # no project would hold what was made here
            notes.append(f"Left out {stage.name}: none were saved. Open the project, and save it.")
            continue
        try:
            each.compute(stage, step)
        except UserError as error:
            if recompute:
                raise
            notes.append(f"Left out {stage.name}, which was not saved: {error}")
    for (each, stage, target), step in zip(jobs, steps[len(jobs) :], strict=True):
        if (entry := each.entry(stage)) and id(entry.result) not in exported:
            exported.add(id(entry.result))
            files = stage.write(entry.result, each.recipe, target, step)
            written += files
            notes += getattr(files, "notes", ())
    if not written:
        raise UserError(" ".join(["The project has no results to write.", *notes]))
    written.notes = tuple(dict.fromkeys(notes))
    return written

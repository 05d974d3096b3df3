"""A saved project's tables and figures, without a window."""

from pathlib import Path

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.progress import Report, span
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import AnyStage, Stage


def replay(project: Project, folder: StrPath, recompute: bool, report: Report) -> list[Path]:
    """Every stage that the project has set or computed. All are computed before any is written."""
    stages = sorted(
        (s for s in project.recipe.sections if isinstance(s, Stage)), key=lambda s: s.name
    )
    if not stages:
        raise UserError("The project is empty, so there is nothing to write.")
    for stage in stages:
        if recompute and not stage.secret:  # new slides would not fit those already printed
            project.forget(stage)
    steps = [
        span(report, n / len(stages) / 2, (n + 1) / len(stages) / 2) for n in range(2 * len(stages))
    ]
    results = [project.compute(stage, step) for stage, step in zip(stages, steps, strict=False)]
    written: list[Path] = []
    exported: set[int] = set()
    for stage, result, step in zip(stages, results, steps[len(stages) :], strict=True):
        if stage.stored and id(result) not in exported:
            exported.add(id(result))
            written += _export(project, stage, Path(folder, stage.name), step)
    return written


def _export(project: Project, stage: AnyStage, folder: Path, report: Report) -> list[Path]:
    result = project.compute(stage)
    if stage.export:
        return stage.export(result, project.recipe, folder, report)
    return result.export(folder, report) if hasattr(result, "export") else []

"""Taking the glyph set to another panel, and starting that panel's job on it."""

from typing import Any

from glyphstudio.gui.panel import Panel
from glyphstudio.progress import Report
from glyphstudio.project.stages import section_named
from glyphstudio.project.stages.glyphs import GLYPHS


def hand_over(
    panel: Panel, to: str, goal: str, settings: dict[str, dict[str, Any]], *, whole: bool = True
) -> None:
    """Change these `settings`, start the stage `goal`, and show the panel `to`. `whole` ends any
    selection. Sections go by name, so that their modules are imported on a worker."""
    session = panel.session

    def load(report: Report) -> dict[str, Any]:
        return {name: section_named(name) for name in (*settings, goal)}

    def go(sections: dict[str, Any]) -> None:
        recipe = session.project.recipe
        if whole:
            recipe = recipe.set(GLYPHS, session[GLYPHS].unselected())
        for name, values in settings.items():
            recipe = recipe.edit(sections[name], **values)
        session.set_recipe(recipe)
        session.start(sections[goal])
        session.panel_wanted.emit(to)

    panel.run("Opening", load, go)

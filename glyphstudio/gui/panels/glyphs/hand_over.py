"""A button that takes the whole glyph set to a panel that opens on an example."""

from PySide6.QtWidgets import QPushButton

from glyphstudio.gui.panel import Panel
from glyphstudio.gui.widgets.basics import button
from glyphstudio.progress import Report
from glyphstudio.project.recipe import Section
from glyphstudio.project.stages import section_named
from glyphstudio.project.stages.glyphs import GLYPHS, DataChoice


def hand_over_button(panel: Panel, text: str, tip: str, choice: str, tab: str) -> QPushButton:
    """`choice` names the section with that tab's `DataChoice`. It is imported on a worker."""
    session = panel.session

    def load(report: Report) -> Section[DataChoice]:
        return section_named(choice)

    def go(section: Section[DataChoice]) -> None:
        recipe = session.project.recipe.set(GLYPHS, session[GLYPHS].unselected())
        session.set_recipe(recipe.edit(section, data="glyphs"))
        session.panel_wanted.emit(tab)

    return button(text, lambda: panel.run("Opening", load, go), tip)

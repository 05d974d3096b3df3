"""Taking the glyph set to a panel that opens on an example."""

from glyphstudio.gui.panel import Panel
from glyphstudio.project.recipe import Section
from glyphstudio.project.stages import section_named
from glyphstudio.project.stages.glyphs import GLYPHS, DataChoice


def hand_over(panel: Panel, choice: str, to: str, *, whole: bool = False) -> None:
    """`choice` names the section with that panel's `DataChoice`, which is imported on a worker."""
    session = panel.session

    def go(section: Section[DataChoice]) -> None:
        recipe = session.project.recipe.edit(section, data="glyphs")
        session.set_recipe(recipe.set(GLYPHS, recipe[GLYPHS].unselected()) if whole else recipe)
        session.panel_wanted.emit(to)

    panel.run("Opening", lambda _: section_named(choice), go)

"""Choosing among the project's glyph sets, and naming or removing one."""

from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, row
from glyphstudio.gui.widgets.editors import Choice
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.project.glyph_sets import set_name, without_current_set

_TIP = "Another source starts another set. Each keeps its corrections, settings and results."


class SetChoice(Rows):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._listed = session, list[str]()
        self.sets = Choice()
        self.sets.edited.connect(self._switch)
        self.remove = button("Remove", self._remove, "Undo brings the set back.", "link")
        self.add("Glyph set", self.sets, _TIP)
        self.rows.addRow(row(None, self.remove))

    def refresh(self) -> None:
        recipe = self._session.project.recipe
        if (names := list(map(set_name, recipe.each_set))) != self._listed:
            self._listed = names
            numbered = [f"{n}. {name}" for n, name in enumerate(names, 1)]
            self.sets.set_choices(dict(enumerate(numbered if len(names) > 1 else names)))
        self.sets.show_value(recipe.current)
        self.rows.setRowVisible(1, len(names) > 1)

    def _switch(self) -> None:
        self._session.set_recipe(self._session.project.recipe.on_set(self.sets.current()))

    def _remove(self) -> None:
        self._session.set_recipe(without_current_set(self._session.project.recipe))

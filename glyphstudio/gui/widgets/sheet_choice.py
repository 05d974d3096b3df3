"""The settings for reading scans: what someone else's form holds, and how cells are cut."""

from typing import Any

from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.scanning.options import MOST_LINES, Sheets
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.dialogs import Request
from glyphstudio.gui.widgets.editors import Editor, FileChoice, Number, editor_for
from glyphstudio.gui.widgets.form import Form
from glyphstudio.project.recipe import Section

_LABELS: dict[object, str] = {
    None: "Typed below",
    Request("Choose the labels", "Text (*)"): "A file…",
    **{name: built_in.title for name, built_in in BUILT_IN.items()},
}


class _Count(Number):
    """Rows or columns, which only the user can give."""

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value) if value >= 1 else ""


class SheetChoice(Form):
    """A form for some fields of the model that is nested in a section as its `sheets`."""

    def __init__(self, session: Session, section: Section[Any], *names: str) -> None:
        super().__init__(session, section, {name: self._editor(name) for name in names})

    def params(self) -> Sheets:
        sheets: Sheets = self._session[self.section].sheets
        return sheets

    def commit(self, name: str, value: Any) -> None:
        sheets = self.params()
        if name in ("labels", "text") and value != getattr(sheets, name):
            sheets = sheets.replace(labels=None, text=None)  # one takes the other's place
        sheets = sheets.replace(**{name: value})
        recipe = self._session.project.recipe.edit(self.section, sheets=sheets)
        self._session.set_recipe(recipe, (self, name))

    def _editor(self, name: str) -> Editor:
        if name == "labels":
            return FileChoice(_LABELS, lambda path: self.commit(name, str(path)))
        if name in ("rows", "columns"):
            return _Count(1, MOST_LINES, whole=True, optional=True, unit="")
        return editor_for(Sheets.model_fields[name])

"""The settings for reading scans: what someone else's form holds, and how cells are cut."""

from functools import partial
from pathlib import Path
from typing import Any

from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.scanning.options import MOST_LINES, Sheets
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.editors import Choice, Editor, Number, editor_for
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.project.stages.glyphs import GLYPHS

_BROWSE = object()


class _Count(Number):
    """Rows or columns, which only the user can give."""

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value) if value >= 1 else ""


def _editor(name: str, field: Any) -> Editor:
    if name in ("rows", "columns"):
        return _Count(1, MOST_LINES, whole=True, optional=True, unit="")
    return Choice() if name == "labels" else editor_for(field)


class SheetChoice(Rows):
    def __init__(self, session: Session, *, advanced: bool) -> None:
        super().__init__()
        self._session = session
        self.editors: dict[str, Any] = {}
        fields: dict[str, Any] = Sheets.model_fields
        for name, field in fields.items():
            if Sheets.hints(name)["advanced"] == advanced and name != "skip_empty":
                self.editors[name] = editor = _editor(name, field)
                self.add(field.title, editor, field.description)
                editor.edited.connect(partial(self._commit, name))
        self._listed: object = _BROWSE

    def refresh(self) -> None:
        sheets = self._session[GLYPHS].sheets
        if "labels" in self.editors and sheets.labels != self._listed:
            self._listed = labels = sheets.labels
            sets = {name: built_in.title for name, built_in in BUILT_IN.items()}
            own = {labels: Path(labels).name} if labels and labels not in sets else {}
            first: dict[object, str] = {None: "Typed below", _BROWSE: "A file…"}
            self.editors["labels"].set_choices(first | own | sets)
        for name, editor in self.editors.items():
            editor.show_value(getattr(sheets, name))

    def _commit(self, name: str) -> None:
        value, params = self.editors[name].current(), self._session[GLYPHS]
        if value is _BROWSE:
            path = dialogs.ask_open(self, "Choose the labels", "Text (*)")
            value = str(path) if path else params.sheets.labels
        if value == getattr(params.sheets, name):
            self._session.check_files()
            self.refresh()
            return
        one_list = {"labels": None, "text": None} if name in ("labels", "text") else {}
        sheets = params.sheets.replace(**one_list | {name: value})
        self._session.set_recipe(
            self._session.project.recipe.edit(GLYPHS, sheets=sheets), (self, name)
        )

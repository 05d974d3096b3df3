"""Choosing the pupils' language, or a catalogue in the teacher's own words."""

from functools import partial
from pathlib import Path

from glyphstudio.files import writing
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.widgets.dialogs import Request, ask_save
from glyphstudio.gui.widgets.editors import FileChoice
from glyphstudio.progress import Report
from glyphstudio.project.stages.shares import SLIDE_SHEETS
from glyphstudio.translation import LANGUAGES, catalogue, phrases

_CATALOGUES = "Gettext catalogues (*.po)"


class LanguageChoice(FileChoice):
    def __init__(self, panel: Panel) -> None:
        own = Request("Open your own wording", _CATALOGUES)
        super().__init__({None: "The system's", **LANGUAGES, own: "My own wording…"}, self._open)
        self._panel, self._session = panel, panel.session

    def save_copy(self) -> None:
        def copy(language: str | None, path: Path, _: Report) -> None:
            with writing(path) as stream:
                stream.write(catalogue(phrases(language).language).read_bytes())

        if path := ask_save(self, "Save the wording", "wording.po", _CATALOGUES):
            self._panel.write(partial(copy, self._session[SLIDE_SHEETS].pupil_language), path)

    def _open(self, path: Path) -> None:
        """It is read first, so that one that is damaged is never chosen."""
        self._panel.run(
            "Reading the wording",
            lambda _: phrases(str(path)),
            lambda _: self._session.edit(SLIDE_SHEETS, pupil_language=str(path)),
        )

"""The settings common to every panel: which pictures, which key, and the paper's sizes."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QPushButton

from glyphstudio.glyphs.source_paths import files_as_source
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.dialogs import Request, open_button
from glyphstudio.gui.widgets.editors import FileChoice
from glyphstudio.project.recipe import Section
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.pictures import PHOTOS, PICTURES

_KINDS = "Pictures or arrays (*)"
_SOURCES = {
    None: "My glyph set",
    Request("Choose a folder of photographs"): "A folder of photographs…",
    Request("Choose pictures", _KINDS, several=True): "A file…",
}


class HashingPanel(Panel):
    one_picture: Section[Any] | None = None
    """The `Pick` that takes a single dropped picture. Anything more becomes the set."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.source = FileChoice(_SOURCES, self._use)
        self.source.edited.connect(
            lambda: session.edit(PICTURES, as_glyphs=self.source.current() is None)
        )
        self.add_row("Pictures", self.source, "You can also drop a folder of photographs.")

    def add_hash_settings(self, *, without: tuple[str, ...] = ()) -> None:
        names = [name for name in HASH_SETTINGS.params.model_fields if name not in without]
        self.add_form(HASH_SETTINGS, *names)

    def refresh(self) -> None:
        chosen = None if self.session[PICTURES].as_glyphs else self.session[PHOTOS].source
        self.source.show_value(chosen)

    def take_files(self, paths: list[Path]) -> bool:
        alone = len(paths) == 1 and not paths[0].is_dir() and paths[0].suffix.lower() != ".npz"
        if self.one_picture and alone:
            self.session.edit(self.one_picture, file=paths[0])
        else:
            self._use(*paths)
        return True

    def picture_button(self, text: str, role: str | None = None) -> QPushButton:
        request = Request("Choose a picture", _KINDS)
        return open_button(text, request, lambda path: self.take_files([path]), role=role)

    def _use(self, *paths: Path) -> None:
        recipe = self.session.project.recipe.edit(PHOTOS, **files_as_source(paths))
        self.session.set_recipe(recipe.edit(PICTURES, as_glyphs=False))

"""The settings common to every side: which pictures, which key, and the paper's sizes."""

import time
from pathlib import Path
from typing import Any

from glyphstudio.glyphs.sources import GlyphParams, files_as_source
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.editors import Choice
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.params import Params
from glyphstudio.project.calls import Call
from glyphstudio.project.recipe import Section
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.project.stages.robustness import Robustness

_FILE, _FOLDER = object(), object()
_KINDS = "Pictures or arrays (*)"


class HashingPanel(Panel):
    one_picture: Section[Any] | None = None
    """The `Pick` that takes a single dropped picture. Anything more becomes the set."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.source = Choice()
        self.source.edited.connect(self._source_chosen)
        self._listed: object = _FILE
        rows = Rows()
        rows.add("Pictures", self.source, "You can also drop a folder of photographs.")
        self.add_setting(rows)

    def add_hash_settings(self, *, without: tuple[str, ...] = ()) -> None:
        names = [name for name in HASH_SETTINGS.params.model_fields if name not in without]
        self.add_form(HASH_SETTINGS, *names)

    def refresh(self) -> None:
        chosen = self.session[PICTURES].source
        if chosen != self._listed:
            self._listed = chosen
            own = {chosen: Path(chosen).name} if chosen else {}
            others = {None: "From the Glyphs panel", _FOLDER: "A folder of photographs…"}
            self.source.set_choices({**own, **others, _FILE: "A file…"})
        self.source.show_value(chosen)

    def take_files(self, paths: list[Path]) -> bool:
        alone = len(paths) == 1 and not paths[0].is_dir() and paths[0].suffix.lower() != ".npz"
        if self.one_picture and alone:
            self.session.edit(self.one_picture, file=str(paths[0]), read_at=time.time())
        else:
            self._use(paths)
        return True

    def ask_picture(self) -> None:
        if path := dialogs.ask_open(self, "Choose a picture", _KINDS):
            self.take_files([path])

    def call(self, name: str, *settings: Params, query: str | None = None, **options: Any) -> Call:
        """A command on the pictures in use, after the `query` if it has one."""
        choice, glyphs = self.session[PICTURES], self.session.result(GLYPHS)
        source = GlyphParams(**dict(choice)) if choice.source else self.session[GLYPHS]
        if not choice.source and glyphs and not glyphs.drawing:
            options["as_glyphs"] = True
        call = Call.on(name, source, self.session[HASH_SETTINGS], *settings, **options)
        return call if query is None else Call(name, (query, *call.arguments), call.options)

    def ask_export(self, measured: Robustness | None, *will_write: str) -> None:
        folder = measured and dialogs.ask_folder(self, "Export tables and charts", *will_write)
        if measured and folder:
            done = f"Wrote the tables and charts in {folder}."
            self.run("Exporting", lambda report: measured.export(folder, report), done)

    def _use(self, paths: list[Path]) -> None:
        self.session.edit(PICTURES, **files_as_source(paths), read_at=time.time())

    def _source_chosen(self) -> None:
        chosen = self.source.current()
        if chosen is _FILE:
            if paths := dialogs.ask_open_many(self, "Choose pictures", _KINDS):
                self._use(paths)
        elif chosen is _FOLDER:
            if folder := dialogs.ask_folder(self, "Choose a folder of photographs"):
                self._use([folder])
        elif chosen is None:
            self.session.set_recipe(self.session.project.recipe.set(PICTURES, PICTURES.params()))
        self.refresh()

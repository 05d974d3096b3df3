"""Choosing a font, its face and its axes, with how much of the set it covers."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from glyphstudio.glyphs.coverage import Coverage, coverage
from glyphstudio.glyphs.fonts import FONT_SUFFIXES, Axis, installed_faces
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import button, label, row
from glyphstudio.gui.widgets.editors import Choice, Slider
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.stages.glyphs import GLYPHS

_BROWSE = object()


class FontChoice(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._families: list[str] = []
        self._checked: GlyphParams | None = None
        self._checking = Latest(session.worker, "Checking")
        self._axes: list[Axis] = []
        self.sliders: dict[str, Slider] = {}

        self.fonts, self.faces, self._rows = Choice(), Choice(), Rows()
        self._rows.add(
            "Font", self.fonts, "Any installed font. You can also drop a font file here."
        )
        self._rows.add("Face", self.faces, "The faces of this family or collection.")
        self._rows.rows.setRowVisible(self.faces, False)
        self.coverage = label(role="muted", wrap=True)
        self.leave_out = button(
            "Leave the rest out", lambda: session.edit(GLYPHS, skip_missing=True), role="link"
        )
        self.leave_out.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._rows, self.coverage, row(self.leave_out, None)):
            layout.addWidget(widget)

        self.fonts.edited.connect(self._font_chosen)
        self.faces.edited.connect(lambda: session.edit(GLYPHS, face=self.faces.current(), axes={}))
        session.worker.start("Listing fonts", lambda _: installed_faces(), self._fonts_listed)

    def use(self, font: str | None) -> None:
        self._session.edit(GLYPHS, font=font, face=None, axes={})

    def refresh(self) -> None:
        params = self._session[GLYPHS].whole()
        if params == self._checked:
            return
        if self._checked is None or params.font != self._checked.font:
            self._list_fonts()
        self._checked = params
        self._checking.ask(partial(coverage, params), self._show)

    def _fonts_listed(self, job: Job) -> None:
        self._families = list(dict.fromkeys(face.family for face in job.result or ()))
        self._list_fonts()

    def _list_fonts(self) -> None:
        font = self._session[GLYPHS].font
        own = {font: Path(font).name} if font and font not in self._families else {}
        first = {None: "Bundled Noto fonts", _BROWSE: "A font file…"}
        self.fonts.set_choices({**first, **own, **{name: name for name in self._families}})
        self.fonts.show_value(font)

    def _font_chosen(self) -> None:
        chosen = self.fonts.current()
        if chosen is not _BROWSE:
            self.use(chosen)
            return
        kinds = f"Fonts ({' '.join(f'*{suffix}' for suffix in sorted(FONT_SUFFIXES))})"
        if path := dialogs.ask_open(self, "Choose a font", kinds):
            self.use(str(path))
        self._list_fonts()

    def _show(self, job: Job) -> None:
        found: Coverage | None = job.result
        params = self._session[GLYPHS]
        self.setVisible(found is not None or job.error is not None)
        self.coverage.setText(found.sentence if found else "")
        self.leave_out.setVisible(bool(found and found.missing) and not params.skip_missing)
        if found is None:
            return
        self.faces.set_choices({face.name: face.name for face in found.faces})
        self.faces.show_value(found.face and found.face.name)
        self._rows.rows.setRowVisible(self.faces, len(found.faces) > 1)
        if found.axes != self._axes:
            for slider in self.sliders.values():
                self._rows.rows.removeRow(slider)
            self._axes = found.axes
            self.sliders = {a.tag: Slider(a.low, a.high) for a in found.axes if a.low < a.high}
            for axis in filter(lambda axis: axis.tag in self.sliders, found.axes):
                self._rows.add(axis.name, self.sliders[axis.tag], f"The font's {axis.tag} axis.")
                self.sliders[axis.tag].edited.connect(partial(self._axis_moved, axis.tag))
        for axis in filter(lambda axis: axis.tag in self.sliders, found.axes):
            self.sliders[axis.tag].show_value(params.axes.get(axis.tag, axis.default))

    def _axis_moved(self, tag: str) -> None:
        axes = self._session[GLYPHS].axes | {tag: self.sliders[tag].current()}
        self._session.edit(GLYPHS, axes=axes)

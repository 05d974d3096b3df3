"""Choosing a font, its face and its axes, with how much of the set it covers."""

from functools import partial

from PySide6.QtWidgets import QWidget

from glyphstudio.glyphs.coverage import Coverage, coverage
from glyphstudio.glyphs.fonts import FONT_SUFFIXES, Axis, installed_faces
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import button, column, label, row
from glyphstudio.gui.widgets.dialogs import Request, any_of
from glyphstudio.gui.widgets.editors import Choice, FileChoice, Slider
from glyphstudio.gui.widgets.form import Rows
from glyphstudio.gui.worker import Job, Latest
from glyphstudio.project.stages.glyphs import GLYPHS

_FIRST = {
    None: "Bundled Noto fonts",
    Request("Choose a font", any_of("Fonts", FONT_SUFFIXES)): "A font file…",
}


class FontChoice(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._checked: GlyphParams | None = None
        self._checking = Latest(session.worker, "Checking")
        self._axes: list[Axis] = []
        self.sliders: dict[str, Slider] = {}

        self.fonts = FileChoice(_FIRST, lambda path: self.use(str(path)))
        self.faces, self._rows = Choice(), Rows()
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
        column(self._rows, self.coverage, row(self.leave_out, None), into=self, gap=6)

        self.fonts.edited.connect(lambda: self.use(self.fonts.current()))
        self.faces.edited.connect(lambda: session.edit(GLYPHS, face=self.faces.current(), axes={}))
        session.worker.start("Listing fonts", lambda _: installed_faces(), self._fonts_listed)

    def use(self, font: str | None) -> None:
        self._session.edit(GLYPHS, font=font, face=None, axes={})

    def refresh(self) -> None:
        params = self._session[GLYPHS].whole()
        if params == self._checked:
            return
        self.fonts.show_value(params.font)
        self._checked = params
        self._checking.ask(partial(coverage, params), self._show)

    def _fonts_listed(self, job: Job) -> None:
        self.fonts.fixed |= {face.family: face.family for face in job.result or ()}
        self.fonts.show_value(self._session[GLYPHS].font)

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
        axes = [axis for axis in found.axes if axis.low < axis.high]
        if axes != self._axes:
            for slider in self.sliders.values():
                self._rows.rows.removeRow(slider)
            self._axes, self.sliders = axes, {}
            for axis in axes:
                slider = self.sliders[axis.tag] = Slider(axis.low, axis.high)
                self._rows.add(axis.name, slider, f"The font's {axis.tag} axis.")
                slider.edited.connect(partial(self._axis_moved, axis.tag))
        for axis in axes:
            self.sliders[axis.tag].show_value(params.axes.get(axis.tag, axis.default))

    def _axis_moved(self, tag: str) -> None:
        axes = self._session[GLYPHS].axes | {tag: self.sliders[tag].current()}
        self._session.edit(GLYPHS, axes=axes)

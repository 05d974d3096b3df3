"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from glyphstudio import __version__
from glyphstudio.commands._call import Call, as_command, as_python
from glyphstudio.errors import UserError
from glyphstudio.gui.panels import RAIL
from glyphstudio.gui.widgets.basics import literal
from glyphstudio.project.experiments import EXPERIMENTS, Experiment

if TYPE_CHECKING:
    from glyphstudio.gui.window import Window

_Key = QKeySequence.StandardKey
_ABOUT = f"""<b>Glyph Studio {__version__}</b><p>Takes written characters apart.</p>
<p>Right-click any picture or table to copy or export it. Drop a font, a text file, images or a
project on the window to use it.</p><p>MIT licence. The Noto fonts are under the SIL Open Font
License, and Qt under the LGPL.</p>"""


def build_menus(window: "Window") -> None:
    bar, documents, session = window.menuBar(), window.documents, window.session

    file = bar.addMenu("&File")
    _add(file, "&New", documents.new, _Key.New)
    _add(file, "&Open…", documents.open, _Key.Open)
    recent = file.addMenu("Open &recent")

    def list_recent() -> None:
        recent.clear()
        for path in documents.recent:
            _add(recent, literal(path), partial(documents.open, path))
        recent.setEnabled(bool(documents.recent))

    file.aboutToShow.connect(list_recent)
    _add(file, "&Save", documents.save, _Key.Save)
    _add(file, "Save &as…", partial(documents.save, rename=True), "Ctrl+Shift+S")
    file.addSeparator()
    _add(file, "&Quit", window.close, "Ctrl+Q")

    edit = bar.addMenu("&Edit")
    undo = _add(edit, "&Undo", session.undo, _Key.Undo)
    redo = _add(edit, "&Redo", session.redo, _Key.Redo)

    def enable() -> None:
        undo.setEnabled(session.can_undo)
        redo.setEnabled(session.can_redo)

    session.changed.connect(enable)
    enable()
    edit.addSeparator()
    _add(edit, "Copy as &command", partial(_copy_call, window, as_command), "Ctrl+Shift+C")
    _add(edit, "Copy as &Python", partial(_copy_call, window, as_python), "Ctrl+Shift+P")
    edit.addSeparator()
    _add(edit, "&Stop", lambda: window.current.stop() if window.current else None, "Esc")

    view = bar.addMenu("&View")
    _add(view, "Start page", window.show_start, "Ctrl+0")
    for number, feature in enumerate(RAIL, 1):
        _add(view, feature.title, partial(window.show_feature, feature.title), f"Ctrl+{number}")
    view.addSeparator()
    themes = QActionGroup(view)
    for choice, text in {"system": "Follow the system", "light": "Light", "dark": "Dark"}.items():
        action = themes.addAction(_add(view, text, partial(window.set_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == window.settings.value("theme", "system"))

    reproduce = bar.addMenu("&Reproduce")
    _add_experiments(reproduce, window.reproduce)
    reproduce.addSeparator()
    _add_experiments(reproduce.addMenu("On the &current glyph set"), window.verdicts.run_on_current)

    help_menu = bar.addMenu("&Help")
    _add(help_menu, "&Manual", window.show_manual, "F1")
    _add(help_menu, "&About", partial(QMessageBox.about, window, "About Glyph Studio", _ABOUT))


def _add(menu: QMenu, text: str, slot: Callable[[], object], keys: Any = None) -> QAction:
    action = menu.addAction(text)
    if keys:
        action.setShortcuts(keys if isinstance(keys, _Key) else [QKeySequence(keys)])
    action.triggered.connect(lambda: slot())
    return action


def _add_experiments(menu: QMenu, run: Callable[[Experiment], object]) -> None:
    for source, experiments in EXPERIMENTS.items():
        submenu = menu.addMenu(source)
        for experiment in experiments:
            _add(submenu, experiment.title, partial(run, experiment))


def _copy_call(window: "Window", spell: Callable[[list[Call]], str]) -> None:
    if panel := window.current:
        try:
            text = spell(panel.calls())
        except UserError as error:
            panel.complain(str(error))
        else:
            QGuiApplication.clipboard().setText(text)
            panel.tell("Copied the call that gives what this panel shows.")

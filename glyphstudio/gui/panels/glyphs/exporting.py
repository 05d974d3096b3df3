"""The button that exports a glyph set."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from glyphstudio.gui.widgets import dialogs


def export_menu(parent: QWidget, export: Callable[[Path], None]) -> QPushButton:
    def to_file(suffix: str) -> None:
        if path := dialogs.ask_save(
            parent, "Export glyphs", f"glyphs{suffix}", dialogs.one_of(suffix)
        ):
            export(path)

    def to_folder() -> None:
        if folder := dialogs.ask_folder(parent, "Choose an empty folder"):
            export(folder)

    button, menu = QPushButton("Export"), QMenu(parent)
    menu.addAction("Arrays (.npz)…", lambda: to_file(".npz"))
    menu.addAction("Contact sheet…", lambda: to_file(".png"))
    menu.addAction("A PNG for each glyph…", to_folder)
    button.setMenu(menu)
    return button

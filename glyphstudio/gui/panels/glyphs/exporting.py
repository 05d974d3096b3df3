"""The button that exports a glyph set."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import literal


def export_menu(
    parent: QWidget, export: Callable[..., None], columns: Callable[[], list[str]] | None = None
) -> QPushButton:
    """With `columns`, `export` also takes the one to make sub-folders by."""

    def to_file(suffix: str) -> None:
        if path := dialogs.ask_save(
            parent, "Export glyphs", f"glyphs{suffix}", dialogs.one_of(suffix)
        ):
            export(path)

    def to_folder(*by: str) -> None:
        if folder := dialogs.ask_folder(parent, "Choose an empty folder"):
            export(folder, *by)

    button, menu = QPushButton("Export"), QMenu(parent)
    menu.addAction("Arrays (.npz)…", lambda: to_file(".npz"))
    menu.addAction("Contact sheet…", lambda: to_file(".png"))
    menu.addAction("Table of columns (.csv)…", lambda: to_file(".csv"))
    menu.addAction("A PNG for each glyph…", lambda: to_folder())
    if columns:
        folders = menu.addMenu("PNGs in folders by")

        def list_columns() -> None:
            folders.clear()
            for name in columns():
                folders.addAction(literal(name) + "…", partial(to_folder, name))

        menu.aboutToShow.connect(list_columns)
    button.setMenu(menu)
    return button

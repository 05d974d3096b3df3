"""Asking for a file or a folder, starting where the user last was."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton, QWidget

from glyphstudio.gui.widgets.basics import button

_folder = Path.cwd()
_KINDS = {".npz": "Arrays", ".csv": "CSV", ".png": "Picture", ".svg": "Drawing", ".pdf": "PDF"}


@dataclass(frozen=True)
class Request:
    """What to ask the user to open: files of some `kinds` or, without any, a folder."""

    title: str
    kinds: str = ""
    several: bool = False

    def ask(self, parent: QWidget, use: Callable[..., object]) -> None:
        """Unless the user cancels, `use` gets each chosen path as an argument."""
        if self.several:
            if paths := ask_open_many(parent, self.title, self.kinds):
                use(*paths)
        elif self.kinds:
            if path := ask_open(parent, self.title, self.kinds):
                use(path)
        elif folder := ask_folder(parent, self.title):
            use(folder)


LABELLED_FOLDER = Request("Choose a folder; its sub-folders are labels")


def open_button(
    text: str, request: Request, use: Callable[..., object], tip: str = "", role: str | None = None
) -> QPushButton:
    widget: QPushButton = button(text, lambda: request.ask(widget, use), tip, role)
    return widget


def any_of(name: str, suffixes: Iterable[str]) -> str:
    """A Qt filter, such as "Images (*.jpg *.png)"."""
    return f"{name} ({' '.join(f'*{suffix}' for suffix in sorted(suffixes))})"


def one_of(*suffixes: str) -> str:
    """A Qt filter for saving, with an entry for each suffix."""
    return ";;".join(any_of(_KINDS[suffix], [suffix]) for suffix in suffixes)


def ask_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """`kinds` is a Qt filter."""
    dialog = QFileDialog(parent, title, str(_folder), kinds)
    return next(iter(_ask(dialog, QFileDialog.FileMode.ExistingFile)), None)


def ask_open_many(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return _ask(QFileDialog(parent, title, str(_folder), kinds), QFileDialog.FileMode.ExistingFiles)


def ask_save(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """A name typed without a suffix gets that of the chosen kind."""
    dialog = QFileDialog(parent, title, str(_folder), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix[1:])
    dialog.selectFile(name)
    dialog.filterSelected.connect(
        lambda kind: dialog.setDefaultSuffix(kind.split("*.")[1].strip(") "))
    )
    return next(iter(_ask(dialog, QFileDialog.FileMode.AnyFile)), None)


def ask_folder(parent: QWidget, title: str, *will_write: str) -> Path | None:
    """A folder. If it has files that match the `will_write` patterns, the user is asked first."""
    dialog = QFileDialog(parent, title, str(_folder))
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    for folder in _ask(dialog, QFileDialog.FileMode.Directory):
        taken = sorted(path.name for pattern in will_write for path in folder.glob(pattern))
        question = f"This folder already has {', '.join(taken[:5])}. Replace?"
        if (
            not taken
            or QMessageBox.question(parent, title, question) == QMessageBox.StandardButton.Yes
        ):
            return folder
    return None


def _ask(dialog: QFileDialog, mode: QFileDialog.FileMode) -> list[Path]:
    global _folder
    dialog.setFileMode(mode)
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        _folder = paths[0].parent
    return paths

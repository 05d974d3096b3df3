"""Asking for a file or a folder, starting where the user last was."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

_folder = Path.cwd()


def ask_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """`kinds` is a Qt filter, such as "Images (*.png *.jpg)"."""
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

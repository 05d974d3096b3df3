"""Retake the manual's pictures or, given a folder, take one of the start page and every panel."""

import argparse
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from glyphstudio.gui.panels import RAIL
from glyphstudio.gui.window import Window


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window: Window) -> None:
    wait(50)
    while window.session.worker.jobs:
        wait(50)
    wait(900)  # for cards to glide into place


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument("--only", nargs="+")
    options = parser.parse_args()
    names = ["start", *(tab.name for feature in RAIL for tab in feature.panels)]
    if options.folder is None:
        options.folder = Path(__file__).parents[1] / "docs" / "images"
        names = [name for name in names if (options.folder / f"{name}.png").exists()]
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = home
        app = QApplication([])
        window = Window()
        window.set_theme(options.theme)
        window.show()
        for name in options.only or names:
            window.show_start() if name == "start" else window.panel(name)
            settle(window)
            window.grab().save(str(options.folder / f"{name}.png"))
        window.session.mark_saved(window.session.state)
        window.close()
        app.shutdown()


if __name__ == "__main__":
    main()

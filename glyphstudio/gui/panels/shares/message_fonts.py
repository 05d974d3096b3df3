"""The fonts that messages are set in, for the window too, so that no script shows as boxes.

They are loaded with the first panel that needs them, and not as the window starts.
"""

import io
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

from glyphstudio.assets import bundled_fonts, message_fonts
from glyphstudio.gui.worker import Job, Worker

_loaded: set[Path] = set()


def load_message_fonts(worker: Worker) -> None:
    """Qt reads WOFF2 on some systems. On the others a worker unpacks it, which takes a moment."""

    def add_unpacked(job: Job) -> None:
        fonts: dict[Path, bytes] = job.result or {}
        _use({path: QFontDatabase.addApplicationFontFromData(fonts[path]) for path in fonts})

    wanted = [path for path in message_fonts() if path not in {*bundled_fonts(), *_loaded}]
    _use({path: QFontDatabase.addApplicationFont(str(path)) for path in wanted})
    if packed := [path for path in wanted if path not in _loaded]:
        worker.start("Unpacking fonts", lambda _: {p: unpacked(p) for p in packed}, add_unpacked)


def unpacked(path: Path) -> bytes:
    from fontTools.ttLib import TTFont

    font, stream = TTFont(path, recalcBBoxes=False), io.BytesIO()
    font.flavor = None
    font.save(stream)
    return stream.getvalue()


def _use(numbers: dict[Path, int]) -> None:
    """Qt numbers a font that it cannot read -1."""
    _loaded.update(path for path, number in numbers.items() if number >= 0)
    if families := [f for n in numbers.values() for f in QFontDatabase.applicationFontFamilies(n)]:
        QApplication.setFont(_backed(QApplication.font(), families))
        for widget in QApplication.allWidgets():
            if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
                widget.setFont(_backed(widget.font(), families))


def _backed(font: QFont, families: Iterable[str]) -> QFont:
    """They come next after the system's font, so that Arabic is upright, as on the slides."""
    first, *rest = font.families() or [font.family()]
    font.setFamilies(list(dict.fromkeys([first, *families, *rest])))
    return font

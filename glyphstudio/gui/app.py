"""Starting the window, or saying why it cannot start."""

import os
import signal
import sys

NO_WINDOW = """\
glyphstudio: The window cannot open. {reason}
It needs a display and, on Debian or Ubuntu, these packages:
  sudo apt install libxcb-cursor0 libegl1 libgl1 libxkbcommon-x11-0 libxcb-icccm4 \\
    libxcb-keysyms1 libxcb-shape0 libdbus-1-3 libfontconfig1 libglib2.0-0
The commands need neither. Try: glyphstudio deck --out deck, or glyphstudio --help"""


def run_window(project: str | None = None) -> int:
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        print(NO_WINDOW.format(reason=error), file=sys.stderr)
        return 2

    def instead_of_abort(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(
                NO_WINDOW.format(reason="Qt cannot reach a display."), file=sys.stderr, flush=True
            )
            os._exit(2)

    qInstallMessageHandler(instead_of_abort)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setApplicationName("Glyph Studio")
    app.setDesktopFileName("glyphstudio")

    from glyphstudio.gui.window import Window

    window = Window()
    if sys.platform == "darwin":
        app.installEventFilter(window)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    if project:
        window.documents.open(project)
    return app.exec()

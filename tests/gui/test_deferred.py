import os
import subprocess
import sys

PAINT_DURING_IMPORT = """
import enum, threading, time
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication
from glyphstudio.gui.widgets.deferred import Deferred
from glyphstudio.gui.worker import Worker

create, half_built = enum.EnumType._create_, threading.Event()

def create_slowly(cls, name, *arguments, **keywords):
    if name == "Preset" and threading.current_thread() is not threading.main_thread():
        half_built.set()
        time.sleep(0.3)
    return create(cls, name, *arguments, **keywords)

enum.EnumType._create_ = create_slowly
app = QApplication([])
worker = Worker(app)
widget = Deferred(worker, "glyphstudio.gui.panels.dictionary.curves:Curves")
widget.show()
while widget.content is None and not half_built.wait(0.01):
    app.processEvents()
image = QImage(9, 9, QImage.Format.Format_RGB32)
with QPainter(image) as painter:
    painter.fillRect(QRectF(0, 0, 9, 9), QColor("red"))
worker.join()
"""


def test_painting_while_a_worker_imports_pyqtgraph_does_not_crash():
    """`fillRect` looks at QGradient.Preset, which the worker must not be half way through."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run(
        [sys.executable, "-c", PAINT_DURING_IMPORT], env=environment, timeout=120, check=True
    )

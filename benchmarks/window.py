"""How soon the window shows, and how it answers while it works, on the display if there is one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise

from benchmarks.common import QUICK, duration, table

BARE = """
import os, time
from PySide6.QtWidgets import QApplication, QMainWindow
class Bare(QMainWindow):
    def paintEvent(self, event):
        print(time.time(), flush=True)
        os._exit(0)
app = QApplication([])
window = Bare()
window.resize(1280, 720)
window.show()
app.exec()
"""

OURS = """
import os, time
from glyphstudio.gui import window
from PySide6.QtCore import QTimer
class Timed(window.Window):
    shown = None
    def paintEvent(self, event):
        super().paintEvent(event)
        if not self.shown:
            self.shown = time.time()
            QTimer.singleShot(0, lambda: self.show_panel("atoms"))
            timer = QTimer(self, interval=5)
            timer.timeout.connect(self.check)
            timer.start()
    def check(self):
        if self.current and self.session.result(self.current._watches[0].stage):
            print(self.shown, time.time(), flush=True)
            os._exit(0)
window.Window = Timed
from glyphstudio.__main__ import main
main()
"""


def launch(code):
    started = time.time()
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, timeout=30
    )
    return [float(moment) - started for moment in run.stdout.split()]


def start_up():
    runs = [launch(BARE) + launch(OURS) for _ in range(3 if QUICK else 9)]
    bare, shown, learned = map(statistics.median, zip(*runs, strict=True))
    return [
        ("A bare Qt window", duration(bare), "1.0"),
        ("Glyph Studio on screen", duration(shown), f"{shown / bare:.1f}"),
        ("…with the demo learned", duration(learned), f"{learned / bare:.1f}"),
    ]


def at_work():
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from glyphstudio.gui.panels import RAIL
    from glyphstudio.gui.window import Window
    from glyphstudio.project.stages.dictionary import DICTIONARY
    from glyphstudio.project.stages.glyphs import GLYPHS

    app = QApplication([])
    window = Window()
    window.show()
    session = window.session

    def watch(action, at_most=120):
        """The time until the window is idle after an action, and its longest stall meanwhile."""
        loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

        def tick():
            ticks.append(time.perf_counter())
            if (len(ticks) > 10 and not session.worker.jobs) or ticks[-1] - ticks[0] > at_most:
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        action()
        loop.exec()
        return ticks[-1] - ticks[0], max(b - a for a, b in pairwise(ticks))

    watch(lambda: None)
    table(
        "First visit to each panel",
        ["Panel", "Until its example is complete", "Longest stall"],
        (
            (
                f"{feature.title}: {tab.title}",
                *map(duration, watch(lambda s=tab: window.show_panel(s.name))),
            )
            for feature in RAIL
            for tab in feature.panels
        ),
    )

    def learning(method):
        session.edit(DICTIONARY, method=method)
        _, stall = watch(lambda: session.start(DICTIONARY), 4 if QUICK else 120)
        stops = []
        for wait in (0.5, 1.3, 2.1):
            watch(lambda: session.start(DICTIONARY, afresh=True), wait)
            stops.append(watch(window.current.stop)[0])
        return f"`{method}`", duration(stall), duration(max(stops))

    window.show_panel("atoms")
    watch(lambda: session.edit(GLYPHS, source="gb2312", size=64))
    rows = map(learning, ("components", "boolean", "paper"))
    table(
        "Learning `gb2312` at 64 px in the window",
        ["Method", "Longest stall", "Slowest Stop"],
        rows,
    )
    session.mark_saved(session.state)
    window.close()
    app.shutdown()


def main():
    if sys.platform == "linux" and not os.environ.get("DISPLAY", os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = home
        table("Start-up", ["", "Time", "Times bare"], start_up())
        at_work()


if __name__ == "__main__":
    main()

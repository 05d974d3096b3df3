"""How soon the window shows, and how it answers while it works, on the display if there is one."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import chain, pairwise

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication

from benchmarks._careless import ANYTHING, PANELS, careless_action
from benchmarks.common import QUICK, duration, table
from glyphstudio.gui.panels import RAIL
from glyphstudio.gui.window import Window
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS

LARGE = {"source": "gb2312", "size": 64}
ACTIONS = 12
"""On each visit to a panel."""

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


def watch(window, action, at_most=120):
    """The time until the window is idle after an action, and its longest stall meanwhile."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if QApplication.platformName() != "offscreen":
            QDrag.cancel()  # it would wait for the real mouse
        if dialog := QApplication.activeModalWidget():  # and this for an answer
            dialog.close()
        is_idle = len(ticks) > 10 and not window.session.worker.jobs
        if is_idle or (len(ticks) > 2 and ticks[-1] - ticks[0] > at_most):
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], max(b - a for a, b in pairwise(ticks))


@contextmanager
def new_window():
    window = Window()
    window.show()
    watch(window, lambda: None)
    yield window
    window.session.mark_saved(window.session.state)
    window.close()


def first_visits(window):
    for feature in RAIL:
        for tab in feature.panels:
            times = watch(window, partial(window.show_panel, tab.name))
            yield f"{feature.title}: {tab.title}", *map(duration, times)


def learning(window):
    session = window.session
    window.show_panel("atoms")
    watch(window, lambda: session.edit(GLYPHS, **LARGE))
    for method in ("components", "boolean", "paper"):
        session.edit(DICTIONARY, method=method)
        _, stall = watch(window, lambda: session.start(DICTIONARY), 4 if QUICK else 120)
        stops = []
        for wait in (0.5, 1.3, 2.1):
            watch(window, lambda: session.start(DICTIONARY, afresh=True), wait)
            stops.append(watch(window, window.current.stop)[0])
        yield f"`{method}`", duration(stall), duration(max(stops))


def careless_stalls(window, glyphs, seed, panels=PANELS):
    """The stall after each action, with its name, on a tour of the panels in random order.
    The next action does not wait for long work to end."""
    choices, session = random.Random(seed), window.session
    for name in choices.sample(panels, len(panels)):
        session.open(Project(Recipe().edit(GLYPHS, **glyphs)))
        yield watch(window, partial(window.show_panel, name), 2)[1], f"{name}: open"
        for _ in range(ACTIONS):
            while window.current is None:
                yield watch(window, lambda: None, 0.1)[1], f"{window.showing}: open"
            action, where = careless_action(window, choices, ANYTHING), window.showing
            patience = choices.choice([0.05, 0.2, 0.5])
            yield watch(window, action.do, patience)[1], f"{where}: {action.name}"


def careless_use(window):
    for title, glyphs in {"The examples": {}, "`gb2312` at 64 px": LARGE}.items():
        tours = (careless_stalls(window, glyphs, seed) for seed in range(1 if QUICK else 3))
        stalls = sorted(chain.from_iterable(tours))
        (longest, culprit), rare = stalls[-1], stalls[len(stalls) * 99 // 100][0]
        median = stalls[len(stalls) // 2][0]
        yield title, len(stalls), *map(duration, (median, rare, longest)), culprit


def main():
    if sys.platform == "linux" and not os.environ.get("DISPLAY", os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = home
        table("Start-up", ["", "Time", "Times bare"], start_up())
        app = QApplication([])
        with new_window() as window:
            header = ["Panel", "Until its example is complete", "Longest stall"]
            table("First visit to each panel", header, first_visits(window))
            header = ["Method", "Longest stall", "Slowest Stop"]
            table("Learning `gb2312` at 64 px in the window", header, learning(window))
        with new_window() as window:
            header = ["Glyphs", "Actions", "Median", "99th percentile", "Longest", "After"]
            table("Stalls over random actions", header, careless_use(window))
        app.shutdown()


if __name__ == "__main__":
    main()

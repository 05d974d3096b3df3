"""Shares: what the attack reads, and how fast it all is."""

import io
import os
import tempfile
import time
from pathlib import Path

import numpy as np

import glyphstudio
from benchmarks.common import QUICK, duration, table, timed
from glyphstudio.glyphs.charsets import BUILT_IN

SENTENCES = {
    "English": "Bring the key to the old bridge before dawn",
    "Thai": "นำกุญแจไปที่สะพานเก่าก่อนรุ่งเช้า",
    "Urdu": "صبح سے پہلے چابی پرانے پل پر لے آؤ",
}


def attacked():
    characters = np.random.default_rng(0).choice(
        BUILT_IN["gb2312"].characters(), 24 if QUICK else 120
    )
    for script, message in {"Chinese, at random": "".join(characters), **SENTENCES}.items():
        row = [script]
        for scheme, holders, held in [
            *(("parts", holders, [1]) for holders in (2, 4, 8)),
            ("sealed", 2, [1]),
            ("sealed", 2, [1, 2]),
        ]:
            groups = 1 if QUICK or scheme == "parts" or script not in SENTENCES else 20
            made = glyphstudio.share(message, scheme=scheme, holders=holders, groups=groups)
            tries = [
                made.attack(held, page + 1, group + 1)
                for group, slides in enumerate(made.sets)
                for page in range(slides.pages)
            ]
            row.append(f"{np.concatenate([each.right for each in tries]).mean():.1%}")
        yield [*row, f"{np.mean([each.chance for each in tries]):.2%}"]


def cell_by_cell(slides):
    """The same windows, as a short script would write it with the same PDF library."""
    from reportlab.pdfgen.canvas import Canvas

    for number in range(slides.holders):
        canvas = Canvas(io.BytesIO())
        for y, x in np.argwhere(~slides.toner(number + 1)).tolist():
            canvas.rect(3.54 * x, 3.54 * y, 2.13, 2.13, stroke=0, fill=1)
        canvas.save()


def speeds(folder):
    message = "明天在图书馆见"
    for scheme in ("sealed", "parts"):
        _, seconds = timed(lambda scheme=scheme: glyphstudio.share(message, scheme=scheme), 5)
        yield f"Deal 7 characters, {scheme}", duration(seconds)
    made = glyphstudio.share("Hello", holders=30)
    yield "Export 30 slides as PDF", duration(timed(lambda: made.export(folder), 3)[1])
    yield (
        "The same, a reportlab rectangle a cell",
        duration(timed(lambda: cell_by_cell(made.group()))[1]),
    )
    made = glyphstudio.share("Hello", holders=30, groups=10)
    yield "Export 300 slides as PDF", duration(timed(lambda: made.export(folder))[1])
    yield from window_speeds(message)


def window_speeds(message):
    from PySide6.QtWidgets import QApplication

    from glyphstudio.gui.window import Window
    from glyphstudio.project.stages.shares import SHARES, VIEWING

    app = QApplication.instance() or QApplication([])
    window = Window()
    window.show()
    panel = window.panel("message")

    def wait_until(done):
        while not done():
            time.sleep(0.001)
            app.processEvents()

    def typed(text):
        wait_until(lambda: not window.session.worker.jobs)
        before, started = panel.shares, time.perf_counter()
        panel.message.setPlainText(text)
        wait_until(lambda: panel.shares is not before)
        panel.table.repaint()
        return time.perf_counter() - started

    yield (
        "From the last key to the preview",
        duration(np.median([typed(message[:n]) for n in range(2, 8)])),
    )

    def drag():
        for frame in range(120):
            panel.table.move_top(x=0.13 * frame)
            panel.table.repaint()
            app.processEvents()

    for holders, tolerance, metres in [(2, 0.5, 0.5), (2, 0.3, 0.5), (8, 0.5, 0.5), (8, 0.5, 5)]:
        window.session.edit(SHARES, holders=holders, tolerance=tolerance)
        window.session.edit(VIEWING, distance=metres)
        wait_until(lambda: not window.session.worker.jobs)
        panel.table.lay(range(1, holders + 1))
        panel.table.move_top(turn=0.3)
        wait_until(lambda: not window.session.worker.jobs)
        yield (
            f"A frame while dragging one of {holders} slides for {tolerance} mm, from {metres} m",
            duration(timed(drag)[1] / 120),
        )
    window.session.mark_saved(window.session.state)
    window.close()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        held = ["1 of 2 parts", "1 of 4", "1 of 8", "1 of 2 sealed", "Both sealed", "Chance"]
        table("Characters that the attack reads", ["Message", *held], attacked())
        table("Speed of shares", ["Task", "Time"], speeds(Path(scratch)))


if __name__ == "__main__":
    main()

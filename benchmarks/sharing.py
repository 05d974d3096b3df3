"""Shares: what misalignment costs, what the attack reads, and how fast it all is."""

import io
import os
import tempfile
import time
from pathlib import Path

import numpy as np

import glyphstudio
from benchmarks.common import QUICK, duration, table, timed
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.printing.pdf import pdf_pages

PER_MM = 20
SENTENCES = {
    "English": "Bring the key to the old bridge before dawn",
    "Thai": "นำกุญแจไปที่สะพานเก่าก่อนรุ่งเช้า",
    "Urdu": "صبح سے پہلے چابی پرانے پل پر لے آؤ",
}
SHIFTS = [(0, 0), (0.5, 0), (0, 0.5), (0.3, 0.4), (1, 0)]


def kept(films, secret):
    """The contrast of a stack, and the share of it left after each shift of the last film."""
    step, rest, found = len(films[0]) // len(secret), np.prod(films[:-1], axis=0), []
    for x, y in SHIFTS:
        light = rest * np.roll(films[-1], (round(y * PER_MM), round(x * PER_MM)), (0, 1))
        cells = light.reshape(len(secret), step, -1, step).mean(axis=(1, 3))
        found.append(cells[~secret].mean() - cells[secret].mean())
    return [f"{found[0]:.3f}", *(f"{value / found[0]:.0%}" for value in found[1:])]


def misaligned(folder):
    for needed, holders, cell in [(2, 2, 1.5), (2, 4, 1.5), (3, 4, 1), (3, 4, 1.5)]:
        slides = glyphstudio.share(
            "好", needed=needed, holders=holders, cell=cell, out=folder
        ).group()
        width, height = (round(length * PER_MM) for length in slides.size)
        x, y = 105 * PER_MM - width // 2, 135 * PER_MM - height // 2
        pages = (
            next(pdf_pages(folder / f"slide-{n + 1}.pdf", 25.4 * PER_MM)) for n in range(needed)
        )
        films = [page[y : y + height, x : x + width] / np.float32(255) for page in pages]
        yield [f"{needed} of {holders}, {cell} mm cells", *kept(films, slides.secret())]

    secret = glyphstudio.share("好").group().secret()
    textbook = {
        "2 of 2, all six 2 x 2 patterns": [12, 3, 10, 5, 9, 6],
        "2 of 2, diagonals": [9, 6],
    }
    for name, patterns in textbook.items():
        codes = np.random.default_rng(0).choice(patterns, (len(secret) // 2, 1, 60, 1))
        pad = (codes & np.array([[8, 4], [2, 1]])[:, None] > 0).reshape(secret.shape)
        films = [np.kron(~toner, np.ones((30, 30), np.float32)) for toner in (pad, pad ^ secret)]
        yield [name, *kept(films, secret)]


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
    """The same toner, as a short script would write it with the same PDF library."""
    from reportlab.pdfgen.canvas import Canvas

    for number in range(slides.holders):
        canvas = Canvas(io.BytesIO())
        for y, x in np.argwhere(slides.toner(number + 1)).tolist():
            canvas.rect(4.25 * x, 4.25 * y, 4.25, 4.25, stroke=0, fill=1)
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
        shifts = ["0.5 mm across", "0.5 mm down", "0.5 mm aslant", "1 mm across"]
        table("Contrast left by a shift", ["Slides", "Aligned", *shifts], misaligned(Path(scratch)))
        held = ["1 of 2 parts", "1 of 4", "1 of 8", "1 of 2 sealed", "Both sealed", "Chance"]
        table("Characters that the attack reads", ["Message", *held], attacked())
        table("Speed of shares", ["Task", "Time"], speeds(Path(scratch)))


if __name__ == "__main__":
    main()

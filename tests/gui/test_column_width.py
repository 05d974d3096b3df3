from xml.etree import ElementTree

import numpy as np
import pytest

from glyphstudio.gui.panels.recognition.confusion import Confusion
from glyphstudio.gui.widgets.figure import export_figure
from glyphstudio.gui.widgets.grid import Grid


def exported_texts(qtbot, widget, path):
    """Those of an export at 85 mm, all of which are readable."""
    qtbot.addWidget(widget)
    widget.resize(900, 600)
    widget.show()
    export_figure(widget, path, 85)
    drawing = ElementTree.parse(path).getroot()
    points = 85 / 25.4 * 72 / float(drawing.get("viewBox").split()[2])
    texts = drawing.findall(".//{*}text")
    assert min(float(text.get("font-size")) for text in texts) * points >= 7
    return [text.text for text in texts]


@pytest.mark.parametrize("count", [8, 70, 300])
def test_a_grid_keeps_its_captions_readable_or_says_why_not(qtbot, tmp_path, count):
    grid = Grid()
    grid.show_pictures(np.full((count, 8, 8), 255, np.uint8), str)
    wanted = [*map(str, range(count))] if count < 300 else ["Too many for captions at this width"]
    assert exported_texts(qtbot, grid, tmp_path / "grid.svg") == wanted


def test_a_confusion_matrix_keeps_its_most_confused_labels(qtbot, tmp_path):
    counts, matrix = 5 * np.eye(60, dtype=int), Confusion()
    counts[59, 58] = 3
    matrix.show_counts([*map(str, range(60))], counts)
    texts = exported_texts(qtbot, matrix, tmp_path / "confusion.svg")
    assert {"58", "59"} <= set(texts) and "57" not in texts
    assert texts[-1].endswith("most confused labels")

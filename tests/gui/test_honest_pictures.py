"""What is shown and exported stands for the whole result."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage

from glyphstudio.gui.panels.maps.scene import Scene
from glyphstudio.gui.widgets import grid
from glyphstudio.gui.widgets.figure import figure_image
from glyphstudio.project.stages.colouring import ColourParams, colour_glyphs
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.maps import MAP_GLYPHS


def exported_squares(widget):
    image = figure_image(widget, 900)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return ndimage.label(ndimage.binary_erosion(pixels[..., 1] < 100, np.ones((15, 15))))[1]


@pytest.fixture
def squares(qtbot):
    qtbot.addWidget(widget := grid.Grid())
    widget.resize(300, 200)
    widget.show_pictures(np.ones((512, 8, 8), bool))
    return widget


def test_a_grid_exports_every_cell_and_no_selection(squares):
    plain = figure_image(squares, 900)
    squares.highlight(400, {3, 401})
    assert figure_image(squares, 900) == plain
    assert exported_squares(squares) == 512


def test_a_grid_too_large_to_export_says_which_part_it_gives(squares, monkeypatch):
    written = []
    monkeypatch.setattr(grid, "MOST_EXPORTED", 100)
    monkeypatch.setattr(grid, "draw_text", lambda painter, box, text, colour: written.append(text))
    squares.highlight(511)
    assert (exported_squares(squares), written) == (100, ["413 to 512 of 512"])


def test_unfinished_atoms_are_given_no_score(atoms_panel):
    assert "wrong pixels" in atoms_panel.sentence.text()
    atoms_panel._show_learned(replace(atoms_panel.learned))
    assert "not finished" in atoms_panel.sentence.text()
    assert "%" not in atoms_panel.sentence.text()


def test_thumbnails_and_legend_favour_no_rows(window, settle, monkeypatch):
    window.session.edit(GLYPHS, text="ABCDEFGHIJ", synthetic_writers=12)
    window.session.edit(MAP_GLYPHS, data="glyphs")
    view = window.panel("map").view
    settle()
    mapped = view.scene.mapped

    # Four quarters of the set lie exactly on one another, as four like fonts would.
    places = np.tile(np.indices((6, 5)).reshape(2, -1).T, (4, 1)).astype(np.float32)
    monkeypatch.setattr(type(mapped), "coordinates", places)
    shown = set()
    monkeypatch.setattr(Scene, "_paint_thumbnail", lambda self, painter, row, *_: shown.add(row))
    view.show_scene(Scene(mapped))
    view.fit()
    view.grab()
    quarters = np.bincount([row // 30 for row in shown], minlength=4)
    assert quarters.sum() == 30
    assert quarters.max() < 15

    glyphs = replace(mapped.glyphs, labels=("1", "10", "2") * 40)
    colouring = colour_glyphs(ColourParams(), replace(mapped.described, glyphs=glyphs))
    assert (colouring.names, colouring.classes[:3].tolist()) == (("1", "2", "10"), [0, 2, 1])

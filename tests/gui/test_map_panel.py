import shlex

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt

from glyphstudio.commands._call import as_command
from glyphstudio.gui.panels.maps.scene import _tiling
from glyphstudio.gui.widgets.figure import export_figure
from glyphstudio.project.stages.colouring import COLOURING
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.map_comparison import COMPARISON
from glyphstudio.project.stages.maps import MAP, MAP_GLYPHS
from glyphstudio.project.stages.placing import PLACING
from glyphstudio.project.storage import open_project, save_project

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def open_on_numerals(window, settle):
    def open_panel(name):
        window.session.edit(GLYPHS, source="urdu-digits", synthetic_writers=20)
        window.session.edit(MAP_GLYPHS, data="glyphs")
        panel = window.panel(name)
        settle()
        return panel

    return open_panel


@pytest.fixture
def panel(open_on_numerals):
    return open_on_numerals("map")


def lasso(qtbot, view, rows):
    places = view.camera().project(view.scene.points[rows])
    (left, top), (right, bottom) = places.min(axis=0) - 4, places.max(axis=0) + 4
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    first, *others = (QPoint(int(x), int(y)) for x, y in corners)
    qtbot.mousePress(view, LEFT, SHIFT, first)
    for corner in others:
        qtbot.mouseMove(view, corner)
    qtbot.mouseRelease(view, LEFT, SHIFT, others[-1])


def labelled(panel, label):
    return np.flatnonzero(np.array(panel.glyphs.labels) == label)


def test_opens_on_synthetic_urdu_with_every_class_in_the_legend(window, settle, qtbot):
    panel = window.panel("map")
    settle()
    assert "synthetic" in panel.sentence.text()
    assert panel.mapped.chart.accuracy > 0.9
    last = panel.view.legend().entry(49)
    assert panel.view.rect().contains(last.center().toPoint())
    qtbot.mouseClick(panel.view, LEFT, pos=last.center().toPoint())
    assert list(np.flatnonzero(panel.selection)) == list(labelled(panel, "۹"))

    panel.use_button.click()
    window.panel("glyphs")
    settle()
    np.testing.assert_array_equal(
        window.session.result(GLYPHS).images, panel.glyphs.images[panel.selection]
    )


def test_hover_click_zoom_and_search(panel, qtbot):
    view = panel.view
    place = view.place_of(57)
    view.zoom(30, place)
    assert (view.place_of(57) - place).manhattanLength() < 0.1
    qtbot.mouseMove(view, place.toPoint())
    qtbot.waitUntil(lambda: view.hovered == 57)
    qtbot.mouseClick(view, LEFT, pos=place.toPoint())
    assert panel.current == 57
    assert {panel.glyphs.labels[row] for row in panel.neighbours(view)} == {"۷"}
    assert len(panel.anatomy.readings()) == 10

    qtbot.keyClicks(panel.search, "SYNTHETIC 03")
    qtbot.keyClick(panel.search, Qt.Key.Key_Return)
    assert list(np.flatnonzero(panel.selection)) == list(range(20, 30))
    assert view.camera().box.contains(view.place_of(20))


def test_a_lasso_is_mapped_again_and_the_command_agrees(panel, qtbot, settle, command):
    session, fives = panel.session, labelled(panel, "۵")
    lasso(qtbot, panel.view, fives)
    assert list(np.flatnonzero(panel.selection)) == list(fives)
    whole = panel.glyphs
    panel.again_button.click()
    settle()
    panel.select(np.arange(20) % 2 == 1)
    panel.again_button.click()
    settle()
    np.testing.assert_array_equal(panel.mapped.glyphs.images, whole.images[fives[1::2]])

    command(*shlex.split(as_command(panel.calls()))[1:])
    written = np.loadtxt("map.csv", delimiter=",", skiprows=1, usecols=(3, 4), encoding="utf-8")
    np.testing.assert_allclose(written, panel.mapped.coordinates, atol=1e-4)

    session.edit(GLYPHS, source="thai", synthetic_writers=0)
    settle()
    assert len(panel.mapped.glyphs) == 44
    assert panel.all_button.isHidden()


@pytest.mark.parametrize(("by", "names"), [("writer", 20), ("group", 10), ("Log aspect", 7)])
def test_colours(panel, settle, by, names):
    panel.session.edit(COLOURING, by=by)
    settle()
    assert len(panel.view.scene.colouring.names) == names


def test_stop_keeps_the_map_so_far(panel, qtbot, settle):
    panel.session.edit(MAP, iterations=100_000)
    qtbot.waitUntil(lambda: panel.mapped.chart.recall is None and panel.mapped.chart.iterations > 0)
    panel.stop()
    settle()
    kept = panel.session.result(MAP)
    assert 0 < kept.chart.iterations < 100_000
    assert "unfinished" in panel.card.remark.text()
    assert panel.primary.text() == "Map"


def test_placed_glyphs_and_the_map_survive_saving(panel, settle, tmp_path):
    before = panel.mapped.coordinates
    panel.session.edit(PLACING, place_text="۸")
    settle()
    assert panel.mapped.coordinates is before
    panel.pick(200)
    assert {panel.glyphs.labels[row] for row in panel.neighbours(panel.view)} == {"۸"}

    save_project(panel.session.project, tmp_path / "p.gstudio")
    panel.session.open(open_project(tmp_path / "p.gstudio"))
    assert not panel.session.worker.jobs
    np.testing.assert_array_equal(panel.view.scene.points[:200], before)
    assert len(panel.view.scene.points) == 201


def test_figures_are_on_white_at_the_chosen_width(window, panel, tmp_path):
    window.set_theme("dark")
    for suffix in ("png", "svg", "pdf"):
        export_figure(panel.view, tmp_path / f"map.{suffix}", 127)
    window.set_theme("light")
    picture = Image.open(tmp_path / "map.png").convert("RGB")
    assert (picture.width, picture.getpixel((0, 0))) == (1500, (255, 255, 255))
    assert (np.ptp(picture, axis=2) > 80).sum() > 2000
    assert pypdfium2.PdfDocument(tmp_path / "map.pdf")[0].get_width() == pytest.approx(360, abs=1)
    assert (tmp_path / "map.svg").stat().st_size > 10_000


def test_errors_show_in_place(panel, settle):
    panel.session.edit(GLYPHS, text="好吧", synthetic_writers=0)
    settle()
    assert "3 to" in panel.status.message.text()
    assert not panel.use_button.isEnabled()


def test_maps_side_by_side_share_a_selection(window, open_on_numerals, qtbot, tmp_path):
    window.session.edit(COMPARISON, vary="perplexities", perplexities="5, 20")
    panel = open_on_numerals("compare-maps")
    assert [row[0] for row in panel.table.rows] == ["t-SNE, 5", "t-SNE, 20"]
    assert all(cell.endswith("%") for row in panel.table.rows for cell in row[1:])
    first, second = panel.views[:2]
    before = first.grab().toImage()
    lasso(qtbot, second, labelled(panel, "۵"))
    assert panel.selection[labelled(panel, "۵")].all()
    assert first.grab().toImage() != before
    assert panel.calls()[0].options["perplexity"] == 5
    assert len(panel.comparison.export(tmp_path)) == 2


def test_it_opens_on_a_glyph_with_a_plain_skeleton(window, settle):
    panel = window.panel("map")
    settle()
    readings = dict(panel.anatomy.readings())
    assert (readings["Loops"], readings["Junctions"], readings["Dots"]) == ("0", "1", "1")


def test_a_thumbnail_hides_its_own_class_but_no_stray():
    places = np.float32([(0, 0), (2, 0), (0, 2), (90, 0)])
    chosen, hidden = _tiling(places, np.array([0, 0, 1, 1]), 24)
    assert (chosen, hidden.tolist()) == ([0, 3], [True, True, False, True])

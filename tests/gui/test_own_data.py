import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QPushButton

import glyphstudio
from glyphstudio.assets import bundled_fonts
from glyphstudio.glyphs.picks import by_identity
from glyphstudio.gui.widgets.figure import export_figure
from glyphstudio.project.stages.colouring import COLOURING
from glyphstudio.project.stages.glyphs import GLYPHS, SOURCE
from glyphstudio.project.stages.maps import MAP
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project, save_project


@pytest.fixture
def letters(tmp_path):
    images = glyphstudio.render(text="ABCDEF", size=16).images
    np.savez(
        tmp_path / "letters.npz", images=images, labels=[*"ABCDEF"], age=[1, 2, 3, 4, 5, np.nan]
    )
    return tmp_path / "letters.npz"


@pytest.fixture
def map_panel(window, settle, letters):
    window.take_files([letters])
    window.session.edit(MAP, method="pca")
    settle()
    next(b for b in window.panel("glyphs").findChildren(QPushButton) if b.text() == "Map").click()
    settle()
    return window.panel("map")


def test_a_dropped_table_goes_where_its_columns_say(window, settle, tmp_path, letters):
    def drop(name, text):
        (tmp_path / name).write_text(text)
        window.take_files([tmp_path / name])
        settle()

    drop("chars.csv", "char,rank\nX,1\nY,2\n")
    assert window.session.result(GLYPHS).labels == ("X", "Y")
    window.take_files([letters])
    settle()
    drop("kinds.csv", "label,kind\nA,vowel\nB,consonant\nE,vowel\n")
    assert window.session.result(GLYPHS).column("kind")[4] == "vowel"
    drop("class.csv", "group,holder,message\n1,Ann,HI\n1,Ben,HI\n")
    assert window.session.project.panel == "message"
    assert window.session[SHARES].by_class


def test_features_are_never_taken_for_images(window, settle, tmp_path):
    np.savez(tmp_path / "f.npz", features=np.eye(6))
    window.take_files([tmp_path / "f.npz"])
    settle()
    panel = window.panel("atoms")
    settle()
    assert any("only features" in label.text() for label in panel.findChildren(QLabel))


def test_the_map_is_coloured_and_searched_by_a_column(map_panel, settle, qtbot):
    choice = map_panel.colour_by
    choice.setCurrentIndex(choice.findText("age"))
    choice.edited.emit()
    settle()
    colouring = map_panel.view.scene.colouring
    assert (colouring.names, colouring.steps) == ((*"12345", "Unknown"), 5)
    map_panel.search.setText("age > 3")
    map_panel.search.edited.emit()
    assert np.flatnonzero(map_panel.selection).tolist() == [3, 4]


def test_sets_join_on_the_map_with_their_corrections(window, map_panel, settle, tmp_path):
    session = window.session
    corrected = by_identity(session[GLYPHS], session.result(SOURCE), relabel={0: "Z"})
    session.set_recipe(session.project.recipe.set(GLYPHS, corrected))
    (tmp_path / "more.txt").write_text("XY")
    map_panel.together.add_sets(tmp_path / "more.txt")
    settle()
    assert session.result(COLOURING).names == ("letters.npz", "more.txt")
    save_project(session.project, tmp_path / "p.gstudio")
    opened = open_project(tmp_path / "p.gstudio")
    assert opened.result(MAP).glyphs.labels == tuple("ZBCDEFXY")
    assert opened.recipe.each_set[0][GLYPHS] == corrected


def test_fonts_dropped_together_share_the_map(window, map_panel, settle, tmp_path):
    font = next(font for font in bundled_fonts() if "CJK" in font.name)
    window.take_files([font, shutil.copy(font, tmp_path / "copy.otf")])
    settle()
    assert window.session.project.panel == "map"
    assert np.bincount(window.session.result(COLOURING).classes).tolist() == [30, 30]


def test_an_exported_map_has_readable_text_at_a_columns_width(map_panel, tmp_path):
    view, size = map_panel.view, map_panel.view.size()
    export_figure(view, tmp_path / "map.svg", 85)
    drawing = ElementTree.parse(tmp_path / "map.svg").getroot()
    points = 85 / 25.4 * 72 / float(drawing.get("viewBox").split()[2])
    sizes = [float(text.get("font-size")) for text in drawing.iterfind(".//{*}text")]
    assert min(sizes) * points >= 7
    assert view.size() == size

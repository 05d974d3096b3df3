import shlex

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt

import glyphstudio
from glyphstudio.commands._call import as_command
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.gui.widgets.figure import export_figure
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.hashing import HASH_SETTINGS
from glyphstudio.project.stages.inspection import ALTERATIONS, DIAL_VIEW
from glyphstudio.project.stages.robustness import BENCH, FIGURE
from glyphstudio.project.storage import open_project, save_project

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def open_panel(window, settle):
    """Open a panel on six glyphs."""
    window.panel("glyphs")
    window.session.edit(GLYPHS, text="吱枝好拍叮味")

    def show(name):
        panel = window.panel(name)
        settle()
        assert panel.status.isHidden(), panel.status.message.text()
        return panel

    return show


def test_dragging_the_dial_turns_both_modes_and_ends_on_the_last_angle(
    open_panel, window, qtbot, settle
):
    dial = open_panel("dial")
    window.session.edit(DIAL_VIEW, angle=0)
    view, centre = dial.views[1], dial.views[1].rect().center()
    qtbot.mousePress(view, LEFT, pos=centre + QPoint(100, 0))
    for up in range(0, 101, 10):
        qtbot.mouseMove(view, centre + QPoint(100, -up))
    qtbot.mouseRelease(view, LEFT)
    qtbot.keyClick(view, Qt.Key.Key_PageUp)
    assert [each.angle for each in dial.views] == [60, 60]
    settle()
    assert dial.cards[1].remark.text() == "Disc finds it turned 60.0°, at scale 1.00"
    assert dial.gauges.copies["disc"].max() < dial.gauges.unrelated["disc"].min()
    assert len(dial.gauges.unrelated["disc"]) == 5 and len(dial.table.rows) == 10


def test_the_dial_keeps_its_table_in_view_beside_the_pictures(open_panel):
    dial = open_panel("dial")
    assert dial.gauges.width() > 0.9 * dial.picture.width()
    assert dial.table.visibleRegion().boundingRect() == dial.table.rect()


@pytest.mark.usefixtures("few_angles")
def test_a_dropped_folder_of_any_shapes_becomes_the_set(open_panel, window, settle, tmp_path):
    dial, random = open_panel("dial"), np.random.default_rng(0)
    Image.new("L", (30, 30)).save(tmp_path / "0 flat.png")
    for number, shape in enumerate([(40, 90), (70, 30), (1, 1)], 1):
        Image.fromarray(random.integers(0, 256, shape, np.uint8)).save(tmp_path / f"{number}.png")
    window.take_files([tmp_path])
    settle()
    assert dial.grid.count == 4 and dial.cards[0].remark.text() == "Disc finds no match"
    dial.grid.pick(1)
    settle()
    assert dial.views[0].turn.aspect == 90 / 40 and not dial.grab().isNull()
    window.session.edit(BENCH, attacks="gamma 1")
    assert "Left out 2 flat" in open_panel("bench").notice.message.text()
    assert "Too little detail" in open_panel("look-up").card.remark.text()


@pytest.mark.usefixtures("few_angles", "undrawn_charts")
def test_the_bench_leads_to_its_worst_pairs_and_its_command_agrees(
    open_panel, window, settle, command, tmp_path
):
    window.session.edit(GLYPHS, text="吱枝好")
    window.session.edit(BENCH, attacks="rotate-loose 45, noise 10")
    window.session.edit(HASH_SETTINGS, key="a key")
    panel = open_panel("bench")
    panel.table.setCurrentCell(1, 4)
    panel.pairs.selectRow(len(panel.pairs.rows) - 1)
    settle()
    assert panel.pairs_card.remark.text() == "pHash, after rotate-loose 45"
    assert panel.pairs.rows[-1][0] == "Near stranger"
    export_figure(panel.roc, tmp_path / "roc.svg", 120)
    assert "NMF, restricted" in (tmp_path / "roc.svg").read_text("utf-8")
    printed = command(*shlex.split(as_command(panel.calls()))[1:])
    assert [line.split()[-2] for line in printed.splitlines()[1:6]] == panel.table.rows[0][1:]

    save_project(window.session.project, tmp_path / "saved.gstudio")
    again = open_project(tmp_path / "saved.gstudio").result(BENCH)
    assert again.facts() == window.session.result(BENCH).facts()


def test_each_figure_is_one_click(open_panel, window, qtbot, settle):
    window.session.edit(FIGURE, key_count=2)
    panel = open_panel("paper-figures")
    for number, first in {9: "Plain", 10: "Distance 20, 91.66% public", 8: "Plain"}.items():
        qtbot.mouseClick(panel.buttons[number], LEFT)
        settle()
        assert panel.sentence.text().startswith(f"Figure {number}.")
        assert panel.table.rows[0][0] == first and "±" in panel.table.rows[0][1]


def test_a_dropped_glyph_in_black_on_white_is_looked_up(
    open_panel, window, settle, command, tmp_path
):
    panel = open_panel("look-up")
    glyph = Image.fromarray(255 - glyphstudio.render(text="拍").images[0])
    glyph.rotate(100, Image.Resampling.BICUBIC, True, fillcolor=255).save(tmp_path / "turned.png")
    window.take_files([tmp_path / "turned.png"])
    settle()
    assert panel.found.nearest[0].name == "拍" and "turned 100." in panel.card.remark.text()
    command(*shlex.split(as_command(panel.calls()))[1:])
    nearest = np.load("distances.npz")["distances"].min()
    assert nearest == pytest.approx(panel.found.nearest[0].distance)


def test_painting_marks_the_blocks_under_the_brush(open_panel, window, qtbot, settle):
    window.session.edit(ALTERATIONS, dabs=())
    panel = open_panel("alterations")
    assert not any(panel.copy.altered)
    assert not panel.grab().isNull()
    for block in range(count := panel.copy.method.blocks):
        middle = panel.copy.place(panel.copy.method.centres[block])
        qtbot.mouseClick(panel.copy, LEFT, pos=middle.toPoint())
    settle()
    assert all(panel.copy.altered) and panel.verdict.remark.text().startswith(f"{count} of {count}")


def test_the_copies_in_a_dropped_folder_are_shown(open_panel, window, settle, tmp_path):
    panel = open_panel("copies")
    assert "no copies among 6" in panel.sentence.text()
    for name, glyph in zip("abc", glyphstudio.render(text="拍味好").images, strict=True):
        Image.fromarray(glyph).save(tmp_path / f"{name}.png")
    Image.open(tmp_path / "b.png").rotate(90).save(tmp_path / "d.png")
    window.take_files([tmp_path])
    settle()
    assert [row[0] for row in panel.table.rows] == ["b.png, d.png"] and panel.grid.count == 2


def test_the_copies_open_on_an_example(open_panel, window):
    window.session.edit(GLYPHS, **dict(GlyphParams()))
    panel = open_panel("copies")
    assert [len(group) for group in panel.groups] == [4, 3, 2] and panel.grid.count == 4

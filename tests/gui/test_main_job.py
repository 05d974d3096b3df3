"""From the opening window to printed cards, as a newcomer would go."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QPushButton

from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.figure import figure_image
from glyphstudio.gui.widgets.paper import print_pages, printer_for
from glyphstudio.printing.cards import card_places
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.stages.deck import CARD_SHEETS, OPTICS
from glyphstudio.project.stages.dictionary import DICTIONARY

LEFT = Qt.MouseButton.LeftButton


def click(qtbot, grid, index):
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.cell(index).center().toPoint())


def grey(image):
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return rows[:, : image.width()].copy()


@pytest.fixture
def deck(qtbot, window, settle):
    panel = window.panel("deck")
    settle()
    qtbot.waitUntil(lambda: panel.table.is_stacked and panel.table.glide.currentValue() == 1)
    return panel


def test_atoms_opens_on_30_characters_and_16_atoms(window, atoms_panel):
    panel = atoms_panel
    assert (panel.glyphs.count, panel.atoms.count) == (30, 16)
    assert panel.glyphs.cell(29).bottom() <= panel.glyphs.height()
    assert panel.atoms.cell(15).bottom() <= panel.atoms.height()
    assert not window.isWindowModified()


def test_a_glyph_shows_its_atoms_and_an_atom_its_glyphs(qtbot, window, atoms_panel):
    panel, learned = atoms_panel, window.session.result(DICTIONARY)
    click(qtbot, panel.glyphs, learned.glyphs.labels.index("吧"))
    assert len(panel.atoms.marked) == 2
    groups = set()
    for atom in list(panel.atoms.marked):
        click(qtbot, panel.atoms, atom)
        groups.add("".join(learned.glyphs.labels[n] for n in sorted(panel.glyphs.marked)))
    assert groups == {"吱吧咕叮哈吐味", "吧杷把肥"}


def test_new_characters_are_written_with_the_learned_atoms(qtbot, atoms_panel):
    panel = atoms_panel
    panel.editors["text"].insert("仃")
    qtbot.waitUntil(lambda: panel.glyphs.count == 1, timeout=20_000)
    assert len(panel.atoms.marked) == 2
    assert panel.learned.wrong_pixels < 0.2


def test_exported_cards_stack_to_the_picture_on_the_light_table(
    qtbot, window, settle, deck, tmp_path, monkeypatch
):
    click(qtbot, deck.characters, 5)
    click(qtbot, deck.characters, deck.deck.glyphs.labels.index("吱"))
    qtbot.waitUntil(lambda: deck.table.glide.currentValue() == 1)
    assert deck.table_card.remark.text().endswith("= 吱")
    monkeypatch.setattr(dialogs, "ask_folder", lambda *_: tmp_path)
    next(b for b in deck.findChildren(QPushButton) if b.text() == "Export PDFs…").click()
    settle()

    table, side = deck.table, window.session[CARD_SHEETS].card_size
    pages, places = list(pdf_pages(tmp_path / "cards.pdf", 254)), card_places(16, side)
    printed = np.zeros((580, 580), bool)
    for number in table.poses:
        sheet, x, y = places[number - 1]
        printed |= pages[sheet][round(y * 10) :, round(x * 10) :][:580, :580] < 128

    box = table.to_screen(table.top).mapRect(QRectF(0, 0, side, side))
    zoom = 580 / box.width()
    whole = grey(figure_image(table, round(table.width() * zoom)))
    shown = whole[round(box.y() * zoom) :, round(box.x() * zoom) :][:580, :580] < 128
    inner = np.s_[8:-8, 8:-8]  # without the cut lines
    assert (shown[inner] & printed[inner]).sum() / (shown[inner] | printed[inner]).sum() > 0.93


def test_light_multiplies_through_the_films(window, deck):
    window.session.edit(OPTICS, transmittance=0.8)
    table = deck.table
    clear = table.to_screen(table.top).map(QPointF(8, 8)).toPoint()
    level = grey(figure_image(table, table.width()))[clear.y(), clear.x()]
    assert (level / 255) ** 2.2 == pytest.approx(0.8**2, abs=0.02)


def test_a_card_is_dragged_snapped_turned_and_flipped(qtbot, deck):
    table, middle = deck.table, deck.table.rect().center()

    def drag(start, end):
        qtbot.mousePress(table, LEFT, pos=start)
        qtbot.mouseMove(table, end)
        qtbot.mouseRelease(table, LEFT, pos=end)

    drag(middle, middle + QPoint(120, 0))
    assert not table.is_stacked
    drag(middle + QPoint(120, 0), middle + QPoint(9, -7))
    assert table.is_stacked
    for key, presses in ((Qt.Key.Key_R, 4), (Qt.Key.Key_F, 2)):
        for _ in range(presses - 1):
            qtbot.keyClick(table, key)
            assert "=" not in deck.table_card.remark.text()
        qtbot.keyClick(table, key)
        assert "=" in deck.table_card.remark.text()


def test_the_printer_gets_the_pdf_s_pages_at_true_size(window, deck, tmp_path):
    sheets = window.session[CARD_SHEETS]
    deck.deck.export(tmp_path, sheets)
    pages = deck.deck.pages(sheets)["cards"]
    printer = printer_for(pages)
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    print_pages(printer, pages)
    both = (pdf_pages(tmp_path / name, 150) for name in ("cards.pdf", "printed.pdf"))
    for ours, printed in zip(*both, strict=True):
        ours, printed = ours[:1700, :1200] < 100, printed[:1700, :1200] < 100
        assert (ours & printed).sum() / (ours | printed).sum() > 0.8

"""The manual's window, on the real pages."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument, QTextTable

from glyphstudio.assets import manual_folder
from glyphstudio.gui.manual_pages import read_manual
from glyphstudio.gui.panels import RAIL, START


@pytest.fixture
def manual(window, settle):
    window.show_manual()
    settle()
    return window.manual


def listed(manual):
    items = map(manual.contents.item, range(manual.contents.count()))
    return [item.text() for item in items if not item.isHidden()]


def test_f1_opens_the_page_about_the_panel_in_view(qtbot, window, settle):
    window.show_panel("handwriting")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_F1)
    settle()
    assert window.manual.isVisible()
    assert window.manual.reader.source() == QUrl("handwriting.md")
    assert window.manual.reader.toPlainText().startswith(
        window.manual.contents.currentItem().text()
    )


def test_every_panel_has_a_place_in_the_manual():
    pages = read_manual()
    places = [START.manual, *(tab.manual or each.manual for each in RAIL for tab in each.panels)]
    for place in places:
        name, _, heading = place.partition("#")
        assert name in pages, place
        assert not heading or f'name="{heading}"' in pages[name].html, place


def test_every_page_shows_with_its_tables_and_pictures(manual):
    assert len(listed(manual)) == len(list(manual_folder().glob("*.md")))
    for number, (name, page) in enumerate(read_manual().items()):
        manual.contents.setCurrentRow(number)
        document = manual.reader.document()
        source = (manual_folder() / name).read_text(encoding="utf-8")
        assert document.toPlainText().startswith(page.title)
        tables = [f for f in document.rootFrame().childFrames() if isinstance(f, QTextTable)]
        assert len(tables) == len(re.findall(r"(?m)^ *\|-", source))
        for picture in re.findall(r"!\[.*?\]\((.*?)\)", source):
            assert (
                document.resource(QTextDocument.ResourceType.ImageResource, picture).width() > 100
            )


def test_a_link_goes_to_its_heading_and_back_returns(manual):
    reader = manual.reader
    reader.anchorClicked.emit(QUrl("map.md#features"))
    features = reader.verticalScrollBar().value()
    assert manual.contents.currentItem().text() == "Map"
    reader.anchorClicked.emit(QUrl("#scores"))
    assert 0 < reader.verticalScrollBar().value() < features
    reader.anchorClicked.emit(QUrl("no-such-page.md"))
    reader.backward()
    reader.backward()
    assert reader.source() == QUrl(START.manual)
    assert manual.contents.currentRow() == 0


def test_a_search_lists_the_pages_and_enter_visits_every_match(qtbot, manual):
    everything = listed(manual)
    qtbot.keyClicks(manual.search, "pyinstaller")
    assert any(title.startswith("Installing (") for title in listed(manual))
    manual.search.setText("t-sne")
    assert 1 < len(listed(manual)) < len(everything)
    matches, seen = sum(page.count("t-SNE") for page in read_manual().values()), set()
    for _ in range(matches):
        cursor = manual.reader.textCursor()
        assert cursor.selectedText().lower() == "t-sne"
        seen.add((manual.reader.source().path(), cursor.position()))
        qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert len(seen) == matches

    manual.search.setText("<no such words>")
    qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert (listed(manual), manual.remark.text()) == ([], "No page has these words.")
    manual.search.clear()
    assert listed(manual) == everything

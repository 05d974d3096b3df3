import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from glyphstudio.gui.panels.shares.class_table import HOLDERS, NAME, PRINTED, SECRET, SHEETS
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS
from glyphstudio.project.storage import open_project, save_project

MESSAGES = ["Hello", "图书馆见", "こんにちは", "สวัสดี", "Привет"] * 2
PASTED = "Group\tPupil\tMessage\n" + "".join(
    f"Team {group}\t{letter}{group}\t{message}\n"
    for group, message in enumerate(MESSAGES, 1)
    for letter in "ABC"
)


@pytest.fixture
def panel(window, settle):
    panel = window.panel("message")
    panel.show_class_list()
    QGuiApplication.clipboard().setText(PASTED)
    panel.class_list.paste()
    settle()
    return panel


def column(panel, place):
    table = panel.class_list.table
    return [table.item(line, place).text() for line in range(table.rowCount())]


def type_into(qtbot, panel, line, place, text):
    table = panel.class_list.table
    table.setCurrentCell(line, place)
    table.editItem(table.currentItem())
    editor = next(each for each in table.findChildren(QLineEdit) if each.isVisible())
    qtbot.keyClicks(editor, text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: table.state() != table.State.EditingState)


def test_a_class_gets_its_slides_and_a_latecomer_changes_none(qtbot, panel, settle, tmp_path):
    session = panel.session
    assert (set(column(panel, SHEETS)), set(column(panel, PRINTED))) == ({"3"}, {"No"})
    session.edit(SLIDE_SHEETS, handout=True, answer_key=True)
    panel.export(tmp_path / "class")
    settle()
    assert len(list((tmp_path / "class").iterdir())) == 5
    assert "No" not in column(panel, PRINTED)
    before = [(slides.code, slides.toner_bits.tobytes()) for slides in panel.shares.sets]
    save_project(session.project, tmp_path / "p.gstudio")

    session.open(open_project(tmp_path / "p.gstudio"))
    settle()
    panel.class_list.add_group()
    type_into(qtbot, panel, 10, HOLDERS, "D, E")
    type_into(qtbot, panel, 1, NAME, "Owls")
    type_into(qtbot, panel, 1, HOLDERS, "Late, A2, B2, C2")
    type_into(qtbot, panel, 10, SECRET, "Hello")
    settle()
    assert [(s.code, s.toner_bits.tobytes()) for s in panel.shares.sets[:10]] == before
    assert column(panel, HOLDERS)[1] == "A2, B2, C2 / Late"
    assert column(panel, PRINTED).count("No") == 1
    panel.sets_menu.deal_again(panel.shares.codes[1])
    settle()
    assert panel.shares.group(2).names == ("A2", "B2", "C2", "Late")


def test_one_pupils_slide_is_printed_by_name(panel, settle, monkeypatch):
    printed = []
    monkeypatch.setattr(
        "glyphstudio.gui.panels.shares.message.preview_and_print",
        lambda _, pages: printed.extend(pages) or len(printed) > 1,
    )
    menu = panel.class_list.reprints
    menu.aboutToShow.emit()
    action = next(action for action in menu.actions() if action.text().startswith("B4 "))
    for _ in ("cancelled", "printed"):
        assert set(column(panel, PRINTED)) == {"No"}
        action.trigger()
        settle()
    page = printed[-1]
    assert (page.marks[-1].marks[0].toner == panel.shares.group(4).toner(2)).all()
    assert [day != "No" for day in column(panel, PRINTED)] == [n == 3 for n in range(10)]


def test_removing_a_group_hands_its_slides_to_no_other(panel, settle):
    codes = panel.shares.codes
    panel.class_list.table.selectRow(0)
    panel.class_list.remove_chosen()
    settle()
    assert panel.shares.codes == codes[1:]


def test_typed_messages_become_a_list_with_the_same_slides_and_then_a_hunt(window, settle):
    panel = window.panel("message")
    panel.session.edit(SHARES, message="Oak\n---\nGym")
    settle()
    codes = panel.shares.codes
    panel.show_class_list()
    settle()
    assert (column(panel, SECRET), panel.shares.codes) == (["Oak", "Gym"], codes)
    panel.editors["hunt"].click()
    settle()
    assert panel.sentence.text().startswith("One key opens 2 clues")


def test_the_class_list_does_not_widen_the_window(window, message_panel, settle):
    width = window.width()
    message_panel.show_class_list()
    settle()
    assert window.width() == width

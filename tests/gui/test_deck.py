from glyphstudio.project.stages.deck import CARD_SHEETS
from glyphstudio.project.stages.glyphs import GLYPHS


def test_characters_are_typed_on_the_tab_and_the_last_set_stays(qtbot, window, settle):
    window.session.edit(GLYPHS, size=48)
    panel = window.panel("deck")
    settle()
    panel.text.setPlainText("你 他")
    panel.text.edited.emit()
    qtbot.waitUntil(lambda: panel.table_card.remark.text() == "亻 + 尔 = 你", timeout=20_000)
    assert panel.deck.glyphs.labels == ("你", "他")
    assert [each[GLYPHS].text for each in window.session.project.recipe.each_set] == [None, "你 他"]


def test_an_extra_character_is_printed_once_it_is_ticked(window, settle):
    window.session.edit(GLYPHS, text="吱好", size=48)
    panel, session = window.panel("deck"), window.session
    settle()
    extra = panel.labels.index("妓")
    panel.characters.pick(extra)
    assert not panel.printed.isChecked() and panel.unprinted == {extra}
    panel.printed.click()
    assert session[CARD_SHEETS].extras == "妓" and not panel.unprinted
    panel.characters.pick(0)
    panel.printed.click()
    assert session[CARD_SHEETS].omit == "吱" and panel.unprinted == {0}
    session.undo()
    assert panel.printed.isChecked()

    panel.characters.pick(1)
    panel.recut.click()
    settle()
    assert window.panel("parts").cut.glyphs.labels == ("吱", "好")

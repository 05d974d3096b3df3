"""Taking characters apart, browsing components, and comparing runs."""

from glyphstudio.project.stages.glyphs import GLYPHS


def test_a_typed_character_is_exploded(qtbot, window, settle):
    panel = window.panel("parts")
    settle()
    panel.editors["text"].insertPlainText("吧")
    qtbot.waitUntil(lambda: panel.card.title.text() == "吧", timeout=20_000)
    assert panel.exploded.tree == (1, 2)
    assert ((panel.cut.parts > 0) == panel.cut.glyphs.ink).all()


def test_a_component_lists_the_characters_that_contain_it(window, settle):
    panel = window.panel("components")
    settle()
    panel.search.insert("河")
    panel.search.editingFinished.emit()
    found = set(panel.text.split())
    assert len(found & set("河江湖海洋流清汁池沙")) >= 7
    assert not found & set("好吧林")
    panel._use.click()
    settle()
    assert set(window.panel("glyphs").session.project.compute(GLYPHS).labels) == found


def test_two_runs_stand_side_by_side(window, settle):
    panel = window.panel("comparison")
    settle()
    ours, paper = (dict(zip(panel.table.header, row, strict=True)) for row in panel.table.rows)
    assert (ours["Method"], ours["Left whole"], ours["Legible"]) == (
        "components",
        "0 of 30",
        "100.0%",
    )
    assert paper["Method"] == "paper"
    assert float(paper["Wrong pixels"][:-1]) > 2 * float(ours["Wrong pixels"][:-1])

import pytest
from PySide6.QtWidgets import QPushButton

from glyphstudio.compute.sharing.rules import parse_rule, split_names
from glyphstudio.gui.panels.shares.rule_builder import RuleBuilder
from glyphstudio.gui.panels.shares.teams import teams_of
from glyphstudio.project.stages.shares import SHARES


@pytest.fixture
def panel(message_panel):
    return message_panel


def click(parent, words):
    next(b for b in parent.findChildren(QPushButton) if b.text() == words and b.isVisible()).click()


@pytest.fixture
def build(panel, settle):
    def open_builder():
        click(panel, "Build the rule…" if panel.session[SHARES].rule else "Use names and a rule…")
        settle()
        return next(each for each in panel.findChildren(RuleBuilder) if each.isVisible())

    return open_builder


@pytest.fixture
def fill(qtbot, settle):
    def type_into(box, text):
        with qtbot.waitSignal(box.edited):
            box.setPlainText(text)
        settle()

    return type_into


@pytest.fixture
def choose(settle):
    def pick(choice, words):
        assert choice.findText(words) >= 0
        choice.setCurrentText(words)
        choice.activated.emit(choice.currentIndex())
        settle()

    return pick


def verdict(panel):
    return panel.enough.text().replace("\u2068", "").replace("\u2069", "")


def test_each_starting_point_arranges_a_pasted_class(panel, build, fill, choose, settle):
    builder = build()
    fill(builder.names, "Ann, Ben\n\n Chen \nDara,Eli")
    for start, rule in {
        "The teacher and any two pupils": "Teacher and 2 of (Ann, Ben, Chen, Dara, Eli)",
        "One from each team": "(Ann or Ben) and (Chen or Dara) and Eli",
        "Any pair of partners": "(Ann and Ben) or 2 of (Chen, Dara, Eli)",
        "The teacher and any one pupil": "Teacher and 1 of (Ann, Ben, Chen, Dara, Eli)",
    }.items():
        choose(builder.start, start)
        assert builder.rule == rule
        assert "This works" in builder.verdict.message.text()
    fill(builder.names, "\n".join(f"Pupil {n}" for n in range(30)))
    builder.use.click()
    settle()
    assert panel.shares.group().holders == 31
    assert verdict(panel) == "✓ Enough to show the secret: Teacher, Pupil 0."
    assert not panel.editors["holders"].isVisible()


def test_it_opens_on_the_rule_and_teams_are_edited_by_hand(window, build, fill, choose, settle):
    window.session.edit(SHARES, rule="Teacher and 2 of (Ann, Ben, Chen)")
    builder = build()
    assert [row.names.current() for row in builder.rows] == ["Teacher", "Ann, Ben, Chen"]
    choose(builder.rows[1].needed, "Any 1")
    fill(builder.names, "Teacher\nAnna\nBen\nChen")
    fill(builder.names, "Teacher\nAnna\nBen\nChen\nDara\nEli\nben")
    assert "no slide: Dara, Eli" in builder.remark.text()
    assert "twice, but given one slide: Ben" in builder.remark.text()
    click(builder, "Add a team")
    choose(builder.needed, "Any 2 of the teams")
    assert builder.rule == "2 of (Teacher, 1 of (Anna, Ben, Chen), (Dara or Eli))"
    builder.rows[0].remove.click()
    fill(builder.rows[1].names, 'Dara, R&D, Al "Bo"')
    assert builder.rule == "1 of (Anna, Ben, Chen) and 1 of (Dara, \"R&D\", Al 'Bo')"
    click(builder, "Cancel")
    settle()
    assert window.session[SHARES].rule == "Teacher and 2 of (Ann, Ben, Chen)"


def test_a_rule_that_cannot_work_is_refused_in_place(build, fill):
    builder = build()
    for text, words in {
        "4 of (A, B, C, D, E, F, G, H)": "nearest that works",
        "A and (B": "position 9",
        "": "Enter some names",
    }.items():
        fill(builder.text, text)
        assert words in builder.verdict.message.text()
        assert not builder.use.isEnabled()
    fill(builder.text, "A and (B or (C and D))")
    assert "Teams cannot show" in builder.remark.text()
    assert builder.use.isEnabled()
    assert builder.rule == "A and (B or (C and D))"


@pytest.mark.parametrize(
    "text",
    ["A and B", "2 of (A, B, C)", "A and B and (C or D)", "2 of (A, B, (C and D))", "A or B and C"],
)
def test_teams_give_back_the_rule_that_they_came_from(text):
    assert parse_rule(teams_of(parse_rule(text)).text) == parse_rule(text)


def test_names_are_split_as_a_spreadsheet_or_any_keyboard_gives_them():
    assert split_names("Ann\tLee\r\n小明\uff0c小红、Bo;") == ["Ann Lee", "小明", "小红", "Bo"]
    assert split_names("Lee, Ann\nWu, Bo\n") == ["Lee, Ann", "Wu, Bo"]


def test_slides_go_by_their_names(qtbot, window, panel, settle, fill):
    window.session.edit(SHARES, rule='(Ann or Ben) and "R&D"')
    settle()
    assert list(panel.table.poses) == [1, 3]
    qtbot.waitUntil(lambda: panel.alignment.title.text() == "R&D")
    panel.print_menu.aboutToShow.emit()
    lost = next(a for a in panel.print_menu.actions() if a.text() == "A lost slide").menu()
    assert [action.text() for action in lost.actions()] == ["Ann…", "Ben…", "R&&D…"]
    panel.tray.slides.pick(2)
    panel.tray.slides.pick(1)
    assert verdict(panel) == "✗ Not enough. Add R&D, for example."

    fill(panel.settings.rule.text, "Ann and")
    assert "position 8" in panel.status.message.text()
    click(panel, "No rule")
    settle()
    assert window.session[SHARES].rule is None
    assert list(panel.table.poses) == [1, 2]


def test_the_table_says_when_a_second_group_shuts_out_the_light(window, panel, settle):
    window.session.edit(SHARES, rule="A and B or C and D or E and F or G and H")
    settle()
    panel.table.lay([5])
    assert "Add F," in verdict(panel)
    panel.table.lay([5, 6, 7])
    assert "shut out the light. Take off G." in verdict(panel)

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from glyphstudio.gui.panels.shares.lesson import examples, screen
from glyphstudio.gui.panels.shares.lesson.board import Board
from glyphstudio.gui.panels.shares.lesson.steps import STEPS
from glyphstudio.gui.panels.shares.sent_slides import open_slides
from glyphstudio.progress import silent
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
REMOTE = [Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_B, Key.Key_Period, Key.Key_F5]
FORWARD = [Key.Key_Right, Key.Key_PageDown, Key.Key_Down, Key.Key_Space]
prepared = cache(lambda: examples.prepare_examples(silent))


@pytest.fixture
def lesson(monkeypatch, message_panel, settle):
    monkeypatch.setattr(screen, "prepare_examples", lambda _: prepared())
    message_panel.lesson.begin()
    settle()
    yield message_panel.lesson
    message_panel.lesson.close()


@pytest.fixture
def press(qtbot, lesson):
    return lambda key, *held: qtbot.keyClick(lesson.focusWidget(), key, *held)


def go(lesson, title):
    lesson.go([step.title for step in STEPS].index(title))
    return lesson.scene


def lit(toner, block=(2, 2)):
    """The pixels that let any light through."""
    rows, columns = toner.shape
    return ~toner.reshape(rows // block[0], block[0], columns // block[1], -1).all(axis=(1, 3))


def holds(whole, part):
    windows = np.lib.stride_tricks.sliding_window_view(whole, part.shape)
    return any((window == part).all() for line in windows for window in line)


def test_a_remote_goes_through_every_step_and_never_shows_or_changes_the_project(
    window, message_panel, lesson, press
):
    state, real, titles = window.session.state, message_panel.shares.group(), []
    assert lesson.isFullScreen()
    for _ in STEPS:
        titles.append(lesson.title.text())
        for key in REMOTE:
            press(key)
        assert not lesson.grab().isNull()
        assert not lesson.notes.isVisible()
        if table := getattr(lesson.scene, "table", None):
            assert table.film.slide.of is not real
        if titles[-1] == "The answer":
            assert lesson.scene.board.result is None
        press(Key.Key_Right)
    assert titles == [step.title for step in STEPS]
    for key in FORWARD:
        go(lesson, "The answer")
        press(key)
        assert not lesson.scene.findChildren(Board)
    assert window.session.state == state
    assert go(lesson, "One slide gives it away").outcome.text().endswith("9 of 9")
    assert not go(lesson, "Now the attack fails").outcome.text().endswith("9 of 9")


def test_the_coin_and_the_blocks(lesson, press):
    board, seen = go(lesson, "One pixel, one coin").board, {True: set(), False: set()}
    for is_light, key in [(True, Key.Key_1), (False, Key.Key_2)]:
        press(key)
        for _ in range(40):
            press(Key.Key_Return)
            assert lit(board.result.toner).item() == is_light
            seen[is_light].add(board.slides[1].toner.tobytes())
    assert seen[True] == seen[False]
    assert len(seen[True]) == 2

    board = go(lesson, "A coin for every block").board
    assert board.grid == 2
    assert board.result.is_covered
    press(Key.Key_Return)
    assert not board.result.is_covered
    assert lit(board.result.toner).sum(axis=1).tolist() == [0, 5, 1, 1, 1, 0]


def test_one_slide_fits_whatever_is_typed(qtbot, lesson, settle):
    scene = go(lesson, "One slide fits any message")
    first = scene.board.slides[0].toner.copy()
    qtbot.keyClicks(lesson.focusWidget(), "No sun")
    assert scene.typed.text() == "No sun"
    assert not lesson.notes.isVisible()
    for text in "No sun", "明天", "แมว":
        scene.typed.setText(text)
        settle()
        picture = examples.lettered(text, examples.PAGE, silent)
        assert picture.any()
        assert (scene.board.slides[0].toner == first).all()
        assert (lit(first | scene.board.slides[1].toner) == picture).all()
    for text in "藏" * 40, "\U00013000":
        scene.typed.setText(text)
        settle()
        assert "does not fit" in scene.outcome.text()
        assert scene.board.result.toner.all()
    for key in Key.Key_Right, Key.Key_Down, Key.Key_PageDown:
        go(lesson, "One slide fits any message")
        qtbot.keyClick(lesson.focusWidget(), key)
        assert lesson.title.text() == "Never use a slide twice"


def test_a_reused_slide_leaks_and_a_holder_can_forge(lesson, press):
    pictures, board = prepared().pictures, go(lesson, "Never use a slide twice").board
    press(Key.Key_Return)
    assert (~lit(board.result.toner)[:24] == pictures["12:30"][:24]).all()
    assert (~lit(board.result.toner)[-18:] == pictures["B7"][-18:]).all()
    press(Key.Key_1)
    assert 0.4 < np.mean(~lit(board.result.toner)[:24] == pictures["12:30"][:24]) < 0.6

    board = go(lesson, "A holder who cheats").board
    first = board.slides[0].toner.copy()
    for prize in "100", "700":
        assert (lit(board.result.toner) == np.hstack([pictures[d] for d in prize])).all()
        assert (board.slides[0].toner == first).all()
        press(Key.Key_Return)


def test_only_enough_holders_see_the_message(lesson, press):
    picture = prepared().pictures["42"]
    for title, block, keys, enough in [
        ("Any 2 of 3", (3, 2), "1321", [True, False, True, False]),
        ("Not without the teacher", (2, 2), "23123", [False, False, True, True, True]),
    ]:
        scene = go(lesson, title)
        for key, expected in zip(keys, enough, strict=True):
            press(key)
            assert (lit(scene.board.result.toner, block) == picture).all() == expected
            assert scene.outcome.text().startswith("Enough") == expected


def test_the_teacher_reveals_one_group_at_a_time_with_all_its_pages(
    monkeypatch, window, lesson, press, settle
):
    long = "Meet at noon by the old oak, and bring the key"
    scene = go(lesson, "The answer")
    window.session.edit(SHARES, message=f"Hi\n---\n{long}", rule="(A or B) and 2 of (C, D)")
    window.session.edit(SHARES, slide="half")
    settle()
    press(Key.Key_R, CTRL)
    assert scene.board.isVisible()
    assert not lesson.title.isVisible()
    press(Key.Key_G)
    assert scene.board.result is None
    assert scene.groups.currentText() == "Group 2"
    press(Key.Key_R, CTRL)
    slides = window.session.result(SHARES).group(2)
    assert slides.pages > 1
    for page in range(1, slides.pages + 1):
        stack = np.any([slides.toner(n, page) for n in slides.least_group()], axis=0)
        assert holds(stack, scene.board.result.toner)
        assert (~scene.board.result.toner).sum() == (~stack).sum()
        press(Key.Key_Right)
    assert lesson.title.text() == STEPS[-1].title
    press(Key.Key_Left)
    assert lesson.scene.board.result is None

    shares = window.session.result(SHARES)
    named = replace(shares, sets=tuple(replace(s, title="<b>Owls") for s in shares.sets))
    monkeypatch.setattr(window.session, "result", lambda stage: named)
    assert go(lesson, "The answer").groups.currentText() == "<b>Owls"


@pytest.mark.parametrize("by_key", [True, False])
def test_closing_lands_on_the_curtain(qtbot, window, message_panel, lesson, press, by_key):
    go(lesson, "The answer")
    press(Key.Key_R, CTRL)
    press(Key.Key_Escape) if by_key else lesson.close()
    assert not lesson.isVisible()
    curtain = lesson.curtain
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    for key in [*FORWARD, *REMOTE[:-1], Key.Key_Escape]:
        qtbot.keyClick(curtain, key)
    window.session.edit(SHARES, message="swordfish")
    qtbot.keyClick(curtain, Key.Key_Z, CTRL)
    assert window.session[SHARES].message == "swordfish"
    shown = {part for part in message_panel.findChildren(QWidget) if part.isVisible()}
    assert shown == {curtain, *curtain.findChildren(QWidget)}

    qtbot.keyClick(curtain, Key.Key_F5)
    qtbot.waitUntil(lesson.isVisible)
    assert lesson.title.text() == "The answer"
    assert lesson.scene.board.result is None
    lesson.close()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(curtain, Key.Key_L, CTRL) if by_key else curtain.lift_button.click()
    qtbot.waitUntil(curtain.isHidden)
    assert message_panel.table.isVisible()
    assert message_panel.tray.isVisible()
    assert window.focusWidget() is message_panel


def test_it_starts_from_another_panel_when_dealing_is_refused(window, lesson, press, settle):
    lesson.close()
    window.session.edit(SHARES, holders=30, needed=20)
    settle()
    assert window.session.error(SHARES)
    lesson.curtain.lift()
    window.show_panel("deck")
    lesson.begin()
    assert lesson.scene.table.film
    scene = go(lesson, "The answer")
    press(Key.Key_R, CTRL)
    assert scene.board.result is None
    window.show_panel("message")
    assert lesson.curtain.isVisible()
    assert not window.current.table.isVisible()


def test_notes_and_controls_are_in_the_pupils_language(window, lesson, press, tmp_path):
    wording = {STEPS[0].title: "<b>二枚", STEPS[0].notes: "まず予想", "Next": "次 & 次"}
    lines = [f'msgid "{english}"\nmsgstr "{text}"\n' for english, text in wording.items()]
    (tmp_path / "mine.po").write_text("\n".join(lines), encoding="utf-8")
    window.session.edit(SLIDE_SHEETS, pupil_language=str(tmp_path / "mine.po"))
    lesson.begin()
    assert lesson.title.text() == "<b>二枚"
    assert "次 && 次" in [each.text() for each in lesson.findChildren(QAbstractButton)]
    press(Key.Key_N)
    assert lesson.notes.isVisible()
    assert lesson.notes.isWindow() == (len(QApplication.screens()) > 1)
    assert lesson.notes.text.text() == "まず予想"

    (tmp_path / "mine.po").unlink()
    lesson.begin()
    assert not lesson.notes.isVisible()
    assert lesson.title.text() == STEPS[0].title
    assert "mine.po" in lesson.notice.message.text()


def test_the_curtain_hides_slides_that_were_opened(window, message_panel):
    dialog = open_slides(message_panel, window.session)
    message_panel.lesson.begin()
    message_panel.lesson.close()
    assert not dialog.isVisible()

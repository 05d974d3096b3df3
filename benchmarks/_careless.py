"""A careless user of the window, who does one random thing after another."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QWidget

from glyphstudio.gui.panels import RAIL
from glyphstudio.gui.widgets.editors import Choice, Number, Slider, Switch
from glyphstudio.gui.window import Window

if TYPE_CHECKING:
    from glyphstudio.gui.panel import Panel

PANELS = [tab.name for feature in RAIL for tab in feature.panels]
SETTINGS = ("edit", "edit", "edit", "start", "stop", "undo", "redo")
"""Kinds of action that correct no glyph and deal no slide again."""
ANYTHING = (*SETTINGS, "press", "press", "click", "click", "drag")


class Action(NamedTuple):
    name: str
    do: Callable[[], object]


def careless_action(window: Window, choices: random.Random, kinds: Sequence[str]) -> Action:
    """Something that can be done in the panel in view."""
    panel = getattr(window.current, "step", window.current)
    offered = [actions for kind in kinds if (actions := _actions(panel, kind, choices))]
    return choices.choice(choices.choice(offered))


def _actions(panel: "Panel", kind: str, choices: random.Random) -> list[Action]:
    session = panel.session
    match kind:
        case "edit":
            editors = [editor for form in panel.forms for editor in form.editors.values()]
            return [
                Action(f"change “{editor.accessibleName()}”", partial(_nudge, editor, choices))
                for editor in editors
            ]
        case "start":
            stages = [watch.stage for watch in panel._watches]
            return [Action(f"start {s.name}", partial(session.start, s)) for s in stages]
        case "press":
            buttons = [b for b in panel.findChildren(QPushButton) if _acts_at_once(b)]
            return [Action(f"press “{button.text()}”", button.click) for button in buttons]
        case "click" | "drag":
            pictures = [w for w in panel.findChildren(QWidget) if hasattr(w, "paint_figure")]
            return [
                Action(f"{kind} on “{p.accessibleName()}”", partial(_point, p, kind, choices))
                for p in pictures
                if p.isVisible()
            ]
        case _:
            return [Action(kind, getattr(panel if kind == "stop" else session, kind))]


def _acts_at_once(button: QPushButton) -> bool:
    """It opens no dialog, menu or lesson, which would wait for an answer."""
    asks = button.text().endswith("…") or button.menu() or button.text() == "Lesson"
    return button.isVisible() and button.isEnabled() and not asks


def _nudge(editor: QWidget, choices: random.Random) -> None:
    match editor:
        case Choice():
            editor.setCurrentIndex(choices.randrange(editor.count()))
            editor.edited.emit()
        case Number():
            editor.stepBy(choices.choice([-1, 1, 3]))
        case Slider():
            editor.bar.setValue(choices.randint(0, editor.bar.maximum()))
        case Switch():
            editor.click()


def _point(picture: QWidget, kind: str, choices: random.Random) -> None:
    def somewhere() -> QPoint:
        return QPoint(choices.randrange(area.width()), choices.randrange(area.height()))

    area = picture.viewport() if hasattr(picture, "viewport") else picture
    start = somewhere()
    end = somewhere() if kind == "drag" else start
    QTest.mousePress(area, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(area, end)
    QTest.mouseRelease(area, Qt.MouseButton.LeftButton, pos=end)

"""The choice of the set that a font should cover."""

from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.widgets.dialogs import Request
from glyphstudio.gui.widgets.editors import FileChoice
from glyphstudio.project.stages.font import WANTED

_UNSUITED = "demo", "thai", "tai-tham", "urdu"
_TARGETS: dict[object, str] = {
    **{name: each.title for name, each in BUILT_IN.items() if not name.startswith(_UNSUITED)},
    Request("Choose a text", "Text (*)"): "A text of my own…",
    None: "Only what is written",
}


def add_target(panel: Panel) -> None:
    choice = FileChoice(_TARGETS, lambda path: panel.session.edit(WANTED, complete=path))
    panel.add_form(WANTED, "complete", complete=choice)

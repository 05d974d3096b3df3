"""The choice of samples, which every side shares."""

from typing import Any

from glyphstudio.gui.panel import Panel
from glyphstudio.gui.session import Session
from glyphstudio.params import Params
from glyphstudio.project.calls import Call
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.recognition import SAMPLES, SETS


def add_samples_form(panel: Panel) -> dict[str, Any]:
    return panel.add_form(SAMPLES, "data", "example")


def call_on_samples(session: Session, command: str, settings: Params, **options: Any) -> Call:
    choice = session[SAMPLES]
    glyphs = session[GLYPHS] if choice.data == "glyphs" else choice.example_glyphs()
    return Call.on(command, glyphs, settings, session[SETS], **options)

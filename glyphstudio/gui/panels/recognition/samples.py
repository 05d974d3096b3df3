"""The choice of samples, which every side shares."""

from typing import Any

from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.params import Params
from glyphstudio.project.calls import Call
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.recognition import SAMPLES, SETS


class SamplesPanel(ExamplePanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, SAMPLES)
        self.editors |= self.add_form(SAMPLES, "example")

    def call_on_samples(self, command: str, settings: Params, **options: Any) -> Call:
        choice = self.session[SAMPLES]
        glyphs = self.session[GLYPHS] if choice.data == "glyphs" else choice.example_glyphs()
        return Call.on(command, glyphs, settings, self.session[SETS], **options)

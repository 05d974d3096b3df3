"""The choice of samples, which every panel shares."""

from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.example_panel import ExamplePanel
from glyphstudio.project.stages.recognition import SAMPLES


class SamplesPanel(ExamplePanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, SAMPLES)
        self.editors |= self.add_form(SAMPLES, "example")

"""The message panel's column of settings."""

from collections.abc import Callable
from typing import Any

from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.language_choice import LanguageChoice
from glyphstudio.gui.panels.shares.rule_box import RuleBox
from glyphstudio.gui.panels.shares.secret_box import PICTURES, SecretBox
from glyphstudio.gui.widgets import dialogs
from glyphstudio.gui.widgets.basics import button, column, row
from glyphstudio.gui.widgets.editors import Number, Paragraph
from glyphstudio.project.stages.deck import OPTICS
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS, VIEWING


class _Covers(Paragraph):
    """A line for each slide."""

    def current(self) -> Any:
        return tuple(line.strip() for line in self.toPlainText().splitlines() if line.strip())

    def show_value(self, value: Any) -> None:
        if value != self.current():
            super().show_value("\n".join(value))


class MessageSettings:
    def __init__(self, panel: Panel, print_calibration: Callable[[], object]) -> None:
        self._panel, self._session = panel, panel.session
        self.secret = SecretBox(panel)
        panel.add_setting(self.secret)
        covers = _Covers("Covers: a line for each slide", lines=2)
        scheme = panel.make_form(SHARES, "scheme", "pieces", "cover", cover=covers)
        self._extra = button("", self._choose_extra, role="link")
        self._extra_row = row(self._extra, None)
        panel.add_setting(column(scheme, self._extra_row, gap=4))
        self._counts, self.rule = panel.make_form(SHARES, "holders", "needed"), RuleBox(panel)
        panel.add_setting(column(self._counts, self.rule, gap=4))
        tip = "One sheet of film, which finds how exactly your class can line slides up."
        calibrate = button("Print a page to find out…", print_calibration, tip, "link")
        self._tolerance = column(panel.make_form(SHARES, "tolerance"), row(calibrate, None), gap=4)
        panel.add_setting(self._tolerance)
        panel.editors["tolerance"].setStepType(Number.StepType.DefaultStepType)
        panel.editors["tolerance"].setSingleStep(0.1)

        panel.add_form(SHARES, "slide")
        fine = "groups", "look", "font", "cell", "weight", "keep_parts", "tone", "language"
        panel.add_setting(panel.make_form(SHARES, *fine), advanced=True)
        panel.editors["font"].setPlaceholderText("Bundled fonts")
        extras = "handout", "answer_key", "combined", "calibration"
        panel.add_form(SLIDE_SHEETS, "base_on_paper", "paper", "format", *extras)
        language = LanguageChoice(panel)
        panel.add_form(SLIDE_SHEETS, "pupil_language", pupil_language=language)
        tip = "Of the lesson, the handout and the captions. Edit it, and choose “My own wording”."
        reword = button("Save the pupils' wording…", language.save_copy, tip, "link")
        panel.add_setting(row(reword, None), advanced=True)
        panel.add_form(VIEWING, "lighting")
        panel.add_form(OPTICS, "transmittance", "opacity")

    def refresh(self) -> None:
        params = self._session[SHARES]
        self.secret.refresh()
        self.rule.refresh()
        self._counts.setVisible(params.applies("holders") or params.applies("needed"))
        self._tolerance.setVisible(params.applies("tolerance"))
        dictionary = (
            "Use the bundled dictionary" if params.dictionary else "Use a saved dictionary…"
        )
        self._extra.setText(dictionary if params.scheme == "parts" else "Add a picture as a cover…")
        self._extra_row.setVisible(params.scheme != "sealed")

    def use_files(self, **changes: object) -> None:
        """A file is read again even under its old name. If it is the same, so are the slides."""
        self._session.edit(SHARES, **changes)
        self._session.start(SHARES, afresh=True)

    def _choose_extra(self) -> None:
        params = self._session[SHARES]
        if params.scheme == "disguised":
            if path := dialogs.ask_open(self._panel, "Choose a cover", PICTURES):
                self.use_files(cover=(*params.cover, str(path)))
        elif params.dictionary:
            self.use_files(dictionary=None)
        elif path := dialogs.ask_open(self._panel, "Choose a dictionary", "Dictionaries (*.npz)"):
            self.use_files(dictionary=str(path))

"""The rule of access in the column of settings: its text, and the way to the builder."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from glyphstudio.errors import UserError
from glyphstudio.gui.panel import Panel
from glyphstudio.gui.panels.shares.rule_builder import RuleBuilder
from glyphstudio.gui.widgets.basics import button, column, row, tooltip
from glyphstudio.gui.widgets.editors import TYPING_PAUSE_MS, Paragraph
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.sharing.settings import ShareParams


class RuleBox(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel, self._session = panel, panel.session
        self.text = Paragraph("Teacher and 2 of (Ann, Ben)", lines=3, pause=3 * TYPING_PAUSE_MS)
        self.text.setAccessibleName("Rule")
        self.text.setToolTip(tooltip(ShareParams.model_fields["rule"].description or ""))
        self.text.edited.connect(self._typed)
        tip = "Give each slide a name, and say who must come together."
        self._build = button("", self.build, tip, "link")
        self._drop = button("No rule", self._use_numbers, "Go back to Holders and Needed.", "link")
        column(self.text, row(self._build, None, self._drop), into=self, gap=4)

    def refresh(self) -> None:
        params = self._session[SHARES]
        has_rule = params.rule is not None
        self.setVisible(params.applies("rule"))
        if has_rule or self.text.current().strip():
            self.text.show_value(params.rule)
        self.text.setVisible(has_rule or self.text.hasFocus())  # it may be emptied to start again
        self._drop.setVisible(has_rule)
        self._build.setText("Build the rule…" if has_rule else "Use names and a rule…")

    def build(self) -> None:
        params = self._session[SHARES]
        builder = RuleBuilder(self, self._session.worker, params.rule, params.scheme == "disguised")
        builder.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        builder.accepted.connect(lambda: self._use(builder.rule))
        builder.open()

    def _typed(self) -> None:
        self._use(self.text.current() if self.text.current().strip() else None)

    def _use_numbers(self) -> None:
        self._build.setFocus()
        self._use(None)

    def _use(self, rule: str | None) -> None:
        try:
            self._session.edit(SHARES, rule=rule)
        except UserError as error:
            self._panel.complain(str(error))

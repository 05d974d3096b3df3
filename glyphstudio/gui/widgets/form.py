"""A form for some fields of a recipe's section, made from their declarations."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from glyphstudio.errors import UserError
from glyphstudio.gui.session import Session
from glyphstudio.gui.widgets.basics import SETTINGS_GAP, label, tooltip
from glyphstudio.gui.widgets.editors import Editor, Paragraph, Switch
from glyphstudio.params import Params
from glyphstudio.project.recipe import Section

LABEL_WIDTH = 100


class Rows(QWidget):
    """Labelled controls, lined up with those of every other form."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(SETTINGS_GAP)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, title: str, control: QWidget, tip: str = "") -> None:
        control.setAccessibleName(title)
        control.setToolTip(tooltip(tip))
        if isinstance(control, Switch | Paragraph):
            self.rows.addRow(control)
            return
        name = label(title, wrap=True)
        name.setFixedWidth(LABEL_WIDTH)
        name.setMinimumHeight(control.sizeHint().height())
        name.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        name.setToolTip(tooltip(tip))
        self.rows.addRow(name, control)


class Form(Rows):
    refused = Signal(str)

    def __init__(
        self, session: Session, section: Section[Any], editors: Mapping[str, Editor]
    ) -> None:
        super().__init__()
        self._session, self.section, self.editors = session, section, dict(editors)
        for name, editor in editors.items():
            field = type(self.params()).model_fields[name]
            self.add(field.title or name, editor, field.description or "")
            editor.edited.connect(partial(self._edited, name))
        self.refresh()

    def params(self) -> Params:
        return self._session[self.section]

    def commit(self, name: str, value: Any) -> None:
        self._session.edit(self.section, **{name: value})

    def refresh(self) -> None:
        params = self.params()
        for name, editor in self.editors.items():
            editor.show_value(getattr(params, name))
            applies = params.applies(name)
            if self.rows.isRowVisible(editor) != applies:
                self.rows.setRowVisible(editor, applies)

    def _edited(self, name: str) -> None:
        try:
            self.commit(name, self.editors[name].current())
        except UserError as error:
            self.refused.emit(str(error))

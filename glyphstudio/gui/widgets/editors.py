"""One editor for each kind of parameter. Each has `edited`, `current()` and `show_value()`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import QLocale, Qt, QTimer, Signal
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from glyphstudio.gui.theme import glyph_font
from glyphstudio.gui.widgets.basics import label, row
from glyphstudio.gui.widgets.dialogs import Request

TYPING_PAUSE_MS = 120


class Choice(QComboBox):
    edited = Signal()

    def __init__(self, choices: Mapping[Any, str] | None = None) -> None:
        super().__init__(minimumContentsLength=6, maxVisibleItems=20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_choices(choices or {})
        self.activated.connect(self._activated)

    def set_choices(self, choices: Mapping[Any, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))

    def current(self) -> Any:
        return self._values[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling through the settings must not change them

    def _activated(self) -> None:
        self.edited.emit()


def view_choice(name: str, choices: Mapping[Any, str], changed: Callable[[], object]) -> Choice:
    """For beside a card's title: it changes what is shown, and not the recipe."""
    choice = Choice(choices)
    choice.setAccessibleName(name)
    choice.edited.connect(changed)
    return choice


class FileChoice(Choice):
    """Fixed choices, after the file that is in use if it is none of them. Choosing a `Request`
    asks for files, which go to `use`."""

    def __init__(self, fixed: Mapping[Any, str], use: Callable[..., object]) -> None:
        super().__init__()
        self.fixed, self._use = dict(fixed), use
        self._shown: Any = None

    def show_value(self, value: Any, title: str = "") -> None:
        own = {} if value in self.fixed else {value: title or Path(value).name}
        if [*own, *self.fixed] != self._values:
            self.set_choices(own | self.fixed)
        self._shown = value
        super().show_value(value)

    def _activated(self) -> None:
        if isinstance(chosen := self.current(), Request):
            super().show_value(self._shown)
            chosen.ask(self, self._use)
        else:
            self.edited.emit()


class Switch(QCheckBox):
    edited = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(self.edited)

    def current(self) -> bool:
        return self.isChecked()

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


def _with_unit(number: str, unit: str) -> str:
    return number + unit if unit in ("", "°", "%") else f"{number} {unit}"


class Number(QDoubleSpinBox):
    """A whole or real number. If it is optional, an empty box, or one below its range, is Auto."""

    edited = Signal()

    def __init__(self, low: float, high: float, whole: bool, optional: bool, unit: str) -> None:
        super().__init__()
        self._low, self._whole, self._optional, self._unit = low, whole, optional, unit
        self._automatic: float | None = None
        self.setKeyboardTracking(False)
        self.setDecimals(0 if whole else 9)
        self.setLocale(QLocale.c())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(60)
        self.setRange(low - 1 if optional else low, high)
        if not whole:
            self.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)
        self.valueChanged.connect(self.edited)

    def current(self) -> float | None:
        if self.value() < self._low:
            return None
        return round(self.value()) if self._whole else self.value()

    def show_value(self, value: float | None) -> None:
        if value != self.current():
            self.blockSignals(True)
            self.setValue(self.minimum() if value is None else value)
            self.blockSignals(False)

    def show_automatic(self, value: float | None) -> None:
        """What Auto came to, which is also where the arrows start from."""
        self._automatic = value
        if self.current() is None and not self.hasFocus():
            self.lineEdit().setText(self.textFromValue(self.value()))

    def textFromValue(self, value: float) -> str:
        if value < self._low:
            return "Auto" if self._automatic is None else f"Auto ({self._automatic:g})"
        return _with_unit(f"{value:.10g}", self._unit)

    def valueFromText(self, text: str) -> float:
        number = text.replace(self._unit, "").strip()
        if self._optional and "auto".startswith(number.lower()[:4]):
            return self.minimum()
        try:
            value = float(number.replace(",", "" if self._whole else "."))
        except ValueError:
            return self.value()
        return min(max(value, self._low), self.maximum())

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def stepBy(self, steps: int) -> None:
        if self.current() is None:
            self.setValue(self._low if self._automatic is None else self._automatic + steps)
        else:
            super().stepBy(steps)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Slider(QWidget):
    edited = Signal()

    def __init__(self, low: float, high: float, whole: bool = False, unit: str = "") -> None:
        super().__init__()
        self._low, self._high, self._whole, self._unit = low, high, whole, unit
        self._step = 1 if whole else 10 ** int(f"{(high - low) / 30:e}".split("e")[1])
        self.bar = QSlider(Qt.Orientation.Horizontal)
        self.bar.setMaximum(round((high - low) / self._step))
        self._reading = label(role="muted")
        widest = max((self._text(v) for v in (low, high, high - self._step)), key=len)
        self._reading.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest))
        self._reading.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row((self.bar, 1), self._reading, into=self, gap=6)
        self.setFocusProxy(self.bar)
        self.bar.valueChanged.connect(self._moved)

    def current(self) -> float:
        value = min(round(self._low + self.bar.value() * self._step, 9), self._high)
        return round(value) if self._whole else value

    def show_value(self, value: float) -> None:
        self.bar.blockSignals(True)
        self.bar.setValue(round((value - self._low) / self._step))
        self.bar.blockSignals(False)
        self._reading.setText(self._text(value))

    def _moved(self) -> None:
        self._reading.setText(self._text(self.current()))
        self.edited.emit()

    def _text(self, value: float) -> str:
        return _with_unit(f"{value:.5g}", self._unit)


class Words(QLineEdit):
    """One line of text, which reports when the typing pauses."""

    edited = Signal()

    def __init__(self, placeholder: str = "", name: str = "", *, optional: bool = False) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._optional = optional
        self._pause = QTimer(self, singleShot=True, interval=3 * TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.edited)
        self.textEdited.connect(lambda: self._pause.start())
        self.editingFinished.connect(self._finish)

    def current(self) -> str | None:
        return self.text() or (None if self._optional else "")

    def show_value(self, value: str | None) -> None:
        if value != self.current() and not self._pause.isActive():
            self.setText(value or "")

    def _finish(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self.edited.emit()


class Paragraph(QPlainTextEdit):
    """Several lines of text."""

    edited = Signal()

    def __init__(self, placeholder: str = "", lines: int = 3, pause: int = TYPING_PAUSE_MS) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setFont(glyph_font(1.1))
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 20)
        self.setAcceptDrops(False)
        self._pause = QTimer(self, singleShot=True, interval=pause)
        self._pause.timeout.connect(self.edited)
        self.textChanged.connect(self._pause.start)

    def current(self) -> str:
        return self.toPlainText()

    def show_value(self, value: str | None) -> None:
        if (value or "") != self.current() and not self._pause.isActive():
            self.setPlainText(value or "")
            self._pause.stop()


Editor = Choice | Switch | Number | Slider | Words | Paragraph


def title_of(value: object, field: FieldInfo) -> str:
    """What the window calls one of a field's choices."""
    hints: Any = field.json_schema_extra
    plain = "Auto" if value is None else str(value)[0].upper() + str(value)[1:]
    return str(hints["labels"].get(value, plain))


def editor_for(field: FieldInfo) -> Editor:
    hints: Any = field.json_schema_extra
    kind: Any = field.annotation
    optional = get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)
    if optional:
        kind = get_args(kind)[0]
    if get_origin(kind) is Annotated:
        kind = get_args(kind)[0]
    if get_origin(kind) is Literal:
        values = [None, *get_args(kind)] if optional else get_args(kind)
        return Choice({value: title_of(value, field) for value in values})
    if kind is bool:
        return Switch(field.title or "")
    if kind is str:
        return Words(optional=optional)

    def bound(*names: str, otherwise: float) -> float:
        found = (getattr(rule, n) for rule in field.metadata for n in names if hasattr(rule, n))
        return next(found, otherwise)

    low, high = bound("ge", "gt", otherwise=-1e9), bound("le", "lt", otherwise=2**31 - 1)
    if hints["slider"]:
        return Slider(low, high, kind is int, hints["unit"])
    return Number(low, high, kind is int, optional, hints["unit"])

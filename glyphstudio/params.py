"""Parameters, declared once: the form, the flags and the saved file all follow from a model."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from glyphstudio.errors import UserError

P = TypeVar("P", bound="Params")


class Params(BaseModel):
    """Immutable, validated settings. A bad value raises `UserError` in plain words."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise UserError(self._reword(error)) from None

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. Unlike `model_copy`, it validates them."""
        return type(self)(**{**dict(self), **changes})

    def changed(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        return {k: v for k, v in self if v != type(self).model_fields[k].default}

    @classmethod
    def of(cls, source: "Params") -> Self:
        """The fields of this model alone, from a model that extends it."""
        return cls(**{name: getattr(source, name) for name in cls.model_fields})

    @classmethod
    def _reword(cls, error: ValidationError) -> str:
        problem = error.errors()[0]
        if problem["type"] == "value_error":
            return str(problem["ctx"]["error"])
        name = str(problem["loc"][0])
        if name not in cls.model_fields:
            return f"There is no setting {name!r}. Choose from {', '.join(cls.model_fields)}."
        rule = problem["msg"].removeprefix("Input ").removeprefix("String ")
        given = problem["input"]
        shown = f", not {given!r}" if isinstance(given, int | float) else ""
        return f"{cls.model_fields[name].title or name} {rule}{shown}."


def param(
    default: Any,
    title: str,
    help: str,
    *,
    advanced: bool = False,
    unit: str = "",
    slider: bool = False,
    labels: Mapping[Any, str] | None = None,
    when: dict[str, tuple[Any, ...]] | None = None,
    **bounds: Any,
) -> Any:
    """Declare a field of `Params`.

    A default of None reads as "Auto". In the form, `advanced` folds the field away, `labels` word
    its choices, and `when` shows it only while the named fields have one of the given values.
    `bounds` are pydantic's (`ge`, `le`, `max_length`).
    """
    form: dict[str, Any] = {"advanced": advanced, "unit": unit, "slider": slider}
    form |= {"labels": labels or {}, "when": when or {}}
    return Field(default, title=title, description=help, json_schema_extra=form, **bounds)


def with_defaults(model: type[P], **defaults: Any) -> type[P]:
    """The same fields, starting from other values."""
    fields: dict[str, Any] = {}
    for name, default in defaults.items():
        field = copy(model.model_fields[name])
        field.default = default
        fields[name] = field.annotation, field
    return create_model(model.__name__, __base__=model, **fields)

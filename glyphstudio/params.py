"""Parameters, declared once: the form, the flags and the saved file all follow from a model."""

import os
from collections.abc import Mapping
from copy import copy
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
)

from glyphstudio.errors import UserError

P = TypeVar("P", bound="Params")


class _FileName(str):
    """What a field of type `File` holds, so that `Params.files_named` can tell it from words."""


File = Annotated[
    str,
    BeforeValidator(lambda name: os.fspath(name) if isinstance(name, os.PathLike) else name),
    AfterValidator(_FileName),
]
"""A setting that names a file or a folder. A result keeps a stamp of each that it came from, and
no command writes over one."""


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

    @property
    def is_corrected(self) -> bool:
        """Whether these settings hold work of the user's hands, which nothing may overwrite."""
        return False

    def files_named(self) -> list[str]:
        """The files and folders that these settings read."""
        return [value for _, value in self if isinstance(value, _FileName)]

    def chosen(self, name: str) -> tuple[Any, ...]:
        """The values of a field that another's `when` is tested against."""
        return (getattr(self, name),)

    def applies(self, name: str, *beside: "Params") -> bool:
        """Whether a field has any effect, given the other fields here and in those `beside`."""
        return all(
            any(value in wanted for value in params.chosen(other))
            for other, wanted in self.hints(name)["when"].items()
            for params in (self, *beside)
            if other in type(params).model_fields
        )

    def in_use(self) -> Self:
        """A copy in which the fields that have no effect are back at their defaults."""
        fields = type(self).model_fields
        idle = {name: fields[name].default for name in self.changed() if not self.applies(name)}
        return self.replace(**idle) if idle else self

    def without_secrets(self) -> Self:
        """If the user gave a secret, a copy in which all are blank, and none at its default."""
        blank = {
            name: field.default and ""
            for name, field in type(self).model_fields.items()
            if self.hints(name)["secret"]
        }
        return self.replace(**blank) if blank.keys() & self.changed() else self

    @classmethod
    def hints(cls, name: str) -> Any:
        """What `param` was told of a field."""
        return cls.model_fields[name].json_schema_extra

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
    secret: bool = False,
    flag: bool = True,
    **bounds: Any,
) -> Any:
    """Declare a field of `Params`.

    A default of None reads as "Auto". In the form, `advanced` folds the field away, and `labels`
    word its choices. With `when`, it applies only while the named fields have one of the given
    values: otherwise the form hides it, and a command refuses it. A `secret` is stored only in a
    project that the user saves. Without `flag`, only the window sets it. `bounds` are pydantic's
    (`ge`, `le`, `max_length`).
    """
    hints: dict[str, Any] = {"advanced": advanced, "unit": unit, "slider": slider, "flag": flag}
    hints |= {"labels": labels or {}, "when": when or {}, "secret": secret}
    return Field(
        default, title=title, description=help, json_schema_extra=hints, repr=not secret, **bounds
    )


def with_defaults(model: type[P], **defaults: Any) -> type[P]:
    """The same fields, starting from other values."""
    fields: dict[str, Any] = {}
    for name, default in defaults.items():
        field = copy(model.model_fields[name])
        field.default = default
        fields[name] = field.annotation, field
    return create_model(model.__name__, __base__=model, **fields)

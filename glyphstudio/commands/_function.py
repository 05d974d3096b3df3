"""A command as a Python function, whose signature and docstring show every parameter."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from inspect import Parameter
from typing import Any

from glyphstudio.commands import command_named, help_of
from glyphstudio.commands._command import REQUIRED, Command, Flag
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.params import File
from glyphstudio.progress import Report, silent

FORCE = Flag(
    "force", bool, False, "Also replace an input, a read-only file or a project with made things."
)
_REPORT = Flag("report", Report | None, None, "Called with the fraction done. Raise to stop.")


def parameter(flag: Flag, kind: Any, annotation: Any) -> Parameter:
    has_default = flag.default is not REQUIRED and kind != Parameter.VAR_POSITIONAL
    default = flag.default if has_default else Parameter.empty
    return Parameter(flag.name, kind, default=default, annotation=annotation)


def _flags(command: type[Command]) -> list[Flag]:
    out = Flag("out", StrPath | None, None, command.out.help)
    flags = [out, *command.flags(), FORCE, _REPORT]
    return sorted(flags, key=lambda flag: flag.place == "named")


def _signature(command: type[Command], open_ended: bool) -> inspect.Signature:
    kinds = {"named": Parameter.KEYWORD_ONLY, "many": Parameter.VAR_POSITIONAL}
    parameters = [
        parameter(
            flag,
            kinds.get(flag.place, Parameter.POSITIONAL_OR_KEYWORD),
            flag.python or (StrPath | None if flag.type == File | None else flag.type),
        )
        for flag in _flags(command)
    ]
    others = [Parameter("options", Parameter.VAR_KEYWORD, annotation=Any)] * open_ended
    return inspect.Signature([*parameters, *others], return_annotation=command.result)


def keywords_of(
    command: type[Command], arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> dict[str, Any]:
    """All that a call gives, by name."""
    try:
        given = _signature(command, True).bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise UserError(f"{command.name()} cannot be called so: {error}.") from None
    return {**given.pop("options", {}), **given}


@cache
def python_function(name: str) -> Callable[..., Any]:
    command = command_named(name)

    def function(*arguments: Any, **keywords: Any) -> Any:
        given = keywords_of(command, arguments, keywords)
        out, force, report = (given.pop(name, None) for name in ("out", "force", "report"))
        return command(given).run(out, bool(force), report or silent)

    lines = [f"{flag.name}: {flag.help}" for flag in _flags(command)]
    lines += [f"options: {command.other_keywords}"] * bool(command.other_keywords)
    function.__doc__ = "\n    ".join([f"{help_of(name).strip()}\n\nArgs:", *lines])
    function.__module__ = "glyphstudio"
    function.__name__ = function.__qualname__ = name
    function.__signature__ = _signature(command, bool(command.other_keywords))  # type: ignore[attr-defined]
    return function

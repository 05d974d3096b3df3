"""Glyph Studio: take written characters apart.

Each command is a function of the same name here, with its flags as keywords, and the type of each
result is here too. Nothing is imported until it is used.
"""

from typing import Any

from glyphstudio.commands import COMMANDS, command_named
from glyphstudio.errors import UserError as UserError

__version__ = "0.2.0"


def _result_types() -> dict[str, type]:
    return {kind.__name__: kind for kind in (command_named(name).result for name in COMMANDS)}


def __dir__() -> list[str]:
    return [*COMMANDS, *_result_types(), "UserError", "__version__"]


def __getattr__(name: str) -> Any:
    if name in COMMANDS:
        from glyphstudio.commands._function import python_function

        return python_function(name)
    if name == "__all__":
        return __dir__()
    if name[0].isupper() and name in _result_types():
        return _result_types()[name]
    raise AttributeError(f"module 'glyphstudio' has no attribute {name!r}")

"""A module for each command. Its one class gives the command line, the Python function, its place
in `sweep`, and the window's "Copy as command". They share the modules whose names start with _.
"""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glyphstudio.commands._command import Command

COMMANDS = tuple(module.name for module in iter_modules(__path__) if module.name[0] != "_")


def command_named(name: str) -> "type[Command]":
    return getattr(import_module(f"{__name__}.{name}"), name.capitalize())


def help_of(name: str) -> str:
    """A command's help is its module's docstring, read without the wait of importing it."""
    spec: Any = find_spec(f"{__name__}.{name}")
    return spec.loader.get_code(spec.name).co_consts[0]

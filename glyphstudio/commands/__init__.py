"""A module for each command. Its one class gives the command line, the Python function, its place
in `sweep`, and the window's "Copy as command". They share the modules whose names start with _.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glyphstudio.commands._command import Command

COMMANDS = tuple(module.name for module in iter_modules(__path__) if module.name[0] != "_")


def command_named(name: str) -> "type[Command]":
    return getattr(import_module(f"{__name__}.{name}"), name.capitalize())

"""The stages, a module for each feature. They wire things together, and hold no algorithm."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from glyphstudio.project.recipe import DECLARED, Section


def section_named(name: str) -> Section[Any]:
    return DECLARED[name] if name in DECLARED else every_section(until=name)[name]


def every_section(until: str = "") -> dict[str, Section[Any]]:
    """Modules are loaded one by one, `until` one has declared that name."""
    for module in iter_modules(__path__):
        if until not in DECLARED:
            import_module(f"{__name__}.{module.name}")
    return DECLARED

"""Write glyphstudio/__init__.pyi, from which an editor shows each function's parameters.

Run it after changing a command or a setting. A test fails while the stub is out of date.
"""

import inspect
import re
import textwrap
from pathlib import Path

import glyphstudio
from glyphstudio.commands import COMMANDS, command_named

STUB = Path(__file__).parents[1] / "glyphstudio" / "__init__.pyi"
HEAD = """\
# Written by packaging/build_stub.py from the commands' declarations. Do not edit.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Optional, Union

from numpy.typing import NDArray

from glyphstudio.errors import UserError as UserError
from glyphstudio.progress import Report
"""


def _definition(name: str) -> str:
    function = getattr(glyphstudio, name)
    signature = re.sub(
        r"\b(glyphstudio|collections|typing|os)\.([a-z_]+\.)*", "", str(inspect.signature(function))
    )
    signature = signature.replace("numpy.ndarray", "NDArray[Any]").replace("NoneType", "None")
    signature = signature.replace("str | PathLike[str] | GlyphSet | NDArray[Any] | None", "_Source")
    doc = textwrap.indent(function.__doc__.replace("\\", "\\\\"), "    ").strip()
    return f'def {name}{signature}:\n    """{doc}\n    """\n'


def stub() -> str:
    kinds = {command_named(name).result for name in COMMANDS}
    imports = sorted(f"from {k.__module__} import {k.__name__} as {k.__name__}" for k in kinds)
    return "\n".join(
        [
            HEAD + "\n".join(imports),
            "",
            "__version__: str",
            "_Source = str | PathLike[str] | GlyphSet | NDArray[Any] | None",
            "",
            *map(_definition, COMMANDS),
        ]
    )


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")

"""Write glyphstudio/__init__.pyi, from which an editor shows each function's parameters.

Run it after changing a command or a setting. A test fails while the stub is out of date.
"""

import inspect
import re
import textwrap
from functools import reduce
from operator import or_
from pathlib import Path
from typing import get_args

import glyphstudio
from glyphstudio.commands import COMMANDS, command_named
from glyphstudio.project.stages.copies import Copies

STUB = Path(__file__).parents[1] / "glyphstudio" / "__init__.pyi"
HEAD = """\
# Written by packaging/build_stub.py from the commands' declarations. Do not edit.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Optional, Union, overload

from numpy.typing import NDArray

from glyphstudio.errors import UserError as UserError
from glyphstudio.progress import Report
from glyphstudio.project.stages.copies import Copies
"""


def _overloads_of_match(whole: inspect.Signature) -> list[inspect.Signature]:
    """Two sources give `Matches`, and one gives `Copies`. Typed text may be either side."""
    queries, gallery, *rest = whole.parameters.values()
    source = reduce(or_, (kind for kind in get_args(gallery.annotation) if kind is not type(None)))
    first, second = (
        side.replace(default=side.empty, annotation=source) for side in (queries, gallery)
    )
    untyped = [each for each in rest if each.name not in ("text", "query_text")]
    alone = [first, gallery.replace(annotation=None), *untyped]
    return [
        whole.replace(parameters=[first, second, *rest]),
        whole.replace(parameters=alone, return_annotation=Copies),
        whole.replace(return_annotation=whole.return_annotation | Copies),
    ]


def _definitions(name: str) -> str:
    signature = inspect.signature(getattr(glyphstudio, name))
    if name != "match":
        return _definition(name, signature)
    return "".join(f"@overload\n{_definition(name, s)}" for s in _overloads_of_match(signature))


def _definition(name: str, parameters: inspect.Signature) -> str:
    function = getattr(glyphstudio, name)
    signature = re.sub(r"\b(glyphstudio|collections|typing|os)\.([a-z_]+\.)*", "", str(parameters))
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
            *map(_definitions, COMMANDS),
        ]
    )


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")

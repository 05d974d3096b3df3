"""A use of a command, spelled as a command line or as Python."""

import json
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import mslex

from glyphstudio.commands._command import as_flag


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)

    def words(self) -> list[str]:
        words = [self.name, *self.arguments]
        for name, value in self.options.items():
            flag = as_flag(name)
            if name == "grid":
                words += [word for axis in value.items() for word in (flag, _grid_axis(*axis))]
            elif isinstance(value, dict):
                words += [f"{flag}.{key}={item}" for key, item in value.items()]
            elif name == "crop":
                words += [flag, *map(str, value)]
            elif isinstance(value, tuple | list):
                words += [f"{flag}={item}" for item in value]
            elif isinstance(value, bool):
                words.append(flag if value else f"{flag}=false")
            else:
                words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
        return words


def as_command(calls: Sequence[Call]) -> str:
    join = mslex.join if sys.platform == "win32" else shlex.join
    return " && ".join(join(["glyphstudio", *call.words()]) for call in calls)


def as_python(calls: Sequence[Call]) -> str:
    lines = ["import glyphstudio", ""]
    for call in calls:
        words = [*map(repr, call.arguments), *(f"{k}={v!r}" for k, v in call.options.items())]
        lines.append(f"result = glyphstudio.{call.name}({', '.join(words)})")
    return "\n".join([*lines, ""])


def _grid_axis(name: str, values: list[Any]) -> str:
    """Words and numbers with commas between them, or JSON for anything else."""
    words = list(map(str, values))
    is_plain = all(re.fullmatch(r"(?!auto$|None$)[\w./ -]+", word) for word in words)
    return f"{name}={','.join(words) if is_plain else json.dumps(values, ensure_ascii=False)}"

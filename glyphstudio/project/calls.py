"""A panel's state as a command line, and as Python."""

import json
import re
import shlex
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from glyphstudio.params import Params

if TYPE_CHECKING:
    from glyphstudio.glyphs.sources import GlyphParams


@dataclass(frozen=True)
class Call:
    """One command, which is also the API function of the same name."""

    name: str
    arguments: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def on(cls, name: str, glyphs: "GlyphParams", *settings: Params, **options: Any) -> "Call":
        """A command on a SOURCE, with a flag for each setting that is not at its default."""
        changed = {k: v for params in (glyphs, *settings) for k, v in params.changed().items()}
        flags = {
            name: value.changed() if isinstance(value, Params) else value
            for name, value in changed.items()
            if name not in ("source", "read_at")
        }
        return cls(name, () if glyphs.text is not None else (glyphs.source,), flags | options)

    @classmethod
    def sweeping(cls, *calls: "Call", **defaults: Any) -> "Call":
        """A sweep whose grid holds these calls of one command. `defaults` fill what one omits."""
        names = dict.fromkeys(name for call in calls for name in call.options)
        grid: dict[str, list[Any]] = {name: [] for name in names}
        for call in calls:
            for name, values in grid.items():
                if (value := call.options.get(name, defaults.get(name))) not in values:
                    values.append(value)
        return cls("sweep", (calls[0].name, *calls[0].arguments), {"grid": grid, "out": "sweep"})

    def as_command(self) -> str:
        words = ["glyphstudio", self.name, *self.arguments]
        for name, value in self.options.items():
            flag = f"--{name.replace('_', '-')}"
            if name == "grid":
                words += [word for axis in value.items() for word in (flag, _grid_axis(*axis))]
            elif isinstance(value, dict):
                words += [f"{flag}.{key}={item}" for key, item in value.items()]
            elif isinstance(value, tuple | list):
                words += [f"{flag}={item}" for item in value]
            elif isinstance(value, bool):
                words.append(flag if value else f"{flag}=false")
            else:
                words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
        return shlex.join(words)

    def as_python(self) -> str:
        words = [*map(repr, self.arguments), *(f"{k}={v!r}" for k, v in self.options.items())]
        return f"import glyphstudio\n\nresult = glyphstudio.{self.name}({', '.join(words)})\n"


def _grid_axis(name: str, values: list[Any]) -> str:
    """Words and numbers with commas between them, or JSON for anything else."""
    words = list(map(str, values))
    is_plain = all(re.fullmatch(r"(?!auto$|None$)[\w./ -]+", word) for word in words)
    return f"{name}={','.join(words) if is_plain else json.dumps(values, ensure_ascii=False)}"

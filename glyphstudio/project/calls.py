"""A panel's state as a command line, and as Python."""

import shlex
from dataclasses import dataclass, field
from typing import Any

from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.params import Params


@dataclass(frozen=True)
class Call:
    """One command, which is also the API function of the same name."""

    name: str
    arguments: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def on(cls, name: str, glyphs: GlyphParams, *settings: Params, **options: Any) -> "Call":
        """A command on a SOURCE, with a flag for each setting that is not at its default."""
        changed = {k: v for params in (glyphs, *settings) for k, v in params.changed().items()}
        flags = {
            name: value.changed() if isinstance(value, Params) else value
            for name, value in changed.items()
            if name not in ("source", "read_at")
        }
        return cls(name, () if glyphs.text is not None else (glyphs.source,), flags | options)

    def as_command(self) -> str:
        words = ["glyphstudio", self.name, *self.arguments]
        for name, value in self.options.items():
            flag = f"--{name.replace('_', '-')}"
            if isinstance(value, dict):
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

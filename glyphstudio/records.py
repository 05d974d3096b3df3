"""Results on disk: an .npz of arrays, with versioned JSON that says how they fit together.

Any frozen dataclass of arrays, parameters and plain values can be stored. Reading validates it
against its type annotations, and never runs anything from the file.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, TypeAdapter

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.npz import read_arrays, write_arrays
from glyphstudio.progress import Report, silent

T = TypeVar("T")
_MANIFEST = "manifest"
_MISREAD = (LookupError, TypeError, ValueError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Format:
    """A kind of file that we write."""

    name: str
    migrations: tuple[Callable[[Any], Any], ...] = ()
    """The first turns the content of version 1 into that of version 2, and so on. Add one when an
    old release could misread a new file, or a new release an old one."""
    suffix: str = ".npz"

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def write(
        self,
        path: StrPath,
        content: object,
        report: Report = silent,
        private: bool = False,
        **extra: NDArray[Any],
    ) -> None:
        """Arrays are named after their fields. `extra` ones are for outside scripts."""
        arrays = dict(extra)
        manifest = {
            "format": f"glyphstudio {self.name}",
            "version": self.version,
            "content": _flatten(content, "content", arrays),
        }
        arrays[_MANIFEST] = np.array(json.dumps(manifest, ensure_ascii=False))
        write_arrays(path, arrays, report, suffix=self.suffix, private=private)

    def read(self, path: StrPath, kind: type[T]) -> T:
        with self.reading(path) as content:
            return restore(kind, content)

    @contextmanager
    def reading(self, path: StrPath) -> Iterator[Any]:
        """The file's content as plain values and arrays, brought up to today's version. Failing to
        use it blames the file."""
        expected = f"a Glyph Studio {self.name}"
        damaged = UserError(f"{path} is damaged, or is not {expected}.")
        if not (stored := read_arrays(path, expected, only=_MANIFEST)):
            raise UserError(f"{path} is not {expected}, but an archive of other things.")
        try:
            manifest = json.loads(text := str(stored[_MANIFEST]))
            is_newer = manifest["version"] > self.version
            maker, kind = manifest["format"].split(" ", 1)
            if maker != "glyphstudio" or manifest["version"] < 1:
                raise damaged
        except _MISREAD:
            raise damaged from None
        if kind != self.name:
            raise UserError(f"{path} is not {expected}, but a {kind}.")
        if is_newer:
            raise UserError(f"{path} is from a newer Glyph Studio. Upgrade to open it.")
        arrays = read_arrays(path, expected)
        try:
            content = json.loads(
                text, object_hook=lambda node: arrays[node["$array"]] if "$array" in node else node
            )["content"]
            for migrate in self.migrations[manifest["version"] - 1 :]:
                content = migrate(content)
            yield content
        except _MISREAD:
            raise damaged from None


def restore(kind: type[T], content: object) -> T:
    # Inside a list, a plain dataclass takes on the adapter's configuration.
    config = ConfigDict(arbitrary_types_allowed=True)
    return TypeAdapter(list[kind], config=config).validate_python([content])[0]  # type: ignore[valid-type]


def _flatten(value: object, name: str, arrays: dict[str, NDArray[Any]]) -> object:
    """JSON for a value, with its arrays moved to `arrays`. A shared array is stored once."""
    if isinstance(value, np.ndarray):
        stored = next((key for key, array in arrays.items() if array is value), None)
        if stored is None:
            stored = name if name not in {*arrays, _MANIFEST} else f"{name}_{len(arrays)}"
            arrays[stored] = value
        return {"$array": stored}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if is_dataclass(value):
        return {f.name: _flatten(getattr(value, f.name), f.name, arrays) for f in fields(value)}
    if isinstance(value, Mapping):
        return {key: _flatten(item, name, arrays) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if isinstance(item, str) else _flatten(item, name, arrays) for item in value]
    return value

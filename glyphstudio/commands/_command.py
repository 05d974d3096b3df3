"""What every command has: flags, an output that is checked before the work, and a summary."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, check_writable, protecting
from glyphstudio.inputs import as_path
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent, span

REQUIRED: Any = ...
_FILE_SUFFIXES = {".npz", ".csv", ".png", ".jpg", ".svg", ".pdf", ".zip", ".json", ".gstudio"}


@dataclass(frozen=True)
class Flag:
    """A parameter of a command."""

    name: str
    type: Any
    default: Any
    help: str
    heading: str = "Parameters"
    python: Any = None
    """Its type in Python, where that takes more than the command line can give."""
    place: Literal["named", "one", "many", "words"] = "named"
    """Unless it is named, it stands first. Many "words" on the command line are one text."""
    several: bool = False
    """Whether one flag takes several words."""
    depends_on: Collection[str] = ()
    """The flags that decide whether it has any effect."""


def flags_of(heading: str, params: type[Params], *only: str) -> list[Flag]:
    """A flag for each field of a model, or `only` for some."""
    flags = []
    for name in only or params.model_fields:
        field, hints = params.model_fields[name], params.hints(name)
        default, python = field.default, None
        if is_table := isinstance(default, dict | Params):  # given as --name.key value
            default, python = {}, field.annotation if default == {} else dict[str, Any]
        kind = dict[str, str] if is_table else field.annotation
        if hints["flag"]:
            help = field.description or ""
            flags.append(Flag(name, kind, default, help, heading, python, depends_on=hints["when"]))
    return flags


@dataclass(frozen=True)
class Output:
    """What `--out` may name."""

    help: str
    example: str
    """The name in a copied command."""
    suffixes: tuple[str, ...] = ()
    """The kinds of file that can be written."""
    folder: tuple[str, ...] | None = None
    """If it may be a folder: patterns for the files that are sure to be replaced there."""
    optional: bool = False
    effort: float = 0
    """Its share of the progress bar."""

    def check(self, out: StrPath) -> None:
        path = as_path(out)
        is_file = path.suffix.lower() in _FILE_SUFFIXES or (path.suffix and self.suffixes)
        if self.folder is None or (is_file and self.suffixes and not os.path.isdir(path)):  # noqa: PTH112
            check_suffix(out, *self.suffixes)
            check_writable(out)
        elif is_file and not os.path.isdir(path):  # noqa: PTH112
            raise UserError(f"This writes a folder of files. Name it without {path.suffix}.")
        else:
            folder = check_writable(out, folder=True)
            for file in (file for pattern in self.folder for file in folder.glob(pattern)):
                check_writable(file)


class Command:
    """One use of a command."""

    result: ClassVar[type]
    out: ClassVar[Output]
    doing: ClassVar[str]
    """What the progress bar says."""
    extras: ClassVar[list[Flag]] = []
    """The flags that are not settings of a recipe."""
    sweepable: ClassVar[bool] = True
    other_keywords: ClassVar[str] = ""
    """If the Python function takes any keyword: what for."""

    def __init__(self, keywords: Mapping[str, Any], tolerated: Collection[str] = ()) -> None:
        """A keyword that is None is at its default. One that would have no effect is refused,
        unless it is `tolerated`."""
        known = [flag.name for flag in self.flags()]
        for name in () if self.other_keywords else keywords.keys() - known:
            raise UserError(f"There is no option {name!r}. Choose from {', '.join(known)}.")
        self.given = {name: _plain(value) for name, value in keywords.items() if value is not None}
        for flag in self.flags():
            if flag.default is REQUIRED and flag.name not in self.given:
                raise UserError(f"{self.name()} needs {flag.name}: {flag.help}")
        self.tolerated = tolerated
        self.inputs: list[str] = []
        """The files and folders that it reads."""
        self.prepare()

    @classmethod
    def name(cls) -> str:
        return cls.__name__.lower()

    @classmethod
    def flags(cls) -> list[Flag]:
        return cls.extras

    def run(self, out: StrPath | None = None, force: bool = False, report: Report = silent) -> Any:
        self.force = force
        with protecting(self.inputs, force):
            self.check(out)
            end = 1 if out is None else 1 - self.out.effort
            result = self.compute(span(report, 0, end))
            return result if out is None else self.write(result, out, span(report, end, 1))

    # For subclasses to override

    def prepare(self) -> None:
        """Make sense of what is `given`, and list the `inputs`."""

    def check(self, out: StrPath | None) -> None:
        if out is not None:
            self.out.check(out)

    def compute(self, report: Report) -> Any:
        raise NotImplementedError

    def write(self, result: Any, out: StrPath, report: Report) -> Any:
        result.save(out, report)
        return result

    def summary(self, result: Any, out: StrPath | None) -> str:
        return f"{result.describe()}." + ("" if out is None else f" Wrote {out}.")

    def facts(self, result: Any) -> dict[str, Any]:
        """What `--json` prints."""
        return result.facts()


def as_flag(name: str) -> str:
    return f"--{name.rstrip('_').replace('_', '-')}"


def paths_in(files: Any) -> list[str]:
    """From a function that takes paths, or lists of them."""
    return [path for each in files for path in ([each] if isinstance(each, str) else each)]


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return type(value)(map(_plain, value)) if type(value) in (list, tuple) else value

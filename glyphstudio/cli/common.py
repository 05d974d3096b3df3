"""What every command shares: flags made from parameters, a progress bar, and a summary."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

from cyclopts import Parameter

from glyphstudio.params import Params
from glyphstudio.progress import Preview, Report, silent

F = TypeVar("F", bound=Callable[..., None])

SourceArgument = Annotated[
    str | None,
    Parameter(help="A built-in set, a text file, an image, a folder of images or an .npz."),
]
OutFile = Annotated[Path, Parameter(help="The file to write.")]
OutFolder = Annotated[Path, Parameter(help="The folder to write into.")]
Json = Annotated[bool, Parameter(name="--json", help="Print the summary as JSON.")]

_NOT_FLAGS = {"source", "read_at"}


def flags_from(**groups: type[Params]) -> Callable[[F], F]:
    """Turn a command's `**options` into one flag for each field, under a heading for each model.

    Only the flags that the user gives are passed on, so defaults stay with their models.
    """

    def decorate(command: F) -> F:
        signature = inspect.signature(command)
        own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        flags = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default={} if _is_table(field.default) else field.default,
                annotation=Annotated[
                    dict[str, str] if _is_table(field.default) else field.annotation,
                    Parameter(
                        help=field.description,
                        group=heading.replace("_", " ").capitalize(),
                        show_default=bool(field.default) and not _is_table(field.default),
                    ),
                ],
            )
            for heading, model in groups.items()
            for name, field in model.model_fields.items()
            if name not in _NOT_FLAGS and name not in signature.parameters
        ]
        command.__signature__ = signature.replace(parameters=[*own, *flags])  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in [*own, *flags]}
        return command

    return decorate


def _is_table(default: object) -> bool:
    """Such a field is given as --name.key value, and its model makes sense of the words."""
    return isinstance(default, dict | Params)


@contextmanager
def progress_bar(doing: str) -> Iterator[Report]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(doing, total=1)

        def report(fraction: float, preview: Preview | None = None) -> None:
            progress.update(task, completed=fraction)

        yield report


def summarise(as_json: bool, sentence: str, notes: Sequence[str] = (), **facts: Any) -> None:
    """Say what a command did: in words, or as `facts` for a script."""
    if as_json:
        print(json.dumps({**facts, "notes": list(notes)}, default=_plain))
    else:
        print("\n".join([sentence, *notes]))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)

"""The command line: flags from each command's declaration, a progress bar, and a summary."""

import inspect
import io
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from cyclopts import App, CycloptsError, Parameter

from glyphstudio import __version__
from glyphstudio.commands import COMMANDS, command_named
from glyphstudio.commands._command import REQUIRED, Command, Flag
from glyphstudio.commands._function import FORCE, parameter
from glyphstudio.errors import UserError
from glyphstudio.progress import Preview, Report, silent

_JSON = Flag("json", bool, False, "Print the summary as JSON.")
_KINDS = {
    "one": inspect.Parameter.POSITIONAL_ONLY,
    "many": inspect.Parameter.VAR_POSITIONAL,
    "words": inspect.Parameter.VAR_POSITIONAL,
    "named": inspect.Parameter.KEYWORD_ONLY,
}


def run_command(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if list(arguments[:2]) == ["match", "--text"]:  # where the queries would stand
        arguments = ["match", "--query-text", *arguments[2:]]
    app = App(
        name="glyphstudio",
        help="Take written characters apart. Alone, or with a .gstudio file, it opens the window.",
        version=__version__,
        default_parameter=Parameter(negative=()),
        help_format="plaintext",
        result_action="return_value",
    )
    try:
        for name in [arguments[0]] if arguments[0] in COMMANDS else COMMANDS:
            command = command_named(name)
            app.command(_entry_point(command), name=name, help=inspect.getdoc(command))
        app(arguments, exit_on_error=False, print_error=False)
    except (UserError, CycloptsError) as error:
        print(f"glyphstudio: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("glyphstudio: Out of memory. Try a smaller size or set.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _entry_point(command: type[Command]) -> Callable[..., None]:
    """Only the flags that the user gives are passed on, so defaults stay with their models."""
    out = Flag("out", str | None, None if command.out.optional else REQUIRED, command.out.help)
    flags = sorted([out, *command.flags(), FORCE, _JSON], key=lambda f: [*_KINDS].index(f.place))
    signature = inspect.Signature([parameter(f, _KINDS[f.place], _annotated(f)) for f in flags])

    def entry_point(*arguments: Any, **keywords: Any) -> None:
        given = signature.bind(*arguments, **keywords).arguments
        for flag in flags:
            if flag.place == "words" and (words := given.pop(flag.name, ())) not in [(), ("-",)]:
                given[flag.name] = " ".join(words)
        out, force, as_json = (given.pop(name, None) for name in ("out", "force", "json"))
        use = command(given)
        with _progress_bar(command.doing) as report:
            result = use.run(out, bool(force), report)
        if as_json:
            facts = {"out": out, **use.facts(result), "notes": list(result.notes)}
            print(json.dumps(facts, default=_plain))
        else:
            print("\n".join([use.summary(result, out), *result.notes]))

    entry_point.__signature__ = signature  # type: ignore[attr-defined]
    entry_point.__annotations__ = {p.name: p.annotation for p in signature.parameters.values()}
    return entry_point


def _annotated(flag: Flag) -> Any:
    hints = Parameter(
        help=flag.help,
        group=flag.heading if flag.place == "named" else "Arguments",
        show_default=bool(flag.default) and flag.default is not REQUIRED,
        consume_multiple=flag.several,
    )
    return Annotated[flag.type, hints]


@contextmanager
def _progress_bar(doing: str) -> Iterator[Report]:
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


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)

"""A command on the command line: flags from its declaration, a progress bar, and a summary."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from cyclopts import Parameter

from glyphstudio.commands import command_named
from glyphstudio.commands._command import REQUIRED, Flag
from glyphstudio.commands._function import FORCE, parameter
from glyphstudio.progress import Preview, Report, silent

_JSON = Flag("json", bool, False, "Print the summary as JSON.")
_KINDS = {
    "one": inspect.Parameter.POSITIONAL_ONLY,
    "many": inspect.Parameter.VAR_POSITIONAL,
    "words": inspect.Parameter.VAR_POSITIONAL,
    "named": inspect.Parameter.KEYWORD_ONLY,
}


def entry_point(name: str) -> Callable[..., None]:
    """Only the flags that the user gives are passed on, so defaults stay with their models."""
    command = command_named(name)
    out = Flag("out", str | None, None if command.out.optional else REQUIRED, command.out.help)
    flags = sorted([out, *command.flags(), FORCE, _JSON], key=lambda f: [*_KINDS].index(f.place))
    signature = inspect.Signature([parameter(f, _KINDS[f.place], _annotated(f)) for f in flags])

    def run(*arguments: Any, **keywords: Any) -> None:
        given = signature.bind(*arguments, **keywords).arguments
        for flag in flags:
            if flag.place == "words" and (words := given.pop(flag.name, ())) not in [(), ("-",)]:
                given[flag.name] = " ".join(words)
        out, force, as_json = (given.pop(own, None) for own in ("out", "force", "json"))
        use = command(given)
        with _progress_bar(command.doing) as report:
            result = use.run(out, bool(force), report)
        if as_json:
            facts = {"out": out, **use.facts(result), "notes": list(result.notes)}
            print(json.dumps(facts, default=_plain))
        else:
            print("\n".join([use.summary(result, out), *result.notes]))

    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in signature.parameters.values()}
    return run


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

"""The command line: the list of commands, and what happens when one fails."""

import io
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from glyphstudio import __version__
from glyphstudio.commands import COMMANDS, help_of
from glyphstudio.errors import UserError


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
        if arguments[0] in COMMANDS:
            from glyphstudio.commands._entry_point import entry_point

            app.command(entry_point(arguments[0]), name=arguments[0], help=help_of(arguments[0]))
        else:  # they are only to be listed
            for name in COMMANDS:
                app.command(App(name=name, help=help_of(name)))
        app(arguments, exit_on_error=False, print_error=False)
    except (UserError, CycloptsError) as error:
        print(f"glyphstudio: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("glyphstudio: Out of memory. Try a smaller size or set.", file=sys.stderr)
        return 2
    return 0

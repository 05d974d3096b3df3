"""The `glyphstudio` program: the window, or a command."""

import atexit
import gc
import os
import sys

OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's own 700, a command spends much of its start searching new modules for garbage."""


def main() -> int:
    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and arguments[0].lower().endswith(".gstudio")):
        from glyphstudio.gui.app import run_window

        return run_window(*arguments)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # nor need they be searched on the way out
    try:
        from glyphstudio.cli import run_command

        status = run_command(arguments)
        print(end="", flush=True)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python would try the same output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"glyphstudio: {error}", file=sys.stderr)
        return 2
    return status


if __name__ == "__main__":
    sys.exit(main())

"""The `glyphstudio` program: the window, or a command."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and arguments[0].lower().endswith(".gstudio")):
        from glyphstudio.gui.app import run_window

        return run_window(*arguments)
    from glyphstudio.cli import run_command

    return run_command(arguments)


if __name__ == "__main__":
    sys.exit(main())

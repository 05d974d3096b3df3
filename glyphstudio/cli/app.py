"""The table of commands, and what happens when one fails."""

import io
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from glyphstudio import __version__
from glyphstudio.errors import UserError

COMMANDS = {
    "render": ("glyphs", "Draw or read a set of glyphs."),
    "learn": ("dictionary", "Learn atoms that stack into the glyphs."),
    "encode": ("dictionary", "Write new glyphs with a saved dictionary."),
    "decompose": ("dictionary", "Take glyphs apart into their components."),
    "deck": ("deck", "Print cards that stack into characters."),
    "share": ("shares", "Deal a secret to transparencies that show it when stacked."),
    "stack": ("deck", "Lay slides over each other."),
    "run": ("experiments", "Write a saved project's tables and figures."),
    "sweep": ("experiments", "Run a command over a grid of settings and seeds."),
    "eigen": ("eigen", "Find the principal components of the glyphs."),
    "embed": ("maps", "Map the glyphs in two dimensions."),
    "hash": ("hashing", "Hash pictures or glyphs, so that copies can be found."),
    "match": ("hashing", "Find pictures in a gallery, at any angle."),
    "robustness": ("hashing", "Measure how the hashes bear rotation and other attacks."),
    "form": ("handwriting", "Print a blank form for handwriting."),
    "scan": ("handwriting", "Cut the glyphs from filled-in forms."),
    "train": ("recognition", "Train a recogniser on labelled glyphs."),
    "recognize": ("recognition", "Label glyphs with a trained recogniser."),
    "evaluate": ("recognition", "Measure recognisers on glyphs that they have not seen."),
}


def build_app() -> App:
    app = App(
        name="glyphstudio",
        help="Take written characters apart. Alone, or with a .gstudio file, it opens the window.",
        version=__version__,
        default_parameter=Parameter(negative=()),
        help_format="plaintext",
        result_action="return_value",
    )
    for order, (name, (module, summary)) in enumerate(COMMANDS.items()):
        app.command(f"glyphstudio.cli.{module}:{name}", name=name, help=summary, sort_key=order)
    return app


def run_command(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if list(arguments[:2]) == ["match", "--text"]:  # where the queries would stand
        arguments = ["match", "--query-text", *arguments[2:]]
    try:
        build_app()(arguments, exit_on_error=False, print_error=False)
    except (UserError, CycloptsError) as error:
        print(f"glyphstudio: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("glyphstudio: Out of memory. Try a smaller size or set.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0

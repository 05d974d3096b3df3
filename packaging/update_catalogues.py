"""Bring the catalogues into line with the phrases in the source. New ones are left to translate."""

import ast
from pathlib import Path

import polib

from glyphstudio.translation import LANGUAGES, catalogue

SOURCE = Path(__file__).parents[1] / "glyphstudio"


def phrases_in_source() -> dict[str, str]:
    """Each with the module that first says it."""
    found: dict[str, str] = {}
    for path in sorted(SOURCE.rglob("*.py")):
        calls = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: call.lineno):
            name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
            first = call.args[0] if call.args else None
            if name.lstrip("_") in ("say", "phrase") and isinstance(first, ast.Constant):
                found.setdefault(str(first.value), path.relative_to(SOURCE).as_posix())
    return found


def main() -> None:
    for language in LANGUAGES:
        entries = polib.pofile(catalogue(language))
        known = {entry.msgid: entry.msgstr for entry in entries}
        entries[:] = [
            polib.POEntry(
                msgid=english,
                msgstr=english if language == "en" else known.get(english, ""),
                occurrences=[(module, "")],
            )
            for english, module in phrases_in_source().items()
        ]
        entries.save()


if __name__ == "__main__":
    main()

"""What pupils read, in their language: the lesson, the handout, captions and the web page.

A phrase is translated if it is the literal first argument of a call to `say` or `phrase`.
"""

import locale
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from glyphstudio.assets import asset
from glyphstudio.errors import UserError
from glyphstudio.text_files import read_text

LANGUAGES = {
    "en": "English",
    "zh-Hans": "简体中文",
    "zh-Hant": "繁體中文",
    "ja": "日本語",
    "th": "ไทย",
}
_LOCALES = {
    "zh-Hant": r"zh.(tw|hk|mo|hant)|chinese \(traditional",
    "zh-Hans": "zh|chinese",
    "ja": "ja([^a-z]|$)|japanese",
    "th": "th([^a-z]|$)|thai",
}
"""How each starts, as POSIX and Windows name them."""


@dataclass(frozen=True, eq=False)
class Phrases:
    """Called as `say("Slide {number}", number=2)`. A phrase that it lacks stays English."""

    language: str = "en"
    translations: Mapping[str, str] = field(default_factory=dict, repr=False)

    def __call__(self, english: str, /, **values: object) -> str:
        text = self.translations.get(english, english)
        return re.sub(r"\{(\w+)\}", lambda slot: str(values.get(slot[1], slot[0])), text)


ENGLISH = Phrases()


def phrase(english: str) -> str:
    """Marks one that is said later."""
    return english


def catalogue(language: str) -> Path:
    return asset("catalogues", f"{language}.po")


def phrases(choice: str | None = None) -> Phrases:
    """`choice` is one of `LANGUAGES`, or a teacher's own .po file. None follows the system."""
    import polib

    choice = choice or _language_of(
        os.environ.get("LANGUAGE") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    )
    if choice not in LANGUAGES and not choice.lower().endswith(".po"):
        raise UserError(f"The pupils' language is one of {', '.join(LANGUAGES)}, or a .po file.")
    text = read_text(catalogue(choice) if choice in LANGUAGES else choice)
    try:
        entries = polib.pofile(text + "\n")
    except OSError as error:
        raise UserError(f"{choice} is not a gettext catalogue: {error}") from None
    return Phrases(
        _language_of(entries.metadata.get("Language", "")),
        {entry.msgid: entry.msgstr for entry in entries.translated_entries()},
    )


def _language_of(name: str) -> str:
    return next((code for code, start in _LOCALES.items() if re.match(start, name, re.I)), "en")

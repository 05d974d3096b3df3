"""Which set the slides in a file belong to."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.images import read_comments
from glyphstudio.glyphs.pdf import read_pdf_text
from glyphstudio.inputs import as_path
from glyphstudio.printing.sent_slides import read_slides
from glyphstudio.text_files import read_text

_SLIDE_FILE = re.compile(
    r"(group-\d+-)?(slides|slide-\d+|clues|(answer-)?key)(-.+)?\.(pdf|svg|png|html)"
)


def set_codes(path: StrPath, page: int | None = None) -> set[str]:
    """Those of the whole file, or of one page of a PDF, counted from 0."""
    suffix = Path(path).suffix.lower()
    if suffix == ".html":
        return {slide.header.set for slide in read_slides(path)}
    if suffix == ".pdf":
        text = read_pdf_text(path, page)
    else:
        text = read_text(path) if suffix == ".svg" else read_comments(path)
    return set(re.findall(r"\bSet ([A-Z\d]{6})\b", text))


def other_sets_in(folder: StrPath, ours: Collection[str]) -> dict[str, set[str]]:
    """By name, the slide files of a folder that are not known to be ours, with their codes."""
    found = {}
    for path in as_path(folder).glob("*"):
        if _SLIDE_FILE.fullmatch(path.name):
            codes = set[str]()
            with suppress(UserError):
                codes = set_codes(path)
            if not codes or codes.difference(ours):
                found[path.name] = codes.difference(ours)
    return found

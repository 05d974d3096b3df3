"""The Markdown pages of the manual, as the HTML that Qt can show and as text to search."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

from glyphstudio.assets import manual_folder
from glyphstudio.progress import Report, cached_table, tracked

_ORDER = (
    *("teaching", "lesson", "shares", "web", "deck", "glyphs", "data", "handwriting", "pages"),
    *("fonts", "dictionary", "components", "compose", "eigen", "robustness", "map"),
    *("recognition", "notebooks", "commands", "files", "install", "benchmarks", "architecture"),
)


@dataclass(frozen=True)
class ManualPage:
    title: str
    html: str
    text: str

    def count(self, words: str) -> int:
        return self.text.lower().count(words.lower())


@cached_table
def read_manual(*, report: Report) -> dict[str, ManualPage]:
    """By file name. A page that `_ORDER` does not name comes after those that it does."""
    found = {path.stem: path for path in sorted(manual_folder().glob("*.md"))}
    names = dict.fromkeys([*_ORDER, *found])
    return {
        found[name].name: _read(found[name]) for name in tracked(names, report) if name in found
    }


def _read(path: Path) -> ManualPage:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    body = markdown.render(path.read_text(encoding="utf-8"))
    body = re.sub(r"<(h\d)>(.*?)</\1>", _with_anchor, body)
    body = body.replace("<table>", '<table width="100%" cellpadding="6">')
    body = body.replace("<p><img", '<p class="picture"><img').replace("\n</code>", "</code>")
    text = _plain(body)
    return ManualPage(text.partition("\n")[0], body, " ".join(text.split()))


def _with_anchor(heading: re.Match[str]) -> str:
    """Under the name that GitHub gives it, so that the same links work here and there."""
    tag, words = heading.groups()
    anchor = re.sub(r"[^\w -]", "", _plain(words).lower()).replace(" ", "-")
    return f'<{tag}><a name="{anchor}">{words}</a></{tag}>'


def _plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))

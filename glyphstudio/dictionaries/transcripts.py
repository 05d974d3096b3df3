"""Pages as text: the glyphs that are one character, what each group says, and how often."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from glyphstudio.arrays import Ints
from glyphstudio.errors import counted
from glyphstudio.files import StrPath, check_suffix, write_files, writing
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.progress import Report, silent
from glyphstudio.results import Result, Table, View
from glyphstudio.text_files import table_text

SUGGESTED = 5
UNREAD = "□"
"""Stands for a character that has neither a label nor a suggestion."""
COUNTS = "character", "count", "labelled", "pages"
"""`labelled` is how many of them the user labelled. The rest are suggestions."""


@dataclass(frozen=True, eq=False)
class Groups:
    numbers: Ints
    """(N,): the group of each glyph."""
    suggestions: tuple[tuple[str, ...], ...]
    """For each group, from print: the likeliest first. A blank glyph has none."""


class Group(NamedTuple):
    rows: list[int]
    label: str
    """The user's, or empty."""
    suggestions: tuple[str, ...]

    @property
    def character(self) -> str:
        return self.label or next(iter(self.suggestions), UNREAD)


@dataclass(frozen=True, eq=False)
class Transcript(Result):
    glyphs: GlyphSet
    groups: list[Group]
    """The largest first. They hold every glyph that is not excluded."""

    @cached_property
    def characters(self) -> dict[int, str]:
        """By row, in reading order."""
        return dict(sorted((row, group.character) for group in self.groups for row in group.rows))

    def counts(self) -> list[tuple[str, int, int, int]]:
        """The rows of a table of `COUNTS`, the commonest first."""
        alike = defaultdict(list)
        for group in self.groups:
            alike[group.character].append(group)
        pages, table = self.glyphs.columns["page"], []
        for character, groups in alike.items():
            rows = [row for group in groups for row in group.rows]
            labelled = sum(len(group.rows) for group in groups if group.label)
            table.append((character, len(rows), labelled, len(set(pages[rows]))))
        return sorted(table, key=lambda line: -line[1])

    def text(self) -> str:
        """A line for each column or row, and an empty one between pages."""
        pages, lines = (self.glyphs.columns[name].tolist() for name in ("page", "line"))
        return "\n".join(
            "".join(
                "".join(self.characters[row] for row in line) + "\n"
                for _, line in groupby(page, lines.__getitem__)
            )
            for _, page in groupby(self.characters, pages.__getitem__)
        )

    def facts(self) -> dict[str, Any]:
        return {
            "glyphs": len(self.characters),
            "groups": len(self.groups),
            "characters": len(set(self.characters.values())),
            "labelled": sum(len(group.rows) for group in self.groups if group.label),
        }

    def describe(self) -> str:
        facts, pages = self.facts(), len(np.unique(self.glyphs.columns["page"]))
        return (
            f"{counted(facts['glyphs'], 'glyph')} on {counted(pages, 'page')}, "
            f"read as {counted(facts['characters'], 'different character')}"
        )

    def overview(self) -> View:
        return [Table(COUNTS, self.counts())]

    def save(self, path: StrPath, report: Report = silent) -> None:
        """The counts as .csv, or the text as .txt."""
        content = self._content(check_suffix(path, ".csv", ".txt"))
        with writing(path) as stream:
            stream.write(content)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        files = {"counts.csv": self._content(".csv"), "text.txt": self._content(".txt")}
        return write_files(folder, files)

    def _content(self, suffix: str) -> bytes:
        return (self.text() if suffix == ".txt" else table_text(COUNTS, self.counts())).encode()


def transcribe(
    glyphs: GlyphSet, found: Groups, labels: Mapping[int, str], rows: Ints
) -> Transcript:
    """Of these `rows`. Glyphs with the same one of the user's `labels` are one group."""
    members = defaultdict(list)
    for row, number in zip(rows.tolist(), found.numbers[rows].tolist(), strict=True):
        members[labels.get(row) or number].append(row)
    groups = [
        Group(own, key if isinstance(key, str) else "", found.suggestions[found.numbers[own[0]]])
        for key, own in members.items()
    ]
    return Transcript(glyphs, sorted(groups, key=lambda group: -len(group.rows)))

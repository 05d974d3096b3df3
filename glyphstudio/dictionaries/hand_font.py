"""A finished font, with what it was made of and what it lacks."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from glyphstudio.arrays import Bytes
from glyphstudio.dictionaries.completing.completion import Completion, Made
from glyphstudio.errors import counted, listed
from glyphstudio.files import StrPath, check_suffix, writing
from glyphstudio.glyphs.font_making.font_file import as_woff2
from glyphstudio.glyphs.font_making.written import Written
from glyphstudio.progress import Report, silent
from glyphstudio.results import Result, Tiles, View

SUFFIXES = ".ttf", ".woff2"


@dataclass(frozen=True, eq=False)
class HandFont(Result):
    name: str
    file: Bytes
    """`truetype`, as an array that a project can hold."""
    characters: str
    """All that it has."""
    written: Written
    completion: Completion
    edited: Completion
    """Those of `completion` that the user changed, as they are now."""
    added: dict[str, str]
    """For each private-use character, what it was made from."""
    left_out: tuple[str, ...]
    """Of the set to complete."""
    to_write: tuple[str, ...]
    """What would make those."""
    lacks: tuple[str, ...]
    """The punctuation and kana that prose needs, and it does not have."""

    @property
    def truetype(self) -> bytes:
        return self.file.tobytes()

    @cached_property
    def made(self) -> dict[str, Made]:
        return self.completion.made | self.edited.made

    @cached_property
    def notes(self) -> tuple[str, ...]:
        notes, glyphs = [*self.written.notes], self.written.glyphs
        if self.left_out:
            notes.append(
                f"{counted(len(self.left_out), 'character')} cannot be made yet: "
                f"{listed(self.left_out)}. To complete the set, write {listed(self.to_write, 40)}."
            )
        if self.lacks:
            notes.append(f"For prose, the font still lacks {listed(self.lacks, 40)}.")
        if glyphs.fonts:
            notes.append(f"The shapes come from {', '.join(glyphs.fonts)}, whose licence applies.")
        return tuple(notes)

    def describe(self) -> str:
        counts = [f"{counted(len(self.written.glyphs), 'character')} written"]
        counts += [f"{len(self.made):,} made"] * bool(self.made)
        counts += [f"{what} as U+{ord(code):04X}" for code, what in self.added.items()]
        return f"The font {self.name}, with {listed(counts, 8, ', ')}"

    def overview(self) -> View:
        own, made = self.written.glyphs, [*self.made]

        def paint(character: str) -> Bytes:
            return self.made[character].outline.image(*own.images.shape[1:])

        written = Tiles(own.images, own.labels, "Written")
        return [written, Tiles(made, made, "Made", paint)] if made else [written]

    def facts(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "characters": len(self.characters),
            "written": len(self.written.glyphs),
            "made": len(self.made),
            "added": {f"U+{ord(code):04X}": what for code, what in self.added.items()},
            "empty": [*self.written.empty],
            "spoiled": [*self.written.spoiled],
            "left_out": [*self.left_out],
            "to_write": [*dict.fromkeys(self.to_write + self.lacks)],
        }

    def save(self, path: StrPath, report: Report = silent) -> None:
        is_web = check_suffix(path, *SUFFIXES) == ".woff2"
        content = as_woff2(self.truetype) if is_web else self.truetype
        with writing(path) as stream:
            stream.write(content)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder, "hand.ttf"), report)
        return [path]

"""The list of characters to write for a font."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from glyphstudio.arrays import Floats
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath, check_suffix, write_csv, writing
from glyphstudio.glyphs.charsets import BUILT_IN, every_character, read_characters
from glyphstudio.glyphs.source_paths import source_path
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs, source_characters
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.results import MOST_TILES, Result, Tiles, View

MOST_WANTED = 30_000
"""Distinct characters in a set."""


class ChooseParams(Params):
    source: File = param(
        "gb2312",
        "Characters",
        "What the font should have: a built-in set such as joyo or hangul, or a text file.",
    )
    text: str | None = param(None, "Text", "Your own text, in place of a set.")
    count: int = param(750, "To write", "How many characters to list.", ge=1, le=MOST_WANTED)
    written: File | None = param(
        None,
        "Already written",
        "An earlier list, or its scans as an .npz. The list goes on from it.",
    )
    script: str | None = param(
        None, "Only script", "Keep one Unicode script of a text, such as Han.", advanced=True
    )
    encoding: str = param(
        "utf-8", "Encoding", "Of a text file with no byte-order mark, such as gbk.", advanced=True
    )

    def files_named(self) -> list[str]:
        names = self.source if self.text is None else None, self.written
        return [name for name in names if name and name not in BUILT_IN]


@dataclass(frozen=True, eq=False)
class WritingList(Result):
    characters: tuple[str, ...]
    """Most useful first."""
    coverage: Floats
    """After each: the share that is written or can be made. A text counts every occurrence."""
    wanted: int
    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        return (
            f"{counted(len(self.characters), 'character')} to write, which would complete "
            f"{self.share_after(len(self.characters))} of a font of {self.wanted:,}"
        )

    def share_after(self, count: int) -> str:
        """Rounded down, so that 100% is all."""
        return f"{int(1000 * self.coverage[count - 1] + 1e-6) / 10:g}%"

    def overview(self) -> View:
        shares = [f"{share:.0%}" for share in self.coverage[:MOST_TILES]]
        return [Tiles(self.characters, shares, "With the share of the font after each")]

    def facts(self) -> dict[str, Any]:
        curve = {"characters": list(self.characters), "coverage": self.coverage.tolist()}
        return {"count": len(self.characters), "wanted": self.wanted} | curve

    def save(self, path: StrPath, report: Report = silent) -> None:
        if check_suffix(path, ".txt", ".csv") == ".csv":
            rows = zip(
                range(1, len(self.characters) + 1),
                self.characters,
                self.coverage.round(5),
                strict=True,
            )
            write_csv(path, ["count", "character", "coverage"], rows)
        else:
            with writing(path) as stream:
                stream.write("".join(f"{character}\n" for character in self.characters).encode())


def choose_characters(params: ChooseParams, report: Report = silent) -> WritingList:
    from glyphstudio.dictionaries.completing.choosing import choose

    weights, written = _occurrences(params), []
    if len(weights) > MOST_WANTED:
        raise UserError(
            f"A set can have {MOST_WANTED:,} characters, and this has {len(weights):,}."
        )
    if params.written:
        source = GlyphParams(source=params.written, encoding=params.encoding)
        if not (written := source_characters(source) or []):
            glyphs = load_glyphs(source)
            written = [c for c, ink in zip(glyphs.labels, glyphs.ink, strict=True) if ink.any()]
    choice = choose(weights, params.count, written=written, report=report)
    if not choice.characters:
        raise UserError("Every character of the set is already written.")
    return WritingList(choice.characters, choice.coverage, len(weights))


def _occurrences(params: ChooseParams) -> dict[str, int]:
    source = GlyphParams(**params.model_dump(exclude={"count", "written"}))
    if (characters := source_characters(source)) is None:
        return dict.fromkeys(load_glyphs(source).labels, 1)
    text = params.text or ""
    if source.is_on_disk:
        text = read_characters(source_path(params.source), params.encoding, params.script)
    counts = Counter(every_character(text))
    return {character: counts[character] or 1 for character in characters}


CHOICE = Stage("writing-list", ChooseParams, WritingList, choose_characters, "Choosing")

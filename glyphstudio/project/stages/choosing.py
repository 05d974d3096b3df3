"""The list of characters to write for a font."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from glyphstudio.arrays import Floats
from glyphstudio.errors import UserError, counted
from glyphstudio.files import StrPath, check_suffix, writing
from glyphstudio.glyphs.charsets import BUILT_IN, every_character, read_characters
from glyphstudio.glyphs.font_making.characters import (
    character_of,
    has_parts,
    language_of,
    needed_by_prose,
    refuse_shaped_scripts,
    stand_ins,
)
from glyphstudio.glyphs.glyphset import Language
from glyphstudio.glyphs.source_paths import source_path
from glyphstudio.glyphs.sources import GlyphParams, holds_characters, load_glyphs, source_characters
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report, silent
from glyphstudio.project.recipe import Stage
from glyphstudio.results import MOST_TILES, Result, Tiles, View
from glyphstudio.text_files import write_csv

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
    prose: bool = param(
        False,
        "For prose",
        "Start with the punctuation, digits and kana that running text needs, besides that count.",
    )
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
    done: int
    """How many are written already."""
    language: Language | None
    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        sentence = f"{counted(len(self.characters), 'character')} to write"
        if self.done:
            sentence += f" after the {self.done:,} that you have"
        if self.characters and self.wanted:
            share = self.share_after(len(self.characters))
            sentence += f", which would complete {share} of a font of {self.wanted:,}"
        return sentence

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
            counts = range(1, len(self.characters) + 1)
            rows = zip(counts, self.characters, self.coverage.round(5), strict=True)
            write_csv(path, ["count", "character", "coverage"], rows)
        else:
            with writing(path) as stream:
                stream.write("".join(f"{character}\n" for character in self.characters).encode())


def read_wanted(source: GlyphParams, report: Report) -> dict[str, int]:
    """The characters that a font should have, and how often each occurs if they are a text."""
    labels = source_characters(source) or load_glyphs(source, report).labels
    refuse_shaped_scripts(labels)
    text = source.text or ""
    if source.is_on_disk and holds_characters(source):
        text = read_characters(source_path(source.source), source.encoding, source.script)
    counts = Counter(every_character(text))
    wanted = {c: counts[label] or 1 for label in labels if (c := character_of(label))}
    if len(wanted) > MOST_WANTED:
        raise UserError(f"A set can have {MOST_WANTED:,} characters, and this has {len(wanted):,}.")
    return wanted


def list_to_write(
    wanted: Mapping[str, int],
    count: int,
    written: Collection[str],
    *,
    asked: Iterable[str] = (),
    prose: bool,
    report: Report,
) -> WritingList:
    """`count` are chosen, after those `asked` for and, with `prose`, all that have no parts."""
    from glyphstudio.dictionaries.completing.choosing import choose

    language, spared = language_of(wanted or written), sorted(written)
    first = [c for c in asked if c not in written]
    if prose:
        spared += stand_ins(written, language)
        whole = [*needed_by_prose(language), *(c for c in wanted if not has_parts(c))]
        first += [c for c in whole if c not in spared]
    choice = choose(wanted, count, written=spared, first=dict.fromkeys(first), report=report)
    return WritingList(choice.characters, choice.coverage, len(wanted), len(written), language)


def _list(params: ChooseParams, report: Report) -> WritingList:
    source = GlyphParams(**params.model_dump(exclude={"count", "prose", "written"}))
    wanted, written = read_wanted(source, report), set[str]()
    if params.written:
        source = GlyphParams(source=params.written, encoding=params.encoding)
        written = {*(source_characters(source) or _well_written(source))}
    found = list_to_write(wanted, params.count, written, prose=params.prose, report=report)
    if not found.characters:
        raise UserError("Every character of the set is already written.")
    return found


def _well_written(source: GlyphParams) -> tuple[str, ...]:
    from glyphstudio.glyphs.font_making.written import pick_written

    return pick_written(load_glyphs(source), "").glyphs.labels


CHOICE = Stage("writing-list", ChooseParams, WritingList, _list, "Choosing")

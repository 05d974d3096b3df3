"""What people call the parts of a data set: its labels, its writers, and its test set."""

import re
from collections.abc import Iterable, Mapping

from glyphstudio.glyphs.columns import Column, texts

_LABELS = (
    "labels?|y",
    "(label|class|category) ?names?|char(acter)?s?|glyphs?|letters?|digits?|kanji|hanzi",
    "class(es)?|category|categories|targets?|(ground ?)?truth|gt|lbls?|symbols?|transcription"
    "|标签|標籤|类别|類別|字|汉字|漢字|文字|字符|ラベル|라벨",
    "(label|class|category) ?(id|idx|index|no|number)s?|tags?|text|unicode|code ?point",
)
"""Headings of a column of labels, the likeliest first."""
_WRITERS = "(writer|author|scribe|subject|participant)s?( ?(id|name)s?)?"
_SPLITS = "splits?|(sub|data ?)?set|partition|usage|phase|fold|mode|type"
FILES = "(image |img )?(file ?)?(files?|names?|paths?|ids?)|images?|imgs?"
_KINDS = {
    "train": "train(ing)?|trn|trainval",
    "test": "test(ing)?|tst|t10k|hold ?out",
    "validation": "val|valid(ation)?|dev|eval(uation)?",
}


def words(name: str) -> list[str]:
    """`trainImages_2` is train, images and 2, and `xtest` is x and test."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\b[xXyY])(?=train|test|val)", " ", name)
    return re.findall(r"[^\W_]+", spaced.casefold())


def is_called(name: str, pattern: str) -> bool:
    return re.fullmatch(pattern, " ".join(words(name))) is not None


def label_heading(names: Iterable[str]) -> str | None:
    names = list(names)
    if "x" in map(str.casefold, names):  # then y is a place
        names = [name for name in names if name.casefold() != "y"]
    return next((name for known in _LABELS for name in names if is_called(name, known)), None)


def is_known(name: str) -> bool:
    """Whether a heading is that of labels, writers or a split."""
    return any(is_called(name, known) for known in (*_LABELS, _WRITERS, _SPLITS))


def are_headings(cells: Iterable[str]) -> bool:
    """Whether a row has a heading that is known. A single letter might be a label."""
    return any(len(cell) > 1 and (is_known(cell) or is_called(cell, FILES)) for cell in cells)


def is_unnamed(heading: str) -> bool:
    """Whether it stands for a blank one, as `headings_of` or pandas spells that."""
    return is_called(heading, r"unnamed \d+")


def split_kind(name: str) -> str:
    """Which part a name such as `seg_test` stands for: train, test, validation or none."""
    found = (k for k, p in _KINDS.items() for w in words(name) if re.fullmatch(f"({p})(set)?", w))
    return next(found, "")


def by_meaning(columns: Mapping[str, Column]) -> dict[str, Column]:
    """With `label`, `writer` and `split` as the names of the columns that hold those."""
    names = [name for name, column in columns.items() if column.ndim == 1]

    def is_split(name: str) -> bool:
        return name == "split" or (
            is_called(name, _SPLITS) and all(map(split_kind, set(texts(columns[name])) - {""}))
        )

    found = {
        "label": label_heading(names),
        "writer": next((name for name in names if is_called(name, _WRITERS)), None),
        "split": next(filter(is_split, names), None),
    }
    renamed = {old: new for new, old in found.items() if old and new not in columns}
    return {renamed.get(name, name): column for name, column in columns.items()}

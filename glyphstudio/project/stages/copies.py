"""The groups of copies among the pictures of a set."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing.attacks import parse_attacks
from glyphstudio.compute.hashing.copies import find_copies
from glyphstudio.compute.hashing.methods import HashParams, HashSettings
from glyphstudio.errors import counted, listed
from glyphstudio.files import StrPath
from glyphstudio.glyphs.columns import Column
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.item_tables import with_carried
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.npz import write_arrays
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Recipe, Stage
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.hashing import HASH_SETTINGS, Hashed, discs_alone, hash_set
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.results import Result, Table, View
from glyphstudio.text_files import write_columns

_FEW = 200
"""Up to this many pictures, the search follows the controls."""
_EXAMPLE_COPIES = {
    0: "rotate-crop 40, mirror 0, jpeg 20",
    7: "blur 2, rotate-crop 180",
    15: "shift 6 + noise 10",
}
"""The attacks that make copies of some rows."""


@dataclass(frozen=True, eq=False)
class Copies(Result):
    """The pictures of one set that are the same as another of it."""

    items: tuple[str, ...]
    group: Ints
    """(N,): from 0, or -1 for a picture without a copy."""
    distance: Floats
    """(N,): to the closest copy, or NaN."""
    notes: tuple[str, ...] = ()
    carried: dict[str, Column] = field(default_factory=dict)
    """The set's own columns."""
    rows: Ints | None = None
    """As in `GlyphSet`."""
    turns: tuple[str, ...] = ()
    """For each copy that is not upright, how it shows an earlier one: `b.png mirrored`."""

    @property
    def groups(self) -> list[list[int]]:
        """The rows of each group."""
        return [np.flatnonzero(self.group == n).tolist() for n in range(self.group.max() + 1)]

    def describe(self, group: int | None = None) -> str:
        """The whole search, or one group."""
        if group is not None:
            names = [self.items[row] for row in np.flatnonzero(self.group == group)]
            turns = self.describe_turns(group)
            return f"Group {group + 1}: {listed(names, separator=', ')}" + (turns and f" ({turns})")
        count = int(self.group.max()) + 1
        found = f"{counted(count, 'group')} of copies" if count else "no copies"
        return f"Found {found} among {counted(len(self.items), 'picture')}"

    def describe_turns(self, group: int) -> str:
        """`d.png is b.png mirrored`, or nothing if the whole group is upright."""
        rows = np.flatnonzero(self.group == group) if self.turns else ()
        told = [f"{self.items[row]} is {self.turns[row]}" for row in rows if self.turns[row]]
        return listed(told, 4, "; ")

    def overview(self) -> View:
        table = self._table()
        return [Table(list(table), zip(*table.values(), strict=True), len(table["row"]))]

    def facts(self) -> dict[str, Any]:
        return {"pictures": len(self.items), "groups": int(self.group.max()) + 1}

    def save(self, path: StrPath, report: Report = silent) -> None:
        if Path(path).suffix.lower() == ".npz":
            arrays = {"items": np.array(self.items), "group": self.group, "distance": self.distance}
            write_arrays(path, arrays, report)
            return
        write_columns(path, self._table())

    def _table(self) -> dict[str, Any]:
        """The pictures that have copies, group by group, with the set's columns."""
        rows = np.argsort(self.group, kind="stable")[(self.group < 0).sum() :]
        own = {
            "group": (self.group[rows] + 1).tolist(),
            "row": (rows if self.rows is None else self.rows[rows]).tolist(),
            "item": [self.items[row] for row in rows],
            "distance": self.distance[rows].astype(float).round(4).tolist(),
        }
        if any(self.turns):
            own["shows"] = [self.turns[row] for row in rows]
        return with_carried(own, {name: column[rows] for name, column in self.carried.items()})

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder) / "duplicates.csv", report)
        return [path]


def copies_among(params: HashParams, hashed: Hashed, report: Report = silent) -> Copies:
    characters = np.unique(hashed.items, return_inverse=True)[1] if hashed.is_ink else None
    found, items = find_copies(hashed.hashes, params.key, characters, report), hashed.items
    turns = [""] * len(items)
    for row, earlier, turn in found.turned:
        turns[row] = f"{items[earlier]} {turn}"
    notes = hashed.notes + discs_alone(hashed)
    if variants := [f"{items[earlier]} and {items[row]}" for row, earlier, _ in found.variants]:
        why = (
            "Alike, but not grouped, as they differ in some place, such as a watermark or a caption"
        )
        notes += (f"{why}: {listed(variants, 50, '; ')}.",)
    return Copies(items, found.group, found.distance, notes, hashed.carried, hashed.rows, (*turns,))


def _example(_: Params, glyphs: GlyphSet, report: Report) -> PictureSet:
    """The glyphs in black on white, as photographs are, and changed copies of a few."""
    names, images = list(glyphs.items), list(glyphs.images)
    for row, attacks in _EXAMPLE_COPIES.items():
        for number, attack in enumerate(parse_attacks(attacks), 1):
            names.append(f"{names[row]} copy {number}")
            images.append(attack(images[row]))
    return PictureSet(tuple(names), 255 - np.array(images))


_EXAMPLE = Stage("copies-example", Params, PictureSet, _example, "Copying", (GLYPHS,), effort=0)


def pictures_searched(recipe: Recipe) -> Stage[Any, PictureSet]:
    """The example stands in for the set that the window opens on, which has no copies."""
    is_untouched = recipe[PICTURES].as_glyphs and recipe[GLYPHS] == GlyphParams()
    return _EXAMPLE if is_untouched else PICTURES


def _copies(_: Params, pictures: PictureSet, settings: HashSettings, report: Report) -> Copies:
    params = HashParams(key=settings.key)
    hashed = hash_set(params, pictures, span(report, 0, 0.3))
    return copies_among(params, hashed, span(report, 0.3, 1))


COPIES = Stage(
    "copies",
    Params,
    Copies,
    _copies,
    "Finding copies",
    inputs=lambda recipe: (pictures_searched(recipe), HASH_SETTINGS),
    quick=lambda params, pictures, settings: len(pictures) <= _FEW,
)

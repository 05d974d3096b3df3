"""The groups of copies among the pictures of a set."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Floats, Ints
from glyphstudio.compute.hashing.copies import find_copies
from glyphstudio.compute.hashing.methods import HashParams, HashSettings, hasher
from glyphstudio.errors import counted, listed
from glyphstudio.files import StrPath, write_arrays, write_csv
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.params import Params
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.hashing import HASH_SETTINGS, Hashed, discs_alone, hash_set
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.results import Result

_FEW = 200
"""Up to this many pictures, the search follows the controls."""


@dataclass(frozen=True, eq=False)
class Copies(Result):
    """The pictures of one set that are the same as another of it."""

    items: tuple[str, ...]
    group: Ints
    """(N,): from 0, or -1 for a picture without a copy."""
    distance: Floats
    """(N,): to the closest copy, or NaN."""
    notes: tuple[str, ...] = ()

    @property
    def groups(self) -> list[list[int]]:
        """The rows of each group."""
        return [np.flatnonzero(self.group == n).tolist() for n in range(self.group.max() + 1)]

    def describe(self, group: int | None = None) -> str:
        """The whole search, or one group."""
        if group is not None:
            names = [self.items[row] for row in np.flatnonzero(self.group == group)]
            return f"Group {group + 1}: {listed(names, separator=', ')}"
        count = int(self.group.max()) + 1
        found = f"{counted(count, 'group')} of copies" if count else "no copies"
        return f"Found {found} among {counted(len(self.items), 'picture')}"

    def facts(self) -> dict[str, Any]:
        return {"pictures": len(self.items), "groups": int(self.group.max()) + 1}

    def save(self, path: StrPath, report: Report = silent) -> None:
        if Path(path).suffix.lower() == ".npz":
            arrays = {"items": np.array(self.items), "group": self.group, "distance": self.distance}
            write_arrays(path, arrays, report)
            return
        rows = [
            [number, row, self.items[row], round(float(self.distance[row]), 4)]
            for number, group in enumerate(self.groups, 1)
            for row in group
        ]
        write_csv(path, ["group", "row", "item", "distance"], rows)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder) / "duplicates.csv", report)
        return [path]


def copies_among(params: HashParams, hashed: Hashed, report: Report = silent) -> Copies:
    group, distance = find_copies(hasher(params.method, params), hashed.hashes, report)
    return Copies(hashed.items, group, distance, hashed.notes + discs_alone(hashed))


def _copies(_: Params, pictures: PictureSet, settings: HashSettings, report: Report) -> Copies:
    params = HashParams(key=settings.key)
    hashed = hash_set(params, pictures, span(report, 0, 0.5))
    return copies_among(params, hashed, span(report, 0.5, 1))


COPIES = Stage(
    "copies",
    Params,
    Copies,
    _copies,
    "Finding copies",
    inputs=(PICTURES, HASH_SETTINGS),
    quick=lambda params, pictures, settings: len(pictures) <= _FEW,
)

"""A class as groups, each with its holders and its secret."""

from collections.abc import Container, Iterable
from pathlib import Path

from glyphstudio.compute.sharing.rules import folded
from glyphstudio.compute.sharing.slides import SHARED
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.params import File, Params

VACANT = "-"
"""The name on a printed slide whose holder has left."""


class Group(Params):
    name: str = ""
    holders: tuple[str, ...] = ()
    """A name for each slide. Without any, the slides have only numbers."""
    message: str = ""
    image: File | None = None

    def __repr_args__(self) -> list[tuple[str, object]]:
        return [("name", self.name), ("holders", self.holders)]

    @property
    def pupils(self) -> list[str]:
        return [name for seat in self.holders for name in seat.split(SHARED) if name != VACANT]

    @property
    def secret(self) -> tuple[str, str | None]:
        return self.message, self.image

    def is_like(self, other: "Group") -> bool:
        """Whether it has the same secret, and the same name or mostly the same pupils."""
        return self.secret == other.secret and (self.name == other.name or self.is_mostly(other))

    def is_mostly(self, other: "Group") -> bool:
        """Whether they have no pupils, or most of the smaller's are in both."""
        ours, theirs = set(self.pupils), set(other.pupils)
        return ours == theirs or 2 * len(ours & theirs) > min(len(ours), len(theirs))

    def reseated(self) -> "Group":
        """With a slide for each pupil, and none to spare."""
        return self.replace(holders=self.pupils)

    def after_printing(self, edited: "Group") -> "Group":
        """An edit that leaves printed slides valid. Each holder keeps theirs, also under a new
        spelling. A latecomer takes one that is vacant, or else gets a copy of another's."""
        if not (self.secret == edited.secret and self.holders and edited.holders):
            return edited.reseated()
        late = edited.pupils
        seats: list[list[str]] = [[] for _ in self.holders]
        for seat, before in zip(seats, self.holders, strict=True):
            for name in map(folded, before.split(SHARED)):
                if name in (known := [*map(folded, late)]):
                    seat.append(late.pop(known.index(name)))
        for seat, name in zip(seats, edited.holders, strict=False):
            if not seat and name in late:
                seat.append(late.pop(late.index(name)))
        for name in late:
            (min(seats, key=len) if [] in seats else min(reversed(seats), key=len)).append(name)
        return edited.replace(holders=[SHARED.join(seat) or VACANT for seat in seats])

    def completed(self, row: "Group") -> "Group":
        """With what a newer list says of it. Just a few new names are latecomers, and not all."""
        are_late = len(row.holders) < len(self.holders) and not (
            {*map(folded, row.pupils)} & {*map(folded, self.pupils)}
        )
        newest = row if any(row.secret) else self
        return newest.replace(name=self.name, holders=self.holders * are_late + row.holders)


def is_picture(name: str) -> bool:
    return Path(name).suffix.lower() in IMAGE_SUFFIXES


def updated(
    groups: Iterable[Group], newer: Iterable[Group], printed: Container[Group]
) -> tuple[Group, ...]:
    """A list brought up to date by another, in which those `printed` keep their slides."""
    rows, result = {folded(row.name): row for row in newer}, []
    for group in groups:
        new = group.completed(row) if (row := rows.pop(folded(group.name), None)) else group
        result.append(group.after_printing(new) if row and group in printed else new)
    return (*result, *rows.values())

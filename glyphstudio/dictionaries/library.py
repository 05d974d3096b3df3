"""A dictionary as people think of it: named components, each in its forms, and who holds them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.dictionaries.atom_names import Use, ink_of_uses, read_uses
from glyphstudio.dictionaries.given_names import GivenName, GivenNames, overruled
from glyphstudio.dictionaries.search import Index, character_of, contents, family, plain, terms
from glyphstudio.dictionaries.shipped import Catalogue
from glyphstudio.progress import Report, silent


@dataclass(frozen=True)
class Component:
    name: str
    """That of its commonest form. It is blank for a shape with no name."""
    forms: tuple[int, ...]
    """Atoms, the most stacked first."""
    holders: tuple[int, ...]
    """Rows of the glyphs."""


@dataclass(frozen=True, eq=False)
class Library:
    catalogue: Catalogue
    voted: tuple[str, ...]
    """What each atom's shape says that it is."""
    readings: Mapping[Use, str]
    """The same for single uses in images."""
    given: Mapping[int, GivenName]

    @classmethod
    def of(cls, catalogue: Catalogue, voted: tuple[str, ...], report: Report = silent) -> Self:
        return cls(catalogue, voted, read_uses(catalogue, report) if any(voted) else {}, {})

    def with_names(self, names: GivenNames) -> Self:
        return replace(self, given=names.on(self.catalogue.atoms))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return overruled(self.voted, self.given)

    @cached_property
    def components(self) -> list[Component]:
        """Atoms of one name, or of one radical, are one component. The most held come first, and
        those with no name last."""
        groups = defaultdict[str | int, list[int]](list)
        held, placed = self.catalogue.usage.sum(0), self.catalogue.placements
        stacked = held if placed is None else np.bincount(placed.atom, minlength=len(held))
        for atom in np.lexsort([-held, -stacked]).tolist():
            groups[self._kin(atom)].append(atom)
        found = []
        for forms in groups.values():
            name = self.names[forms[0]]
            holders = self.index.find([name]) if name else self.users(*forms)
            found.append(Component(name, tuple(forms), tuple(holders)))
        return sorted(found, key=lambda component: (not component.name, -len(component.holders)))

    def _kin(self, atom: int) -> str | int:
        """Atoms with no name go together if learning found them to be forms of one component."""
        levels = self.catalogue.levels
        return family(self.names[atom]) or (int(levels.component[atom]) if levels else atom)

    @cached_property
    def index(self) -> Index:
        return Index.of(map(self._held, range(len(self.catalogue.glyphs))))

    def _held(self, glyph: int) -> Counter[str]:
        """A known character holds what the table says. An image holds what the names of its stacked
        atoms say: those at other levels add more errors than finds. The user's names always count.
        """
        named = self._named(glyph)
        if known := character_of(self.catalogue.glyphs, glyph):
            parts = [known]
        elif (placed := self.catalogue.placements) is None:
            parts = list(named.values())
        else:
            stacked = placed.atom[slice(*np.searchsorted(placed.glyph, [glyph, glyph + 1]))]
            parts = [name for atom, name in named.items() if atom in stacked]
        held = Counter(each for part in parts for each in contents(part))
        for atom in named.keys() & self.given.keys():
            held |= Counter(contents(named[atom]))
        return held

    def _named(self, glyph: int) -> dict[int, str]:
        """Those of a glyph's atoms that have a name there."""
        atoms = self.atoms_of(glyph)
        read = (None if a in self.given else self.readings.get((a, glyph)) for a in atoms)
        names = (own or self.names[atom] for atom, own in zip(atoms, read, strict=True))
        return {atom: name for atom, name in zip(atoms, names, strict=True) if name}

    def terms(self, text: str) -> list[str]:
        return terms(text, [given.name for given in self.given.values() if given.name])

    def users(self, *atoms: int) -> list[int]:
        return np.flatnonzero(self.catalogue.usage[:, atoms].any(1)).tolist()

    def atoms_of(self, glyph: int) -> list[int]:
        return np.flatnonzero(self.catalogue.usage[glyph]).tolist()

    def place_of(self, atom: int) -> int:
        """Which of the `components` an atom is a form of."""
        return next(n for n, component in enumerate(self.components) if atom in component.forms)

    def where(self, name: str, glyph: int) -> tuple[Bools, bool]:
        """A component's ink in a glyph, and whether that is exact or is a larger atom's."""
        wanted, named = family(name), self._named(glyph)
        if family(character_of(self.catalogue.glyphs, glyph)) == wanted:
            return self.catalogue.glyphs.ink_of(glyph), True
        same = [a for a in named if family(named[a]) == wanted]
        within = [a for a in named if plain(named[a]) in contents(name)]
        around = [a for a in named if wanted in map(family, contents(named[a]))]
        return self.ink_of(same or around or within, glyph), bool(same or not around)

    def ink_of(self, atoms: Sequence[int], glyph: int) -> Bools:
        if not atoms:
            return np.zeros(self.catalogue.glyphs.images.shape[1:], np.bool_)
        return np.logical_or.reduce(ink_of_uses(self.catalogue, [(a, glyph) for a in atoms]))

    def renamed(self, names: GivenNames, atoms: Sequence[int], name: str) -> GivenNames:
        were = [self.voted[atom] for atom in atoms]
        return names.with_name(name, self.catalogue.atoms[list(atoms)], were)

    def merged(self, names: GivenNames, atoms: Sequence[int], into: Component) -> GivenNames:
        """With some atoms as forms of a component. If that has no name it takes theirs, or else
        the first number that is free."""
        if into.name:
            return self.renamed(names, atoms, into.name)
        taken = {given.name for given in names.names}
        free = next(f"#{number}" for number in count(1) if f"#{number}" not in taken)
        return self.renamed(names, [*atoms, *into.forms], self.names[atoms[0]] or free)

    def restored(self, names: GivenNames, atoms: Sequence[int]) -> GivenNames:
        return names.without([self.given[atom] for atom in atoms if atom in self.given])

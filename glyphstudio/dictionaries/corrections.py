"""Cuts that the user has put right, which follow their glyphs to any set, size and frame.

A drawn character is known by its face and its text, and an image by the checksum of its file's
pixels. A cut also keeps the ink that it divided, so it is never forced on another regional form.
"""

import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import model_validator

from glyphstudio.arrays import Bools, Bytes, Ints
from glyphstudio.compute.dictionary.components import MOST_PARTS, Decomposition
from glyphstudio.compute.dictionary.components.forest import PARSES
from glyphstudio.compute.pixels import boxes, steps
from glyphstudio.glyphs.glyphset import GlyphSet, checksum
from glyphstudio.params import Params, param

NEAR, MOST_STRAY = 0.02, 0.02
"""Two drawings are of one glyph if, box on box, all but `MOST_STRAY` of the ink of each lies within
a pixel and a half, plus `NEAR` of the side, of the other's."""


class Patch(Params):
    """The box around some ink, small enough to be a setting."""

    width: int = param(1, "Width", "Of the box.", ge=1)
    pixels: str = param("", "Pixels", "A byte each, deflated, as Base64.")

    @classmethod
    def around(cls, image: Bytes | Bools, **more: object) -> Self:
        inside = image[_box(image > 0)].astype(np.uint8)
        pixels = b64encode(zlib.compress(inside.tobytes())).decode()
        return cls(width=inside.shape[1], pixels=pixels, **more)

    @property
    def image(self) -> Bytes:
        data = zlib.decompressobj().decompress(b64decode(self.pixels), 2**26)
        return np.frombuffer(data, np.uint8).reshape(-1, self.width)

    @property
    def is_sound(self) -> bool:
        return self.image.size > 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        with suppress(ValueError, zlib.error):
            if self.is_sound:
                return self
        raise ValueError("A corrected cut or name is damaged.")


class Cut(Patch):
    """One glyph in its parts. Its pixels are their numbers."""

    glyph: str = param("", "Glyph", "Its identity.")
    slots: tuple[int, ...] = param((0,), "Slots", "Each part's place in the tree of cuts.")
    names: dict[int, str] = param({}, "Names", "What the user called some parts, by number.")

    @property
    def is_sound(self) -> bool:
        is_tree = self.padded_slots in PARSES.tolist()
        return is_tree and all(0 < n <= len(self.slots) for n in (self.image.max(), *self.names))

    @property
    def padded_slots(self) -> list[int]:
        """As a row of `Decomposition.slots`."""
        return [*self.slots, *[-1] * (MOST_PARTS - len(self.slots))]

    def laid_on(self, ink: Bools) -> Bytes | None:
        """(H, W): each pixel of ink given to the nearest part. None if this is another shape."""
        from scipy.ndimage import distance_transform_edt

        kept, box = self.image, _box(ink)
        here = ink[box]
        distance, nearest = distance_transform_edt(kept == 0, return_indices=True)
        there, back = _stretch(kept.shape, here.shape), _stretch(here.shape, kept.shape)
        scale = max(kept.shape) / max(here.shape)
        reach = 1.5 * max(scale, 1) + NEAR * max(kept.shape)
        gaps = distance[there][here], scale * distance_transform_edt(~here)[back][kept > 0]
        if not here.any() or max((gap > reach).mean() for gap in gaps) > MOST_STRAY:
            return None
        owners = np.zeros(ink.shape, np.uint8)
        owners[box] = kept[tuple(nearest)][there] * here
        return owners if len(np.unique(owners[ink])) == len(self.slots) else None


class FixedCuts(Params):
    cuts: tuple[Cut, ...] = param((), "Corrected cuts", "The newest first.", flag=False)

    @property
    def is_corrected(self) -> bool:
        return bool(self.cuts)

    def find(self, glyphs: GlyphSet, row: int) -> tuple[Cut, Bytes] | None:
        """A glyph's correction, if it has one, with its (H, W) part numbers as it is drawn now."""
        wanted = identity(glyphs, row) if self.cuts else ""
        laid = ((cut, cut.laid_on(glyphs.ink[row])) for cut in self.cuts if cut.glyph == wanted)
        return next(((cut, owners) for cut, owners in laid if owners is not None), None)

    def owners(self, glyphs: GlyphSet, row: int) -> Bytes | None:
        """(H, W): 0 for paper, else the part that owns the pixel. None if it was not corrected."""
        return found[1] if (found := self.find(glyphs, row)) else None

    def part_names(self, glyphs: GlyphSet, row: int) -> dict[int, str]:
        return found[0].names if (found := self.find(glyphs, row)) else {}

    def applied(self, glyphs: GlyphSet, found: Decomposition) -> tuple[Decomposition, list[int]]:
        """The cuts of a set with the corrected ones in their place, and the rows of those."""
        fixed = {row: fix for row in range(len(glyphs)) if (fix := self.find(glyphs, row))}
        if not fixed:
            return found, []
        owners, atoms, slots = found.owners.copy(), found.atoms.copy(), found.slots.copy()
        for row, (cut, laid) in fixed.items():
            owners[row], atoms[row], slots[row] = laid, -1, cut.padded_slots
        return replace(found, owners=owners, atoms=atoms, slots=slots), list(fixed)

    def with_cut(self, glyphs: GlyphSet, row: int, owners: Bytes, slots: Ints) -> Self:
        """With a glyph cut so. `owners` and `slots` are as in a row of a `Decomposition`. A part
        that is mostly what it was keeps its name."""
        names = {}
        if earlier := self.find(glyphs, row):
            for number, name in earlier[0].names.items():
                was = earlier[1] == number
                heir = int(np.bincount(owners[was]).argmax())
                if 2 * (was & (owners == heir)).sum() > (was | (owners == heir)).sum():
                    names[heir] = name
        kept = slots[slots >= 0].tolist()
        cut = Cut.around(owners, glyph=identity(glyphs, row), slots=kept, names=names)
        return self.replace(cuts=(cut, *self.without(glyphs, row).cuts))

    def with_name(self, glyphs: GlyphSet, row: int, part: int, name: str) -> Self:
        """With a name for one part of a corrected glyph. A blank takes it away."""
        found = self.find(glyphs, row)
        assert found is not None
        names = {n: each for n, each in (found[0].names | {part: name}).items() if each}
        return self.replace(cuts=(found[0].replace(names=names), *self.without(glyphs, row).cuts))

    def without(self, glyphs: GlyphSet, row: int) -> Self:
        found = self.find(glyphs, row)
        return self.replace(cuts=[c for c in self.cuts if c is not found[0]]) if found else self


def identity(glyphs: GlyphSet, row: int) -> str:
    if drawing := glyphs.drawing:
        return repr((drawing.face, sorted(drawing.axes.items()), glyphs.labels[row]))
    return str(checksum(glyphs.images[row]) if glyphs.checksums is None else glyphs.checksums[row])


def _box(ink: Bools) -> tuple[slice, ...]:
    return tuple(slice(*span) for span in boxes(ink[None])[0].astype(int))


def _stretch(old: tuple[int, ...], new: tuple[int, ...]) -> tuple[Ints, ...]:
    """The index that reads an array of one shape as another."""
    return np.ix_(*((steps(n) * o).astype(np.intp) for o, n in zip(old, new, strict=True)))

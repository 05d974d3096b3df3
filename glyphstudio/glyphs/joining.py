"""Several glyph sets as one."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from glyphstudio.arrays import Bytes, Ints
from glyphstudio.errors import UserError
from glyphstudio.glyphs.columns import stacked
from glyphstudio.glyphs.glyphset import GlyphSet, check_room, checksum
from glyphstudio.glyphs.images import fit_cell


def join(sets: Sequence[GlyphSet]) -> GlyphSet:
    """What only some of the sets know is blank for the others."""
    if not sets:
        raise UserError("Give at least one set to join.")
    first, counts = sets[0], list(map(len, sets))
    features = [each.features for each in sets if each.features is not None]
    notes = list(_distinct(each.notes for each in sets))
    if features and (len(features) < len(sets) or len({f.shape[1] for f in features}) > 1):
        features = []
        notes.append("The sets do not have the same features, so only their images were joined.")
    if not all(each.pictured for each in sets) and not features:
        raise UserError("A set without images can join only sets with as many features as it has.")

    def names(kept: str) -> tuple[str, ...] | None:
        if not any(getattr(each, kept) for each in sets):
            return None
        blanks = (each.labels if kept == "files" else [""] * len(each) for each in sets)
        return tuple(chain(*(getattr(s, kept) or b for s, b in zip(sets, blanks, strict=True))))

    is_drawn = all(
        each.drawing and each.images.shape[1:] == first.images.shape[1:] for each in sets
    )
    clipped = [np.zeros(len(s), bool) if s.clipped is None else s.clipped for s in sets]
    labelled = any(each.labelled for each in sets)
    has_sums = any(each.checksums is not None for each in sets)
    return GlyphSet(
        _images(sets),
        _labels(sets, labelled),
        names("writers"),
        names("files"),
        drawing=first.drawing if is_drawn else None,
        frame=first.frame if is_drawn else None,
        fonts=_distinct(each.fonts for each in sets) if all(each.fonts for each in sets) else (),
        notes=tuple(notes),
        clipped=np.concatenate(clipped) if any(s.clipped is not None for s in sets) else None,
        split=names("split"),
        labelled=labelled,
        checksums=np.concatenate([*map(_checksums, sets)]) if has_sums else None,
        columns={
            name: stacked(name, [each.columns.get(name) for each in sets], counts)
            for name in _distinct(each.columns for each in sets)
        },
        features=np.concatenate(features) if features else None,
        pictured=all(each.pictured for each in sets),
    )


def _labels(sets: Sequence[GlyphSet], labelled: bool) -> tuple[str, ...]:
    """Numbers that stand in for labels start again in each set, and must not pass for classes."""
    own = (
        None if not each.labelled and label == str(row) else label
        for each in sets
        for row, label in zip(each.source_rows.tolist(), each.labels, strict=True)
    )
    return tuple(
        ("" if labelled else str(row)) if label is None else label for row, label in enumerate(own)
    )


def _images(sets: Sequence[GlyphSet]) -> Bytes:
    shapes, count = {each.images.shape[1:] for each in sets}, sum(map(len, sets))
    if len(shapes) == 1:
        check_room(count, *shapes.pop())
        return np.concatenate([each.images for each in sets])
    side = max(map(max, shapes))
    check_room(count, side, side)
    return np.stack([fit_cell(image, side) for each in sets for image in each.images])


def _checksums(glyphs: GlyphSet) -> Ints:
    """A drawn glyph is its character, however it is drawn."""
    if glyphs.checksums is not None:
        return glyphs.checksums
    contents = map(np.array, glyphs.labels) if glyphs.fonts else glyphs.images
    return np.fromiter(map(checksum, contents), np.int64)


def _distinct(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain(*groups)))

"""Corrections that follow their glyphs: from rows to identities, and back.

An identity is three lines: where a glyph came from, a checksum of what it holds, and a sketch. A
glyph is found again by its checksum, so a file may be renamed or moved; or else by where it came
from, if it still looks like the sketch, so a file may be retouched. A correction whose glyph is
gone is kept, and applies again if the glyph comes back.
"""

import os
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PIL import Image

from glyphstudio.arrays import Bytes
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, Picks
from glyphstudio.inputs import PAGE_SUFFIXES, as_path

_SKETCH = 12, 12
_RETOUCHED = 0.3
"""How far two sketches of one glyph may be apart, as a share of the larger one's length."""


def by_row(params: GlyphParams, whole: GlyphSet) -> GlyphParams:
    """The same settings as a command takes them: with `picks` as rows of the whole source."""
    picks = params.picks
    if not picks.changed():
        return params
    index = _index(params, whole)
    return params.replace(
        exclude=sorted(index.rows(picks.excluded).values()),
        relabel={row: picks.labels[glyph] for glyph, row in index.rows(picks.labels).items()},
        rows=sorted(index.rows(picks.selected).values()) or None,
        picks=Picks(),
    )


def by_identity(params: GlyphParams, whole: GlyphSet, **rows: object) -> GlyphParams:
    """The same settings as a project keeps them, after any change of `exclude`, `relabel` or
    `rows`. The picks of glyphs that are gone stay as they are."""
    now, index = by_row(params, whole).replace(**rows), _index(params, whole)
    gone = _gone(params.picks, index)
    picks = Picks(
        excluded=(*gone.excluded, *map(index.identity, now.exclude)),
        labels=gone.labels | {index.identity(row): label for row, label in now.relabel.items()},
        selected=tuple(map(index.identity, now.rows or ())),
    )
    return params.whole().replace(picks=picks, where=params.where)


def count_gone(params: GlyphParams, whole: GlyphSet) -> int:
    """How many corrected glyphs are no longer in the source."""
    if not params.picks.changed():
        return 0
    gone = _gone(params.picks, _index(params, whole))
    return len({*gone.excluded, *gone.labels})


class _Index:
    """The identity of each glyph of a whole source."""

    def __init__(self, glyphs: GlyphSet, folder: str, layout: str, is_joined: bool) -> None:
        """`folder` holds the set's `files`, if they are real ones. `layout` tells which box of a
        page has which number."""
        named = [
            glyphs.columns[name].tolist() for name in ("set", "font") if name in glyphs.columns
        ]
        origins = list(zip(*named, strict=True)) if is_joined else []
        sums = glyphs.labels if glyphs.checksums is None else glyphs.checksums.tolist()
        contents = [f"{content!r}{layout}" for content in sums]
        if origins:  # the first set is named as it is alone, so that others can be joined to it
            pairs = zip(contents, origins, strict=True)
            contents = [c if origin == origins[0] else f"{c}{origin!r}" for c, origin in pairs]
        copies = Counter(contents)  # of identical glyphs, none may stand in for another
        if glyphs.files:
            places = _numbered(f"{os.path.join(folder, f)!r}{layout}" for f in glyphs.files)  # noqa: PTH118
            contents = [content if copies[content] == 1 else "" for content in contents]
        else:
            places, numbered = [""] * len(glyphs), _numbered(contents)
            if not glyphs.fonts:  # a synthetic writer keeps its number as more are added
                numbered = [f"{n} of {copies[c]}" for n, c in zip(numbered, contents, strict=True)]
            contents = numbered
        self._images, self._places, self._contents = glyphs.images, places, contents
        self._by_place = {place: row for row, place in enumerate(places) if place}
        self._by_content = {content: row for row, content in enumerate(contents) if content}

    def identity(self, row: int) -> str:
        sketch = self._sketch(row).tobytes().hex() if self._places[row] else ""
        return f"{self._places[row]}\n{self._contents[row]}\n{sketch}"

    def rows(self, identities: Iterable[str]) -> dict[str, int]:
        """The row of each glyph that is still there."""
        moved, retouched = {}, {}
        for identity in identities:
            place, content, sketch = identity.split("\n")
            if content in self._by_content:
                moved[self._by_content[content]] = identity
            elif place in self._by_place and self._looks_like(self._by_place[place], sketch):
                retouched[self._by_place[place]] = identity
        return {identity: row for row, identity in (retouched | moved).items()}

    def _sketch(self, row: int) -> Bytes:
        return np.asarray(
            Image.fromarray(self._images[row]).resize(_SKETCH, Image.Resampling.BILINEAR)
        )

    def _looks_like(self, row: int, sketch: str) -> bool:
        both = np.array([self._sketch(row).ravel(), list(bytes.fromhex(sketch))], float)
        return np.linalg.norm(both[0] - both[1]) <= _RETOUCHED * np.linalg.norm(both, axis=1).max()


_cached_index = lru_cache(maxsize=1)(_Index)


def _index(params: GlyphParams, whole: GlyphSet) -> _Index:
    source, sheets = as_path(params.source).absolute(), params.sheets
    suffix = source.suffix.lower()
    folder = "" if suffix == ".npz" else str(source.parent if suffix in PAGE_SUFFIXES else source)
    # With labels, a page may be turned to agree with them.
    has_labels = bool(sheets.labels or sheets.text)
    layout = sheets.rows, sheets.columns, sheets.right_to_left, sheets.turn, has_labels
    boxes = repr(layout) if params.scans and sheets.rows else ""
    return _cached_index(whole, folder, boxes, params.is_joined)


def _gone(picks: Picks, index: _Index) -> Picks:
    here = index.rows(picks.excluded).keys() | index.rows(picks.labels).keys()
    return Picks(
        excluded=tuple(glyph for glyph in picks.excluded if glyph not in here),
        labels={glyph: label for glyph, label in picks.labels.items() if glyph not in here},
    )


def _numbered(names: Iterable[str]) -> list[str]:
    """Names made distinct: each says how often it came before."""
    seen, numbered = Counter[str](), []
    for name in names:
        numbered.append(f"{name} {seen[name]}")
        seen[name] += 1
    return numbered

"""Hashing a set, keeping the hashes in a file, and finding pictures among them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.hashing import disc, matching, whole
from glyphstudio.compute.hashing.framing import compare_in_any_framing
from glyphstudio.compute.hashing.methods import (
    Hashes,
    HashParams,
    HashSettings,
    Method,
    MethodChoice,
    euclidean,
    hasher,
)
from glyphstudio.compute.hashing.nmf import ALTERED
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import StrPath
from glyphstudio.glyphs.columns import Column
from glyphstudio.glyphs.image_arrays import feature_tiles
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.npz import MAX_ARRAY_BYTES, write_arrays
from glyphstudio.printing.charts import MOST_TICKS
from glyphstudio.printing.heat_map import heat_map_png
from glyphstudio.progress import Report, silent, span, tracked
from glyphstudio.project.recipe import Stage
from glyphstudio.project.stages.glyphs import settings_stage
from glyphstudio.project.stages.pictures import PICTURES
from glyphstudio.records import Format
from glyphstudio.results import MOST_TILES, Result, Tiles, View

HASH_FILE = Format("hash file", (lambda content: content,))
"""Version 1 held discs alone. They still match, but its readers cannot use today's rows."""
_NUMBERS_SHOWN = 64


@dataclass(frozen=True, eq=False)
class Hashed(Result):
    """The hashes of a set, with all that says how they were made but the key itself."""

    hashes: Hashes
    items: tuple[str, ...]
    method: Method
    key_check: str
    sizes: dict[str, int]
    notes: tuple[str, ...] = ()
    carried: dict[str, Column] = field(default_factory=dict)
    """The set's own columns."""
    rows: Ints | None = None
    """As in `GlyphSet`."""
    is_ink: bool = False
    """Whether they are of glyphs."""

    @cached_property
    def flat(self) -> Bools:
        """(N,): the pictures with too little detail to hash, which never match."""
        return np.logical_not(self.hashes.any(axis=1))

    def describe(self) -> str:
        return f"Hashed {counted(len(self.items), 'picture')} with {self.method}"

    def facts(self) -> dict[str, Any]:
        count, flat = len(self.hashes), int(self.flat.sum())
        return {"method": self.method, "key_check": self.key_check, "pictures": count, "flat": flat}

    def overview(self) -> View:
        """Each hash's first numbers as a tile, which is too few to hold its thumbnail."""
        tiles = feature_tiles(self.hashes[:MOST_TILES, :_NUMBERS_SHOWN].astype(np.float32))
        return [Tiles(tiles, self.items, "The start of each hash", count=len(self.items))]

    def check(self, params: HashParams, name: str) -> None:
        """Refuse hashes that these parameters would not have made."""
        ours = {"method": params.method, **params.sizes()}
        for setting, theirs in {"method": self.method, **self.sizes}.items():
            if theirs != ours.get(setting):
                flag = f"--{setting.replace('_', '-')}"
                raise UserError(
                    f"{name} was hashed with {flag} {theirs}, not {ours.get(setting)}. "
                    "Unlike hashes cannot be compared: give that setting, or hash it again."
                )
        if self.key_check != params.key_check():
            raise UserError(f"{name} was hashed with another key. Give that key as --key.")
        if not params.can_have_made(self.hashes):
            raise UserError(f"{name} is damaged: its hashes are not those of {self.method}.")

    def save(self, path: StrPath, report: Report = silent) -> None:
        """Without the set's columns, since a hash file is made to be handed on."""
        plain = {name: np.array(getattr(self, name)) for name in ("items", "method", "key_check")}
        HASH_FILE.write(path, replace(self, carried={}), report, False, **plain)

    def export(self, folder: StrPath, report: Report = silent) -> list[Path]:
        self.save(path := Path(folder) / "hashes.npz", report)
        return [path]

    @classmethod
    def open(cls, path: StrPath) -> "Hashed":
        """If a script has added or removed rows of `hashes`, they are named by number."""
        hashed = HASH_FILE.read(path, cls)
        if hashed.hashes.ndim != 2 or not len(hashed.hashes):
            raise UserError(f"{path} is damaged: it holds no rows of hashes.")
        if len(hashed.items) == len(hashed.hashes):
            return hashed
        return replace(hashed, items=tuple(map(str, range(len(hashed.hashes)))), rows=None)


def hash_set(params: HashParams, pictures: PictureSet, report: Report = silent) -> Hashed:
    hashes = hasher(params.method, params).hash(pictures, report)
    flat, notes = set(np.flatnonzero(~hashes.any(axis=1)).tolist()), pictures.notes
    for why, rows in [
        ("Could not be read as an image", pictures.damaged),
        ("Too little detail to hash", flat - pictures.damaged),
    ]:
        if names := [pictures.items[row] for row in sorted(rows)]:
            notes += (f"{why}, so never a match: {listed(names, separator=', ')}.",)
    made = params.method, params.key_check(), params.sizes()
    about = pictures.carried, pictures.rows, pictures.is_ink
    return Hashed(hashes, pictures.items, *made, notes, *about)


def discs_alone(hashed: Hashed) -> tuple[str, ...]:
    """A warning, for hashes that have neither landmarks nor a sketch."""
    note = (
        "These hashes hold only each picture's centre, so strangers in one frame can match and "
        "deep crops do not. Hash the pictures again, without --bits."
    )
    return (note,) if hashed.method == "disc" and not whole.is_whole(hashed.hashes) else ()


@dataclass(frozen=True, eq=False)
class Matches(Result):
    """Q queries against a gallery of G."""

    queries: Hashed
    gallery: Hashed
    distances: Floats
    """(Q, G). Smaller is closer."""
    alignment: disc.Alignment | None = None
    """From the disc hash: how each query shows its nearest picture."""
    block_changes: Floats | None = None
    """From a block hash, if both sides are pictures: (Q, p) grey levels from the nearest."""
    blocks: Ints | None = None
    """(p, 2): those blocks' top rows and left columns."""

    @cached_property
    def nearest(self) -> Ints:
        """(Q,): a row of the gallery, or -1 where either side has only flat pictures."""
        unknown = self.queries.flat | self.gallery.flat.all()
        return np.where(unknown, -1, self.distances.argmin(axis=1))

    @property
    def notes(self) -> tuple[str, ...]:
        sides = self.queries, self.gallery
        return tuple(dict.fromkeys(n for side in sides for n in side.notes + discs_alone(side)))

    def describe(self, query: int | None = None) -> str:
        """The whole comparison, or what one query matched."""
        if query is None:
            count, among = self.distances.shape
            return f"Compared {counted(count, 'picture')} with {among:,}"
        name, row = self.queries.items[query], self.nearest[query]
        if row < 0:
            return f"{name}: too little detail"
        distance = self.distances[query, row]
        words = [f"{name}: nearest is {self.gallery.items[row]}, at distance {distance:.3g}"]
        if self.alignment:
            close = distance < disc.SAME_PICTURE
            pose = self.alignment.describe(query)
            is_variant = pose and self.alignment.mirrored is not None and distance < disc.VARIANT
            unlike = (
                "alike, but not the same everywhere" if is_variant else "too far to be the same"
            )
            words.append(pose if close else unlike)
        if self.block_changes is not None:
            changes = self.block_changes[query]
            words.append(f"{(changes > ALTERED).sum()} of {counted(len(changes), 'block')} altered")
        return ", ".join(words)

    def facts(self) -> dict[str, Any]:
        queries, gallery = self.distances.shape
        return {"method": self.gallery.method, "queries": queries, "gallery": gallery}

    def overview(self) -> View:
        asked, known = self.queries.items[:MOST_TICKS], self.gallery.items
        corner = self.distances[:MOST_TICKS]
        closest = np.sort(corner.min(axis=0).argsort()[:MOST_TICKS])
        title = "Distances" + " to the closest" * (corner[:, closest].shape != self.distances.shape)
        nearest = [known[n] for n in closest]
        return [
            *map(self.describe, range(min(len(asked), 8))),
            heat_map_png(corner[:, closest], asked, nearest, title, "Query", "Gallery"),
        ]

    def arrays(self) -> dict[str, Hashes]:
        arrays = {
            "distances": self.distances,
            "nearest": self.nearest,
            "queries": np.array(self.queries.items),
            "gallery": np.array(self.gallery.items),
            "block_changes": self.block_changes,
            "blocks": self.blocks,
            **(vars(self.alignment) if self.alignment else {}),
        }
        return {name: array for name, array in arrays.items() if array is not None}

    def save(self, path: StrPath, report: Report = silent) -> None:
        write_arrays(path, self.arrays(), report)


def match_hashes(
    params: HashParams,
    queries: Hashed,
    gallery: Hashed,
    report: Report = silent,
    reframe: PictureSet | None = None,
) -> Matches:
    """With the queries' own pictures as `reframe`, the disc hash tries other framings of them."""
    if 4 * len(queries.hashes) * len(gallery.hashes) > MAX_ARRAY_BYTES:
        raise UserError(
            f"{len(queries.hashes):,} x {len(gallery.hashes):,} distances are over the limit of "
            "4 GB. Match the queries in parts."
        )
    if params.method != "disc":
        return Matches(queries, gallery, euclidean(queries.hashes, gallery.hashes, report))
    reframed = None
    if reframe:
        discs = whole.discs_of(gallery.hashes)
        reframed = compare_in_any_framing(reframe, discs, params.key, span(report, 0, 0.9))
        reframed[0][queries.flat], report = 1, span(report, 0.9, 1)
    distances, found = matching.compare(
        queries.hashes, gallery.hashes, params.key, report, reframed
    )
    return Matches(queries, gallery, distances, found)


def with_block_changes(
    params: HashParams, matches: Matches, queries: PictureSet, gallery: PictureSet, report: Report
) -> Matches:
    """Add how far each block of each query has moved from the nearest picture's."""
    method = params.block_hash(restricted=params.method == "nmf-restricted").watching_all()
    changes = np.full((len(queries), method.blocks), np.nan, np.float32)
    for query in tracked(np.flatnonzero(matches.nearest >= 0).tolist(), report):
        changes[query] = method.block_changes(gallery[matches.nearest[query]], queries[query])
    return replace(matches, block_changes=changes, blocks=method.corners)


HASH_SETTINGS = settings_stage("hash-settings", HashSettings, per_set=False)


def _hash_gallery(
    choice: MethodChoice, pictures: PictureSet, settings: HashSettings, report: Report
) -> Hashed:
    return hash_set(HashParams(**dict(settings), **dict(choice)), pictures, report)


GALLERY = Stage(
    "gallery",
    MethodChoice,
    Hashed,
    _hash_gallery,
    "Hashing",
    inputs=(PICTURES, HASH_SETTINGS),
)

"""One picture at a time: on the dial, looked up in the set, or compared with an edited copy."""

from dataclasses import dataclass, replace

import numpy as np

from glyphstudio.arrays import Bytes, Floats
from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.attacks import dabbed, rotation, working_copy
from glyphstudio.compute.hashing.dial import Sample, take_sample, unrelated_distances
from glyphstudio.compute.hashing.methods import HashParams, HashSettings
from glyphstudio.compute.hashing.nmf import SIDE
from glyphstudio.glyphs.photos import PictureSet
from glyphstudio.params import Params, param
from glyphstudio.progress import Report, span, tracked
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.project.stages.hashing import (
    GALLERY,
    HASH_SETTINGS,
    Hashed,
    hash_set,
    match_hashes,
)
from glyphstudio.project.stages.pictures import PICTURES, Pick, Picked, pick

_NEAREST = 14
"""How many pictures a look-up shows."""


def _sample(params: Params, pictures: PictureSet, settings: HashSettings, report: Report) -> Sample:
    return take_sample(pictures, settings, report)


SAMPLE = Stage("picture-sample", Params, Sample, _sample, "Hashing", (PICTURES, HASH_SETTINGS))


@dataclass(frozen=True, eq=False)
class Dial:
    picked: Picked
    settings: HashSettings
    unrelated: dict[str, Floats]


def _dial(
    params: Pick, pictures: PictureSet, settings: HashSettings, sample: Sample, report: Report
) -> Dial:
    one = pick(params, pictures)
    return Dial(one, settings, unrelated_distances(one.picture, one.row, sample, settings, report))


class DialView(Params):
    angle: int = param(16, "Angle", "Anticlockwise.", unit="°", slider=True, ge=-180, le=180)
    restricted: bool = param(
        True, "Show the restricted blocks", "Otherwise the plain ones, which lie anywhere."
    )


DIAL = Stage("dial", Pick, Dial, _dial, "Hashing", (PICTURES, HASH_SETTINGS, SAMPLE))
DIAL_VIEW = Section("dial-view", DialView)


class Query(Pick):
    angle: int = param(
        125,
        "Angle",
        "How far to turn the picture of the set, in loose mode.",
        unit="°",
        slider=True,
        when={"file": (None,)},
        ge=-180,
        le=180,
    )


@dataclass(frozen=True, eq=False)
class Neighbour:
    name: str
    picture: Bytes
    distance: float
    pose: str
    """From the disc hash, if this is the same picture."""


@dataclass(frozen=True, eq=False)
class LookUp:
    query: Picked
    nearest: tuple[Neighbour, ...]
    """Closest first. Flat pictures are not among them, and a flat query has none."""


def _look_up(
    query: Query, pictures: PictureSet, settings: HashSettings, gallery: Hashed, report: Report
) -> LookUp:
    one, params = pick(query, pictures), HashParams(**dict(settings), method=gallery.method)
    if one.row is not None:
        turned = rotation(query.angle, loose=True)(one.picture)
        one = Picked(turned, f"{one.name}, turned {query.angle}°", one.row, one.is_ink)
    alone = PictureSet((one.name,), one.picture[None])
    hashed, reframe = hash_set(params, alone), alone if query.file else None
    distances = match_hashes(params, hashed, gallery, span(report, 0, 0.7), reframe).distances[0]
    candidates = np.flatnonzero(~gallery.flat & ~hashed.flat[0])
    closest, nearest = candidates[distances[candidates].argsort()[:_NEAREST]].tolist(), []
    for row in tracked(closest, span(report, 0.7, 1)):
        pose = ""
        if gallery.method == "disc" and distances[row] < disc.SAME_PICTURE:
            single = replace(gallery, hashes=gallery.hashes[[row]], items=(gallery.items[row],))
            found = match_hashes(params, hashed, single, reframe=reframe).alignment
            pose = found.describe(0) if found else ""
        picture = working_copy(pictures[row], SIDE)
        nearest.append(Neighbour(pictures.items[row], picture, float(distances[row]), pose))
    return LookUp(one, tuple(nearest))


LOOK_UP = Stage("look-up", Query, LookUp, _look_up, "Matching", (PICTURES, HASH_SETTINGS, GALLERY))


class Edit(Pick):
    """A row of the set, and a copy of it: the `file`, or else the row with dabs of paint."""

    dabs: tuple[tuple[int, int], ...] = param(
        ((186, 24), (190, 28), (194, 32), (198, 36)),
        "Dabs",
        "Their (x, y) in the normalised picture.",
    )


@dataclass(frozen=True, eq=False)
class Alterations:
    original: Picked
    copy: Picked
    changes: Floats
    """(p,): in grey levels."""


def _alterations(
    edit: Edit, pictures: PictureSet, settings: HashSettings, report: Report
) -> Alterations:
    original = pick(Pick(row=edit.row), pictures)
    if edit.file:
        copy = pick(edit, pictures)
    else:
        copy = Picked(dabbed(original.picture, edit.dabs), "Painted copy", None, original.is_ink)
    method = settings.block_hash(restricted=False).watching_all()
    changes = method.block_changes(original.picture, copy.picture)
    return Alterations(original, copy, changes)


ALTERATIONS = Stage(
    "alterations", Edit, Alterations, _alterations, "Comparing", (PICTURES, HASH_SETTINGS)
)

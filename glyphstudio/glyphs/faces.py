"""The faces in a font file: their names, their styles, and whose regional forms they have."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from glyphstudio.glyphs.font_files import faces_in, has_outlines
from glyphstudio.glyphs.glyphset import Language

_Name = hb.OTNameIdPredefined
_REGIONS: dict[Language, set[str]] = {
    "zh-Hans": {"SC", "CN", "GB"},
    "zh-Hant": {"TC", "TW"},
    "ja": {"JP", "J"},
    "ko": {"KR", "K"},
}
_REGIONAL = {"HK", "HC", "MO"}.union(*_REGIONS.values())
"""With Hong Kong and Macao, whose forms are no `Language`'s."""
_WEIGHTS = "Thin ExtraLight Light Regular Medium SemiBold Bold ExtraBold Black"
"""OpenType's names for the weights 100 to 900."""
_NORMAL_WEIGHT, _NORMAL_WIDTH = 400, 100
_LAST_RESORT_FLAG = 1 << 14


class Departure(NamedTuple):
    """How far a style is from the regular one. The least sorts first."""

    slanted: bool
    width: float
    weight: float
    named_otherwise: bool


@dataclass(frozen=True)
class Face:
    """One face of a font file, or one named instance of a variable font."""

    path: Path
    index: int
    name: str
    family: str
    """The typographic family, which leaves out the weight and the width."""
    departure: Departure
    names: frozenset[str]
    """Its own, in every language, as `plain` gives them."""
    families: frozenset[str]
    """Likewise those that it shares with other faces."""
    is_usable: bool
    """Whether it has outlines, and they are characters rather than stand-ins for them."""
    axes: tuple[tuple[str, float], ...] = ()

    @property
    def regular(self) -> bool:
        """Upright, of normal width, and from Book to Medium."""
        slanted, width, weight, _ = self.departure
        return not slanted and not width and weight <= 100

    @property
    def language(self) -> Language | None:
        """Whose forms it has, where its name says so."""
        words = set(self.name.split())
        return next((language for language, tags in _REGIONS.items() if tags & words), None)

    def is_foreign_to(self, language: Language) -> bool:
        return self.language != language and bool(_REGIONAL & set(self.name.split()))


def read_faces(path: Path) -> list[Face]:
    faces: dict[tuple[int, str], Face] = {}
    for index, tables in enumerate(faces_in(path)):
        if tables.glyph_count:
            default = _default_face(path, index, tables)
            instances = list(_instances(default, tables))
            for face in [default, *instances]:
                faces[index, face.name] = face
    return list(faces.values())


def plain(name: str) -> str:
    """A name without the case, width, spaces and signs in which its spellings differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def _default_face(path: Path, index: int, tables: Any) -> Face:
    name = tables.get_name(_Name.FULL_NAME) or path.stem
    family = tables.get_name(_Name.TYPOGRAPHIC_FAMILY) or tables.get_name(_Name.FONT_FAMILY) or name
    family = family.removesuffix(" Regular")
    style = tables.get_name(_Name.TYPOGRAPHIC_SUBFAMILY) or tables.get_name(_Name.FONT_SUBFAMILY)
    families = _spellings(tables, _Name.FONT_FAMILY, _Name.TYPOGRAPHIC_FAMILY)
    return Face(
        path,
        index,
        name,
        family,
        _departure(tables, style or "", {}),
        _spellings(tables, _Name.FULL_NAME) | {plain(name)},
        families | _spellings(tables, _Name.POSTSCRIPT_NAME) | {plain(family), plain(path.name)},
        has_outlines(tables) and not _is_last_resort(tables, name),
    )


def _instances(default: Face, tables: Any) -> Iterator[Face]:
    """Those that a variable font names, or else the standard weights that it spans."""
    tags = [axis.tag for axis in tables.axis_infos]
    styles = {
        style: dict(zip(tags, instance.design_coords, strict=True))
        for instance in tables.named_instances
        if (style := tables.get_name(instance.subfamily_name_id))
    }
    if not styles and _spans(tables, "wght", _NORMAL_WEIGHT):
        weights = zip(_WEIGHTS.split(), range(100, 1000, 100), strict=True)
        styles = {style: {"wght": w} for style, w in weights if _spans(tables, "wght", w)}
    for style, axes in styles.items():
        name = f"{default.family} {style}"
        yield replace(
            default,
            name=name,
            names=frozenset({plain(name)}),
            departure=_departure(tables, style, axes),
            axes=tuple(axes.items()),
        )


def _departure(tables: Any, style: str, axes: dict[str, float]) -> Departure:
    font = hb.Font(tables)
    font.set_variations(axes)
    varied = {axis.tag for axis in tables.axis_infos}

    def distance(tag: str, measure: Any, normal: float) -> float:
        """An axis that never reaches the normal value cannot tell which face is regular."""
        is_standard = tag not in varied or _spans(tables, tag, normal)
        return abs(font.get_style_value(measure) - normal) if is_standard else 0

    return Departure(
        any(map(font.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE))),
        distance("wdth", hb.StyleTag.WIDTH, _NORMAL_WIDTH),
        distance("wght", hb.StyleTag.WEIGHT, _NORMAL_WEIGHT),
        plain(style) not in ("", "regular", "book", "roman"),
    )


def _spans(tables: Any, tag: str, value: float) -> bool:
    """On the standard scale. An axis that starts below 1 has one of its own."""
    return any(a.tag == tag and 1 <= a.min_value <= value <= a.max_value for a in tables.axis_infos)


def _spellings(tables: Any, *kinds: int) -> frozenset[str]:
    entries = (entry for entry in tables.list_names() if entry.name_id in kinds)
    return frozenset(plain(tables.get_name(*entry) or "") for entry in entries) - {""}


def _is_last_resort(tables: Any, name: str) -> bool:
    """Such a font has every character, as a box that names its block. Not all set the flag."""
    flags = int.from_bytes(tables.reference_table("head").data[16:18])
    return bool(flags & _LAST_RESORT_FLAG) or plain(name).startswith("lastresort")

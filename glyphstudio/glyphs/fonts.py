"""Finding a font by file or name, choosing its face, and opening it for shaping."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from glyphstudio.assets import bundled_fonts, message_font
from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.faces import Departure, Face, plain, read_faces
from glyphstudio.glyphs.font_files import has_outlines, open_face
from glyphstudio.glyphs.glyphset import Drawing, Language
from glyphstudio.inputs import as_path

FONT_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}
BITMAP_FONT_SUFFIXES = {".pcf", ".bdf", ".fon"}
_DEFAULT_LANGUAGE: Language = "zh-Hans"
_MAC_LIBRARY = Path("/System/Library")
_FORMER_NAMES = dict.fromkeys(
    ("notoloopedthai", "notoloopedthairegular", "notoloopedthairegularttf"), "Noto Sans Thai Looped"
)
"""Saved projects may name a bundled font as an earlier release did."""


@dataclass(frozen=True)
class Axis:
    tag: str
    name: str
    low: float
    default: float
    """Where the face has it."""
    high: float


class Font:
    """A face, ready to shape and draw at some setting of its axes, on one thread at a time."""

    def __init__(self, face: Face, axes: Mapping[str, float] | None = None) -> None:
        self.face = face
        tables = open_face(face.path, face.index)
        if not has_outlines(tables):
            raise UserError(f"{face.path.name} has no outlines, only bitmaps. Choose another font.")
        self.em: int = tables.upem
        self._painted: bool = tables.has_color_paint
        self._layered: bool = tables.has_color_layers
        self.shaper: Any = hb.Font(tables)
        self.raster: Any = hb.RasterDraw()
        self.axes: dict[str, Axis] = {}
        for a in tables.axis_infos:
            name = tables.get_name(a.name_id) or a.tag
            default = dict(face.axes).get(a.tag, a.default_value)
            self.axes[a.tag] = Axis(a.tag, name, a.min_value, default, a.max_value)
        for tag, value in (axes or {}).items():
            axis = self.axes.get(tag)
            if axis is None:
                tags = ", ".join(self.axes)
                known = f"Its axes are {tags}" if tags else "It is not variable"
                raise UserError(f"{face.name} has no axis {tag!r}. {known}.")
            if not axis.low <= value <= axis.high:
                raise UserError(f"{tag} of {face.name} runs from {axis.low:g} to {axis.high:g}.")
        self.shaper.set_variations({**dict(face.axes), **(axes or {})})

    def layers(self, glyph: int) -> list[int]:
        """The outlines of a colour glyph that has none of its own."""
        if not self._layered:
            return []
        drawn: list[object] = []
        pen = hb.DrawFuncs()
        pen.set_move_to_func(lambda *point: drawn.append(point))
        self.shaper.draw_glyph(glyph, pen)
        layers = [] if drawn else self.shaper.face.get_glyph_color_layers(glyph)
        return [layer.glyph for layer in layers]

    def is_painted(self, glyph: int) -> bool:
        """Whether it must be drawn in its colours, since its own outline is a placeholder."""
        return self._painted or bool(self.layers(glyph))


def fonts_for(drawing: Drawing) -> Iterator[Font]:
    """The fonts to try, in order: the chosen one alone, or else the bundled and installed ones."""
    if drawing.font is not None:
        yield Font(choose_face(drawing.font, drawing.face, drawing.language), drawing.axes)
        return
    if drawing.face is not None or drawing.axes:
        raise UserError("A face or an axis belongs to a font. Name one with --font.")
    yield from map(Font, bundled_faces())
    yield from installed_fonts(drawing.language)
    for name in ("hangul", "emoji"):
        yield Font(own_face(message_font(name)))


def installed_fonts(language: Language | None = None) -> Iterator[Font]:
    """The plainest faces of each family: Noto Sans first, and other regions' forms last."""
    wanted = language or _DEFAULT_LANGUAGE
    least: dict[str, Departure] = {}
    for face in installed_faces():
        least[face.family] = min(face.departure, least.get(face.family, face.departure))

    def rank(face: Face) -> tuple[object, ...]:
        if face.family.startswith("Noto Sans"):
            return not face.regular, face.is_foreign_to(wanted), 0, face.family
        return not face.regular, face.is_foreign_to(wanted), 1, face.language != wanted

    plainest = [face for face in installed_faces() if face.departure == least[face.family]]
    yield from map(Font, sorted(plainest, key=rank))


def choose_face(font: str, face: str | None = None, language: Language | None = None) -> Face:
    """The face that a file or font name means: the one asked for, or the one for the language."""
    faces = faces_of(font)
    if face is None:
        return _plainest(faces, language)
    faces = _with_siblings(faces[0], font) if len(faces) == 1 else faces
    name, words = plain(_FORMER_NAMES.get(plain(face), face)), set(face.casefold().split())
    for matches in (
        lambda f: name in f.names,
        lambda f: str(f.index) == face,
        lambda f: name == plain(f.name).removeprefix(plain(f.family)),
        lambda f: words <= set(f.name.casefold().split()) or name in f.families,
        lambda f: name == "regular" and not f.departure.slanted and f.departure.weight <= 100,
    ):
        if found := list(filter(matches, faces)):
            return _plainest(found, language)
    names = listed([f"{f.index} {f.name}" for f in faces], separator="; ")
    raise UserError(f"{font} has no face {face!r}. It has {names}.")


def _with_siblings(face: Face, font: str) -> list[Face]:
    """The other faces of its file, and those of a family that is named as its regular face is."""
    known = [] if as_path(font) == face.path else bundled_faces() + installed_faces()
    return [f for f in known if plain(font) in f.families] or faces_of(str(face.path))


def _plainest(faces: Iterable[Face], language: Language | None) -> Face:
    return min(faces, key=lambda f: (f.is_foreign_to(language or _DEFAULT_LANGUAGE), f.departure))


def faces_of(font: str) -> list[Face]:
    """The faces in a font file, or the bundled or installed faces of that name or family."""
    path = as_path(font)
    if os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it bears any name
        faces = read_faces(path)
        if not faces:
            raise UserError(
                f"{path.name} is not a font with outlines. "
                "Choose a TrueType, OpenType or WOFF file."
            )
        return faces
    name = plain(_FORMER_NAMES.get(plain(font), font))
    for known in (bundled_faces, installed_faces):
        related = [f for f in known() if name in f.names | f.families]
        is_family = any(name == plain(f.family) for f in related)
        exact = [] if is_family else [f for f in related if name in f.names]
        if related:
            return exact or related
    import difflib

    close = difflib.get_close_matches(font, [f.name for f in bundled_faces() + installed_faces()])
    hint = f" Did you mean {' or '.join(dict.fromkeys(close))}?" if close else ""
    raise UserError(f"There is no font file or installed font called {font}.{hint}")


@cache
def own_face(path: Path) -> Face:
    """That of a font which comes with the program."""
    return read_faces(path)[0]


@cache
def bundled_faces() -> list[Face]:
    return list(map(own_face, bundled_fonts()))


@cache
def installed_faces() -> list[Face]:
    """Every usable face in the system's and the user's font folders, by name."""
    files = (path for folder in _font_folders() for path in sorted(folder.rglob("*")))
    faces = []
    for path in files:
        is_font = path.suffix.lower() in FONT_SUFFIXES - {".woff", ".woff2"}
        if is_font and os.access(path, os.R_OK) and path.is_file():
            faces += [face for face in read_faces(path) if face.is_usable]
    return sorted(faces, key=lambda face: face.name.casefold())


def _font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        system = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        return [system, home / "AppData/Local/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        on_demand = sorted(_MAC_LIBRARY.glob("Assets*/com_apple_MobileAsset_Font*"))
        return [_MAC_LIBRARY / "Fonts", *on_demand, Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    return [*shared, home / ".local/share/fonts", home / ".fonts"]

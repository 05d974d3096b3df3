"""Finding a font by file or name, choosing its face, and opening it for shaping."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from glyphstudio.assets import asset, bundled_fonts
from glyphstudio.errors import UserError, listed
from glyphstudio.files import reading
from glyphstudio.glyphs.glyphset import Drawing, Language
from glyphstudio.inputs import as_path

FONT_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}
BITMAP_FONT_SUFFIXES = {".pcf", ".bdf", ".fon"}
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_REGIONS: dict[Language, set[str]] = {
    "zh-Hans": {"SC", "CN", "GB"},
    "zh-Hant": {"TC", "TW"},
    "ja": {"JP", "J"},
    "ko": {"KR", "K"},
}


@dataclass(frozen=True)
class Face:
    """One face of a font file."""

    path: Path
    index: int
    name: str
    family: str
    regular: bool

    @property
    def language(self) -> Language | None:
        """Whose forms it has, where its name says so."""
        words = set(self.name.split())
        return next((language for language, tags in _REGIONS.items() if tags & words), None)


@dataclass(frozen=True)
class Axis:
    tag: str
    name: str
    low: float
    default: float
    high: float


class Font:
    """A face, ready to shape and draw at some setting of its axes, on one thread at a time."""

    def __init__(self, face: Face, axes: Mapping[str, float] | None = None) -> None:
        self.face = face
        tables = hb.Face(_blob(face.path), face.index)
        if not _has_outlines(tables):
            raise UserError(f"{face.path.name} has no outlines, only bitmaps. Choose another font.")
        self.em: int = tables.upem
        self.painted: bool = tables.has_color_paint
        self.shaper: Any = hb.Font(tables)
        self.raster: Any = hb.RasterDraw()
        self.axes: dict[str, Axis] = {}
        for a in tables.axis_infos:
            name = tables.get_name(a.name_id) or a.tag
            self.axes[a.tag] = Axis(a.tag, name, a.min_value, a.default_value, a.max_value)
        for tag, value in (axes or {}).items():
            axis = self.axes.get(tag)
            if axis is None:
                tags = ", ".join(self.axes)
                known = f"Its axes are {tags}" if tags else "It is not variable"
                raise UserError(f"{face.name} has no axis {tag!r}. {known}.")
            if not axis.low <= value <= axis.high:
                raise UserError(f"{tag} of {face.name} runs from {axis.low:g} to {axis.high:g}.")
            self.shaper.set_variation(tag, value)


def fonts_for(drawing: Drawing) -> Iterator[Font]:
    """The fonts to try, in order: the chosen one alone, or else the bundled and installed ones."""
    if drawing.font is not None:
        yield Font(choose_face(drawing.font, drawing.face, drawing.language), drawing.axes)
        return
    if drawing.face is not None or drawing.axes:
        raise UserError("A face or an axis belongs to a font. Name one with --font.")
    yield from map(Font, bundled_faces())
    yield from installed_fonts()


def installed_fonts() -> Iterator[Font]:
    """The regular ones, with Noto Sans first."""
    plain = [face for face in installed_faces() if face.regular]
    yield from map(Font, sorted(plain, key=lambda face: not face.name.startswith("Noto Sans")))


def letters_in(drawing: Drawing, names: Iterable[str]) -> Iterator[str]:
    """Every letter of the named fonts, among those that a drawing tries."""
    fonts, waiting = fonts_for(drawing), set(names)
    while waiting and (font := next(fonts, None)):
        if font.face.name in waiting:
            waiting.remove(font.face.name)
            yield from filter(str.isalpha, map(chr, font.shaper.face.unicodes))


def choose_face(font: str, face: str | None = None, language: Language | None = None) -> Face:
    """The face that a file or font name means: the one asked for, or the one for the language."""
    faces = faces_of(font)
    if face is None:
        wanted = language or "zh-Hans"
        return min(faces, key=lambda f: (f.language not in (wanted, None), not f.regular))
    faces = faces_of(str(faces[0].path)) if len(faces) == 1 else faces
    for matches in (
        lambda f: _plain(f.name) == _plain(face) or str(f.index) == face,
        lambda f: set(face.casefold().split()) <= set(f.name.casefold().split()),
    ):
        for found in filter(matches, faces):
            return found
    names = listed([f"{f.index} {f.name}" for f in faces], separator="; ")
    raise UserError(f"{font} has no face {face!r}. It has {names}.")


def faces_of(font: str) -> list[Face]:
    """The faces in a font file, or the bundled or installed faces of that name or family."""
    path = as_path(font)
    if os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it bears any name
        faces = _read_faces(path)
        if not faces:
            raise UserError(
                f"{path.name} is not a font with outlines. "
                "Choose a TrueType, OpenType or WOFF file."
            )
        return faces
    for known in (bundled_faces, installed_faces):
        exact = [f for f in known() if _plain(font) == _plain(f.name)]
        related = [f for f in known() if _plain(font) in (_plain(f.family), _plain(f.path.name))]
        if exact or related:
            return exact or related
    import difflib

    close = difflib.get_close_matches(font, [f.name for f in bundled_faces() + installed_faces()])
    hint = f" Did you mean {' or '.join(dict.fromkeys(close))}?" if close else ""
    raise UserError(f"There is no font file or installed font called {font}.{hint}")


@cache
def own_face(path: Path) -> Face:
    """That of a font which comes with the program."""
    return _read_faces(path)[0]


@cache
def bundled_faces() -> list[Face]:
    return list(map(own_face, bundled_fonts()))


@cache
def installed_faces() -> list[Face]:
    """Every face with outlines in the system's and the user's font folders, by name."""
    files = (path for folder in _font_folders() for path in sorted(folder.rglob("*")))
    faces = []
    for path in files:
        if path.suffix.lower() in FONT_SUFFIXES - {".woff", ".woff2"} and os.access(path, os.R_OK):
            faces += _read_faces(path, outlines_only=True)
    return sorted(faces, key=lambda face: face.name.casefold())


def _font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        system = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        return [system, home / "AppData/Local/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    return [*shared, home / ".local/share/fonts", home / ".fonts"]


def _read_faces(path: Path, outlines_only: bool = False) -> list[Face]:
    blob = _blob(path)
    faces = []
    for index in range(hb.Face(blob).count):
        tables = hb.Face(blob, index)
        if tables.glyph_count == 0 or (outlines_only and not _has_outlines(tables)):
            continue
        name = tables.get_name(hb.OTNameIdPredefined.FULL_NAME) or path.stem
        family = tables.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or name
        family = family.removesuffix(" Regular")
        regular = _plain(name).removeprefix(_plain(family)) in ("", "regular", "book", "roman")
        faces.append(Face(path, index, name, family, regular))
    return faces


def _blob(path: Path) -> Any:
    return _own_blob(path) if path.parent == asset("message-fonts") else _read_blob(path)


def _read_blob(path: Path) -> Any:
    """A font file's bytes. HarfBuzz does not unpack web fonts; fontTools does."""
    with reading(path) as stream:
        if stream.read(3) != b"wOF":
            return hb.Blob.from_file_path(path)
        from fontTools.ttLib import TTFont

        unpacked = io.BytesIO()
        try:
            font = TTFont(stream, recalcBBoxes=False)
            font.flavor = None
            font.save(unpacked)
        except Exception:  # fontTools raises whatever its parsers meet
            raise UserError(f"{path.name} is a damaged web font.") from None
        return hb.Blob(unpacked.getvalue())


_own_blob = cache(_read_blob)


def _has_outlines(tables: Any) -> bool:
    return bool(_OUTLINE_TABLES & set(tables.table_tags))


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

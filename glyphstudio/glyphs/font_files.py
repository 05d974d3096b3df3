"""A font file as tables that HarfBuzz can use. fontTools converts what it cannot read itself."""

import io
from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from glyphstudio.assets import asset
from glyphstudio.errors import UserError
from glyphstudio.files import reading

_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_WINDOWS = 3
_CODE_PAGES = {2: "cp932", 3: "gbk", 4: "cp950", 5: "cp949", 6: "johab"}
"""By the encoding ID of a Windows character map."""


def faces_in(path: Path) -> list[Any]:
    blob = _blob(path)
    return [hb.Face(blob, index) for index in range(hb.Face(blob).count)]


def open_face(path: Path, index: int) -> Any:
    """With a Unicode character map, even if the file has only one for a national code."""
    tables = hb.Face(_blob(path), index)
    # Of such a font HarfBuzz sees at most a Macintosh map, which has one byte to a character.
    if len(tables.unicodes) > 256 or path.is_relative_to(asset()):
        return tables
    try:
        recoded = _with_unicode_map(tables.blob.data, index)
    except Exception:  # fontTools raises whatever its parsers meet, and HarfBuzz bears more
        return tables
    return hb.Face(recoded) if recoded else tables


def has_outlines(tables: Any) -> bool:
    return bool(_OUTLINE_TABLES & set(tables.table_tags))


def _with_unicode_map(data: bytes, index: int) -> bytes | None:
    from fontTools.ttLib import TTFont
    from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

    font = TTFont(io.BytesIO(data), fontNumber=index, recalcBBoxes=False)
    maps = font["cmap"].tables
    national = [m for m in maps if m.platformID == _WINDOWS and m.platEncID in _CODE_PAGES]
    if not national or any(m.isUnicode() for m in maps):
        return None
    unicode = CmapSubtable.newSubtable(12)
    unicode.platformID, unicode.platEncID, unicode.language, unicode.cmap = _WINDOWS, 10, 0, {}
    for code, glyph in national[0].cmap.items():
        coded = code.to_bytes(1 if code < 256 else 2)
        character = coded.decode(_CODE_PAGES[national[0].platEncID], "replace")
        if len(character) == 1 and character != "\ufffd":
            unicode.cmap[ord(character)] = glyph
    font["cmap"].tables = [unicode]
    return _saved(font)


def _blob(path: Path) -> Any:
    return _own_blob(path) if path.parent == asset("message-fonts") else _read_blob(path)


def _read_blob(path: Path) -> Any:
    with reading(path) as stream:
        if stream.read(3) != b"wOF":
            return hb.Blob.from_file_path(path)
        from fontTools.ttLib import TTFont

        try:
            return hb.Blob(_saved(TTFont(stream, recalcBBoxes=False)))
        except Exception:  # fontTools raises whatever its parsers meet
            raise UserError(f"{path.name} is a damaged web font.") from None


_own_blob = cache(_read_blob)


def _saved(font: Any) -> bytes:
    font.flavor, plain = None, io.BytesIO()
    font.save(plain)
    return plain.getvalue()

"""Letters as a TrueType or WOFF2 file."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import numpy as np
import regex
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.ttLib import newTable, woff2
from fontTools.ttLib.tables._g_l_y_f import Glyph

from glyphstudio.errors import UserError
from glyphstudio.glyphs.curves import Outline
from glyphstudio.glyphs.font_making.glyf import EM, Packed, pack
from glyphstudio.glyphs.font_making.metrics import CAP_HEIGHT, X_HEIGHT, Letter
from glyphstudio.glyphs.font_making.vertical import ASCENT, vertical_form
from glyphstudio.glyphs.glyphset import Language

MOST_GLYPHS = 65_000
"""A font numbers its glyphs in 16 bits, and a few are its own."""
_SPACES = {" ": 0.32, "\u00a0": 0.32, "\u3000": 1}
_LEADING = 0.12
"""Ems of a line above and below the square of a character, at least."""
_CODE_PAGES = {None: 0, "ja": 17, "zh-Hans": 18, "ko": 19, "zh-Hant": 20}
"""Bits of the OS/2 table, by which word processors tell whose text a font is for."""
_SCRIPTS = "DFLT", "hang", "hani", "kana", "latn"


@dataclass(frozen=True, eq=False)
class FontGlyphs:
    """All of a font but its name."""

    language: Language | None
    upright: dict[str, Packed] = field(default_factory=dict)
    vertical: dict[str, Packed] = field(default_factory=dict)

    def with_letters(self, letters: Iterable[tuple[str, Letter]]) -> "FontGlyphs":
        """Each is added, or takes its character's place."""
        upright = {space: pack(Outline(), width) for space, width in _SPACES.items()} | self.upright
        vertical = dict(self.vertical)
        for character, letter in letters:
            upright[character] = pack(*letter)
            if form := vertical_form(character, letter):
                vertical[character] = pack(*form)
            if len(upright) > MOST_GLYPHS:
                raise UserError(f"A font holds at most {MOST_GLYPHS:,} characters.")
        return FontGlyphs(self.language, dict(sorted(upright.items())), vertical)

    def truetype(self, name: str) -> bytes:
        """The same glyphs and name always give the same bytes."""
        glyphs = {".notdef": pack(_missing_sign(), 0.6)}
        glyphs |= {_glyph_name(c): packed for c, packed in self.upright.items()}
        glyphs |= {f"{_glyph_name(c)}.vert": packed for c, packed in self.vertical.items()}
        builder = FontBuilder(EM)
        builder.font.recalcBBoxes = False  # which would unpack every glyph
        builder.setupGlyphOrder([*glyphs])
        builder.setupCharacterMap(
            {ord(c): _glyph_name(c) for c in self.upright}, allowFallback=True
        )
        builder.setupGlyf({}, calcGlyphBounds=False)
        builder.font["glyf"].glyphs = {key: Glyph(packed.data) for key, packed in glyphs.items()}
        builder.setupNameTable(_names(name, glyphs), mac=False)
        self._set_metrics(builder, glyphs)
        builder.setupPost(keepGlyphNames=False, underlinePosition=-130, underlineThickness=50)
        builder.font["gasp"] = smoothing = newTable("gasp")
        smoothing.gaspRange = {0xFFFF: 0b1010}  # grey edges at every size, and no hints
        if self.vertical:
            systems = "".join(f"languagesystem {script} dflt;" for script in _SCRIPTS)
            rules = "".join(f"sub {n} by {n}.vert;" for n in map(_glyph_name, self.vertical))
            builder.addOpenTypeFeatures(f"{systems} feature vert {{ {rules} }} vert;")
        builder.save(stream := BytesIO())
        return stream.getvalue()

    def _set_metrics(self, builder: Any, glyphs: dict[str, Packed]) -> None:
        """A line holds all the ink, and is centred on the square, as vertical text needs."""
        inked = [packed for packed in glyphs.values() if packed.data]
        left, bottom, right, top = np.array([packed.box for packed in inked]).T
        advances = np.array([packed.advance for packed in inked])
        above, below = round(ASCENT * EM), round((1 - ASCENT) * EM)
        leading = int(max(_LEADING * EM, top.max() - above, -bottom.min() - below))
        builder.updateHead(
            created=timestampSinceEpoch(0),
            modified=timestampSinceEpoch(0),
            **_whole(xMin=left.min(), yMin=bottom.min(), xMax=right.max(), yMax=top.max()),
        )
        builder.font["maxp"].maxPoints = max(packed.points for packed in inked)
        builder.font["maxp"].maxContours = max(packed.contours for packed in inked)
        builder.setupHorizontalMetrics({n: (g.advance, g.box[0]) for n, g in glyphs.items()})
        builder.setupHorizontalHeader(
            ascent=above + leading,
            descent=-below - leading,
            advanceWidthMax=max(packed.advance for packed in glyphs.values()),
            **_whole(minLeftSideBearing=left.min(), xMaxExtent=right.max()),
            **_whole(minRightSideBearing=(advances - right).min()),
        )
        builder.setupVerticalMetrics({n: (EM, above - g.box[3]) for n, g in glyphs.items()})
        builder.setupVerticalHeader(
            ascent=EM // 2,
            descent=-EM // 2,
            advanceHeightMax=EM,
            caretSlopeRun=1,
            **_whole(minTopSideBearing=above - top.max(), yMaxExtent=above - bottom.min()),
            **_whole(minBottomSideBearing=below + bottom.min()),
        )
        heights = {c: packed.box[3] for c, packed in self.upright.items()}
        builder.setupOS2(
            version=4,
            fsType=0,  # may be embedded
            fsSelection=0x40,  # regular
            achVendID="NONE",
            sTypoAscender=above,
            sTypoDescender=-below,
            sTypoLineGap=2 * leading,
            usWinAscent=above + leading,
            usWinDescent=below + leading,
            sxHeight=heights.get("x", round(X_HEIGHT * EM)),
            sCapHeight=heights.get("H", round(CAP_HEIGHT * EM)),
            ulCodePageRange1=1 | 1 << _CODE_PAGES[self.language],
            yStrikeoutSize=50,
            yStrikeoutPosition=300,
            **{f"y{kind}script{side}Size": 650 for kind in ("Sub", "Super") for side in "XY"},
            ySubscriptYOffset=140,
            ySuperscriptYOffset=400,
        )


def as_woff2(truetype: bytes) -> bytes:
    """Without the optional repacking of glyphs, which takes longer than all else together."""
    woff2.compress(BytesIO(truetype), stream := BytesIO(), transform_tables=set())
    return stream.getvalue()


def _whole(**numbers: Any) -> dict[str, int]:
    return {name: int(number) for name, number in numbers.items()}


def _glyph_name(character: str) -> str:
    return f"u{ord(character):04X}"


def _names(family: str, glyphs: Mapping[str, Packed]) -> dict[str, str]:
    """A PostScript name has only ASCII, so a checksum keeps apart names that lose letters."""
    plain = regex.sub(r"[^A-Za-z0-9]", "", family)[:40]
    if plain != family.replace(" ", ""):
        plain = f"{plain or 'Hand'}{zlib.crc32(family.encode()):08X}"
    content = zlib.crc32(b"".join(packed.data for packed in glyphs.values()))
    return {
        "familyName": family,
        "styleName": "Regular",
        "uniqueFontIdentifier": f"{plain}-Regular;{content:08X}",
        "fullName": family,
        "version": "Version 1.000",
        "psName": f"{plain}-Regular",
    }


def _missing_sign() -> Outline:
    def frame(pen: Any) -> None:
        for left, right, top, bottom in [(0.08, 0.52, -0.7, 0), (0.48, 0.12, -0.66, -0.04)]:
            pen.moveTo((left, top))
            for corner in [(right, top), (right, bottom), (left, bottom)]:
                pen.lineTo(corner)
            pen.closePath()

    return Outline.drawn(frame)

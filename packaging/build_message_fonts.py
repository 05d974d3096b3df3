"""Rebuild the small fonts that secret messages are set in, and their licences.

    python packaging/build_message_fonts.py SHARE NODE_MODULES

SHARE is /usr/share with Debian's fonts-noto-core, fonts-noto-cjk and xfonts-base. NODE_MODULES has
the npm packages galmuri, @fontsource/fusion-pixel-12px-proportional-sc and @fontsource/noto-emoji.
"""

import gzip
import io
import sys
from pathlib import Path

import numpy as np
from build_resources import RESOURCES, between
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.woff2 import WOFF2FlavorData
from PIL import Image, ImageDraw, ImageFont, PcfFontFile

from glyphstudio.glyphs.decomposition import everyday_syllables
from glyphstudio.printing.outline import outlines

SHARE, NPM = map(Path, sys.argv[1:])
FONTS = RESOURCES / "message-fonts"
GALMURI = NPM / "galmuri/dist"
FUSION = NPM / "@fontsource/fusion-pixel-12px-proportional-sc"
EMOJI = NPM / "@fontsource/noto-emoji"
UNIT = 64
"""Font units to a pixel."""
BASELINE = 20
"""The row under which letters sit, in the bitmaps here."""

ALPHABETS = (
    between(0x20, 0x7E)
    + between(0xA0, 0x17F)
    + between(0x1A0, 0x1B0)
    + between(0x218, 0x21B)
    + between(0x384, 0x3CE)
    + between(0x400, 0x45F)
    + "Ґґ€№"
    + between(0x1EA0, 0x1EF9)
    + between(0x2010, 0x2026)
)


def square_characters():
    lists = "".join(path.read_text("utf-8") for path in (RESOURCES / "sets").glob("*.txt"))
    han = "".join(c for c in lists if c >= "\u3400")
    return han + between(0x3001, 0x30FF) + between(0xFF01, 0xFF5E) + between(0xAC00, 0xD7A3)


def traced(path, em, characters):
    """The bitmap and the advance of each character that a font of square pixels has."""
    font, known = ImageFont.truetype(path, em), TTFont(path).getBestCmap()
    for character in (c for c in characters if ord(c) in known):
        picture = Image.new("1", (2 * em, 30))
        ImageDraw.Draw(picture).text((0, BASELINE), character, 1, font, "ls")
        yield character, (np.array(picture), round(font.getlength(character)))


def fixed(name):
    """The same from an X11 terminal font, with each letter as narrow as its ink."""
    data = gzip.decompress((SHARE / f"fonts/X11/misc/{name}.pcf.gz").read_bytes())

    class Unicode(PcfFontFile.PcfFontFile):
        def _load_encoding(self):  # Pillow reads only 256 characters, so it is given the choice
            stream, _, short, _ = self._getformat(PcfFontFile.PCF_BDF_ENCODINGS)
            first, last, top, bottom, _ = (short(stream.read(2)) for _ in range(5))
            codes = [256 * r + c for r in range(top, bottom + 1) for c in range(first, last + 1)]
            found = {code: short(stream.read(2)) for code in codes}
            self.glyph = [None] * len(ALPHABETS)
            return [found[ord(c)] if found[ord(c)] != 0xFFFF else None for c in ALPHABETS]

    for character, glyph in zip(ALPHABETS, Unicode(io.BytesIO(data)).glyph, strict=True):
        if glyph:
            picture = Image.new("1", (16, 30))
            picture.paste(glyph[3], (0, BASELINE + glyph[1][1]))
            box = picture.getbbox() or (0, 0, 1, 0)
            yield character, (np.array(picture)[:, box[0] :], box[2] - box[0] + 1)


def write_pixel_font(em, bitmaps):
    """Under a name of our own, as the licence asks of a changed font."""
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (UNIT, 0)}
    for character, (ink, advance) in sorted(bitmaps.items()):
        pen, name = TTGlyphPen(None), f"u{ord(character):05X}"
        for loop in outlines(ink, smooth=False):
            first, *rest = ((x * UNIT, (BASELINE - y) * UNIT) for x, y in loop.astype(int).tolist())
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
        metrics[name] = advance * UNIT, int(ink.any(axis=0).argmax()) * UNIT
    builder = FontBuilder(em * UNIT)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({int(name[1:], 16): name for name in list(glyphs)[1:]})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=em * UNIT, descent=-2 * UNIT)
    builder.setupNameTable({"familyName": f"Slide Pixels {em}", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost(keepGlyphNames=False)
    save(builder.font, f"pixels-{em}")


def write_subset(path, name, characters, face=0):
    font = TTFont(path, fontNumber=face, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 1, 2, 4, 6]))
    subsetter.populate(text=characters or "".join(map(chr, font.getBestCmap())))
    subsetter.subset(font)
    for record in font["name"].names:  # a name of its own, so it never shadows the whole font
        if record.nameID in (1, 4, 6):
            record.string = f"Slide-{name}"
    save(font, name)
    return f"{name}: {font['name'].getDebugName(0)}"


def save(font, name):
    """Compressed, but with the outlines as they are, which makes them quick to unpack."""
    font.flavor, font.flavorData = "woff2", WOFF2FlavorData(transformedTables=())
    font.save(FONTS / f"{name}.woff2")


def main():
    FONTS.mkdir(exist_ok=True)
    korean = everyday_syllables()
    galmuri = {
        n: dict(traced(GALMURI / f"Galmuri{n}.ttf", n + 1, ALPHABETS + korean * (n < 11)))
        for n in (7, 9, 11)
    }
    fusion = dict(traced(next(FUSION.glob("files/*.woff2")), 12, square_characters()))
    write_pixel_font(6, dict(fixed("4x6")))
    write_pixel_font(8, dict(fixed("5x8")) | galmuri[7])
    write_pixel_font(10, galmuri[9])
    write_pixel_font(12, fusion | galmuri[11])

    noto, joiners = SHARE / "fonts/truetype/noto", " \u200c\u200d"
    arabic = between(0x600, 0x6FF) + joiners
    holders = [
        write_subset(noto / "NotoSans-Regular.ttf", "alphabets", ALPHABETS + between(0x300, 0x328)),
        write_subset(noto / "NotoSansArabic-Regular.ttf", "arabic", arabic),
        write_subset(
            noto / "NotoSansHebrew-Regular.ttf", "hebrew", between(0x591, 0x5F4) + joiners
        ),
        write_subset(
            noto / "NotoSansDevanagari-Regular.ttf", "devanagari", between(0x900, 0x97F) + joiners
        ),
        write_subset(SHARE / "fonts/opentype/noto/NotoSansCJK-Regular.ttc", "hangul", korean, 1),
        write_subset(EMOJI / "files/noto-emoji-emoji-500-normal.woff2", "emoji", ""),
        "pixels-8, -10 and -12, from Galmuri: "
        + (GALMURI / "LICENSE.txt").read_text("utf-8").split("\n")[0],
        "pixels-12, from Fusion Pixel: "
        + " ".join((FUSION / "LICENSE").read_text("utf-8").split("\n")[:2]),
        "pixels-6 and -8 have letters of X11's misc-fixed fonts, which are in the public domain.",
    ]
    notice = "The fonts in message-fonts are under the terms in fonts-OFL.txt.\n\n"
    (RESOURCES / "licences/message-fonts.txt").write_text(
        notice + "\n".join(holders) + "\n", "utf-8"
    )


if __name__ == "__main__":
    main()

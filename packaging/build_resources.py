"""Rebuild the bundled character lists, fonts and their licences.

The sources are Debian's fonts-noto-cjk, fonts-noto-core and unicode-data.
"""

import bz2
import shutil
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

RESOURCES = Path(__file__).parents[1] / "resources" / "glyphstudio_resources"
SHARE = Path("/usr/share")
CJK_COLLECTION = SHARE / "fonts/opentype/noto/NotoSansCJK-Regular.ttc"
SIMPLIFIED_FACE = 2
WHOLE_FONTS = ("NotoLoopedThai", "NotoSansTaiTham", "NotoNastaliqUrdu", "NotoSansThai")


def between(first: int, last: int) -> str:
    return "".join(chr(c) for c in range(first, last + 1) if unicodedata.category(chr(c)) != "Cn")


def coded(encoding: str, first: int, last: int) -> str:
    """The characters of a range of two-byte codes, in the standard's order."""
    decoded = (code.to_bytes(2).decode(encoding, "replace") for code in range(first, last + 1))
    return "".join(c for c in decoded if len(c) == 1 and c != "\ufffd")


def joyo() -> str:
    with bz2.open(SHARE / "unicode/Unihan_OtherMappings.txt.bz2", "rt") as table:
        rows = (line.split() for line in table if line.startswith("U+"))
        return "".join(chr(int(r[0][2:], 16)) for r in rows if r[1:] == ["kJoyoKanji", "2010"])


def character_sets() -> dict[str, str]:
    urdu, numerals = "اآبپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوہھءیے", between(0x06F0, 0x06F9)
    return {
        "demo": "吱枝技伎肢吧杷把肥好仔咕枯估姑叮打朴扑仆柏拍伯哈拾吐杜肚味妹",
        "gb2312": coded("gb2312", 0xB0A1, 0xD7F9),
        "gb2312-full": coded("gb2312", 0xB0A1, 0xF7FE),
        "big5": coded("big5", 0xA440, 0xC67E),
        "joyo": joyo(),
        "jis": coded("euc_jp", 0xB0A1, 0xF4A6),
        "kana": between(0x3041, 0x3093) + between(0x30A1, 0x30F6),
        "thai": "".join(c for c in between(0x0E01, 0x0E2E) if c not in "ฤฦ"),
        "tai-tham": between(0x1A20, 0x1A4C),
        "urdu": urdu,
        "urdu-digits": numerals,
        "urdu-all": urdu + numerals,
        "ascii": between(0x21, 0x7E),
    }


def symbols() -> str:
    """What running text needs besides: Latin letters, punctuation and the standards' signs."""
    return (
        between(0x20, 0x17F)
        + between(0x2010, 0x2044)
        + between(0x3000, 0x30FF)
        + coded("gb2312", 0xA1A1, 0xA8FE)
        + coded("big5", 0xA140, 0xA17F)
        + coded("euc_jp", 0xA1A1, 0xA7FE)
        + "€亻氵扌忄辶艹宀冫刂阝犭礻衤讠钅饣纟"
    )


def subset_cjk(characters: str) -> None:
    options = subset.Options(
        layout_features=["ccmp", "locl", "kern", "mark"], hinting=False, name_IDs=["*"]
    )
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE"]
    font = TTFont(CJK_COLLECTION, fontNumber=SIMPLIFIED_FACE, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    for record in font["name"].names:  # a name of its own, so it never shadows the whole font
        if record.nameID in (1, 4):
            record.string = "Noto Sans CJK Subset"
        elif record.nameID in (3, 6):
            record.string = "NotoSansCJKsc-Subset"
    font.save(RESOURCES / "fonts" / "NotoSansCJKsc-Subset.otf")


def write_licences() -> None:
    debian = (SHARE / "doc/fonts-noto-cjk/copyright").read_text()
    terms = debian.rpartition("License: SIL-1.1\n")[2].partition("\nLicense:")[0]
    holders = [
        f"{path.name}: {TTFont(path)['name'].getDebugName(0)}"
        for path in sorted((RESOURCES / "fonts").iterdir())
    ]
    lines = [line.strip() if line.strip() != "." else "" for line in terms.splitlines()]
    (RESOURCES / "licences/fonts-OFL.txt").write_text("\n".join([*holders, "", *lines, ""]))
    unicode = (SHARE / "doc/unicode-data/copyright").read_text()
    notice = "sets/joyo.txt is the kJoyoKanji field of the Unihan database.\n\n"
    (RESOURCES / "licences/joyo-Unicode.txt").write_text(
        notice + unicode[unicode.index("UNICODE,") :]
    )


def main() -> None:
    sets = character_sets()
    for name, characters in sets.items():
        lines = (" ".join(characters[i : i + 40]) for i in range(0, len(characters), 40))
        (RESOURCES / "sets" / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        print(f"{name}: {len(characters):,} characters")
    subset_cjk("".join(sets.values()) + symbols())
    for name in WHOLE_FONTS:
        shutil.copy(SHARE / f"fonts/truetype/noto/{name}-Regular.ttf", RESOURCES / "fonts")
    write_licences()


if __name__ == "__main__":
    main()

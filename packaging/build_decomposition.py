"""Rebuild the bundled decomposition table from cjk-decomp. `build_resources.py` runs this.

cjk-decomp takes every character down to strokes, by some ninety operators. The table keeps the
splits whose sides are components that lie apart, as ideographic descriptions.
"""

import bz2
import re
import unicodedata
from pathlib import Path

from glyphstudio.glyphs.decomposition import FIRST_NAMELESS

APART = {"a": "⿰", "d": "⿱", "s": "⿴", "st": "⿵", "sb": "⿶", "sl": "⿷", "stl": "⿸"}
APART |= {"str": "⿹", "sbl": "⿺"}
TOUCHING = {"d/t": "⿱", "d/s": "⿱", "a/t": "⿰", "a/s": "⿰"}
REPEATS = {"ra": "⿰xx", "rd": "⿱xx", "r3tr": "⿱x⿰xx", "r4sq": "⿱⿰xx⿰xx", "r3a": "⿰x⿰xx"}
WRAPPERS = {"行": "⿰彳⿰x亍", "衣": "⿱亠⿱x𧘇", "玨": "⿰王⿰x王", "辡": "⿰辛⿰x辛"}
WRAPPERS |= {"弜": "⿰弓⿰x弓", "㗊": "⿱⿰口口⿱x⿰口口"}
"""What opens to take another component within it."""
STROKES = set("一丨丶丿乀乁乙乚乛亅") | set(map(chr, range(0x31C0, 0x31E4)))
COMPOUND_RADICAL = 8
"""A radical of this many strokes is split if both its sides are characters, as 音 is."""
COMMON_FORMS = str.maketrans("⺙糹⻊㇠", "攵糸足乙")
"""The characters by which people and fonts know these components."""
RESPLIT = """
    周⿵⺆⿱土口 差⿸⺶工 着⿸⺶目 羞⿸⺶丑 尽⿱尺⺀ 昼⿱尺旦 戒⿹戈廾 俱⿰亻具 兵⿱丘八
    哥⿱可可 回⿴囗口 包⿹勹巳 孕⿱乃子 雀⿱小隹 靠⿱告非 惫⿱备心 遥⿺辶䍃 厚⿸厂⿱日子
    瘪⿸疒⿱自仑 勇⿱甬力 恿⿱甬心 蜜⿱宓虫 兽⿱⿱丷田⿱一口 問⿵門口 望⿱⿰亡月王 匊⿹勹米
    記⿰言己 湧⿰氵勇 囷⿴囗禾 毬⿺毛求 匋⿹勹缶 達⿺辶⿱土羊 櫃⿰木匱 冏⿵冂㕣 迶⿺辶有
    慰⿱尉心 匽⿷匚妟 処⿺夂几 豦⿸虍豕 帑⿱奴巾 剋⿺克刂 甦⿺更生 麒⿰鹿其 麟⿰鹿粦
    廼⿺廴西 敘⿰余攵 猒⿰⿱日月犬 釦⿰金口 賈⿱覀貝 巌⿱山厳 壅⿱雍土 躉⿱萬足 遙⿺辶䍃
    暹⿺辶⿱日隹 麺⿺麦面 麴⿺麥匊 麩⿺麥夫 暴⿱日⿱共氺 黍⿱禾⿱人氺 倣⿰亻放 傚⿰亻效
    拠⿰扌処 叢⿱丵取 樸⿰木菐 脈⿰月𠂢 派⿰氵𠂢 看⿸龵目
"""
WHOLE = "三亚两亦产卫乍勿单丧州民亥飛弟兼羌呉臣旅具匀祭𧘇円齋𠂢牽脩養夔年麥釜严業聽羲敖巨善甚商面肰"
CORRECTIONS = {entry[0]: entry[1:] for entry in RESPLIT.split()} | dict.fromkeys(WHOLE, "")
"""Where cjk-decomp reads a common character otherwise than it is taught."""


def unihan(share: Path, file: str, field: str) -> dict[str, str]:
    with bz2.open(share / f"unicode/Unihan_{file}.txt.bz2", "rt", encoding="utf-8") as table:
        rows = (line.rstrip("\n").split("\t") for line in table if line.startswith("U+"))
        return {chr(int(code[2:], 16)): value for code, name, value in rows if name == field}


def build(share: Path, source: Path) -> str:
    rules: dict[str, tuple[str, list[str]]] = {}
    for name, operator, parts in re.findall(r"(.+?):(.+?)\((.*)\)", source.read_text("utf-8")):
        rules.setdefault(name, (operator, parts.split(",")))
    strokes = {
        c: int(n.split()[0]) for c, n in unihan(share, "IRGSources", "kTotalStrokes").items()
    }
    places = unihan(share, "IRGSources", "kRSUnicode")
    radicals = {c for c, place in places.items() if place.split()[0].endswith(".0")}
    radicals |= {c for c in rules if len(c) == 1 and "RADICAL" in unicodedata.name(c, "")}
    numbered = sorted(name for name in rules if len(name) > 1)
    nameless = {name: chr(code) for code, name in enumerate(numbered, FIRST_NAMELESS)}

    def is_stroke(name: str) -> bool:
        return name in STROKES or (len(name) > 1 and rules[name][1][0] in STROKES and is_bent(name))

    def is_bent(name: str) -> bool:
        return len(rules[name][1]) == 1 and rules[name][0] not in REPEATS

    def side(name: str) -> str:
        return name if len(name) == 1 else split(name) or nameless[name]

    def split(name: str) -> str:
        operator, parts = rules[name]
        if name in CORRECTIONS:
            return CORRECTIONS[name]
        named = all(len(part) == 1 and part not in STROKES for part in parts)
        compound = named and operator in APART and strokes.get(name, 0) >= COMPOUND_RADICAL
        if name in STROKES or (name in radicals and not compound):
            return ""
        bare = sum(map(is_stroke, parts))
        if operator in REPEATS and not bare:
            return REPEATS[operator].replace("x", side(parts[0]))
        if operator == "w" and parts[0] in WRAPPERS:
            return WRAPPERS[parts[0]].replace("x", side(parts[1]))
        # One stroke is a side of 旦 and of 孔, but not of 千 or 刁.
        loose = operator in ("a", "d") and len(name) == 1 and bare == 1
        if len(parts) == 2 and operator in APART | TOUCHING and (loose or not bare):
            layout = (APART | TOUCHING)[operator]
            first, second = map(side, parts[::-1] if parts[1] == "凵" and layout == "⿶" else parts)
            return layout + first + ("廾" if second == "艹" else second)
        return ""

    rows = ((name, split(name)) for name in sorted(rules) if len(name) == 1)
    return "".join(f"{name}{ids.translate(COMMON_FORMS)}\n" for name, ids in rows if ids)

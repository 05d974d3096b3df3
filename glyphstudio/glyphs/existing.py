"""Whether a description is that of a real character, however its parts are grouped or spelled."""

import unicodedata
from collections import Counter, defaultdict
from functools import cache

from glyphstudio.glyphs.decomposition import is_hangul, split_of, table
from glyphstudio.glyphs.ids import ACROSS, DOWN, LAYOUTS, OVERLAID, Ids, Split, leaves, parse
from glyphstudio.progress import Report, cached_table, silent, tracked

_SPELLINGS = str.maketrans(
    "訁釒糹𥫗⺼牜⺧𤣩⺩⻊𧾷⻖⻏⻌⻍⻎⺿⺾⺡⺘⺅⺖⺨⺭⻂⺉⺣⺙⺫⻗",
    "言金糸⺮月牛牛王王足足阝阝辶辶辶艹艹氵扌亻忄犭礻衤刂灬攵罒雨",
)
"""Unicode has some components twice or more. Below each is the one that the table mostly uses."""
_RELATIVES = str.maketrans(
    "氵氺扌亻忄⺗犭礻衤刂灬⺮爫攵夂讠钅纟饣飠贝车门马鸟鱼页见风韦长齿龙麦",
    "水水手人心心犬示衣刀火竹爪攴攴言金糸食食貝車門馬鳥魚頁見風韋長齒龍麥",
)
"""Forms that a reader takes for one component: at the side or alone, simplified or not."""
_WHOLE = """
    比⿰匕匕 羽⿰习习 北⿰丬匕 行⿰彳亍 二⿱一一 三⿱一二 示⿱二小 支⿱十又 殳⿱几又 穴⿱宀八
    玄⿱亠幺 父⿱八乂 文⿱亠乂 舌⿱千口 舛⿰夕㐄 色⿱⺈巴 走⿱土龰 足⿱口龰 辛⿱立十 見⿱目儿
    貝⿱目八 里⿱田土 谷⿱八⿱人口 邑⿱口巴 至⿱𠫔土 糸⿱幺小 日⿴囗一 田⿴囗十 目⿴囗二
    中⿻口丨 申⿻日丨 串⿻吕丨 丰⿻三丨 巫⿻工从 弔⿻弓丨
"""
"""Characters that the table leaves whole, but that can be put together."""
_LIKELY = 0.01
"""Characters that chance alone would give a pair of components. Among pairs from Big5 that the
table lacks, under 0.5% are real below this, and 20% at ten times as much."""


def usual(ids: Ids) -> Ids:
    """With each component spelled as the table spells it."""
    if isinstance(ids, Split):
        return Split(ids.layout, usual(ids.first), usual(ids.second))
    is_radical = "⼀" <= ids <= "⿕"
    return (unicodedata.normalize("NFKC", ids) if is_radical else ids).translate(_SPELLINGS)


def real_characters(ids: Ids, report: Report = silent) -> list[str]:
    """Those that it describes, lowest code first: ⿰木青 is 棈, and ⿰氵⿰古月 is 湖."""
    if isinstance(ids, str):
        return [ids]
    return [c for c in _with_same_parts(ids, report) if _flat(_split(c) or c) == _flat(ids)]


def is_new(split: Split, report: Report = silent) -> bool:
    """Whether it is safe to call it new.

    No character may have its components, in any layout or form. It needs three or more of them,
    since two often draw a character that is described otherwise, as ⿱十王 draws 圭. And its sides
    must not be so common that someone has probably written them together: Unicode keeps adding
    such characters, which the table does not have.
    """
    firsts, seconds = (side_counts(report=report)[split.layout, side] for side in (0, 1))
    by_chance = (firsts[str(split.first)] + 0.5) * (seconds[str(split.second)] + 0.5)
    is_unlikely = by_chance < _LIKELY * _layout_counts()[split.layout]
    return is_unlikely and len(_parts(str(split))) > 2 and not _with_same_parts(split, report)


@cache
def _layout_counts() -> Counter[str]:
    return Counter(description[0] for description in table().values())


@cached_table
def side_counts(*, report: Report) -> dict[tuple[str, int], Counter[str]]:
    """For each side of each layout, how many characters have each component there."""
    counts = {(layout, side): Counter[str]() for layout in LAYOUTS for side in (0, 1)}
    for description in tracked(table().values(), report):
        signs = description if len(description) == 3 else parse(description)
        for side in (0, 1):
            counts[description[0], side][str(signs[1 + side])] += 1
    return counts


def _with_same_parts(ids: Ids, report: Report) -> list[str]:
    return _by_parts(all(map(is_hangul, leaves(ids))), report=report).get(_parts(str(ids)), [])


@cache
def _descriptions() -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in _WHOLE.split()} | table()


def _split(ids: Ids) -> Split | None:
    whole = _descriptions().get(ids) if isinstance(ids, str) else None
    return split_of(ids) or (split_of(parse(whole)) if whole else None)


@cached_table
def _by_parts(of_hangul: bool, *, report: Report) -> dict[str, list[str]]:
    syllables = map(chr, range(ord("가"), ord("힣") + 1))
    described = {s: str(split_of(s)) for s in syllables} if of_hangul else _descriptions()
    found = defaultdict(list)
    for character, description in tracked(described.items(), report):
        found[_parts(description)].append(character)
    return dict(found)


def _parts(description: str) -> str:
    """Its smallest components, sorted."""
    return "".join(sorted("".join(map(_smallest, description))))


@cache
def _smallest(sign: str) -> str:
    sign = str(usual(sign)).translate(_RELATIVES)
    if sign in LAYOUTS:
        return ""
    return _parts(_descriptions()[sign]) if sign in _descriptions() else sign


def _flat(ids: Ids, within: str = "") -> str:
    """Written out in full. A row of three is the same whichever two are grouped."""
    if (split := _split(ids := usual(ids))) is None:
        return str(ids)
    sides = [_flat(side, split.layout) for side in split[1:]]
    inner = "".join(sorted(sides) if split.layout == OVERLAID else sides)
    return (
        inner if split.layout == within and within in (ACROSS, DOWN) else f"{split.layout}{inner})"
    )

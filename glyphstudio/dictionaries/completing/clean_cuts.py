"""How likely a character is to come apart cleanly, whoever writes it.

packaging/build_clean_cuts.py measures that in several faces. 明 does, and 看 seldom.
"""

from functools import cache

from glyphstudio.assets import asset
from glyphstudio.glyphs.ids import Ids

CLEAN_CUTS_PATH = asset("clean-cuts.txt")
"""Each line has a chance in per cent, and then the characters and descriptions that have it."""
_UNKNOWN = 0.7


@cache
def _chances() -> dict[str, float]:
    lines = map(str.split, CLEAN_CUTS_PATH.read_text(encoding="utf-8").splitlines())
    return {name: int(chance) / 100 for chance, *names in lines for name in names}


def chance_of_clean_cut(name: Ids) -> float:
    return _chances().get(str(name), _UNKNOWN)

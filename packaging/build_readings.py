"""The table of readings and meanings, from the Unihan database. `build_resources.py` runs it."""

import re
from pathlib import Path

from build_decomposition import unihan

LEAST_USE = 0.2
"""A second Mandarin reading is given if it has this share of the uses: 长 is zhǎng and cháng."""
MOST_JAPANESE = 2
"""On readings, and as many kun readings."""
MOST_LETTERS = 36
"""Of a meaning, past its first word or phrase. It then fits two lines beside a recipe."""
NO_MEANING = re.compile(r"(?i)radical|\brad\.|variant|same as|form of|kwukyel|U\+|[^ -~]")
"""Marks a remark on the character, which is no sense of it."""
NOTICE = """readings.txt.xz is drawn from the kMandarin, kHanyuPinlu, kJapaneseOn, kJapaneseKun and
kDefinition fields of the Unihan database, which it shortens.

"""


def pinyin(usual: str, counted: str) -> str:
    uses = {reading: int(count) for reading, count in re.findall(r"(\S+)\((\d+)\)", counted)}
    common = [reading for reading in uses if uses[reading] >= LEAST_USE * sum(uses.values())]
    toned = [reading for reading in common if not reading.isascii()]  # not the xie of xièxie
    return ", ".join(dict.fromkeys([*usual.split()[:1], *toned]))


def japanese(on: str, kun: str) -> str:
    return ", ".join([*on.split()[:MOST_JAPANESE], *kun.lower().split()[:MOST_JAPANESE]])


def meaning(definition: str) -> str:
    """The start of each sense, since the first is often not the usual one: 后 is "queen; rear"."""
    found = (
        [word.strip() for word in sense.split(",") if word.strip() and not NO_MEANING.search(word)]
        for sense in re.sub(r" ?\([^)]*\)", "", definition).split(";")
    )
    senses = [words for words in found if words]
    words, mark = (senses[0], ", ") if len(senses) == 1 else ([each[0] for each in senses], "; ")
    while len(words) > 1 and len(mark.join(words)) > MOST_LETTERS:
        words.pop()
    return mark.join(words)


def build(share: Path) -> str:
    """A line for each unified ideograph of the basic block: itself, and three fields after tabs."""
    fields = "kMandarin", "kHanyuPinlu", "kJapaneseOn", "kJapaneseKun", "kDefinition"
    tables = [unihan(share, "Readings", field) for field in fields]
    lines = []
    for character in map(chr, range(0x4E00, 0xA000)):
        usual, counted, on, kun, definition = (table.get(character, "") for table in tables)
        row = pinyin(usual, counted), japanese(on, kun), meaning(definition)
        lines += ["\t".join([character, *row]) + "\n"] * any(row)
    return "".join(lines)

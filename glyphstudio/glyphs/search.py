"""Finding glyphs by what the user types: a word, or conditions on their columns."""

import operator
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from glyphstudio.arrays import Bools
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import composed, graphemes
from glyphstudio.glyphs.columns import is_numeric, parsed, texts
from glyphstudio.glyphs.glyphset import GlyphSet

_CONDITION = re.compile(r"\s*(.+?)\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*", re.S)
_AND, _OR = (
    re.compile(rf"\s+{word}\s+(?=(?:(?!\s(?:and|or)\s)[^=<>])+[=<>])", re.I)
    for word in ("and", "or")
)
"""Each only before another condition, so that a value may hold the word."""
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def matching(glyphs: GlyphSet, text: str) -> Bools:
    """(N,): the glyphs that meet a condition such as `age > 30`; or else those with exactly that
    label; or else with the text inside any column of text; or else with one of its words or
    characters as their label; or else with it as a number in a column."""
    with suppress(UserError):
        return meeting(glyphs, text)
    wanted = _plain(text)
    pieces = {*wanted.split(), *graphemes(wanted)}
    labels, every = [glyphs.table["label"]], glyphs.table.values()
    attempts: list[tuple[list[np.ndarray], Callable[[str], bool]]] = [
        (labels, lambda name: name == text),
        ([c for c in every if not is_numeric(c)], lambda name: wanted in _plain(name)),
        (labels, lambda name: _plain(name) in pieces),
        (list(every), lambda name: name == text),
    ]
    for columns, fits in attempts:
        found = np.any([_where(column, fits) for column in columns], axis=0)
        if found.any():
            return found
    return np.zeros(len(glyphs), bool)


def meeting(glyphs: GlyphSet, conditions: str) -> Bools:
    """(N,): the glyphs that meet conditions such as `font = Kai, Song and strokes > 8`."""
    ways = ([_meets(glyphs, each) for each in _AND.split(way)] for way in _OR.split(conditions))
    return np.any([np.all(way, axis=0) for way in ways], axis=0)


def _meets(glyphs: GlyphSet, condition: str) -> Bools:
    if not (parts := _CONDITION.fullmatch(condition)):
        raise UserError(f"{condition} is not a condition, such as split = test or age > 30.")
    name, sign, value = parts.groups()
    column = glyphs.column(name)
    if sign in _ORDERS and _DATE.fullmatch(value) and not is_numeric(column):
        return _where(column, lambda day: bool(_DATE.match(day)) and _ORDERS[sign](day, value))
    if sign in _ORDERS:
        numbers = column if is_numeric(column) else parsed(texts(column))
        if not (is_numeric(numbers) and is_numeric(limit := parsed([value]))):
            raise UserError(f"{sign} compares numbers, and {name} or {value} is text. Use = or !=.")
        return _ORDERS[sign](numbers, limit.item())
    choices = [composed(choice.strip().strip("'\"")) for choice in value.split(",")]
    if is_numeric(column):
        choices += texts(parsed(choices))
    elif column.dtype == bool:
        choices += [{"1": "True", "0": "False"}.get(each, each.title()) for each in choices]
    found = _where(column, {value, *choices}.__contains__)
    return ~found if sign == "!=" else found


def _where(column: np.ndarray, fits: Callable[[str], bool]) -> Bools:
    values, places = np.unique(column, return_inverse=True)
    return np.array([fits(value) for value in texts(values)], bool)[places]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()

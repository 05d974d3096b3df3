"""The order in which people expect names: 1, 2, 10."""

import re
from collections.abc import Iterable

_NUMBER = re.compile(r"(\d{1,100})")  # bounded, since `int` refuses thousands of digits


def natural_key(name: str) -> list[str | int]:
    """Sorts names as text, but the numbers in them by value."""
    return [int(part) if n % 2 else part for n, part in enumerate(_NUMBER.split(name))]


def reading_order(labels: Iterable[str]) -> list[str]:
    """The distinct labels: in natural order if they are numbered, or else in order of first use,
    which keeps an alphabet as it was given."""
    names = list(dict.fromkeys(labels))
    is_numbered = all(map(_NUMBER.search, names)) or any(re.search(r"\d\d", n) for n in names)
    return sorted(names, key=natural_key) if is_numbered else names

"""The error that users see, and the wording that its messages share."""

from collections.abc import Sequence


class UserError(ValueError):
    """A mistake that the user can mend. The message names the cause and the remedy."""


def listed(names: Sequence[str], most: int = 12, separator: str = " ") -> str:
    """The first few names, and how many more there are."""
    shown = separator.join(names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def counted(number: int, noun: str) -> str:
    """`1 card`, `3,755 cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

"""The colours of figures on white."""

SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#555555")
"""Told apart with any colour vision: after Okabe and Ito."""


def rgb(colour: str) -> list[int]:
    """The three levels of #rrggbb."""
    return list(bytes.fromhex(colour[1:]))

"""The settings for reading forms."""

from typing import Literal, Self

from pydantic import field_validator, model_validator

from glyphstudio.params import File, Params, param

MOST_LINES = 60

LabelBy = Literal["box", "row", "column"]
Turn = Literal[0, 90, 180, 270]
WriterBy = Literal["form", "page", "file", "folder"]


class Sheets(Params):
    """How to read scans. Our own form states its layout and labels, and ignores those here."""

    rows: int | None = param(
        None, "Rows", "Rows of boxes on someone else's form.", ge=1, le=MOST_LINES
    )
    columns: int | None = param(None, "Columns", "Boxes in each of its rows.", ge=1, le=MOST_LINES)
    labels: File | None = param(
        None, "Labels", "What its boxes hold, in order: a built-in set, a text file or a CSV."
    )
    text: str | None = param(None, "Characters", "What its boxes hold, typed in place of --labels.")
    right_to_left: bool = param(False, "Right to left", "Its rows start at the right.")
    label_by: LabelBy | None = param(
        None,
        "A label to each",
        "Whether each box, row or column has a label. Default: whichever there are as many of.",
        advanced=True,
    )
    turn: Turn | None = param(
        None,
        "Turn",
        "Degrees clockwise that set its scans upright. Default: found from the writing.",
        labels={0: "Leave as they lie", 90: "90° right", 180: "180°", 270: "90° left"},
        advanced=True,
    )
    writer_by: WriterBy = param(
        "form",
        "A writer to each",
        "What one person wrote: a form with all its pages, a page, a file or a folder.",
        advanced=True,
    )
    centre: bool = param(
        False,
        "Centre and enlarge",
        "Fill each cell with its glyph, rather than keep its place and size in the box.",
        advanced=True,
    )
    keep_colours: bool = param(
        False,
        "Keep every colour",
        "Keep marks in colours other than that of the sheet's pen.",
        advanced=True,
    )
    skip_empty: bool = param(False, "Skip empty boxes", "Leave out the boxes with no writing.")

    @field_validator("turn", mode="before")
    @classmethod
    def _from_a_flag(cls, turn: object) -> object:
        return int(turn) if isinstance(turn, str) and turn.isdecimal() else turn

    @model_validator(mode="after")
    def _one_list(self) -> Self:
        if self.labels is not None and self.text is not None:
            raise ValueError("Give either --labels or --text, not both.")
        return self

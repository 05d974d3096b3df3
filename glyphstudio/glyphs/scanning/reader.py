"""One page of a form as labelled cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from glyphstudio.errors import UserError
from glyphstudio.glyphs.scanning.cells import Cell, cut_cells
from glyphstudio.glyphs.scanning.lattice import find_grid, lattices
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.scanning.own import has_marks, place_boxes, read_code
from glyphstudio.glyphs.scanning.photo import Photo
from glyphstudio.glyphs.scanning.upright import LabelShapes
from glyphstudio.progress import Report, silent, span

SMALLEST_PAGE = 200


@dataclass(frozen=True)
class Sheet:
    cells: list[Cell]
    labels: Sequence[str]
    form: int | None
    """Which of our forms it is, or None for someone else's."""
    page: int
    note: str = ""


class Reader:
    """Reads the pages of one batch. It remembers them, to recognise those that follow."""

    def __init__(self, sheets: Sheets, labels: Sequence[str], size: int) -> None:
        self._sheets, self._labels, self._size = sheets, labels, size
        self._pages = page_labels(sheets, labels)
        self._next_page = 0

    def read(self, image: Image.Image, report: Report = silent) -> Sheet:
        if min(image.size) < SMALLEST_PAGE:
            raise UserError(f"At {image.width} x {image.height} px, it is too small to be a form.")
        photo, sheets = Photo(image), self._sheets
        finding, cutting = span(report, 0, 0.3), span(report, 0.3, 1)
        if landmarks := read_code(photo, finding):
            quads, form = place_boxes(photo, landmarks, finding), landmarks.page
            cells = cut_cells(image, quads, self._size, sheets.keep_colours, cutting)
            return Sheet(cells, form.labels, form.form, form.page)
        if sheets.rows is None or sheets.columns is None:
            raise UserError(_why_unread(photo))
        grid = find_grid(photo, sheets.rows, sheets.columns, finding)
        cells = cut_cells(image, grid.reshape(-1, 4, 2), self._size, sheets.keep_colours, cutting)
        return self._set_upright(cells, grid.shape[0])

    @cached_property
    def _label_shapes(self) -> LabelShapes:
        return LabelShapes([label for label in self._labels if label])

    def _set_upright(self, cells: list[Cell], rows_as_it_lies: int) -> Sheet:
        sheets, lying = self._sheets, np.arange(len(cells)).reshape(rows_as_it_lies, -1)
        orders = {
            turn: order[:, :: -1 if sheets.right_to_left else 1].ravel()
            for turn in ((0, 2, 1, 3) if sheets.turn is None else (sheets.turn // 90,))
            if len(order := np.rot90(lying, -turn)) == sheets.rows
        }
        if not orders:
            raise UserError(f"Turned by {sheets.turn}°, its rows are columns. Check --turn.")
        inks = [cell.ink for cell in cells]
        turn, page, doubtful = self._label_shapes.best(inks, orders, self._pages, self._next_page)
        self._next_page = (page + 1) % len(self._pages)
        boxes = [(cells[n], k) for n, k in zip(orders[turn], self._pages[page], strict=True)]
        labels = [label for _, label in boxes if label is not None]
        kept = [c._replace(ink=np.rot90(c.ink, -turn)) for c, k in boxes if k is not None]
        self._label_shapes.learn(labels, [cell.ink for cell in kept])
        notes = []
        if unlabelled := sum(cell.ink.any() for cell, label in boxes if label is None):
            notes.append(f"The labels ran out, so {unlabelled} of its written boxes are left out.")
        if doubtful and self._labels:
            notes.append("The writing is unlike its labels. Check their order and direction.")
        return Sheet(kept, labels, None, page, " ".join(notes))


def page_labels(sheets: Sheets, labels: Sequence[str]) -> list[list[str | None]]:
    """For each page of someone else's form, the label of each box in reading order."""
    rows, columns = sheets.rows, sheets.columns
    if rows is None or columns is None:
        return []
    labels = labels or [str(box + 1) for box in range(rows * columns)]
    by = sheets.label_by
    if by is None and len(labels) == rows == columns > 1:
        raise UserError(
            f"{rows} labels could be those of the rows or of the columns. Choose with --label-by."
        )
    by = by or ("row" if len(labels) == rows else "column" if len(labels) == columns else "box")
    row, column = np.divmod(np.arange(rows * columns), columns)
    slots = {"box": row * columns + column, "row": row, "column": column}[by]
    return [
        [(labels[slot] or None) if slot < len(labels) else None for slot in first + slots]
        for first in range(0, len(labels), slots.max() + 1)
    ]


def is_form(image: Image.Image) -> bool:
    """Whether a picture shows a page of boxes, rather than one glyph."""
    photo = Photo(image)
    groups = lattices(next(photo.boxes(silent)))
    return has_marks(photo) or any(len(group.quads) >= 20 for group in groups)


def has_boxes(image: Image.Image, report: Report = silent) -> bool:
    """Whether any attempt finds a grid of more boxes than the four of a character such as 田."""
    attempts = Photo(image).boxes(span(report, 0, 0))
    return any(len(group.quads) > 4 for boxes in attempts for group in lattices(boxes))


def _why_unread(photo: Photo) -> str:
    if has_marks(photo):
        return "Its codes are not legible. Scan it at 150 dpi or more, or photograph it closer."
    groups = lattices(next(photo.boxes(silent)))
    if not groups or len(groups[0].quads) < 4:
        return "No form was found on it."
    return (
        "It has no legible code of ours. For someone else's form, give --rows and --columns: "
        f"it seems to have {groups[0].describe()}."
    )

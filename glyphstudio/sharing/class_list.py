"""A class as groups, each with its holders and its secret, and the lists that teachers keep."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import regex

from glyphstudio.compute.sharing.rules import folded, split_names
from glyphstudio.compute.sharing.slides import SHARED
from glyphstudio.errors import UserError
from glyphstudio.files import MAX_TEXT_BYTES, StrPath, read_text, reading
from glyphstudio.inputs import IMAGE_SUFFIXES
from glyphstudio.params import File, Params

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
LIST_SUFFIXES = SPREADSHEETS | {".csv", ".tsv", ".txt"}
VACANT = "-"
"""The name on a printed slide whose holder has left."""
_HEADINGS = {
    "group": "(group|team|station)( ?(name|number|no))?|小?[组組][别別名]?|グループ|班|กลุ่ม",
    "holder": "(holder|pupil|student|member|name)s?( ?names?)?|姓名|[学學]生|名前|氏名|ชื่อ",
    "message": "(message|secret|clue)s?( or picture)?|消息|訊息|メッセージ|ข้อความ",
    "picture": "picture|image",
}
_MOST_ROWS = 5000

Rows = Sequence[Sequence[str]]


class Group(Params):
    name: str = ""
    holders: tuple[str, ...] = ()
    """A name for each slide. Without any, the slides have only numbers."""
    message: str = ""
    image: File | None = None

    def __repr_args__(self) -> list[tuple[str, object]]:
        return [("name", self.name), ("holders", self.holders)]

    def after_printing(self, edited: "Group") -> "Group":
        """An edit that leaves printed slides valid. Each holder keeps theirs. A latecomer takes one
        that is vacant, or else gets a copy of another's."""
        is_same_secret = (self.message, self.image) == (edited.message, edited.image)
        if not (is_same_secret and self.holders and edited.holders):
            return edited
        late = [name for seat in edited.holders for name in seat.split(SHARED) if name != VACANT]
        seats: list[list[str]] = [[] for _ in self.holders]
        for seat, before in zip(seats, self.holders, strict=True):
            for name in (name for name in before.split(SHARED) if name in late):
                seat.append(late.pop(late.index(name)))
        for name in late:
            min(reversed(seats), key=len).append(name)
        return edited.replace(holders=[SHARED.join(seat) or VACANT for seat in seats])


def is_picture(name: str) -> bool:
    return Path(name).suffix.lower() in IMAGE_SUFFIXES


def updated(printed: Iterable[Group], new: Iterable[Group]) -> tuple[Group, ...]:
    """A new list, in which the groups that were `printed` keep their slides."""
    by_name = {group.name: group for group in printed}
    return tuple(by_name[g.name].after_printing(g) if g.name in by_name else g for g in new)


def read_class_list(path: StrPath, encoding: str = "utf-8") -> tuple[Group, ...]:
    """Pictures are named from the list's folder."""
    is_sheet = Path(path).suffix.lower() in SPREADSHEETS
    tables = _sheets(path) if is_sheet else _readings(read_text(path, encoding))
    return _groups(tables, str(path), Path(path).absolute().parent)


def pasted_class_list(text: str) -> tuple[Group, ...]:
    return _groups(_readings(text), "The pasted text", Path.cwd())


def _sheets(path: StrPath) -> list[Rows]:
    from python_calamine import CalamineError, load_workbook

    def text(cell: object) -> str:
        return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)

    with reading(path) as stream:
        data = io.BytesIO(stream.read(MAX_TEXT_BYTES))
    try:
        book = load_workbook(data)
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        )
        cells = [s.to_python(skip_empty_area=False, nrows=_MOST_ROWS + 1) for s in sheets]
    except CalamineError as error:
        raise UserError(f"{path} cannot be read as a spreadsheet: {error}") from None
    return [[[text(cell) for cell in row] for row in rows] for rows in cells]


def _readings(text: str) -> list[Rows]:
    """The text as a table, by each sign that might part its columns."""
    try:
        return [
            list(csv.reader(io.StringIO(text, newline=None), delimiter=sign, skipinitialspace=True))
            for sign in "\t;,|"
        ]
    except csv.Error as error:
        raise UserError(f"The class list cannot be read: {error}.") from None


def _groups(tables: Sequence[Rows], source: str, folder: Path) -> tuple[Group, ...]:
    """A row with no group belongs to the one above, as under a merged cell."""
    holders, secrets, name = dict[str, list[str]](), dict[str, dict[str, str]](), ""
    spellings: dict[str, str] = {}
    for number, cells in _records(tables, source):
        typed = _one_line(cells["group"]) or name
        if not (name := spellings.setdefault(folded(typed), typed)):
            raise UserError(f"{source}, row {number}: there is no group.")
        holders.setdefault(name, []).extend(filter(None, [cells["holder"]]))
        picture = cells["picture"] or cells["message"] * is_picture(cells["message"])
        secret = {"image": str(folder / picture)} if picture else {"message": cells["message"]}
        first = secrets.setdefault(name, secret) if any(secret.values()) else secret
        if [*map(_one_line, first.values())] != [*map(_one_line, secret.values())]:
            raise UserError(
                f"{source}, row {number}: group {name} already has another message. "
                "Give each group one."
            )
    if not holders:
        raise UserError(f"{source} has no groups under its headings.")
    return tuple(
        Group(
            name=name,
            holders=tuple(split_names(own[0]) if len(own) == 1 else map(_one_line, own)),
            **secrets.get(name, {}),
        )
        for name, own in holders.items()
    )


def _records(tables: Sequence[Rows], source: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The numbered rows under the first headings, or else all of a table of three columns."""
    if max(map(len, tables), default=0) > _MOST_ROWS:
        raise UserError(f"{source} is over the limit of {_MOST_ROWS:,} rows.")
    found = [
        (rows, top + 1, columns)
        for rows in tables
        for top, row in enumerate(rows[:20])
        if "group" in (columns := _columns(row)) and len(columns) > 1
    ] + [
        (rows, 0, {"group": 0, "holder": 1, "message": 2})
        for rows in tables
        if max(map(len, rows), default=0) == 3 and not any(map(_columns, rows[:1]))
    ]
    if not found:
        raise UserError(f"{source} needs a row of headings: group, holder and message.")
    rows, first, columns = found[0]
    width = len(rows[first - 1]) if first else 3
    for number, row in enumerate(rows[first:], first + 1):
        if "".join(row[width:]).strip():
            raise UserError(
                f"{source}, row {number} has more cells than headings. "
                "Put a message that has a comma in double quotes."
            )
        cells = {heading: _clean("".join(row[at : at + 1])) for heading, at in columns.items()}
        if "".join(cells.values()).strip("`") and _columns(row) != columns:
            yield number, dict.fromkeys(_HEADINGS, "") | cells


def _columns(row: Sequence[str]) -> dict[str, int]:
    """Of two columns that could be the holders', the plainer heading wins."""
    titles = [_one_line(regex.sub(r"[_\W]+", " ", cell)).casefold() for cell in row]
    columns = {}
    for heading, pattern in _HEADINGS.items():
        if places := [n for n, title in enumerate(titles) if regex.fullmatch(pattern, title)]:
            columns[heading] = min(places, key=lambda n: titles[n] != heading)
    return columns


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().strip("\ufeff\u200b")


def _one_line(text: str) -> str:
    return " ".join(_clean(text).split())

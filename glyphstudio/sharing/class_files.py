"""Class lists as teachers save and paste them."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import regex

from glyphstudio.compute.sharing.rules import folded, split_names
from glyphstudio.errors import UserError, listed
from glyphstudio.files import StrPath
from glyphstudio.glyphs.charsets import composed
from glyphstudio.glyphs.spreadsheets import read_sheets
from glyphstudio.inputs import SPREADSHEET_SUFFIXES
from glyphstudio.sharing.class_list import Group, is_picture
from glyphstudio.text_files import read_text, table_rows

LIST_SUFFIXES = SPREADSHEET_SUFFIXES | {".csv", ".tsv", ".txt"}
_HEADINGS = {
    "group": "(group|team)s?( ?(name|number|no))?|小?[组組][别別名]?|グループ|班|กลุ่ม",
    "station": "stations?",
    "holder": r"(holder|pupil|student|member|(full )?name)s?( s)?( ?names?)?( ?\d+)?"
    "|姓名|[学學]生|名前|氏名|ชื่อ( นามสกุล)?",
    "given": "(first|given) ?name",
    "family": "(last|family|sur) ?name|นามสกุล",
    "message": "(secret ?)?(message|secret|clue)s?( or picture)?|消息|訊息|メッセージ|ข้อความ",
    "picture": "picture|image",
}
_MOST_ROWS = 5000

Rows = Sequence[Sequence[str]]
Columns = dict[str, list[int]]
"""The places of each of `_HEADINGS` that a row has."""


class _Record(NamedTuple):
    number: int
    group: str
    holders: list[str]
    secret: str
    """A message, or a picture's name."""


def read_class_list(path: StrPath, encoding: str = "utf-8") -> tuple[Group, ...]:
    """Pictures are named from the list's folder."""
    is_sheet = Path(path).suffix.lower() in SPREADSHEET_SUFFIXES
    tables: Sequence[Rows] = (
        read_sheets(path, _MOST_ROWS + 1) if is_sheet else _readings(read_text(path, encoding))
    )
    return _groups(tables, str(path), Path(path).absolute().parent)


def pasted_class_list(text: str) -> tuple[Group, ...]:
    return _groups(_readings(text), "The pasted text", Path.cwd())


def _readings(text: str) -> list[Rows]:
    """The text as a table, by each sign that might part its columns."""
    tables: list[Rows] = []
    for sign in "\t" if "\t" in text.partition("\n")[0] else "\t;,|":
        try:
            tables.append(table_rows(text, sign, strict=True))
        except csv.Error:  # its quotes are part of the text
            with suppress(csv.Error):
                tables.append(table_rows(text, sign, quoting=csv.QUOTE_NONE))
    return tables


def _groups(tables: Sequence[Rows], source: str, folder: Path) -> tuple[Group, ...]:
    """A row with no group belongs to the one above, as under a merged cell."""
    holders, secrets, name = dict[str, list[str]](), dict[str, str](), ""
    spellings: dict[str, str] = {}
    for row in _records(tables, source):
        typed = _one_line(row.group) or name
        if not (name := spellings.setdefault(folded(typed), typed)):
            raise UserError(f"{source}, row {row.number}: there is no group.")
        holders.setdefault(name, []).extend(row.holders)
        if row.secret and _one_line(secrets.setdefault(name, row.secret)) != _one_line(row.secret):
            raise UserError(
                f"{source}, row {row.number}: group {name} already has another message. "
                "Give each group one."
            )
    if not holders:
        raise UserError(f"{source} has no groups under its headings.")
    groups = []
    for name, own in holders.items():
        names = tuple(split_names(own[0]) if len(own) == 1 else map(_one_line, own))
        group, secret = Group(name=name, holders=names), secrets.get(name, "")
        is_file = is_picture(secret)
        groups.append(
            group.replace(image=folder / secret) if is_file else group.replace(message=secret)
        )
    return tuple(groups)


def _records(tables: Sequence[Rows], source: str) -> Iterator[_Record]:
    rows, first, columns = _headed(tables, source)
    width = len(rows[first - 1]) if first else 3
    for number, row in enumerate(rows[first:], first + 1):
        if "".join(row[width:]).strip():
            raise UserError(
                f"{source}, row {number} has more cells than headings. "
                "Put a message that has a comma in double quotes."
            )
        cells = {
            heading: [
                _clean(row[at])
                for at in columns.get(heading, ())
                if "".join(row[at : at + 1]).strip()
            ]
            for heading in _HEADINGS
        }
        if "".join(chain(*cells.values())).strip("`-:") and _columns(row) != columns:
            whole = " ".join([*(cells["given"] or cells["holder"]), *cells["family"]])
            holders = [whole] if cells["given"] or cells["family"] else cells["holder"]
            secret = next(iter(cells["picture"] + cells["message"]), "")
            yield _Record(number, "".join(cells["group"] or cells["station"]), holders, secret)


def _headed(tables: Sequence[Rows], source: str) -> tuple[Rows, int, Columns]:
    """The first table with headings, and the row after those, or else one of three columns."""
    if max(map(len, tables), default=0) > _MOST_ROWS:
        raise UserError(f"{source} is over the limit of {_MOST_ROWS:,} rows.")
    for rows in tables:
        for number, row in enumerate(rows[:20], 1):
            columns = _columns(row)
            if len(columns) < 2 or not columns.keys() & {"group", "station"}:
                continue
            if len(columns.get("group", ())) > 1:
                titles = listed([row[at] for at in columns["group"]], 2, " or ")
                raise UserError(f"In {source}, the group could be {titles}. Head just one “group”.")
            known = {*chain(*columns.values())}
            others = [title for at, title in enumerate(row) if at not in known and title.strip()]
            if others and not columns.keys() & {"holder", "given", "family", "station"}:
                titles = listed(others, 3, " or ")
                raise UserError(f"{source} has no column “holder”. If that is {titles}, rename it.")
            return rows, number, columns
    for rows in tables:
        if max(map(len, rows), default=0) == 3 and len(_columns(rows[0])) < 2:
            return rows, 0, {"group": [0], "holder": [1], "message": [2]}
    raise UserError(f"{source} needs a row of headings: group, holder and message.")


def _columns(row: Sequence[str]) -> Columns:
    """A heading of our own outranks those that could mean the same."""
    titles = [_one_line(regex.sub(r"[_\W]+", " ", cell)).casefold() for cell in row]
    columns = {}
    for heading, pattern in _HEADINGS.items():
        places = [at for at, title in enumerate(titles) if regex.fullmatch(pattern, title)]
        if places:
            columns[heading] = [at for at in places if titles[at] == heading] or places
    return columns


def _clean(text: str) -> str:
    return composed(text).strip().strip("\ufeff\u200b")


def _one_line(text: str) -> str:
    return " ".join(_clean(text).split())

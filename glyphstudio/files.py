"""Reading users' files with clear errors, and writing ours whole or not at all."""

import csv
import io
import math
import os
import re
import secrets
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
import webencodings
from numpy.typing import NDArray

from glyphstudio.errors import UserError, counted
from glyphstudio.inputs import as_path, is_among, is_litter
from glyphstudio.progress import Report, silent
from glyphstudio.results import Result, Table, View

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 64 * 2**20
MAX_ARRAY_BYTES = 4 * 2**30
_CHUNK_BYTES = 2**20
_MOST_PACKING = 500
"""Twice what our own files can reach, even if they hold only zeros."""


@contextmanager
def reading(path: StrPath) -> Iterator[IO[bytes]]:
    try:
        with as_path(path).open("rb") as stream:
            yield stream
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from None


@dataclass(frozen=True)
class _Protection:
    inputs: Sequence[str] = ()
    force: bool | None = None


_protection = ContextVar("protection", default=_Protection())  # noqa: B039 - it is frozen


@contextmanager
def protecting(inputs: Sequence[str], force: bool | None = None) -> Iterator[None]:
    """Meanwhile, nothing is written over these inputs. `force` lifts that and every other guard;
    it is None where there is no such choice."""
    token = _protection.set(_Protection(inputs, force))
    try:
        yield
    finally:
        _protection.reset(token)


def check_writable(path: StrPath, *, folder: bool = False) -> Path:
    """The file, or the `folder`, that a name leads to. It is refused if writing there would fail,
    or would destroy an input or a read-only file."""
    target, rules = as_path(path).resolve(), _protection.get()
    nearest = next(place for place in (target, *target.parents) if os.path.exists(place))  # noqa: PTH110
    if nearest == target and not folder:
        if not target.is_file():
            raise UserError(f"Cannot write {path}: it is a folder or a device, not a file.")
        remedy = f"Choose another name{', or add --force' * (rules.force is False)}."
        if not rules.force and is_among(target, rules.inputs):
            raise UserError(f"{path} is also an input. {remedy}")
        if not (rules.force or (target.stat().st_mode & 0o222 and os.access(target, os.W_OK))):
            raise UserError(f"{path} is read-only. {remedy}")
        nearest = target.parent
    if not nearest.is_dir():
        raise UserError(f"Cannot write {path}: {nearest.name} is a file, not a folder.")
    if not os.access(nearest, os.W_OK):
        raise UserError(f"Cannot write {path}: the folder {nearest} is read-only.")
    return target


def check_suffix(path: StrPath, *suffixes: str) -> str:
    """The kind of file that a name asks for. A name with no suffix gets the first."""
    suffix = Path(path).suffix.lower() or suffixes[0]
    if suffix not in suffixes:
        raise UserError(f"Cannot write {suffix}. End the name {path} in {' or '.join(suffixes)}.")
    return suffix


@contextmanager
def writing(path: StrPath, *, private: bool = False) -> Iterator[IO[bytes]]:
    """A stream that replaces `path` only once it is complete and on disk. Only its owner can read
    a `private` file."""
    try:
        target = check_writable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        with ExitStack() as cleanup:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            cleanup.callback(draft.unlink, missing_ok=True)
            with draft.open("wb") as stream:
                if target.is_file() and not private:
                    draft.chmod(target.stat().st_mode)
                yield stream
                _close_on_disk(stream)
            draft.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror or error}.") from None


def _close_on_disk(stream: IO[bytes]) -> None:
    if not stream.closed:
        stream.flush()
        os.fsync(stream.fileno())
        stream.close()


def check_empty(folder: StrPath) -> None:
    if not all(is_litter(entry.name) for entry in as_path(folder).glob("*")):
        raise UserError(f"{folder} is not empty. Choose a new or empty folder.")


@contextmanager
def writing_folder(path: StrPath) -> Iterator[Path]:
    """A draft folder that becomes `path` once it is complete. `path` must be new or empty."""
    target = as_path(path).resolve()
    # An existing folder may be a drive of its own, with nothing beside it.
    draft = (target if os.path.isdir(target) else target.parent) / f".{secrets.token_hex(6)}.part"  # noqa: PTH112
    try:
        check_empty(path)
        draft.mkdir(parents=True)
        yield draft
        target.mkdir(exist_ok=True)
        for entry in draft.iterdir():
            entry.replace(target / entry.name)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


class Written(Result, list[Path]):
    """The paths of some files that were written."""

    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        return f"Wrote {counted(len(self), 'file')}"

    def overview(self) -> View:
        return [Table(("File", "Folder"), [(path.name, path.parent.name) for path in self])]


def write_files(folder: StrPath, contents: Mapping[str, bytes]) -> Written:
    """Write files that belong together: none is replaced unless all could be written."""
    paths = Written(as_path(folder) / name for name in contents)
    with ExitStack() as drafts:
        for path, content in zip(paths, contents.values(), strict=True):
            stream = drafts.enter_context(writing(path))
            stream.write(content)
            _close_on_disk(stream)  # there may be more files than can be open at once
    return paths


def read_text(path: StrPath, encoding: str = "utf-8") -> str:
    with reading(path) as stream:
        return decode_text(stream.read(MAX_TEXT_BYTES + 1), str(path), encoding)


def decode_text(data: bytes, name: str, encoding: str = "utf-8") -> str:
    """Bytes as text. A byte-order mark overrides `encoding`."""
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_TEXT_BYTES >> 20} MB for text.")
    choices = "such as gbk, big5, shift_jis or utf-16le"
    wrong = UserError(
        f"{name} is not {encoding} text. Name its encoding with --encoding, {choices}."
    )
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except LookupError:
        raise UserError(f"{encoding!r} is not a known --encoding. Use a name {choices}.") from None
    except UnicodeDecodeError:
        raise wrong from None
    if "\0" in text:
        raise wrong
    return text


def check_unpacked(path: StrPath, unpacked: int, packed: int = MAX_ARRAY_BYTES) -> None:
    """Refuse what would unpack to too much, before any of it is."""
    if unpacked > MAX_ARRAY_BYTES:
        raise UserError(f"{path} unpacks to over the limit of 4 GB.")
    if unpacked > max(2**28, _MOST_PACKING * packed):
        raise UserError(f"{path} unpacks to far more than real data of its size could.")


def read_arrays(
    path: StrPath, kind: str = "an .npz file", only: str | None = None
) -> dict[str, NDArray[Any]]:
    """Every array of a zip of .npy files, or `only` one. `kind` is what was expected."""
    with reading(path) as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                entries = {
                    e.filename[:-4]: e for e in archive.infolist() if e.filename.endswith(".npy")
                }
                check_unpacked(path, sum(entry.file_size for entry in entries.values()))
                for entry in entries.values():
                    check_unpacked(path, entry.file_size, entry.compress_size)
                return {
                    n: _read_array(archive, e, path)
                    for n, e in entries.items()
                    if only in (None, n)
                }
        except UserError:
            raise
        except MemoryError:
            raise UserError(f"{path} is too large for the memory that is free.") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, TokenError):
            stream.seek(0)
            fault = "is damaged, or is not" if stream.read(2) in (b"PK", b"") else "is not"
            raise UserError(f"{path} {fault} {kind}.") from None


def array_names(path: StrPath) -> list[str]:
    """The arrays of an .npz, without reading them. Anything else has none."""
    try:
        with zipfile.ZipFile(as_path(path)) as archive:
            return [name[:-4] for name in archive.namelist() if name.endswith(".npy")]
    except (OSError, ValueError, RuntimeError, zipfile.BadZipFile):
        return []


def _read_array(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: StrPath) -> NDArray[Any]:
    with archive.open(entry) as member:
        return read_npy(member, entry.file_size, f"{entry.filename[:-4]!r} in {path}")


def read_npy(stream: IO[bytes], size: int, name: str) -> NDArray[Any]:
    """It raises `ValueError` or `EOFError` unless the `size` bytes hold a whole array."""
    old = np.lib.format.read_magic(stream) == (1, 0)
    header = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
    shape, _, dtype = header(stream)
    if dtype.hasobject:
        raise UserError(
            f"{name} holds Python objects, which are unsafe to "
            "load. Save it as numbers or strings, for example with .astype(str)."
        )
    if math.prod(shape) * dtype.itemsize > size:
        raise EOFError
    stream.seek(0)
    return np.lib.format.read_array(stream)


def write_arrays(
    path: StrPath,
    arrays: Mapping[str, NDArray[Any]],
    report: Report = silent,
    *,
    suffix: str = ".npz",
    private: bool = False,
) -> None:
    """Write a zip of arrays, in pieces small enough to stop between."""
    check_suffix(path, suffix)
    total, done = max(sum(array.nbytes for array in arrays.values()), 1), 0
    if total > MAX_ARRAY_BYTES - _CHUNK_BYTES:
        raise UserError(f"{path} would be over the limit of 4 GB. Use a smaller size or set.")
    with (
        writing(path, private=private) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, array in arrays.items():
            array = np.asarray(array, order="C")
            data = array.reshape(-1).view(np.uint8)
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                header = np.lib.format.header_data_from_array_1_0(array)
                np.lib.format.write_array_header_1_0(member, header)
                for start in range(0, len(data), _CHUNK_BYTES):
                    report((done + start) / total)
                    member.write(data[start : start + _CHUNK_BYTES].data)
            done += len(data)


def table_rows(text: str, separator: str, **dialect: Any) -> list[list[str]]:
    """It raises `csv.Error`."""
    lines = io.StringIO(text, newline=None)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect))


def table_text(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> str:
    """CSV in which text stays text: a cell that a spreadsheet would run gets a leading quote.
    Beyond ASCII, Excel needs a byte-order mark in a file. Text with tabs is for the clipboard."""

    def inert(cell: object) -> object:
        is_formula = isinstance(cell, str) and re.match(
            r"(?![-+]?[\d.]+(e[-+]\d+|%)?$)[-+=@\t\r].", cell, re.S
        )
        return f"'{cell}" if is_formula else cell

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    table = text.getvalue()
    return table if table.isascii() or separator == "\t" else f"\ufeff{table}"


def columns_text(columns: Mapping[str, Iterable[object]]) -> str:
    return table_text(list(columns), zip(*columns.values(), strict=True))


def write_csv(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    check_suffix(path, ".csv")
    with writing(path) as stream:
        stream.write(table_text(header, rows).encode())


def write_columns(path: StrPath, columns: Mapping[str, Iterable[object]]) -> None:
    write_csv(path, list(columns), zip(*columns.values(), strict=True))


def safe_name(text: str) -> str:
    """Text as part of a file name on any system. `urllib.parse.unquote` undoes it."""
    return re.sub(r'[\x00-\x1f%/\\:*?"<>|]|^[. ]|[. ]$', lambda m: f"%{ord(m[0]):02X}", text)

"""Zip and tar archives, held to the limits on size before anything is unpacked."""

import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

from glyphstudio.errors import UserError
from glyphstudio.files import reading
from glyphstudio.glyphs.pictures import readable, shared_depth
from glyphstudio.inputs import is_litter
from glyphstudio.npz import check_unpacked
from glyphstudio.progress import Report, silent, span, tracked
from glyphstudio.text_files import decode_text

MOST_ENTRIES = 1_000_000
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800
_DAMAGE = zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError


class _Entry(NamedTuple):
    name: str
    size: int
    open: Callable[[], Any] | None
    """None for a folder, a link or a device."""


@contextmanager
def unpacked(path: Path, encoding: str, report: Report = silent) -> Iterator[dict[str, Path]]:
    """Its files by their names, sorted, without a folder that holds them all.

    Each is written under a number, so that no name can lead elsewhere, and A and a stay apart on
    any disk. Links are left out.
    """
    with TemporaryDirectory(prefix="glyphstudio-") as scratch:
        files = {}
        with reading(path) as stream:
            try:
                entries = _listed(path, stream, encoding, span(report, 0, 0))
                for number, (parts, entry) in enumerate(tracked(entries, report)):
                    ending = "".join(filter(_is_plain, PurePosixPath(parts[-1]).suffixes[-2:]))
                    files[parts] = Path(scratch, f"{number}{ending}")
                    assert entry.open
                    with entry.open() as packed, files[parts].open("wb") as plain:
                        shutil.copyfileobj(packed, plain)
            except _DAMAGE:
                raise UserError(f"{path} is cut short, or is not a zip or tar archive.") from None
            except NotImplementedError:
                raise UserError(f"{path} is packed in a rare way. Unpack it first.") from None
        shared = shared_depth(parts[:-1] for parts in files)
        named = {"/".join(parts[shared:]): files[parts] for parts in sorted(files)}
        try:
            yield named
        except UserError as error:
            message = str(error)
            for name, file in named.items() if scratch in message else ():
                message = message.replace(f"{file} ", f"{name} in {path} ")
            raise UserError(message) from None


def _listed(
    path: Path, stream: IO[bytes], encoding: str, report: Report
) -> list[tuple[tuple[str, ...], _Entry]]:
    is_zip = stream.read(4) in (b"PK\3\4", b"PK\5\6")
    stream.seek(0)
    entries, total, packed = [], 0, path.stat().st_size
    for count, entry in enumerate(
        _in_zip(stream, path, encoding) if is_zip else _in_tar(stream), 1
    ):
        report(0)
        check_unpacked(path, total := total + entry.size, packed)
        if count > MOST_ENTRIES:
            raise UserError(f"{path} holds over the limit of {MOST_ENTRIES:,} files.")
        parts = tuple(
            part for part in readable(entry.name).split("/") if part not in ("", ".", "..")
        )
        if entry.open and parts and not any(map(is_litter, parts)):
            entries.append((parts, entry))
    return entries


def _in_zip(stream: IO[bytes], path: Path, encoding: str) -> Iterator[_Entry]:
    archive = zipfile.ZipFile(stream)
    for entry in archive.infolist():
        if entry.flag_bits & _ZIP_ENCRYPTED:
            raise UserError(f"{path} has a password. Unpack it first.")
        name = entry.filename
        if not entry.flag_bits & _ZIP_UTF8:  # it is in the encoding of the machine that made it
            with suppress(UnicodeEncodeError, UserError):
                name = (
                    (raw := name.encode("cp437"))
                    .decode(errors="backslashreplace")
                    .replace("\\x", "%")
                )
                name = decode_text(raw, name, encoding)
        opener = None if entry.is_dir() else partial(archive.open, entry)
        yield _Entry(name.replace("\\", "/"), entry.file_size, opener)


def _in_tar(stream: IO[bytes]) -> Iterator[_Entry]:
    """Each entry is given before its contents are passed over, so a huge one is refused at once."""
    archive = tarfile.open(fileobj=stream)  # noqa: SIM115 - it closes with its stream
    for entry in archive:
        opener = partial(archive.extractfile, entry) if entry.isfile() else None
        yield _Entry(entry.name, entry.size, opener)


def _is_plain(suffix: str) -> bool:
    return suffix[1:].isalnum() and suffix.isascii() and len(suffix) < 8

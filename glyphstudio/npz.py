"""Arrays in NumPy's .npy and .npz files, read with no pickle and within limits of size."""

import math
import zipfile
import zlib
from collections.abc import Mapping
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, check_suffix, reading, writing
from glyphstudio.inputs import as_path
from glyphstudio.progress import Report, silent

MAX_ARRAY_BYTES = 4 * 2**30
_CHUNK_BYTES = 2**20
_MOST_PACKING = 500
"""Twice what our own files can reach, even if they hold only zeros."""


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


def _packs_well(data: NDArray[np.uint8]) -> bool:
    """Whether deflating is worth its time. A sample from all over a large array decides."""
    if len(data) <= _CHUNK_BYTES:
        return True
    sample = b"".join(part[:4096].tobytes() for part in np.array_split(data, 16))
    return len(zlib.compress(sample, 1)) < 0.8 * len(sample)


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
            archive.compression = zipfile.ZIP_DEFLATED if _packs_well(data) else zipfile.ZIP_STORED
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                header = np.lib.format.header_data_from_array_1_0(array)
                np.lib.format.write_array_header_1_0(member, header)
                for start in range(0, len(data), _CHUNK_BYTES):
                    report((done + start) / total)
                    member.write(data[start : start + _CHUNK_BYTES].data)
            done += len(data)

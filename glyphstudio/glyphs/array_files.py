"""Files of arrays: .npz, .npy and IDX, with the labels that lie beside their images."""

import gzip
import math
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from glyphstudio.errors import UserError
from glyphstudio.files import reading
from glyphstudio.npz import array_names, check_unpacked, read_arrays, read_npy

_IDX_TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}
_IMAGE_WORD = re.compile(r"(?<![A-Za-z\d])(images?|imgs?|data|features|x|X)(?![A-Za-z])|Images?")
_LABEL_WORDS = "labels", "label", "lbls", "targets", "y", "Y", "Labels", "Label"
_ENDING = re.compile(r"(\.np[yz]|[-._]idx\d?([-._]\w+)?|[-._]?ubyte|\.[ct]sv)(\.gz)?$", re.I)


def labels_beside(path: Path) -> list[Path]:
    """The file named as this one is, with labels for images or y for x, if there is one."""
    stem = _ENDING.sub("", path.name)
    ending = path.name[len(stem) :].replace("idx3", "idx1").removesuffix(".gz")
    names = (_IMAGE_WORD.sub(word, stem) + ending for word in _LABEL_WORDS)
    others = (path.with_name(name + packing) for name in names for packing in ("", ".gz"))
    if not _IMAGE_WORD.search(stem) or len(array_names(path)) > 1:
        return []
    return [other for other in others if other.is_file()][:1]


def read_array_files(files: Mapping[str, Path]) -> dict[str, NDArray[Any]]:
    """Every array of some files. One that is alone in its file, unnamed, takes the file's name."""
    arrays = {}
    for name, path in files.items():
        stem, suffix = _ENDING.sub("", name), path.suffix.lower()
        own = read_arrays(path) if suffix == ".npz" else {"arr_0": _read_array(path)}
        if list(own) == ["arr_0"]:
            arrays[stem] = own["arr_0"]
        else:
            arrays |= own if len(files) == 1 else {f"{stem} {key}": a for key, a in own.items()}
    return arrays


def _read_array(path: Path) -> NDArray[Any]:
    is_npy = path.suffix.lower() == ".npy"
    with reading(path) as stream:
        size = path.stat().st_size
        try:
            if is_npy:
                check_unpacked(path, size)
                return read_npy(stream, size, str(path))
            is_packed = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            return _read_idx(gzip.GzipFile(fileobj=stream) if is_packed else stream, path, size)
        except UserError:
            raise
        except (ValueError, EOFError, KeyError, TokenError, zlib.error, gzip.BadGzipFile):
            kind = "an .npy" if is_npy else "an IDX"
            raise UserError(f"{path} is cut short, or is not {kind} file.") from None


def _read_idx(stream: IO[bytes] | gzip.GzipFile, path: Path, packed: int) -> NDArray[Any]:
    """Two zeros, the type, the number of axes, their lengths, and the values: all big-endian."""
    first, second, kind, axes = stream.read(4)
    if first or second:
        raise ValueError
    dtype, shape = np.dtype(_IDX_TYPES[kind]), np.frombuffer(stream.read(4 * axes), ">u4").tolist()
    check_unpacked(path, size := math.prod(shape) * dtype.itemsize, packed)
    return np.frombuffer(stream.read(size), dtype).reshape(shape).astype(dtype.newbyteorder("="))

"""Reading users' files with clear errors, and writing ours whole or not at all."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from glyphstudio.errors import UserError, counted
from glyphstudio.inputs import as_path, is_among, is_litter
from glyphstudio.results import Result, Table, View

StrPath = str | os.PathLike[str]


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


def safe_name(text: str) -> str:
    """Text as part of a file name on any system. `urllib.parse.unquote` undoes it."""
    return re.sub(r'[\x00-\x1f%/\\:*?"<>|]|^[. ]|[. ]$', lambda m: f"%{ord(m[0]):02X}", text)

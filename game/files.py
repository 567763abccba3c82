"""Reading within a limit, and writing all or nothing."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import IO

from game import limits
from game.errors import InputError, MapError, quoted

FilePath = str | os.PathLike[str]


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the file's name before the message of any input or system error raised inside."""
    try:
        yield
    except MapError as error:
        raise MapError(error.problems, str(source)) from None
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None
    except OSError as error:
        raise InputError(f"{source}: {(error.strerror or str(error)).lower()}") from None


def read_stream(stream: IO[bytes], limit: int) -> bytes:
    """In slices, as one `read` would set aside the whole limit first."""
    slices, size = [], 0
    while data := stream.read(1 << 20):
        slices.append(data)
        size += len(data)
        limits.require(size, limit, "bytes")
    return b"".join(slices)


def read_bytes(path: Path, limit: int) -> bytes:
    limits.require(path.stat().st_size, limit, "bytes")
    with path.open("rb") as stream:
        return read_stream(stream, limit)


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped. `splitlines` would also break at characters inside comments."""
    lines = StringIO(text.removeprefix("\ufeff").removesuffix("\x1a"), newline=None)
    return filter(itemgetter(1), enumerate(map(str.strip, lines), 1))


def require_output(path: Path, suffix: str = "", inputs: Iterable[FilePath | None] = ()) -> None:
    """Refuse, before any work, an output that cannot be written or that a slip of the hand would destroy."""
    with naming(path):
        if suffix and path.suffix.lower() != suffix:
            raise InputError(f"the name of this output must end in {quoted(suffix)}")
        if not path.exists():
            if not next((folder for folder in path.parents if folder.exists()), Path()).is_dir():
                raise InputError("a file is in the way of this output's folder")
        elif not path.is_file():
            raise InputError("this is not a file that can be replaced")
        elif not os.access(path, os.W_OK):
            raise InputError("this file is read-only")
        elif any(each is not None and Path(each).exists() and path.samefile(each) for each in inputs):
            raise InputError("this is an input; choose another name for the output")


def first_free(folder: Path, name: Callable[[int], str]) -> Path:
    """The path of the first of `name(1)`, `name(2)` and so on that does not exist."""
    return next(path for number in count(1) if not (path := folder / name(number)).exists())


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens on the way."""
    require_output(path)
    with naming(path):
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()

"""Reading within a limit, and writing all or nothing."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from game import limits
from game.errors import InputError, MapError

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
    data = stream.read(limit + 1)
    limits.require(len(data), limit, "bytes")
    return data


def read_bytes(path: Path, limit: int) -> bytes:
    with path.open("rb") as stream:
        return read_stream(stream, limit)


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped. `splitlines` would also break at characters inside comments."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removesuffix("\x1a")), 1):
        if line := line.strip():
            yield number, line


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens on the way."""
    with naming(path):
        if path.exists() and not path.is_file():
            raise InputError("this is not a file that can be replaced")
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()

"""The text form of a play. Replays and saved games share it."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game import limits
from game.errors import InputError, quoted
from game.files import FilePath, decode, naming, numbered_lines, read_bytes

REPLAY_FORMAT = 1
RESTART = "!restart"

_HEADER = re.compile(r"(\w[-\w.\s]*):(.*)")
_RUN = re.compile(r"([^*:]+)(?:\*0*([1-9][0-9]*))?")
_LINE = re.compile(r"\S.{0,99}(?= |$)|\S+")


class Run(NamedTuple):
    action: str
    times: int
    line: int


@dataclass(frozen=True)
class Replay:
    headers: Mapping[str, str]
    runs: tuple[Run, ...]
    source: str = "the replay"

    def actions(self, is_action: Callable[[str], bool]) -> list[str]:
        """All the actions, or an error at the first that the level does not have."""
        actions: list[str] = []
        accepted = {RESTART}
        for action, times, line in self.runs:
            if action not in accepted and not is_action(action):
                raise InputError(f"{self.source}: line {line}: {quoted(action)} is not an action of this level")
            accepted.add(action)
            actions += [action] * times
        return actions

    @property
    def cursor(self) -> int | None:
        """In a saved game, how many of the actions have not been undone."""
        return int(self.headers["cursor"]) if "cursor" in self.headers else None


def read_replay(path: FilePath) -> Replay:
    with naming(path):
        return parse_replay(decode(read_bytes(Path(path), limits.REPLAY_BYTES)), str(path))


def parse_replay(text: str, source: str = "the replay") -> Replay:
    headers: dict[str, str] = {}
    runs: list[Run] = []
    known: dict[str, tuple[str, int]] = {}
    length = 0
    for number, line in numbered_lines(text):
        if not runs and (header := _HEADER.fullmatch(line)):
            key = header[1].strip().lower()
            headers[key] = _header_value(key, header[2].strip(), number)
            continue
        for token in line.partition("#")[0].split():
            action, times = known.get(token) or known.setdefault(token, _run(token, number))
            runs.append(Run(action, times, number))
            length += times
        limits.require(length, limits.ACTIONS, "actions")
    return Replay(headers, tuple(runs), source)


def _run(token: str, number: int) -> tuple[str, int]:
    run = _RUN.fullmatch(token)
    if run is None:
        hint = "; `key: value` lines come before the actions" if ":" in token else ""
        raise InputError(f"line {number}: expected ACTION or ACTION*COUNT, not {quoted(token)}{hint}")
    # Any count of more digits is past the limit as well.
    return run[1], int((run[2] or "1")[:18])


def _header_value(key: str, text: str, number: int) -> str:
    if key in ("format", "cursor") and not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(f"line {number}: `{key}` is {quoted(text)}, not a whole number")
    if key == "format" and int(text) > REPLAY_FORMAT:
        raise InputError(f"line {number}: `format` is {text}, and this release reads up to {REPLAY_FORMAT}")
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        return text


def format_replay(actions: Iterable[str], headers: Mapping[str, str]) -> str:
    """A value that would not survive on one plain line is written as a JSON string."""
    lines = [f"format: {REPLAY_FORMAT}"]
    for key, value in headers.items():
        plain = value.isprintable() and value == value.strip() and not value.startswith('"')
        lines.append(f"{key}: {value if plain else json.dumps(value)}")
    counted = ((action, len(list(run))) for action, run in groupby(actions))
    tokens = " ".join(action if times == 1 else f"{action}*{times}" for action, times in counted)
    return "\n".join(lines + _LINE.findall(tokens)) + "\n"

"""Replay files in relation to their levels: finding one from the other, and writing them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.errors import InputError, quoted
from game.files import write_atomically
from game.maps.normalise import is_local
from game.maps.reader import MAP_SUFFIXES, is_map
from game.play.mode import Outcome
from game.play.puzzle import Puzzle
from game.play.replay_file import RESTART, Replay, format_replay


def played_actions(replay: Replay, puzzle: Puzzle) -> list[str]:
    """The actions that lead to the replay's position: in a saved game, from the last restart to the cursor."""
    mode = replay.headers.get("mode", puzzle.mode.name)
    if mode.lower() != puzzle.mode.name:
        raise InputError(f"{replay.source}: this is a replay of {quoted(mode)}, and the map is {puzzle.mode.name}")
    actions = replay.actions(puzzle.rules.is_action)[: replay.cursor]
    return actions[len(actions) - actions[::-1].index(RESTART) :] if RESTART in actions else actions


def write_replay(path: Path, puzzle: Puzzle, actions: Iterable[str], expect: Outcome) -> None:
    headers = {"mode": puzzle.mode.name}
    if puzzle.path:
        map_path, folder = Path(os.path.realpath(puzzle.path)), Path(os.path.realpath(path)).parent
        same_drive = map_path.drive == folder.drive
        headers["map"] = Path(os.path.relpath(map_path, folder) if same_drive else map_path).as_posix()
    write_atomically(path, format_replay(actions, {**headers, "expect": expect}).encode())


def replays_beside(map_path: Path) -> list[Path]:
    """`NAME.replay`, then `NAME.*.replay`, leaving out those of a map with a longer name such as `NAME.2.tmx`."""

    def is_own(path: Path) -> bool:
        if not (path.name.startswith(f"{map_path.stem}.") and path.suffix.lower() == ".replay" and path.is_file()):
            return False
        return len((map_beside(path) or map_path).stem) <= len(map_path.stem)

    return sorted(filter(is_own, map_path.parent.iterdir()), key=lambda path: (path.stem != map_path.stem, path.name))


def map_beside(replay_path: Path) -> Path | None:
    name = replay_path.stem
    while name:
        for suffix in (*MAP_SUFFIXES, *map(str.upper, MAP_SUFFIXES), ".json"):
            if is_map(path := replay_path.with_name(name + suffix)):
                return path
        name = name.rpartition(".")[0]
    return None


def map_of(replay: Replay, replay_path: Path) -> Path:
    """The map that a replay names, or else the one that it lies beside."""
    name = replay.headers.get("map", "").replace("\\", "/")
    with suppress(OSError):
        if is_local(name) and (named := replay_path.parent / name).is_file():
            return named
    if beside := map_beside(replay_path):
        return beside
    raise InputError(f"{replay_path}: its map {quoted(name) + ' ' if name else ''}cannot be found")

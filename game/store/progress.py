"""Solved levels and plays in progress.

A win is the file `solved/LEVEL.LENGTH.replay`. Such files are only ever added, so copies of the game that run
at once cannot lose each other's. A play in progress is `saves/LEVEL.replay`.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

from game import limits
from game.errors import InputError, quoted
from game.files import decode, naming, read_bytes, write_atomically
from game.logic.dimacs import format_dimacs, parse_dimacs
from game.modes import mode_named
from game.paths import LEVELS
from game.play.puzzle import Puzzle, formula_puzzle, open_puzzle
from game.play.recordings import map_of
from game.play.replay_file import RESTART, Replay, format_replay, parse_replay
from game.play.session import Session
from game.store.safekeeping import set_aside
from game.store.shelves import shipped_name


def file_key(path: Path) -> str:
    if shipped := shipped_name(path):
        return shipped.removesuffix(".tmx").replace("/", "-")
    return "map-" + sha256(os.fsencode(path.resolve())).hexdigest()[:16]


def level_key(puzzle: Puzzle) -> str:
    return file_key(puzzle.path) if puzzle.path else f"formula-{puzzle.digest[:16]}"


def _headers(puzzle: Puzzle) -> dict[str, str]:
    headers = {"mode": puzzle.mode.name, "title": puzzle.title, "level": puzzle.digest}
    if puzzle.path:
        shipped = shipped_name(puzzle.path)
        return headers | ({"shipped": shipped} if shipped else {"map": str(puzzle.path.resolve())})
    return headers | ({"formula": format_dimacs(puzzle.formula)} if puzzle.formula else {})


def puzzle_of_replay(replay: Replay, path: Path) -> Puzzle:
    """The level that a replay or a saved game belongs to."""
    headers = replay.headers
    if "formula" in headers:
        with naming(path):
            mode = mode_named(headers.get("mode", ""))
            return formula_puzzle(mode, parse_dimacs(headers["formula"]), headers.get("title", ""))
    if "shipped" in headers:
        shipped = [each for each in LEVELS.glob("*/*.tmx") if shipped_name(each) == headers["shipped"]]
        if not shipped:
            raise InputError(f"{path}: this release has no level {quoted(headers['shipped'])}")
        return open_puzzle(shipped[0])
    return open_puzzle(map_of(replay, path))


def carried_over(puzzle: Puzzle, actions: Sequence[str], cursor: int | None) -> Session:
    """A play on a level that may have changed: as much of it as still applies."""
    applicable = list(takewhile(lambda action: action == RESTART or puzzle.rules.is_action(action), actions))
    session = Session(puzzle, applicable)
    session.seek(len(applicable) if cursor is None else cursor)
    return session


class Progress:
    """Writing happens in order on a thread of its own, so that a slow disk costs no frame."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._solved, self._saves = folder / "solved", folder / "saves"
        self._report = report
        self._writer = ThreadPoolExecutor(1)
        self._seen: dict[Path, bytes] = {}
        self._best: dict[str, int] = {}
        for path in self._solved.glob("*.replay"):
            key, _, length = path.stem.rpartition(".")
            if length.isdecimal():
                self._best[key] = min(int(length), self._best.get(key, int(length)))

    def best(self, key: str) -> int | None:
        return self._best.get(key)

    def latest_save(self) -> Path | None:
        self.flush()
        with suppress(OSError):
            return max(self._saves.glob("*.replay"), key=lambda path: path.stat().st_mtime, default=None)
        return None

    def flush(self) -> None:
        self._writer.submit(int).result()

    def resume(self, puzzle: Puzzle) -> Session:
        self.flush()
        path = self._save_path(puzzle)
        try:
            replay = self.read_save(path) if path.exists() else None
            if replay is None:
                return Session(puzzle)
            session = carried_over(puzzle, replay.actions(lambda action: True), replay.cursor)
            if replay.headers["level"] != puzzle.digest:
                kept = set_aside(path)
                self._report(f"This level has changed. What still applies is replayed; the old save is {kept}.")
                self.save(session)
        except (InputError, OSError) as error:
            self._report(f"The saved play could not be read: {error}")
            return Session(puzzle)
        return session

    def read_save(self, path: Path) -> Replay | None:
        """A save that is damaged or from a newer release is set aside and reported."""
        with naming(path):
            data = read_bytes(path, limits.REPLAY_BYTES)
        try:
            replay = parse_replay(decode(data), str(path))
            whole = str(sum(run.times for run in replay.runs))
            if "level" not in replay.headers or replay.headers.get("length", whole) != whole:
                raise InputError("it is not a whole saved game")
        except InputError as error:
            self._report(f"A saved play could not be used ({error}). It is kept as {set_aside(path)}.")
            return None
        self._seen[path] = data
        return replay

    def save(self, session: Session) -> None:
        puzzle, actions = session.puzzle, list(session.actions)
        place = {"cursor": str(session.cursor), "length": str(len(actions))}

        def write() -> None:
            path, data = self._save_path(puzzle), format_replay(actions, _headers(puzzle) | place).encode()
            self._keep_if_foreign(path)
            write_atomically(path, data)
            self._seen[path] = data

        self._later(write)

    def record_win(self, session: Session) -> None:
        """Keep the win if it is the best so far, and close the play in progress."""
        puzzle, actions = session.puzzle, session.attempt
        key = level_key(puzzle)
        best = self._best[key] = min(len(actions), self._best.get(key, len(actions)))

        def write() -> None:
            win, save = self._solved / f"{key}.{best}.replay", self._save_path(puzzle)
            if best == len(actions) and not win.exists():
                write_atomically(win, format_replay(actions, _headers(puzzle)).encode())
            self._keep_if_foreign(save)
            save.unlink(missing_ok=True)

        self._later(write)

    def _save_path(self, puzzle: Puzzle) -> Path:
        return self._saves / f"{level_key(puzzle)}.replay"

    def _keep_if_foreign(self, path: Path) -> None:
        if path.exists() and path.read_bytes() != self._seen.get(path):
            self._report(f"Another play of this level had been saved. It is kept as {set_aside(path)}.")

    def _later(self, write: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                write()
            except (InputError, OSError) as error:
                self._report(f"Progress could not be saved: {error}")

        self._writer.submit(attempt)

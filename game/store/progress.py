"""Solved levels and plays in progress, as replay files.

A win is `solved/LEVEL.LENGTH.replay`. Such files are only ever added, so copies of the game that run at once cannot
lose each other's. A play in progress is `saves/LEVEL.replay`. Both have the headers `mode`, `title`, `level` (the
level's digest), and one of `shipped`, `map` and `formula` to find the level by. A play in progress has every action
of its history, undone ones and restarts too, and three more headers:

- `cursor`: how many of the actions have not been undone;
- `length`: how many there are, which shows a file that was cut short;
- `gestures`, if there are any: the runs that undo as one step, as `FIRST-LAST` with actions numbered from 1.
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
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


def carried_over(puzzle: Puzzle, actions: Sequence[str], joined: Iterable[int], cursor: int) -> Session:
    """A play on a level that may have changed: as much of it as still applies."""
    applicable = list(takewhile(lambda action: action == RESTART or puzzle.rules.is_action(action), actions))
    session, joined = Session(puzzle), iter(joined)
    # Actions that now follow a win or a loss are dropped, which moves the cursor.
    session.extend(applicable[:cursor], joined)
    position = session.cursor
    session.extend(applicable[cursor:], joined)
    session.seek(position)
    return session


def session_of_save(puzzle: Puzzle, save: Replay) -> Session:
    actions = save.actions(lambda action: True)
    joined = bytearray(len(actions))
    for first, last in re.findall("([0-9]{1,9})-([0-9]{1,9})", save.headers.get("gestures", "")):
        run = slice(int(first), int(last))
        joined[run] = b"\1" * len(joined[run])
    return carried_over(puzzle, actions, joined, len(actions) if save.cursor is None else save.cursor)


def _history_headers(cursor: int, joined: bytes) -> dict[str, str]:
    gestures = " ".join(f"{run.start()}-{run.end()}" for run in re.finditer(b"\1+", joined))
    return {"cursor": str(cursor), "length": str(len(joined))} | ({"gestures": gestures} if gestures else {})


def _replays_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return [path for path in folder.glob("*.replay") if path.is_file()]
    return []


class Progress:
    """Writing happens in order on a thread of its own, so that a slow disk costs no frame.

    What the disk refuses is tried again with every later write and flush.
    """

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._solved, self._saves = folder / "solved", folder / "saves"
        self._report = report
        self._writer = ThreadPoolExecutor(1)
        self._unwritten: dict[Path, Callable[[], None]] = {}
        self._failing = False
        #: The saves that this copy of the game has read or written. It overwrites no others.
        self._seen: dict[Path, bytes] = {}
        self._best: dict[str, int] = {}
        for path in _replays_in(self._solved):
            key, _, length = path.stem.rpartition(".")
            if length.isdecimal():
                self._best[key] = min(int(length), self._best.get(key, int(length)))
        #: The play that was saved last. After a `flush` it is up to date.
        self.latest_save = self._newest_save()

    def best(self, key: str) -> int | None:
        return self._best.get(key)

    def flush(self) -> None:
        self._writer.submit(self._write_all).result()

    def resume(self, puzzle: Puzzle) -> Session:
        self.flush()
        path = self._save_path(puzzle)
        try:
            replay = self.read_save(path) if path.is_file() else None
        except (InputError, OSError) as error:
            self._report(f"The saved play could not be read: {error}")
            replay = None
        if replay is None:
            return Session(puzzle)
        session = session_of_save(puzzle, replay)
        if replay.headers["level"] != puzzle.digest:
            self._report("This level has changed. What still applies of your play is replayed.")
            self.keep_present_save(puzzle)
            self.save(session)
        return session

    def keep_present_save(self, puzzle: Puzzle) -> None:
        """Another play is taking its place, so the next write must set it aside."""
        self._writer.submit(self._seen.pop, self._save_path(puzzle), None)

    def is_present_save(self, path: Path, puzzle: Puzzle) -> bool:
        return path.resolve() == self._save_path(puzzle).resolve()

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
            self.latest_save = self._newest_save()
            return None
        self._seen[path] = data
        return replay

    def save(self, session: Session) -> None:
        """Keep the play's win if it is the best so far, and the play itself unless it is finished."""
        puzzle, path, win = session.puzzle, self._save_path(session.puzzle), session.best_win
        key, actions, joined, cursor = level_key(puzzle), list(session.actions), bytes(session.joined), session.cursor
        if win is not None and len(win) < self._best.get(key, len(win) + 1):
            self._best[key] = len(win)
            solved = self._solved / f"{key}.{len(win)}.replay"
            self._later(solved, lambda: write_atomically(solved, format_replay(win, _headers(puzzle)).encode()))

        def write() -> None:
            data = format_replay(actions, _headers(puzzle) | _history_headers(cursor, joined)).encode()
            self._keep_if_foreign(path)
            write_atomically(path, data)
            self._seen[path], self.latest_save = data, path

        def remove() -> None:
            if not any(each.parent == self._solved for each in self._unwritten):
                self._keep_if_foreign(path)
                path.unlink(missing_ok=True)
                self.latest_save = self._newest_save()

        self._later(path, remove if session.finished else write)

    def _save_path(self, puzzle: Puzzle) -> Path:
        return self._saves / f"{level_key(puzzle)}.replay"

    def _newest_save(self) -> Path | None:
        with suppress(OSError):
            return max(_replays_in(self._saves), key=os.path.getmtime, default=None)
        return None

    def _keep_if_foreign(self, path: Path) -> None:
        if path.exists() and not (path.is_file() and path in self._seen and path.read_bytes() == self._seen[path]):
            self._report(f"The play that was saved for this level before is kept as {set_aside(path)}.")

    def _later(self, path: Path, write: Callable[[], None]) -> None:
        self._writer.submit(self._unwritten.update, {path: write})
        self._writer.submit(self._write_all)

    def _write_all(self) -> None:
        """Wins come first, as a finished play is removed only once its win is safe."""
        for path in sorted(self._unwritten, key=lambda path: path.parent != self._solved):
            try:
                self._unwritten[path]()
                del self._unwritten[path]
            except (InputError, OSError) as error:
                if not self._failing:
                    self._report(f"Progress could not be saved, and will be tried again: {error}")
                self._failing = True
        self._failing = bool(self._unwritten)

"""`hardmode check`: all that is wrong with a designer's maps and with the replays beside them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from game.errors import InputError, MapError, counted, quoted
from game.files import FilePath, naming
from game.logic.dimacs import parse_dimacs
from game.maps.level import ObjectLayer
from game.maps.reader import maps_in
from game.play import gadgets
from game.play.mode import Choices, Outcome
from game.play.puzzle import Puzzle, open_puzzle
from game.play.recordings import played_actions, replays_beside
from game.play.replay_file import read_replay


@dataclass(frozen=True)
class CheckedMap:
    """`notes` are worth knowing and fail nothing. `replays` counts those that were run."""

    path: str
    ok: bool
    problems: list[str]
    notes: list[str]
    replays: int


@dataclass(frozen=True)
class Checked:
    maps: list[CheckedMap]

    @property
    def problems(self) -> list[str]:
        return [f"{each.path}: {problem}" for each in self.maps for problem in each.problems]

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        """So that `assert game.check(...)` can fail."""
        return self.ok


def check(path: FilePath, *others: FilePath) -> Checked:
    """Check maps, and the maps in and below folders. A path that leads to no map is an `InputError`."""
    found = dict.fromkeys(each for given in (path, *others) for each in _maps_at(Path(given)))
    return Checked(list(map(_check_map, found)))


def _maps_at(path: Path) -> list[Path]:
    with naming(path):
        path.stat()
        maps = maps_in(path, strict=True) if path.is_dir() else [path]
        if not maps:
            raise InputError("there is no map in this folder")
        return maps


def _check_map(path: Path) -> CheckedMap:
    try:
        puzzle = open_puzzle(path)
        with naming(path):
            replays = replays_beside(path)
    except InputError as error:
        causes = error.problems if isinstance(error, MapError) else [str(error).removeprefix(f"{path}: ")]
        return CheckedMap(os.fspath(path), False, list(dict.fromkeys(map(str, causes))), [], 0)
    problems = [each for each in (_start_problem(puzzle), *(_replay_problem(puzzle, r) for r in replays)) if each]
    notes, doubts = list(_notes(puzzle)), list(map(str, puzzle.rules.doubts))
    # A map that does all that its replays expect is meant as it is: a test of one rule needs no goal.
    if replays and not problems:
        notes += doubts
    else:
        problems = doubts + problems
    return CheckedMap(os.fspath(path), not problems, problems, notes, len(replays))


def _start_problem(puzzle: Puzzle) -> str | None:
    outcome, reason = puzzle.rules.status(puzzle.rules.start())
    # A formula with no clause, or with an empty one, may rightly be decided at once.
    if outcome is Outcome.PLAYING or puzzle.guide:
        return None
    return f"the level is {outcome} before the first move{f': {reason}' if reason else ''}"


def _replay_problem(puzzle: Puzzle, path: Path) -> str | None:
    try:
        replay = read_replay(path)
        actions = played_actions(replay, puzzle)
        expected = replay.headers.get("expect", Outcome.WON).lower()
        if expected not in tuple(Outcome):
            return f"{path.name}: `expect` is {quoted(expected)}, not one of {', '.join(Outcome)}"
        state, _, length = puzzle.run(actions, puzzle.rules.start(), Choices())
    except InputError as error:
        return f"{path.name}: {str(error).removeprefix(f'{path}: ')}"
    outcome, reason = puzzle.rules.status(state)
    if outcome == expected:
        return None
    found = f"{outcome} after {counted(length, puzzle.mode.unit)}{f': {reason}' if reason else ''}"
    return f"{path.name}: expected {expected}, but the level is {found}"


def _notes(puzzle: Puzzle) -> Iterator[str]:
    for name in puzzle.drafts:
        yield f"the hidden layer {quoted(name)} is a draft, and is left out"
    # Resizing a map in Tiled can leave objects behind, which a mode with no edge accepts.
    box = puzzle.level.box
    for layer in puzzle.level.layers:
        for placed in layer.pieces() if isinstance(layer, ObjectLayer) else ():
            if not placed.box.within(box).area and placed.piece.kind != gadgets.KIND:
                yield str(placed.problem(f"this {placed.piece.kind} lies outside the map, and still counts"))
    if doubt := formula_doubt(puzzle):
        yield doubt


def formula_doubt(puzzle: Puzzle) -> str | None:
    """Why a map's `formula` is not used, if it has one that is not."""
    text = str(puzzle.level.properties.get("formula", ""))
    if puzzle.guide or not text.strip():
        return None
    try:
        parse_dimacs(text)
    except InputError as error:
        return f"the `formula` property is ignored, as it cannot be read ({error})"
    return "the `formula` property is ignored, as the level is not the one that it reduces to"

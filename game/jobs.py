"""The headless jobs. The commands print their results, and `game` exports them as the Python API."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from game.budget import Budget
from game.errors import InputError
from game.files import FilePath, require_output, write_atomically
from game.logic.dimacs import COMPRESSIONS, read_dimacs
from game.logic.formula import Formula
from game.maps.level import Level
from game.maps.reader import MAP_SUFFIXES
from game.memory import collector_paused
from game.modes import MODE_NAMES, mode_named
from game.play.advice import advise, last_winnable, with_core
from game.play.mode import WON, Choices, Outcome, Verdict
from game.play.puzzle import Puzzle, level_document, open_puzzle, reduce_formula, require_fit
from game.play.recordings import played_actions, write_replay
from game.play.replay_file import read_replay

#: Marks a field that the API returns and `--json` leaves out.
_API_ONLY = {"json": False}
#: A replay may have any name but one that marks another of a designer's files.
_NOT_REPLAYS = {
    *MAP_SUFFIXES,
    *COMPRESSIONS,
    ".json",
    ".xml",
    ".tsx",
    ".tsj",
    ".tx",
    ".tj",
    ".png",
    ".cnf",
    ".tiled-project",
}


@dataclass(frozen=True)
class WrittenMap:
    mode: str
    path: str
    width: int
    height: int


@dataclass(frozen=True)
class Reduced:
    variables: int
    clauses: int
    maps: list[WrittenMap]


@dataclass(frozen=True)
class Solved:
    result: Verdict
    length: int | None = None
    shortest: bool = False
    mate_in: int | None = None
    model: list[int] | None = None
    core: list[int] | None = None
    core_minimal: bool | None = None
    rewind_to: int | None = None
    reason: str | None = None
    actions: list[str] = field(default_factory=list, repr=False, metadata=_API_ONLY)


@dataclass(frozen=True)
class Replayed:
    result: Outcome
    length: int
    model: list[int] | None
    reason: str | None


@collector_paused()
def load(map: FilePath | Puzzle) -> Puzzle:
    """Read and check a map once, for several jobs."""
    return map if isinstance(map, Puzzle) else open_puzzle(map)


@collector_paused()
def reduce(cnf: FilePath | Formula, mode: str, out: FilePath) -> Reduced:
    """Write a formula's map. With the mode `all`, `out` is a folder that gets one map for each mode."""
    formula = cnf if isinstance(cnf, Formula) else read_dimacs(cnf)
    paths = {name: Path(out, f"{name}.tmx") for name in MODE_NAMES} if mode == "all" else {mode: Path(out)}
    for name, path in paths.items():
        require_output(path, ".tmx", [formula.path])
        require_fit(mode_named(name), formula)
    maps = [save_level(reduce_formula(mode_named(name), formula), path) for name, path in paths.items()]
    return Reduced(formula.variable_count, len(formula.clauses), maps)


def save_level(level: Level, path: Path) -> WrittenMap:
    """Write a map, and beside it the picture of its tileset."""
    from game.ui.pictures import tileset_png

    require_output(path, ".tmx")
    document, tileset = level_document(level)
    write_atomically(path.with_name(tileset.picture_name), tileset_png(tileset))
    write_atomically(path, document)
    return WrittenMap(tileset.name, os.fspath(path), level.box.width, level.box.height)


def solve(
    map: FilePath | Puzzle,
    out: FilePath | None = None,
    *,
    start: FilePath | None = None,
    search: bool = False,
    time: float = 60,
    progress: Callable[[str], None] | None = None,
) -> Solved:
    """Decide a level, or the position after the replay `start`, and write a win to `out` if there is one."""
    puzzle = load(map)
    if out is not None:
        require_output(Path(out), ".replay" if Path(out).suffix.lower() in _NOT_REPLAYS else "", [puzzle.path, start])
    budget = Budget(time, progress)
    before = [] if start is None else played_actions(read_replay(start), puzzle)
    state, choices, count = puzzle.run(before, puzzle.rules.start(), Choices())
    before = before[:count]
    share = budget.part(time / 2) if before else budget
    advice = with_core(advise(puzzle, state, choices, share, search=search), puzzle, state, choices, budget)
    if advice.verdict is not Verdict.WINNABLE:
        return Solved(
            advice.verdict,
            core=list(advice.core.clauses) if advice.core else None,
            core_minimal=advice.core.minimal if advice.core else None,
            rewind_to=last_winnable(puzzle, before, budget, search=search),
            reason=advice.reason or None,
        )
    actions = before + advice.actions
    if out is not None:
        write_replay(Path(out), puzzle, actions, Outcome.WON)
    return Solved(
        advice.verdict,
        len(actions),
        advice.shortest and not before,
        advice.mate_in,
        puzzle.model(advice.choices or choices, won=True),
        rewind_to=None if start is None else len(before),
        actions=actions,
    )


def replay(map: FilePath | Puzzle, replay: FilePath) -> Replayed:
    """Play a replay file through the rules, up to its first win or loss."""
    puzzle = load(map)
    actions = played_actions(read_replay(replay), puzzle)
    state, choices, length = puzzle.run(actions, puzzle.rules.start(), Choices())
    status = puzzle.rules.status(state)
    return Replayed(status.outcome, length, puzzle.model(choices, status is WON), status.reason or None)


def render(map: FilePath | Puzzle, out: FilePath, *, replay: FilePath | None = None, at: int | None = None) -> None:
    """Write a PNG of the whole level: at its start, or after `at` actions of a replay (by default, all)."""
    from game.ui.pictures import level_png

    if at is not None and replay is None:
        raise InputError("--at needs --replay")
    puzzle = load(map)
    require_output(Path(out), ".png", [puzzle.path, replay])
    actions = [] if replay is None else played_actions(read_replay(replay), puzzle)
    if at is not None and not 0 <= at <= len(actions):
        raise InputError(f"there is no position {at}: the replay has {len(actions)} actions")
    state, _, _ = puzzle.run(actions[:at], puzzle.rules.start(), Choices())
    write_atomically(Path(out), level_png(puzzle, state))

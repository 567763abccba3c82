"""One mode through the commands and the Python API. Each measure yields (row, figure)."""

import random
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import game
from game.logic.dimacs import format_dimacs
from game.logic.formula import Formula
from game.maps.reader import read_map
from game.modes import mode_named
from game.play.mode import Choices
from game.play.puzzle import Puzzle, formula_puzzle
from game.play.session import Session
from tools.benchmark.measuring import SIZES, cpu_seconds, plain_pytmx_seconds, planted_formula, process_cost

Rows = Iterator[tuple[str, str]]


def commands(mode: str, seed: int, folder: Path, y: float, sizes: list[str]) -> Rows:
    cnf, level, replay = folder / "formula.cnf", folder / f"{mode}.tmx", folder / f"{mode}.replay"
    for size in sizes:
        cnf.write_text(format_dimacs(planted_formula(seed, size)))
        repeats = 1 if SIZES[size][0] > 100 else 2
        reduce = process_cost("-m", "game", "reduce", cnf, "--mode", mode, "-o", level, repeats=repeats)
        yield f"`reduce` at {size}, Y (MB)", f"{reduce.seconds / y:.2f} ({reduce.megabytes:.0f})"
        solve = process_cost("-m", "game", "solve", level, "-o", replay, repeats=repeats)
        yield f"`solve` at {size}, Y (MB)", f"{solve.seconds / y:.2f} ({solve.megabytes:.0f})"
        if size == "250/1065":
            cells = mode_named(mode).size(game.read_dimacs(cnf).compact).cells
            comparable = cells >= 1_000_000 and not read_map(level).infinite
            ratio = plain_pytmx_seconds(level, 1) / cpu_seconds(lambda: read_map(level)) if comparable else 0
            yield "loading at 250/1065, times plain pytmx", f"{ratio:.1f}" if ratio else "–"
    cnf.write_text(format_dimacs(planted_formula(seed, "20/91", mixed=True)))
    process_cost("-m", "game", "reduce", cnf, "--mode", mode, "-o", level, repeats=1)
    yield "`solve` at 20/91, mixed widths, Y", f"{process_cost('-m', 'game', 'solve', level).seconds / y:.2f}"


def solved(mode: str, seed: int, size: str) -> tuple[Puzzle, list[str]]:
    puzzle = formula_puzzle(mode_named(mode), planted_formula(seed, size))
    return puzzle, game.solve(puzzle, time=600).actions


def api(mode: str, seed: int, y: float) -> Rows:
    puzzle, actions = solved(mode, seed, "20/91")
    seconds = cpu_seconds(lambda: puzzle.run(actions, puzzle.rules.start(), Choices()))
    yield "replay at 20/91, thousand actions per Y", f"{len(actions) / seconds * y / 1000:.0f}"
    session, jumps = Session(puzzle, actions), []
    for position in random.Random(seed).sample(range(len(actions)), 50):
        start = time.process_time()
        session.seek(position)
        session.undo()
        jumps.append(time.process_time() - start)
    yield "worst timeline jump and undo at 20/91, ms", f"{max(jumps) * 1000:.1f}"
    small, large = _step_seconds(*solved(mode, seed, "5/20")), _step_seconds(*solved(mode, seed, "100/430"))
    yield "step at 100/430 over 5/20: first half, second", f"{large[0] / small[0]:.1f}, {large[1] / small[1]:.1f}"


def _step_seconds(puzzle: Puzzle, actions: list[str]) -> tuple[float, float]:
    """The mean over each half of a win."""
    half, start = len(actions) // 2, puzzle.rules.start()
    middle = puzzle.run(actions[:half], start, Choices())[0]
    repeats = 20 if half < 2000 else 2
    early = cpu_seconds(lambda: puzzle.run(actions[:half], start, Choices()), repeats)
    return early / half, cpu_seconds(lambda: puzzle.run(actions[half:], middle, Choices()), repeats) / half


def growth(mode: str, seed: int, folder: Path) -> Rows:
    """From 20/91 to a formula whose level or play is ten times as large or more, scaled to exactly ten."""
    small = _whole_job(mode, planted_formula(seed, "20/91"), folder)
    large = _whole_job(mode, planted_formula(seed, "100/430"), folder)
    if max(large.cells / small.cells, large.length / small.length) < 10:
        large = _whole_job(mode, planted_formula(seed, "250/1065"), folder)
    share = 10 / max(large.cells / small.cells, large.length / small.length)
    time_ratio, memory_ratio = large.seconds / small.seconds * share, large.peak_bytes / small.peak_bytes * share
    yield "tenfold the level or play: time, memory", f"{time_ratio:.1f}, {memory_ratio:.1f}"


class _Job(NamedTuple):
    cells: int
    length: int
    seconds: float
    peak_bytes: int


def _whole_job(mode: str, formula: Formula, folder: Path) -> _Job:
    def reduce_and_solve() -> int:
        game.reduce(formula, mode, folder / "level.tmx")
        return game.solve(folder / "level.tmx", time=600).length or 0

    seconds = cpu_seconds(reduce_and_solve)
    tracemalloc.start()
    length, (_, peak) = reduce_and_solve(), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return _Job(mode_named(mode).size(formula.compact).cells, length, seconds, peak)

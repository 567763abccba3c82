"""What each command does with its options, and how it words the result."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from game import checks, jobs, starters
from game.errors import counted
from game.files import naming
from game.logic.dimacs import read_dimacs
from game.logic.expression import parse_expression
from game.logic.formula import Formula
from game.play.hints import NoSolutionError
from game.play.mode import Outcome, Verdict


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3


class Report(NamedTuple):
    status: Exit
    data: object
    prose: Sequence[str]


def tell(message: str) -> None:
    """A warning, an error or progress, on one line. Nobody need be listening."""
    if sys.stderr is not None:
        with suppress(OSError):
            print("hardmode:", *message.splitlines(), file=sys.stderr, flush=True)


def play(options: Namespace) -> Report:
    from game.ui.launch import open_window

    typed = options.formula is not None or options.file == "-"
    source = _formula(options) if typed else options.file
    try:
        open_window(source, options.mode, options.watch, from_desktop=options.from_desktop)
    except NoSolutionError as error:
        tell(str(error))
        return Report(Exit.NO if error.verdict is Verdict.UNWINNABLE else Exit.UNKNOWN, None, [])
    return Report(Exit.YES, None, [])


def reduce(options: Namespace) -> Report:
    result = jobs.reduce(_formula(options), options.mode, options.output)
    read = f"read {counted(result.variables, 'variables')} and {counted(result.clauses, 'clauses')}"
    return Report(Exit.YES, result, [read, *map(_map_line, result.maps)])


def solve(options: Namespace) -> Report:
    puzzle = jobs.load(options.map)
    if not options.search and (doubt := checks.formula_doubt(puzzle)):
        tell(f"warning: {options.map}: {doubt}")
    result = jobs.solve(
        puzzle,
        options.output,
        start=options.start,
        search=options.search,
        time=options.time,
        progress=_progress_teller(),
    )
    if result.result is Verdict.WINNABLE:
        lines = [f"winnable in {counted(result.length or 0, puzzle.mode.unit)}"]
        lines[0] += ", the fewest possible" * result.shortest
        lines += [f"mate in {result.mate_in} against any defence"] if result.mate_in else []
        return Report(Exit.YES, result, lines + _model_lines(result.model))
    lost = result.result is Verdict.UNWINNABLE
    lines = [f"unwinnable: {result.reason}" if lost else "unknown: no win was found, and none is ruled out"]
    if result.core:
        lines.append(f"{'minimal ' * bool(result.core_minimal)}core, by clause: {' '.join(map(str, result.core))}")
    if result.rewind_to is not None:
        lines.append(f"it can still be won after {counted(result.rewind_to, puzzle.mode.unit)} of the replay")
    return Report(Exit.NO if lost else Exit.UNKNOWN, result, lines)


def replay(options: Namespace) -> Report:
    puzzle = jobs.load(options.map)
    result = jobs.replay(puzzle, options.replay)
    line = f"{result.result} after {counted(result.length, puzzle.mode.unit)}"
    line += f": {result.reason}" if result.reason else ""
    return Report(Exit.YES if result.result is Outcome.WON else Exit.NO, result, [line, *_model_lines(result.model)])


def check(options: Namespace) -> Report:
    result = checks.check(*options.paths)
    lines = []
    for each in result.maps:
        remarks = [*each.problems, *(f"note: {note}" for note in each.notes)]
        remarks += [f"ok, with {counted(each.replays, 'replays')}"] if each.ok else []
        lines += [f"{each.path}: {remark}" for remark in remarks]
    lines.append(f"{counted(len(result.maps), 'maps')}, {counted(len(result.problems), 'problems')}")
    return Report(Exit.YES if result.ok else Exit.NO, result, lines)


def new(options: Namespace) -> Report:
    result = starters.new(options.mode, options.output, fen=options.fen)
    return Report(Exit.YES, result, [_map_line(result), f"in Tiled, open {result.project} and then the map"])


def render(options: Namespace) -> Report:
    jobs.render(options.map, options.output, replay=options.replay, at=options.at)
    return Report(Exit.YES, {"path": options.output}, [f"wrote {options.output}"])


def _formula(options: Namespace) -> Formula:
    if options.formula is not None:
        with naming("--formula"):
            return parse_expression(options.formula)
    formula = read_dimacs(options.file)
    for warning in formula.warnings:
        tell(f"warning: {formula.path or 'standard input'}: {warning}")
    return formula


def _progress_teller() -> Callable[[str], None]:
    last = time.monotonic()

    def show(progress: str) -> None:
        nonlocal last
        if time.monotonic() - last >= 2:
            last = time.monotonic()
            tell(progress)

    return show


def _map_line(written: jobs.WrittenMap) -> str:
    return f"wrote {written.path}: {written.mode}, {written.width} x {written.height} cells"


def _model_lines(model: Sequence[int] | None) -> list[str]:
    return [] if model is None else [" ".join(["model:", *map(str, model)])]

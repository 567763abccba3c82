"""The `hardmode` command. Results go to standard output, everything else to standard error."""

import argparse
import json
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import fields
from enum import IntEnum
from io import TextIOWrapper
from typing import Any, NamedTuple

from game import jobs
from game.errors import InputError
from game.files import naming
from game.logic.dimacs import read_dimacs
from game.logic.expression import parse_expression
from game.logic.formula import Formula
from game.modes import MODE_NAMES
from game.play.mode import Outcome, Verdict
from game.version import __version__


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3


class Report(NamedTuple):
    status: Exit
    data: object
    prose: Sequence[str]


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        report: Report = options.run(options)
    except InputError as error:
        print(f"hardmode: {error}", file=sys.stderr)
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        print("hardmode: interrupted", file=sys.stderr)
        return Exit.UNKNOWN
    for line in [json.dumps(report.data, default=_json_fields)] if options.json else report.prose:
        print(line)
    return report.status


def _json_fields(result: Any) -> dict[str, object]:
    return {each.name: getattr(result, each.name) for each in fields(result) if each.metadata.get("json", True)}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hardmode",
        description="Six games in which every SAT formula is a playable level. With no command, open the game.",
        epilog="Exit status: 0 yes, 1 no, 2 bad input, 3 unknown.",
    )
    parser.add_argument("--version", action="version", version=f"Hard Mode {__version__}")
    parser.set_defaults(run=_play, file=None, formula=None, mode=None, watch=False, json=False)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], Report], summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(run=run)
        if run is not _play:
            sub.add_argument("--json", action="store_true", help="print one JSON object instead of prose")
        return sub

    def formula_source(sub: argparse.ArgumentParser, metavar: str, what: str) -> None:
        source = sub.add_mutually_exclusive_group(required=True)
        source.add_argument("file", metavar=metavar, nargs="?", help=f"{what}; - is standard input")
        source.add_argument("--formula", help='a formula such as "(a | b) & (~a | c)"')

    sub = command("play", _play, "play a map, a replay or a formula in the window")
    formula_source(sub, "FILE", "a map, a replay or a DIMACS CNF file")
    sub.add_argument("--mode", choices=MODE_NAMES, help="the game to play a formula as")
    sub.add_argument("--watch", action="store_true", help="watch the solution")

    sub = command("reduce", _reduce, "turn a formula into a Tiled map")
    formula_source(sub, "CNF", "a DIMACS CNF file")
    sub.add_argument("--mode", required=True, choices=(*MODE_NAMES, "all"))
    sub.add_argument("-o", "--output", required=True, metavar="OUT.tmx", help="with --mode all, a folder")

    sub = command("solve", _solve, "find a win, or prove that there is none")
    sub.add_argument("map", metavar="MAP")
    sub.add_argument("-o", "--output", metavar="OUT.replay", help="write the win here")
    sub.add_argument("--from", dest="start", metavar="REPLAY", help="ask about the position after this replay")
    sub.add_argument("--search", action="store_true", help="search the game itself, ignoring any formula")
    sub.add_argument("--time", type=_seconds, default=60, metavar="SECONDS", help="default: 60")

    sub = command("replay", _replay, "play a replay through the rules, with no window")
    sub.add_argument("map", metavar="MAP")
    sub.add_argument("replay", metavar="REPLAY")

    sub = command("render", _render, "draw a level as a picture")
    sub.add_argument("map", metavar="MAP")
    sub.add_argument("-o", "--output", required=True, metavar="OUT.png")
    sub.add_argument("--replay", metavar="R", help="draw the position after this replay")
    sub.add_argument("--at", type=int, metavar="N", help="after only its first N actions")
    return parser


def _seconds(text: str) -> float:
    try:
        if float(text) >= 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")


def _formula(options: argparse.Namespace) -> Formula:
    if options.formula is not None:
        with naming("--formula"):
            return parse_expression(options.formula)
    formula = read_dimacs(options.file)
    for warning in formula.warnings:
        print(f"hardmode: warning: {options.file}: {warning}", file=sys.stderr)
    return formula


def _play(options: argparse.Namespace) -> Report:
    from game.ui.launch import open_window

    typed = options.formula is not None or options.file == "-"
    fine = open_window(_formula(options) if typed else options.file, options.mode, options.watch)
    return Report(Exit.YES if fine else Exit.BAD_INPUT, None, [])


def _reduce(options: argparse.Namespace) -> Report:
    result = jobs.reduce(_formula(options), options.mode, options.output)
    lines = [f"wrote {each.path}: {each.mode}, {each.width} x {each.height} cells" for each in result.maps]
    return Report(Exit.YES, result, [f"read {result.variables} variables and {result.clauses} clauses", *lines])


def _progress_printer() -> Callable[[str], None]:
    last = time.monotonic()

    def show(progress: str) -> None:
        nonlocal last
        if time.monotonic() - last >= 2:
            last = time.monotonic()
            print(f"hardmode: {progress}", file=sys.stderr)

    return show


def _solve(options: argparse.Namespace) -> Report:
    puzzle = jobs.load(options.map)
    if "formula" in puzzle.level.properties and not puzzle.guide:
        print(f"hardmode: warning: {options.map} is not the level of its formula; searching", file=sys.stderr)
    result = jobs.solve(
        puzzle,
        options.output,
        start=options.start,
        search=options.search,
        time=options.time,
        progress=_progress_printer(),
    )
    if result.result is Verdict.WINNABLE:
        lines = [f"winnable in {result.length} {puzzle.mode.unit}{', the fewest possible' * result.shortest}"]
        lines += [f"mate in {result.mate_in} against any defence"] if result.mate_in else []
        return Report(Exit.YES, result, lines + model_lines(result.model))
    lost = result.result is Verdict.UNWINNABLE
    lines = [f"unwinnable: {result.reason}" if lost else "unknown: no win was found, and none is ruled out"]
    if result.core is not None:
        lines.append(f"{'minimal ' * bool(result.core_minimal)}core, by clause: {' '.join(map(str, result.core))}")
    if result.rewind_to is not None:
        lines.append(f"a win is certain after the first {result.rewind_to} {puzzle.mode.unit}")
    return Report(Exit.NO if lost else Exit.UNKNOWN, result, lines)


def model_lines(model: Sequence[int] | None) -> list[str]:
    return [] if model is None else [" ".join(["model:", *map(str, model)])]


def _replay(options: argparse.Namespace) -> Report:
    puzzle = jobs.load(options.map)
    result = jobs.replay(puzzle, options.replay)
    line = f"{result.result} after {result.length} {puzzle.mode.unit}{f': {result.reason}' * bool(result.reason)}"
    return Report(Exit.YES if result.result is Outcome.WON else Exit.NO, result, [line, *model_lines(result.model)])


def _render(options: argparse.Namespace) -> Report:
    if options.at is not None and options.replay is None:
        raise InputError("--at needs --replay")
    jobs.render(options.map, options.output, replay=options.replay, at=options.at)
    return Report(Exit.YES, {"path": options.output}, [f"wrote {options.output}"])

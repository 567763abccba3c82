"""The `hardmode` command. Results go to standard output, everything else to standard error."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

from game import commands
from game.commands import Exit, Report, tell
from game.errors import InputError
from game.modes import MODE_NAMES
from game.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = _options(sys.argv[1:] if arguments is None else arguments)
        report: Report = options.run(options)
        _print([json.dumps(report.data, default=_json_fields)] if options.json else report.prose)
        return report.status
    except InputError as error:
        tell(str(error))
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        tell("interrupted")
    except MemoryError:
        tell("there is not enough memory for this")
    return Exit.UNKNOWN


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    """A desktop's "Open with" passes a bare file. A bare word is left to be refused as a mistyped command."""
    first = arguments[0] if arguments else "-"
    bare_file = not first.startswith("-") and Path(first).stem != first
    return _parser().parse_args(["play"] * bare_file + [*arguments], argparse.Namespace(from_desktop=bare_file))


def _print(lines: Sequence[str]) -> None:
    try:
        print(*lines, sep="\n", end="\n" if lines else "", flush=True)
    except OSError as error:
        # Python would try the unwritten rest again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"standard output: {str(error.strerror).lower()}") from None


def _json_fields(result: Any) -> dict[str, object]:
    return {each.name: getattr(result, each.name) for each in fields(result) if each.metadata.get("json", True)}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="hardmode",
        description="Six games in which every SAT formula is a playable level. With no command, open the game.",
        epilog="Exit status: 0 yes, 1 no, 2 bad input, 3 unknown.",
    )
    parser.add_argument("--version", action="version", version=f"Hard Mode {__version__}")
    parser.set_defaults(run=commands.play, file=None, formula=None, mode=None, watch=False, json=False)
    subparsers = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], Report], summary: str) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        if run is not commands.play:
            sub.add_argument("--json", action="store_true", help="print one JSON object instead of prose")
        return sub

    def formula_source(sub: argparse.ArgumentParser, metavar: str, what: str) -> None:
        source = sub.add_mutually_exclusive_group(required=True)
        source.add_argument("file", metavar=metavar, nargs="?", help=f"{what}; - is standard input")
        source.add_argument("--formula", help='a formula such as "(a | b) & (~a | c)"')

    sub = command("play", commands.play, "play a map, a replay or a formula in the window")
    formula_source(sub, "FILE", "a map, a replay or a DIMACS CNF file")
    sub.add_argument("--mode", choices=MODE_NAMES, help="the game to play a formula as")
    sub.add_argument("--watch", action="store_true", help="watch the solution")

    sub = command("reduce", commands.reduce, "turn a formula into a Tiled map")
    formula_source(sub, "CNF", "a DIMACS CNF file")
    sub.add_argument("--mode", required=True, choices=(*MODE_NAMES, "all"))
    sub.add_argument("-o", "--output", required=True, metavar="OUT.tmx", help="with --mode all, a folder")

    sub = command("solve", commands.solve, "find a win, or prove that there is none")
    sub.add_argument("map", metavar="MAP")
    sub.add_argument("-o", "--output", metavar="OUT.replay", help="write the win here")
    sub.add_argument("--from", dest="start", metavar="REPLAY", help="ask about the position after this replay")
    sub.add_argument("--search", action="store_true", help="search the game itself, ignoring any formula")
    sub.add_argument("--time", type=_seconds, default=60, metavar="SECONDS", help="default: 60")

    sub = command("replay", commands.replay, "play a replay through the rules, with no window")
    sub.add_argument("map", metavar="MAP")
    sub.add_argument("replay", metavar="REPLAY")

    sub = command("check", commands.check, "find every problem of maps, and run the replays beside them")
    sub.add_argument("paths", metavar="PATH", nargs="+", help="a map, or a folder of them")

    sub = command("new", commands.new, "write a starter map to open in Tiled")
    sub.add_argument("mode", metavar="MODE", choices=MODE_NAMES, help=", ".join(MODE_NAMES))
    sub.add_argument("-o", "--output", required=True, metavar="OUT.tmx")
    sub.add_argument("--fen", help="start from this position, in a mode that has FEN")

    sub = command("render", commands.render, "draw a level as a picture")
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

"""Hard Mode: six games in which every SAT formula is a playable level. This is the public API."""

from game.checks import Checked, CheckedMap, check
from game.errors import InputError, LimitError, MapError
from game.jobs import Reduced, Replayed, Solved, WrittenMap, load, reduce, render, replay, solve
from game.logic.dimacs import parse_dimacs, read_dimacs
from game.logic.expression import parse_expression
from game.logic.formula import Formula
from game.modes import MODE_NAMES
from game.starters import Started, new
from game.version import __version__

__all__ = [
    "MODE_NAMES",
    "Checked",
    "CheckedMap",
    "Formula",
    "InputError",
    "LimitError",
    "MapError",
    "Reduced",
    "Replayed",
    "Solved",
    "Started",
    "WrittenMap",
    "__version__",
    "check",
    "load",
    "new",
    "parse_dimacs",
    "parse_expression",
    "read_dimacs",
    "reduce",
    "render",
    "replay",
    "solve",
]

"""What each mode tells the contract suite, as `CONTRACT` in tests/modes/<mode>/contract.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module

from game.budget import Budget
from game.play.mode import Verdict


def winnable_by_search(puzzle, state):
    finding = puzzle.mode.search(puzzle.rules, state, Budget(300))
    assert finding.verdict is not Verdict.UNKNOWN
    return finding.verdict is Verdict.WINNABLE


@dataclass(frozen=True)
class Damage:
    """A change to the level of `clauses` that makes it winnable when they have no model, or the reverse."""

    name: str
    clauses: Sequence[Sequence[int]]
    apply: Callable
    slow: bool = False


@dataclass(frozen=True)
class Contract:
    #: Small formulas, as lists of clauses, for `winnable` to decide: in seconds all together, and in CI.
    quick: Sequence
    slow: Sequence
    damages: Sequence[Damage]
    #: Small formulas in which random play meets lost positions, and a part of each reason that it must meet.
    losing: Sequence
    losses: Sequence[str]
    #: Decides a position of a puzzle exhaustively, and without its formula.
    winnable: Callable = winnable_by_search


def contract_of(mode_name):
    return import_module(f"tests.modes.{mode_name}.contract").CONTRACT
